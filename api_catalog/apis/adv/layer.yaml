# What the families of the high-level layer share.
version: 1
title: High-level API
namespace: AscendC
module: asc.adv

dtype_sets:
  floats: [float16, float32]

params:
  dstTensor:
    type: LocalTensor<T>
    python: dst
    access: write
    memory: [UB]
    doc: The tensor that takes the result.
  srcTensor:
    type: LocalTensor<T>
    python: src
    access: read
    memory: [UB]
    doc: The operand.
  sharedTmpBuffer:
    type: LocalTensor<uint8>
    python: temp_buffer
    access: write
    memory: [UB]
    doc: Scratch space. Without it, the call takes the UB that `TPipe` has not handed out.
  calCount:
    type: uint32
    python: count
    doc: How many elements to process, from the start of each tensor.
  isReuseSource:
    type: bool
    default: false
    doc: Whether the call may overwrite its source.
