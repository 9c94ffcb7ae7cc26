version: 1
title: Binary vector arithmetic
description: Element-wise arithmetic on two tensors in UB.
header: basic_api/kernel_operator_vec_binary_intf.h

structs:
  BinaryRepeatParams:
    header: basic_api/kernel_struct_binary.h
    description: >-
      The strides of a vector instruction with two sources, in blocks of 32 bytes. The defaults
      describe contiguous tensors.
    fields:
      dstBlkStride: {type: uint8, default: 1, doc: From block to block within a repeat of `dst`.}
      src0BlkStride: {type: uint8, default: 1, doc: From block to block within a repeat of `src0`.}
      src1BlkStride: {type: uint8, default: 1, doc: From block to block within a repeat of `src1`.}
      dstRepStride: {type: uint8, default: 8, doc: From repeat to repeat of `dst`.}
      src0RepStride: {type: uint8, default: 8, doc: From repeat to repeat of `src0`.}
      src1RepStride: {type: uint8, default: 8, doc: From repeat to repeat of `src1`.}

forms:
  binary:
    pipe: V
    params:
      repeatParams:
        type: BinaryRepeatParams
        doc: The block and repeat strides of the three tensors.
    overloads:
      l2:
        template: [T]
        args: [dst, src0, src1, count]
        python: [dst, src0, src1, count, isSetMask]
        lanes: first(count)
        footprints:
          dst: contiguous()
          src0: contiguous()
          src1: contiguous()
      l0:
        template: [T, isSetMask]
        args: [dst, src0, src1, mask, repeatTime, repeatParams]
        lanes: masked(mask, repeatTime, isSetMask)
        footprints:
          dst: strided(repeatParams.dstBlkStride, repeatParams.dstRepStride)
          src0: strided(repeatParams.src0BlkStride, repeatParams.src0RepStride)
          src1: strided(repeatParams.src1BlkStride, repeatParams.src1RepStride)
      l1:
        like: l0
        args: [dst, src0, src1, maskBits, repeatTime, repeatParams]

functions:
  Add:
    description: Adds two tensors element by element.
    formula: dst[i] = src0[i] + src1[i]
    form: binary
    dtypes:
      310p a2: [int16, int32, float16, float32]
      950: [int16, uint16, int32, uint32, floats]
    overloads:
      l2:
        dtypes:
          950: [integers, floats]
