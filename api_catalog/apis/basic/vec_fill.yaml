version: 1
title: Filling a tensor
description: Constants, indices and broadcast elements.
header: basic_api/kernel_operator_vec_duplicate_intf.h

structs:
  BrcbRepeatParams:
    header: basic_api/kernel_struct_brcb.h
    description: The strides of the destination of `brcb`, in blocks of 32 bytes.
    fields:
      dstBlkStride:
        type: uint16
        default: 1
        range: [1, 65535]
        doc: From block to block within a repeat.
      dstRepStride: {type: uint16, default: 8, doc: From repeat to repeat.}

functions:
  Duplicate:
    description: Writes one value to every element.
    formula: dst[i] = scalar
    pipe: V
    params:
      scalarValue: {doc: What each element becomes.}
      dstBlockStride: {type: uint16, doc: "From block to block within a repeat, in blocks."}
      dstRepeatStride: {type: uint8, doc: "From repeat to repeat, in blocks."}
    model: vector::duplicate
    dtypes:
      310p a2 950: [lane_integers, floats]
    overloads:
      l2:
        template: [T]
        args: [dst, scalarValue, count]
        python: [dst, scalarValue, count, isSetMask]
        lanes: first(count)
        footprints:
          dst: contiguous()
        dtypes:
          950: [bool, integers, floats, float8s, float4s, complexes]
      l0:
        template: [T, isSetMask]
        args: [dst, scalarValue, mask, repeatTime, dstBlockStride, dstRepeatStride]
        lanes: masked(mask, repeatTime, isSetMask)
        footprints:
          dst: strided(dstBlockStride, dstRepeatStride)
      l1:
        like: l0
        args: [dst, scalarValue, maskBits, repeatTime, dstBlockStride, dstRepeatStride]
      element:
        like: l2
        doc: With the value taken from a tensor.
        params:
          src: {doc: The tensor whose first element is the value.}
        args: [dst, src, count]
        python: [dst, src, count]
        footprints:
          src: elements(1)
        chips: [950]
  CreateVecIndex:
    header: basic_api/kernel_operator_vec_createvecindex_intf.h
    description: Counts upwards from a value. Elements that the mask skips are counted too.
    formula: dst[i] = first_value + i
    constraints:
      - >-
        Each block is the one before it plus a step, and so is each repeat, so a floating count
        gathers rounding errors once it is too large to be exact.
    pipe: V
    params:
      firstValue: {type: T, doc: The value of the first element.}
      count: {type: uint32}
      dstBlkStride: {type: uint16, doc: "From block to block within a repeat, in blocks."}
      dstRepStride: {type: uint8, doc: "From repeat to repeat, in blocks."}
    template: [T]
    model: vector::create_vec_index
    dtypes:
      310p a2 950: [int16, int32, float16, float32]
    overloads:
      l2:
        args: [dst, firstValue, count]
        lanes: first(count)
        footprints:
          dst: contiguous()
        dtypes:
          950: [int8, int16, int32, int64, float16, float32]
      l0:
        args: [dst, firstValue, mask, repeatTime, dstBlkStride, dstRepStride]
        lanes: masked(mask, repeatTime)
        footprints:
          dst: strided(dstBlkStride, dstRepStride)
      l1:
        like: l0
        args: [dst, firstValue, maskBits, repeatTime, dstBlkStride, dstRepStride]
  Brcb:
    header: basic_api/kernel_operator_vec_brcb_intf.h
    description: >-
      Fills a block of 32 bytes with each element of the source, eight to a repeat. With a block
      stride of 0, a later instruction can then meet a whole row with one of them.
    pipe: V
    params:
      src: {python: src0, doc: Eight elements for each repeat.}
      repeatParams: {type: BrcbRepeatParams, doc: Where the blocks go.}
    template: [T]
    args: [dst, src, repeatTime, repeatParams]
    lanes: whole(repeatTime)
    footprints:
      dst: strided(repeatParams.dstBlkStride, repeatParams.dstRepStride)
      src: per_block()
    apart: true
    reserves: [310p]
    model: vector::brcb
    model_lacks: [int8, uint8]
    dtypes:
      310p: [lane_integers, float16, float32]
      a2: [lane_integers, floats]
      950: [integers, floats]
