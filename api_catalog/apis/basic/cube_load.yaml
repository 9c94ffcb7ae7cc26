version: 1
title: Loading the cube unit
description: >-
  Moves fractals into L0A and L0B. A fractal is 16 rows of 32 bytes. See also the manual's page on
  the cube unit.
header: basic_api/kernel_operator_mm_intf.h
example: basic_mmad

params:
  dst: {memory: [L0A, L0B], doc: The tensor to load.}
  src: {memory: [L1], doc: The tensor to load from.}
  params: {name: loadDataParams, python: params, doc: What to load.}

structs:
  LoadData2DParams:
    header: basic_api/kernel_struct_mm.h
    description: A load of fractals that lie evenly apart. Distances count fractals of 512 bytes.
    aliases: [LoadData2dParams]
    fields:
      startIndex: {type: uint16, default: 0, doc: The first fractal of the source.}
      repeatTimes: {type: uint8, default: 0, python_default: 1, doc: How many fractals to load.}
      srcStride: {type: uint16, default: 0, doc: From start to start in the source.}
      sid: {type: uint8, default: 0, doc: Reserved.}
      dstGap: {type: uint16, default: 0, doc: From end to start in the destination.}
      ifTranspose: {type: bool, default: false, doc: Whether to transpose each. It needs 16 bits.}
      addrMode: {type: uint8, default: 0, range: [0, 1], doc: 1 walks the source backwards.}
  LoadData2DParamsV2:
    header: basic_api/kernel_struct_mm.h
    description: A load of a block of an NZ matrix. All its numbers count fractals.
    fields:
      mStartPosition: {type: uint32, default: 0, doc: How far down the block starts.}
      kStartPosition: {type: uint32, default: 0, doc: How far across it starts.}
      mStep: {type: uint16, default: 0, range: [0, 255], doc: Its height.}
      kStep: {type: uint16, default: 0, range: [0, 255], doc: Its width.}
      srcStride: {type: int32, default: 0, doc: From column to column of the source.}
      dstStride: {type: uint16, default: 0, doc: From column to column of the destination.}
      ifTranspose: {type: bool, default: false, doc: Whether to transpose the block.}
      sid: {type: uint8, default: 0, doc: Reserved.}
  LoadData2DMxParams:
    header: basic_api/kernel_struct_mm.h
    description: A block of the scales of `mmad_mx`. Its numbers count fractals of 16 by 2 scales.
    fields:
      xStartPosition: {type: uint16, default: 0, doc: How far down the block starts.}
      yStartPosition: {type: uint16, default: 0, doc: How far along `k` it starts.}
      xStep: {type: uint8, default: 0, doc: Its height.}
      yStep: {type: uint8, default: 0, doc: Its width.}
      srcStride: {type: uint16, default: 0, doc: From row to row of the source.}
      dstStride: {type: uint16, default: 0, doc: From row to row of the destination.}
  LoadData2dTransposeParams:
    header: basic_api/kernel_struct_mm.h
    description: >-
      A load of squares, each of which is transposed. A square is one fractal of 16-bit elements,
      two adjoining ones of 8 or 32 bits, or four of 4 bits.
    fields:
      startIndex: {type: uint16, default: 0, doc: The first square of the source.}
      repeatTimes: {type: uint8, default: 0, python_default: 1, doc: How many squares to load.}
      srcStride: {type: uint16, default: 0, doc: "From start to start in the source, in squares."}
      dstGap: {type: uint16, default: 0, doc: The fractals between the first of each result.}
      dstFracGap: {type: uint16, default: 0, doc: The fractals between those of one result.}
      addrMode: {type: uint8, default: 0, range: [0, 1], doc: 1 walks the source backwards.}
    constructors:
      of_fields:
        args: [startIndex, repeatTimes, srcStride, dstGap, dstFracGap, addrMode]
      forwards:
        cpp_only: true
        args: [startIndex, repeatTimes, srcStride, dstGap, dstFracGap]
  LoadData2dTransposeParamsV2:
    header: basic_api/kernel_struct_mm.h
    description: >-
      A load of transposed squares on the 950, where the fractals of a square may lie apart in the
      source.
    fields:
      startIndex: {type: uint16, default: 0, doc: The first fractal of the source.}
      repeatTimes: {type: uint8, default: 0, doc: How many squares to load.}
      srcStride: {type: uint16, default: 0, doc: "From start to start in the source, in fractals."}
      dstGap: {type: uint16, default: 0, doc: The fractals between the first of each result.}
      dstFracGap: {type: uint16, default: 0, doc: The fractals between those of one result.}
      srcFracGap: {type: uint16, default: 0, doc: The fractals between those of one square.}
      addrMode: {type: uint8, default: 0, range: [0, 1], doc: 1 walks the source backwards.}
    constructors:
      of_fields:
        args: [startIndex, repeatTimes, srcStride, dstGap, dstFracGap, srcFracGap, addrMode]
      forwards:
        cpp_only: true
        args: [startIndex, repeatTimes, srcStride, dstGap, dstFracGap, srcFracGap]
  InitConstValueParams:
    header: basic_api/kernel_struct_mm.h
    description: >-
      Runs of blocks to fill. A block has 32 bytes in L1, and 512 in L0A and L0B. The 310P fills
      512 bytes for each repeat, with no gaps.
    template: [T]
    fields:
      repeatTimes: {type: uint16, default: 0, range: [0, 32767], doc: The number of runs.}
      blockNum: {type: uint16, default: 0, range: [0, 32767], doc: The blocks in each run.}
      dstGap: {type: uint16, default: 0, range: [0, 32767], doc: The blocks between runs.}
      initValue: {type: T, default: 0, doc: What each element becomes.}
    constructors:
      of_runs:
        template: [V]
        params:
          initValue: {type: V}
        args: [repeatTimes, blockNum, dstGap, initValue]
        python: [repeatTimes, blockNum, dstGap, initValue]
      of_repeats:
        cpp_only: true
        args: [repeatTimes, initValue]

