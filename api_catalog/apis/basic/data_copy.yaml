version: 1
title: Copies
description: Moves whole blocks between global memory and a core's memories, and among those.
header: basic_api/kernel_operator_data_copy_intf.h

params:
  dst: {memory: [UB, L1], doc: The tensor to copy to.}
  src: {memory: [UB, L1], doc: The tensor to copy from.}
  count:
    type: uint32
    range: [0, 4294967295]
    doc: How many elements to copy. The bytes are rounded down to a multiple of 32.
  repeatParams: {type: DataCopyParams, doc: The bursts and the gaps.}
  enableSmallC0:
    type: bool
    python: enable_small_c0
    default: false
    doc: Whether rows of at most four elements are packed as four, and not as a block.
  enhancedParams: {type: DataCopyEnhancedParams, doc: Only a copy to or from L0C heeds it.}

enums:
  BlockMode:
    description: The unit of a copy to or from L0C on the 310P.
    members:
      BLOCK_MODE_NORMAL: {value: 0, doc: Blocks of 32 bytes.}
      BLOCK_MODE_MATRIX: {value: 1, doc: Fractals of 16 by 16 elements.}
      BLOCK_MODE_VECTOR: {value: 2, doc: Rows of 16 elements.}
      BLOCK_MODE_SMALL_CHANNEL: 3
      BLOCK_MODE_DEPTHWISE: 4
  DeqScale:
    description: How a copy out of L0C scales its elements. A `V` means a factor for each column.
    members:
      DEQ_NONE: {value: 0, doc: They are not scaled.}
      DEQ: {value: 1, doc: "To float16, by a factor that is a float16."}
      VDEQ: {value: 2, doc: "As `DEQ`, by columns."}
      DEQ8: {value: 3, doc: "From int32 to 8 bits, with a shift and an offset."}
      VDEQ8: {value: 4, doc: "As `DEQ8`, by columns."}
      DEQ16: {value: 5, doc: "From int32 to float16 or int16, with a shift."}
      VDEQ16: {value: 6, doc: "As `DEQ16`, by columns."}
  pad_t:
    description: >-
      A padding mode of the compiler's own copy instructions. `data_copy` has no use for it.
    namespace: ""
    members:
      PAD_NONE: 0
      PAD_MODE1: 1
      PAD_MODE2: 2
      PAD_MODE3: 3
      PAD_MODE4: 4
      PAD_MODE5: 5
      PAD_MODE6: 6
      PAD_MODE7: 7
      PAD_MODE8: 8

structs:
  DataCopyParams:
    header: basic_api/kernel_struct_data_copy.h
    description: >-
      A copy of several bursts with gaps between them. `data_copy` counts lengths and gaps in
      blocks of 32 bytes. `data_copy_pad` counts as with `DataCopyExtParams`.
    fields:
      blockCount: {type: uint16, default: 1, range: [0, 4095], doc: The number of bursts.}
      blockLen: {type: uint16, default: 0, doc: The length of each burst.}
      srcStride:
        type: uint16
        default: 0
        aliases: [srcGap]
        doc: The gap after each burst of the source.
      dstStride:
        type: uint16
        default: 0
        aliases: [dstGap]
        doc: The gap after each burst of the destination.
  DataCopyEnhancedParams:
    header: basic_api/kernel_struct_data_copy.h
    description: What a copy to or from L0C does on its way. Other copies ignore it.
    fields:
      blockMode: {type: BlockMode, default: BLOCK_MODE_NORMAL, doc: The unit of the bursts.}
      deqScale: {type: DeqScale, default: DEQ_NONE, doc: How the elements are scaled.}
      deqValue: {type: uint64, default: 0, doc: The bits of the one factor.}
      sidStoreMode: {type: uint8, default: 0, doc: Which half of a block takes 8-bit results.}
      isRelu: {type: bool, default: false, doc: Whether negative results become zero.}
      padMode: {type: pad_t, default: PAD_NONE, doc: Reserved.}
      padValue: {type: uint64, default: 0, doc: Reserved.}
      deqTensorAddr: {type: uint64, default: 0, doc: The address in UB of the columns' factors.}
    constructors:
      of_fields:
        effect: none
        args: [blockMode, deqScale, deqValue, sidStoreMode, isRelu, padMode, padValue]
        params:
          deqValue: {python: deq_value_in}
          sidStoreMode: {python: sid_store_mode_in}
          isRelu: {python: is_relu_in}
          padMode: {python: pad_mode_in}
          padValue: {python: pad_value_in}

handwritten:
  DataCopy:
    description: >-
      Copies from global memory to UB in up to five loops, each with its own strides and padding,
      so that it can transpose, broadcast or slice.
    declared:
      - >-
        template <typename T, uint8_t dim, const NdDmaConfig& config = kDefaultNdDmaConfig>
        void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
        const MultiCopyParams<T, dim>& params)
    chips: [950]

