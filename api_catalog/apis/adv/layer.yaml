# What the families of the high-level layer share.
version: 1
title: High-level API
namespace: AscendC
module: asc.adv

dtype_sets:
  floats: [float16, float32]
  all_floats: [float16, bfloat16, float32]
  integers: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]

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
  src0Tensor:
    type: LocalTensor<T>
    python: src0
    access: read
    memory: [UB]
    doc: The first operand.
  src1Tensor:
    type: LocalTensor<T>
    python: src1
    access: read
    memory: [UB]
    doc: The second operand.
  sharedTmpBuffer:
    type: LocalTensor<uint8>
    python: temp_buffer
    access: write
    memory: [UB]
    doc: Scratch space. Without it, the call takes the UB that `TPipe` has not handed out.
  calCount:
    type: uint32
    python: count
    size_of: srcTensor
    doc: How many elements to process, from the start of each tensor.
  config: {doc: The choices that are fixed at compile time.}
  isReuseSource:
    type: bool
    default: false
    doc: Whether the call may overwrite its source.