functions:
  LoadData:
    description: >-
      Loads fractals as they are, or unfolds an image into the matrix of a convolution's windows
      and loads a block of that.
    constraints:
      - An address in L0A or L0B is a multiple of 512 bytes, and one in L1 of 32.
      - An unfolded block is always transposed on its way into L0B.
      - A2 transposes an unfolded block only if its elements have 16 or 32 bits.
    pipe: MTE1
    template: [T]
    args: [dst, src, params]
    overloads:
      fractals:
        params:
          params: {type: LoadData2DParams}
        dtypes:
          310p: [int4, int8, uint8, int16, uint16, float16]
          a2: [int4, int8, uint8, lane_integers, floats]
          950: [int8, uint8, lane_integers, floats]
        footprints:
          dst: fractals_written(loadDataParams)
          src: fractals_read(loadDataParams)
        model: cube::load_fractals(dst, src, loadDataParams)
      fractals_in:
        like: fractals
        pipe: MTE2
        args: [dst, globalSrc, params]
        params:
          dst: {memory: [L1, L0A, L0B]}
        dtypes:
          310p: [int8, uint8, int16, uint16, float16]
          a2: [int8, uint8, lane_integers, floats]
      block:
        params:
          params: {type: LoadData2DParamsV2}
        dtypes:
          950: [int8, uint8, int32, uint32, floats, cube_float8s, float4s]
        footprints:
          dst: claimed()
          src: claimed()
        model: cube::load_block
      scaled_block:
        doc: Loads a block with its scales, for `mmad_mx`.
        declared: >-
          template <typename T, typename U = T> void LoadData(const LocalTensor<U>& dst,
          const LocalTensor<T>& src, const LocalTensor<fp8_e8m0_t>& srcMx,
          const LoadData2DParamsV2& loadDataParams, const LoadData2DMxParams& loadMxDataParams)
        args: [dst, src, srcMx, params, loadMxDataParams]
        params:
          params: {type: LoadData2DParamsV2}
          srcMx:
            type: LocalTensor<float8_e8m0fnu>
            access: read
            memory: [L1]
            doc: A scale for each 32 terms.
          loadMxDataParams: {type: LoadData2DMxParams, python: mx_params, doc: The scales to load.}
        dtypes:
          950: [float8_e4m3fn, float8_e5m2, float4s]
      block_in:
        pipe: MTE2
        args: [dst, globalSrc, params]
        params:
          dst: {memory: [L1]}
          params: {type: LoadData2DParamsV2}
        dtypes:
          950: [int8, uint8, int32, uint32, floats]
      windows_v1:
        template: [T, load3dConfig]
        params:
          params: {type: LoadData3DParamsV1<T>}
          load3dConfig:
            name: defaultConfig
            type: IsResetLoad3dConfig
            default: IS_RESER_LOAD3D_DEFAULT_CONFIG
            doc: Which registers the call sets before it loads.
        dtypes:
          310p: [int8, uint8, float16]
      windows:
        like: windows_v1
        params:
          params: {type: LoadData3DParamsV2<T>}
        dtypes:
          310p: [int4, int8, uint8, float16]
          a2: [int4, int8, uint8, int32, uint32, floats]
          950: [int8, uint8, int32, uint32, floats, cube_float8s]
        footprints:
          dst: claimed()
          src: claimed()
        model: cube::load_windows
      windows_packed:
        like: windows
        template: [T]
        params:
          params: {type: LoadData3DParamsV2Pro}
      block_bits:
        template: [DstPos, SrcPos, T]
        params:
          DstPos: {type: TPosition, doc: The position of `dst`.}
          SrcPos: {type: TPosition, doc: The position of `src`.}
          params: {type: Load2DBitModeParam}
        dtypes:
          950: [int8, uint8, int32, uint32, floats]
      windows_bits:
        like: block_bits
        params:
          params: {type: Load3DBitModeParam}

  LoadDataWithStride:
    description: >-
      Unfolds an image as `load_data` does, with the distance between the result's columns that
      `set_load_data_repeat_with_stride` gave.
    pipe: MTE1
    template: [T, defaultConfig]
    args: [dst, src, params]
    params:
      params: {type: LoadData3DParamsV2<T>}
      defaultConfig:
        type: IsResetLoad3dConfig
        default: IS_RESER_LOAD3D_DEFAULT_CONFIG
        doc: Which registers the call sets before it loads.
    dtypes:
      950: [int8, uint8, int32, uint32, floats]

  LoadDataWithTranspose:
    description: Joins fractals into squares, transposes each, and splits it into fractals again.
    constraints:
      - Elements of 4 bits go only to L0B, and so does everything on the 950.
    pipe: MTE1
    template: [T]
    args: [dst, src, params]
    overloads:
      squares:
        params:
          params: {type: LoadData2dTransposeParams}
        dtypes:
          a2: [int4, int8, uint8, int32, uint32, floats]
          950: [int8, uint8, int32, uint32, floats]
        footprints:
          dst: claimed()
          src: claimed()
        model: cube::load_transposed
      spread_squares:
        params:
          dst: {memory: [L0B]}
          params: {type: LoadData2dTransposeParamsV2}
        dtypes:
          950: [int8, uint8, int32, uint32, floats]

  LoadDataWithSparse:
    description: >-
      Loads adjoining fractals of a right matrix that keeps two of every four rows, with the
      indices that say which two. `mmad_with_sparse` uses them.
    pipe: MTE1
    template: [T, U]
    args: [dst, src, idx, params]
    params:
      T: {default: int8}
      U: {default: uint8}
      dst: {memory: [L0B]}
      idx:
        type: LocalTensor<U>
        access: read
        memory: [L1]
        doc: Two bits for each element of `src`, from the low end of each byte.
      params:
        name: loadDataParam
        python: load_data_params
        type: LoadData2DParams
        doc: Only `start_index` and `repeat_times` count.
    dtypes:
      a2: [int8 uint8]
    footprints:
      dst: adjoining(0, loadDataParam.repeatTimes, 512)
      src: adjoining(loadDataParam.startIndex, loadDataParam.repeatTimes, 512)
      idx: adjoining(loadDataParam.startIndex, loadDataParam.repeatTimes, 128)
    model: cube::load_sparse

  Fill:
    description: Fills blocks of L1, L0A or L0B with one value. For L1 it runs on the pipe MTE2.
    constraints:
      - The 950 fills only L1.
    aliases: [InitConstValue]
    pipe: MTE1
    template: [T]
    args: [dst, initConstValueParams]
    params:
      dst: {memory: [L1, L0A, L0B], doc: The tensor to fill.}
      initConstValueParams: {type: InitConstValueParams<T>, doc: The blocks and the value.}
    dtypes:
      310p: [int16, uint16, float16]
      a2 950: [lane_integers, floats]
    footprints:
      dst: claimed()
    model: cube::fill

  LoadUnzipIndex:
    description: Loads the tables that describe compressed weights, one for each `load_data_unzip`.
    pipe: MTE2
    template: [T]
    args: [globalSrc, numOfIndexTabEntry]
    params:
      T: {default: int8}
      globalSrc: {doc: The tables.}
      numOfIndexTabEntry: {type: uint32, doc: How many tables there are.}
    dtypes:
      310p: [int8]
  LoadDataUnzip:
    description: Decompresses weights on their way from global memory, by the next table.
    pipe: MTE2
    template: [T]
    args: [dst, globalSrc]
    params:
      dst: {memory: [L1, L0B]}
    dtypes:
      310p: [int8]
