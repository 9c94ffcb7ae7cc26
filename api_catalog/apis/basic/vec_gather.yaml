version: 1
title: Gathering and scattering
description: Moving elements within UB by offsets or by bit patterns.
header: basic_api/kernel_operator_vec_gather_intf.h

enums:
  GatherMaskMode:
    header: basic_api/kernel_struct_gather.h
    description: A reserved choice of `gather_mask`, which has no effect.
    members:
      VERSION_V1: 0
      VERSION_V2: 1
      DEFAULT: 0

structs:
  GatherRepeatParams:
    header: basic_api/kernel_struct_gather.h
    description: The strides of the destination of `gatherb`, in blocks of 32 bytes.
    fields:
      dstBlkStride: {type: uint8, default: 1, doc: From block to block. 0 counts as 1.}
      dstRepStride: {type: uint16, default: 8, range: [0, 255], doc: From repeat to repeat.}
  GatherMaskParams:
    header: basic_api/kernel_struct_gather.h
    description: The repeats of `gather_mask`, and the strides of its sources in blocks of 32 bytes.
    fields:
      src0BlockStride: {type: uint8, default: 1, doc: From block to block within a repeat.}
      repeatTimes: {type: uint16, default: 0, python_default: 1, doc: How many repeats to run.}
      src0RepeatStride: {type: uint16, default: 8, python_default: 0, doc: From repeat to repeat.}
      src1RepeatStride:
        type: uint8
        default: 8
        python_default: 0
        doc: From repeat to repeat of a pattern in a tensor.

params:
  count: {type: uint32}
  offsets:
    type: LocalTensor<uint32>
    access: read
    memory: [UB]
    doc: For each element, an offset in bytes that is a multiple of the element's size.
  base: {type: uint32, doc: Bytes to add to every offset.}

