version: 1
title: Copies of the 950
description: Loops round a copy, copies of up to five dimensions, and the path from L1 to UB.
header: basic_api/kernel_operator_data_copy_intf.h

enums:
  DataCopyMVType:
    header: basic_api/kernel_struct_data_copy.h
    description: A direction between global memory and UB.
    members: {UB_TO_OUT: 0, OUT_TO_UB: 1}

params:
  direction: {name: type, python: direction, type: DataCopyMVType, doc: The copies that it is for.}

structs:
  LoopModeParams:
    header: basic_api/kernel_struct_data_copy.h
    description: Two loops round each copy. A stride is in bytes, and in UB a multiple of 32.
    fields:
      loop1Size: {type: uint32, default: 0, range: [0, 2097151], doc: The inner loop's count.}
      loop2Size: {type: uint32, default: 0, range: [0, 2097151], doc: The outer loop's count.}
      loop1SrcStride: {type: uint64, default: 0, doc: The inner loop's stride in the source.}
      loop1DstStride: {type: uint64, default: 0, doc: Its stride in the destination.}
      loop2SrcStride: {type: uint64, default: 0, doc: The outer loop's stride in the source.}
      loop2DstStride: {type: uint64, default: 0, doc: Its stride in the destination.}

functions:
  SetLoopModePara:
    description: Repeats each later `data_copy` and `data_copy_pad` of one direction in two loops.
    constraints:
      - Call `reset_loop_mode_para` after the last such copy.
    pipe: S
    params:
      loopParams: {type: LoopModeParams, doc: Their counts and strides.}
    args: [loopParams, direction]
    chips: [950]
  ResetLoopModePara:
    description: Makes the copies of one direction run once again.
    pipe: S
    args: [direction]
    chips: [950]
  NdDmaDci:
    description: Empties the cache through which a copy with `NdDmaParams` reads global memory.
    pipe: S
    chips: [950]
  DataCopyL1ToUB:
    python: data_copy_l1_to_ub
    description: Copies whole blocks from a cube core's L1 to the UB of one of its vector cores.
    constraints:
      - It needs a kernel of the type `MIX_AIC_1_2`.
    pipe: MTE1
    params:
      dst: {doc: The tensor to copy to.}
      src: {memory: [L1], doc: The tensor to copy from.}
      count: {type: uint32, doc: How many elements to copy.}
      repeatParams: {type: DataCopyParams, doc: The bursts and the gaps.}
      subBlockId: {type: uint8, default: 0, range: [0, 1], doc: The vector core.}
    template: [T, subBlockId]
    dtypes:
      950: [bool, integers, floats, float64, float8s, complexes]
    overloads:
      run: {args: [dst, src, count]}
      bursts: {args: [dst, src, repeatParams]}

handwritten:
  NdDmaParams:
    description: The loops of a `DataCopy` in up to five dimensions, and the value of its padding.
    declared: ["template <typename T, uint8_t dim> struct NdDmaParams"]
    chips: [950]
  MultiCopyParams:
    description: The old name of `NdDmaParams`.
    declared: ["template <typename T, uint8_t dim> struct MultiCopyParams"]
    chips: [950]