functions:
  DataCopy:
    description: >-
      Copies whole blocks: as one run, as bursts with gaps, as a slice of several dimensions, or
      from one layout of a matrix to another. The operands' memories decide the pipe.
    constraints:
      - An address in UB or L1 is a multiple of 32 bytes.
      - >-
        Into BT, lengths and the destination's gaps count 64 bytes (32 on the 950). Into the
        Fixpipe buffer they count 128 bytes (64 on the 950).
      - >-
        What a vector core copies to L1 reaches its block's cube core with the next cross-core flag.
        On A2 that also needs a registered `Matmul`.
      - Two copies to the same bytes need a `pipe_barrier` between them, even on one pipe.
    template: [T]
    dtypes:
      310p: [integers, float16, float32, float64]
      a2: [bool, int4, integers, floats, float64]
      950: [bool, int4, integers, floats, float64, float8s, float4s, complexes]
    model: copy::rows(dst, src)
    overloads:
      in:
        pipe: MTE2
        args: [dst, globalSrc, count]
        footprints:
          dst: whole_blocks(count)
          src: whole_blocks(count)
      out: {like: in, pipe: MTE3, args: [globalDst, src, count]}
      local:
        pipe: V
        args: [dst, src, count]
        params:
          dst: {memory: [UB, L1, BT, FB]}
        footprints:
          dst: whole_blocks(count, dst)
          src: whole_blocks(count, dst)
      in_bursts:
        pipe: MTE2
        args: [dst, globalSrc, repeatParams]
        footprints:
          dst: blocks(repeatParams.blockCount, repeatParams.blockLen, repeatParams.dstStride)
          src: blocks(repeatParams.blockCount, repeatParams.blockLen, repeatParams.srcStride)
      out_bursts: {like: in_bursts, pipe: MTE3, args: [globalDst, src, repeatParams]}
      local_bursts:
        like: local
        args: [dst, src, repeatParams]
        footprints:
          dst: bursts_written(repeatParams, dst)
          src: bursts_read(repeatParams, dst)
      bias:
        like: local_bursts
        doc: Widens a bias on its way from L1 to BT. The length counts the source's bytes.
        pipe: MTE1
        template: [T, U]
        params:
          dst: {memory: [BT]}
          src: {type: LocalTensor<U>, memory: [L1]}
        dtypes:
          310p: []
          a2: [float32 float16]
          950: [float32 float16|bfloat16]
        footprints:
          dst: bursts_written(repeatParams, dst, U)
        model: copy::widen(dst, src)

      in_enhanced: {like: in_bursts, args: [dst, globalSrc, repeatParams, enhancedParams]}
      out_enhanced: {like: out_bursts, args: [globalDst, src, repeatParams, enhancedParams]}
      local_enhanced:
        like: local_bursts
        args: [dst, src, repeatParams, enhancedParams]
        params:
          src: {memory: [UB, L1, L0C]}
        footprints:
          dst: claimed()
          src: claimed()
        model: cube::copy_enhanced
      converted_result:
        like: local_enhanced
        doc: Moves a result from L0C to UB, and changes its type. The length counts fractals.
        template: [T, U]
        params:
          dst: {memory: [UB]}
          src: {type: LocalTensor<U>, memory: [L0C]}
        dtypes:
          310p: [float16 float32, int8|uint8|int16|float16 int32]
          a2 950: []

      in_slices:
        pipe: MTE2
        args: [dst, globalSrc, dstSliceInfo, srcSliceInfo, dimValue]
        params:
          dst: {memory: [UB]}
          src: {memory: [UB]}
          dstSliceInfo:
            type: SliceInfo[8]
            least_length: dimValue
            python: slice_list1
            doc: The slice of the destination in each dimension, the innermost first.
          srcSliceInfo:
            type: SliceInfo[8]
            least_length: dimValue
            python: slice_list2
            doc: The slice of the source.
          dimValue: {type: uint32, default: 1, range: [1, 8], doc: The number of dimensions.}
        dtypes:
          310p: [int8, uint8, lane_integers, float16, float32]
          a2: [int8, uint8, lane_integers, floats]
          950: [bool, integers, floats, float64, float8s, complexes]
        footprints:
          dst: claimed()
          src: claimed()
        model: copy::slices(dst, src, dstSliceInfo, srcSliceInfo, dimValue)
      out_slices:
        like: in_slices
        pipe: MTE3
        args: [globalDst, src, dstSliceInfo, srcSliceInfo, dimValue]

      in_nd2nz:
        doc: Cuts row-major matrices into strips that are one block wide.
        pipe: MTE2
        args: [dst, globalSrc, intriParams]
        params:
          intriParams: {type: Nd2NzParams, doc: The matrices and their strides.}
        dtypes:
          310p: [int8, uint8, lane_integers, float16, float32]
          a2: [int4, int8, uint8, lane_integers, floats]
          950: [bool, int8, uint8, lane_integers, floats, float8s, float4s, complex32]
        footprints:
          dst: nz_strips(intriParams, dst)
          src: nd_rows(intriParams)
        reserves: [310p]
        model: copy::nd_to_nz(dst, src, intriParams)
      in_nd2nz_small:
        like: in_nd2nz
        doc: Cuts row-major matrices into strips, which may be narrower than a block.
        chips: [950]
        template: [T, enableSmallC0]
        params:
          dst: {memory: [L1]}
        footprints:
          dst: nz_strips(intriParams, dst, enableSmallC0)
        model: copy::nd_to_nz(dst, src, intriParams, enableSmallC0)
      in_dn2nz:
        like: in_nd2nz_small
        doc: Cuts column-major matrices into such strips.
        params:
          intriParams: {type: Dn2NzParams}
        dtypes:
          950: [int8, uint8, lane_integers, floats]
        model: copy::dn_to_nz(dst, src, intriParams, enableSmallC0)
      local_nd2nz:
        like: in_nd2nz
        pipe: MTE3
        chips: [a2, 950]
        args: [dst, src, intriParams]
        params:
          dst: {memory: [L1]}
          src: {memory: [UB]}
        dtypes:
          a2: [int8, uint8, lane_integers, floats]
      out_nz2nd:
        doc: Joins strips of 16 columns into row-major matrices.
        pipe: MTE3
        args: [globalDst, src, intriParams]
        params:
          src: {memory: [UB]}
          intriParams: {type: Nz2NdParamsFull, doc: The matrices and their strides.}
        dtypes:
          310p: [lane_integers, float16, float32]
          a2: [lane_integers, floats]
          950: [bool, integers, floats, float64, float8s, complexes]
        footprints:
          dst: nd_rows(intriParams)
          src: nz_strips(intriParams)
        model: copy::nz_to_nd(dst, src, intriParams)

      out_result:
        doc: Moves a result out of L0C as `fixpipe` does, with factors that registers hold.
        pipe: FIX
        template: [T, U]
        args: [globalDst, src, intriParams]
        params:
          dst: {memory: [L1]}
          src: {type: LocalTensor<U>, memory: [L0C]}
          intriParams: {type: DataCopyCO12DstParams, doc: The sizes and the conversion.}
        dtypes:
          310p: []
          a2 950: [int8|uint8|floats float32, int8|uint8|float16|int32 int32]
        footprints:
          dst: claimed()
          src: claimed()
        model: cube::copy_result
      local_result:
        like: out_result
        args: [dst, src, intriParams]
        dtypes:
          a2: [int8|uint8|float16|bfloat16 float32, int8|uint8|float16 int32]