functions:
  Gather:
    description: Reads each element from an offset of its own.
    formula: dst[i] = src[(src_base + src_offset[i]) / sizeof(T)]
    pipe: V
    params:
      offsets: {name: srcOffset}
      base: {name: srcBaseOffset, python: src_base}
      dstRepStride: {type: uint16, doc: "From repeat to repeat of `dst`, in blocks."}
    template: [T]
    footprints:
      src: claimed()
      srcOffset: per_lane()
    apart: true
    model: vector::gather
    dtypes:
      310p: [lane_integers, float16, float32]
      a2: [lane_integers, floats]
      950: [lane_integers, int64, uint64, floats]
    overloads:
      l2:
        args: [dst, src, offsets, base, count]
        lanes: first(count)
        footprints:
          dst: contiguous()
        dtypes:
          950: [integers, floats]
      l0:
        args: [dst, src, offsets, base, mask, repeatTime, dstRepStride]
        lanes: masked(mask, repeatTime)
        footprints:
          dst: strided(1, dstRepStride)
      l1:
        like: l0
        args: [dst, src, offsets, base, maskBits, repeatTime, dstRepStride]
  Gatherb:
    description: Reads each block of 32 bytes from an offset of its own, eight to a repeat.
    pipe: V
    params:
      src: {python: src0}
      offsets: {name: offset, doc: "For each block, an offset in bytes that is a multiple of 32."}
      repeatParams: {type: GatherRepeatParams, doc: Where the blocks go.}
    template: [T]
    args: [dst, src, offsets, repeatTime, repeatParams]
    lanes: whole(repeatTime)
    footprints:
      dst: >-
        strided(repeatParams.dstBlkStride + (repeatParams.dstBlkStride == 0),
                repeatParams.dstRepStride)
      src: claimed()
      offset: per_block()
    apart: true
    model: vector::gather_blocks
    model_lacks: [int8, uint8]
    dtypes:
      a2: [uint16, uint32]
      950: [integers, floats]
  Scatter:
    header: basic_api/kernel_operator_vec_scatter_intf.h
    description: Writes each element to an offset of its own.
    formula: dst[(dst_base + dst_offset[i]) / sizeof(T)] = src[i]
    constraints:
      - No two offsets may be equal.
    pipe: V
    params:
      offsets: {name: dstOffset}
      base: {name: dstBaseAddr, python: dst_base}
      srcRepStride: {type: uint8, doc: "From repeat to repeat of `src`, in blocks."}
    template: [T]
    footprints:
      dst: claimed()
      dstOffset: per_lane()
    model: vector::scatter
    dtypes:
      310p: [uint16, uint32, float16, float32]
      950: [lane_integers, int64, uint64, floats]
    overloads:
      l2:
        args: [dst, src, offsets, base, count]
        lanes: first(count)
        footprints:
          src: contiguous()
        dtypes:
          950: [integers, floats]
      l0:
        args: [dst, src, offsets, base, mask, repeatTime, srcRepStride]
        lanes: masked(mask, repeatTime)
        footprints:
          src: strided(1, srcRepStride)
      l1:
        like: l0
        args: [dst, src, offsets, base, maskBits, repeatTime, srcRepStride]
  GatherMask:
    header: basic_api/kernel_operator_vec_gather_mask_intf.h
    description: Packs the elements that a pattern of bits keeps at the start of `dst`.
    constraints:
      - It leaves count mode.
    pipe: V
    params:
      src0: {doc: The elements.}
      src1Pattern:
        type: LocalTensor<U>
        access: read
        memory: [UB]
        doc: A bit for each element, which keeps it if set.
      builtIn:
        name: src1Pattern
        type: uint8
        range: [1, 7]
        doc: >-
          1 and 2 keep the first or the second of every two elements, 3 to 6 one of every four, and
          7 (not on the 310P) all.
      reduceMode: {type: bool, doc: "Whether `mask` counts. If not, a repeat is 256 bytes."}
      mask: {type: uint32, doc: "The elements of each repeat, or on the 310P those of all."}
      gatherMaskParams: {type: GatherMaskParams, python: params, doc: The repeats and strides.}
      rsvdCnt: {type: uint64, reference: true, doc: How many elements were kept.}
      mode: {type: GatherMaskMode, default: VERSION_V2, doc: It has no effect.}
      gatherMaskMode: {type: GatherMaskMode, default: DEFAULT, doc: It has no effect.}
    footprints:
      dst: claimed()
      src0: claimed()
    model: vector::gather_mask(dst, src0, src1Pattern, reduceMode, mask, gatherMaskParams, rsvdCnt)
    overloads:
      tensor:
        declared: >-
          template <class T, class U, GatherMaskMode mode = defaultGatherMaskMode> void
          GatherMask(LocalTensor<T> dst, LocalTensor<T> src0, LocalTensor<U> src1Pattern, bool
          reduceMode, uint32_t mask, GatherMaskParams params, uint64_t& rsvdCnt)
        template: [T, U, mode]
        args: [dst, src0, src1Pattern, reduceMode, mask, gatherMaskParams, rsvdCnt]
        python: [dst, src0, src1Pattern, reduceMode, mask, gatherMaskParams, gatherMaskMode]
        footprints:
          src1Pattern: claimed()
        dtypes:
          310p: [int16|uint16|float16 uint16, int32|uint32|float32 uint32]
          a2: [int16|uint16|float16|bfloat16 uint16, int32|uint32|float32 uint32]
          950:
            - int8|uint8 uint8
            - int16|uint16|float16|bfloat16 uint16
            - int32|uint32|float32 uint32
      built_in:
        declared: >-
          template <class T, GatherMaskMode mode = defaultGatherMaskMode> void
          GatherMask(LocalTensor<T> dst, LocalTensor<T> src0, uint8_t src1Pattern, bool reduceMode,
          uint32_t mask, GatherMaskParams params, uint64_t& rsvdCnt)
        template: [T, mode]
        args: [dst, src0, builtIn, reduceMode, mask, gatherMaskParams, rsvdCnt]
        python: [dst, src0, builtIn, reduceMode, mask, gatherMaskParams, gatherMaskMode]
        dtypes:
          310p: [lane_integers, float16, float32]
          a2: [lane_integers, floats]
          950: [int8, uint8, lane_integers, floats]
  GetGatherMaskRemainCount:
    header: basic_api/kernel_operator_vec_gather_mask_intf.h
    description: Reads from a register how many elements the last `gather_mask` kept.
    pipe: S
    returns: {type: int64, doc: The number of elements.}
    effect: reads
    chips: [a2]
    model: vector::last_gathered
  BilinearInterpolation:
    header: basic_api/kernel_operator_vec_bilinearinterpolation_intf.h
    description: >-
      Gathers blocks by their offsets, scales each by a weight, and adds up `h_repeat` repeats of
      them into each of `v_repeat` repeats of results.
    pipe: V
    params:
      src0: {doc: The blocks.}
      offsets: {name: src0Offset, doc: "For each block, an offset in bytes: a multiple of 32."}
      src1: {doc: The weights.}
      hRepeat: {type: uint8, range: [1, 255], doc: How many repeats each sum has.}
      repeatMode: {type: bool, doc: "Whether each block has a weight, or only each repeat."}
      dstBlkStride: {type: uint16, doc: "From block to block of `dst`, in blocks."}
      vROffset:
        type: uint16
        range: [128, 65534]
        doc: From repeat to repeat of `dst`, in elements. It is a multiple of 16.
      vRepeat: {type: uint8, range: [1, 255], doc: How many repeats of results there are.}
      sharedTmpBuffer:
        type: LocalTensor<uint8>
        access: write
        memory: [UB]
        doc: Working space. A2 needs 32 bytes for each element of `src0` and of `src1`.
    template: [T]
    lanes: masked(mask, vRepeat)
    footprints:
      dst: strided(dstBlkStride, vROffset / 16)
      src0: claimed()
      src0Offset: elements(8 * hRepeat * vRepeat)
      src1: elements((1 + 7 * repeatMode) * hRepeat * vRepeat)
      sharedTmpBuffer: interpolation_scratch(hRepeat * vRepeat)
    model: >-
      vector::bilinear_interpolation(dst, src0, src0Offset, src1, hRepeat, repeatMode, vROffset)
    dtypes:
      310p a2 950: [float16]
    overloads:
      l0:
        args: [dst, src0, offsets, src1, mask, hRepeat, repeatMode, dstBlkStride, vROffset,
               vRepeat, sharedTmpBuffer]
      l1:
        args: [dst, src0, offsets, src1, maskBits, hRepeat, repeatMode, dstBlkStride, vROffset,
               vRepeat, sharedTmpBuffer]
