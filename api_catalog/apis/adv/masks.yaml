version: 1
title: Selection and dropout
description: Calls that keep or replace each element of a matrix, as a mask says.
header: adv_api/select/selectwithbytesmask.h

structs:
  $(call)ShapeInfo:
    variants:
      call:
        SelectWithBytesMask: "`select`. Each row is a whole number of blocks"
        DropOut: "`drop_out`"
    description: The rows and the columns of the source and the mask of $(call.text).
    plain: true
    fields:
      firstAxis: {type: uint32, default: 0, doc: The number of rows.}
      srcLastAxis: {type: uint32, default: 0, doc: The length of a row of the source.}
      maskLastAxis: {type: uint32, default: 0, doc: "The length of a row of the mask, padded."}

functions:
  Select:
    description: Takes each element from a tensor or a number, by a mask of whole elements.
    formula: dst[i, j] = src0[i, j] if mask[i, j] == 0 else src1[i, j]
    constraints:
      - With `is_reuse_mask`, the chip may overwrite a mask whose rows are longer than the source's.
    aliases: [SelectWithBytesMask]
    params:
      src0Tensor: {name: src0}
      src1Tensor: {name: src1}
      src0: {type: T, doc: The first operand.}
      src1: {type: T, doc: The second operand.}
      mask:
        type: LocalTensor<U>
        access: read
        memory: [UB]
        doc: 0 takes the element from `src0`, and anything else from `src1`.
      info:
        type: SelectWithBytesMaskShapeInfo
        doc: The rows and the columns of the source and the mask.
      isReuseMask: {type: bool, default: true, doc: Whether the call may overwrite the mask.}
    pipe: V
    template: [T, U, isReuseMask]
    footprints: {dstTensor: claimed(), mask: claimed()}
    scratch: >-
      selection(info.firstAxis * info.srcLastAxis, size_of(U),
      !isReuseMask && info.maskLastAxis != info.srcLastAxis)
    model: adv::select(dstTensor, src0, src1, mask, info)
    dtypes:
      310p a2 950: [floats bool|int8|uint8|int16|uint16|int32|uint32]
    overloads:
      right:
        args: [dstTensor, src0Tensor, src1, mask, sharedTmpBuffer, info]
        python: [dstTensor, src0Tensor, src1, mask, info, sharedTmpBuffer, isReuseMask]
        footprints: {src0: claimed()}
      left:
        args: [dstTensor, src0, src1Tensor, mask, sharedTmpBuffer, info]
        python: [dstTensor, src0, src1Tensor, mask, info, sharedTmpBuffer, isReuseMask]
        footprints: {src1: claimed()}
  DropOut:
    description: Zeroes the elements that a mask drops, and scales up the others.
    formula: dst[i, j] = src[i, j] / keep_prob if mask[i, j] else 0
    header: adv_api/filter/dropout.h
    form: on_matrix
    params:
      mask:
        type: LocalTensor<uint8>
        access: read
        memory: [UB]
        doc: A byte for each element, or a bit, from the lowest of each byte.
      keepProb: {type: float32, doc: The probability with which an element was kept.}
      info: {type: DropOutShapeInfo, doc: The rows and the columns of the source and the mask.}
      isInitBitMode: {type: bool, default: false, doc: Whether the compare register is zero already.}
      dropOutMode:
        type: uint32
        default: 0
        range: [0, 4]
        doc: >-
          The mask has bytes in padded rows (1), bytes (2), bits (3), or bits in padded rows (4).
          With 0, the shapes tell.
    scratch: floats(2)
    model: adv::drop_out(dstTensor, srcTensor, mask, keepProb, info, dropOutMode)
    template: [T, isInitBitMode, dropOutMode]
    args: [dstTensor, srcTensor, mask, sharedTmpBuffer, keepProb, info]
    footprints: {mask: claimed()}
    dtypes:
      950: [all_floats]
