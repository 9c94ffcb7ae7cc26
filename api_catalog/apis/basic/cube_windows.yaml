version: 1
title: Unfolding images
description: >-
  The parameters and registers with which `load_data` unfolds an NC1HWC0 image. The result has a
  row for each window of a convolution, and a column for each element of a window.
header: basic_api/kernel_operator_mm_intf.h

params:
  l1H: {type: uint16, python: l1_h, range: [1, 32767], doc: The image's height.}
  l1W: {type: uint16, python: l1_w, range: [1, 32767], doc: The image's width.}
  padList: {type: "uint8[4]", doc: "The padding to the left, the right, the top and the bottom."}

constants:
  PAD_SIZE: {type: uint8, value: 4, description: The length of a `pad_list`.}
  IS_RESER_LOAD3D_DEFAULT_CONFIG:
    type: IsResetLoad3dConfig
    value: [true, true]
    description: The load sets both registers.

enums:
  FmatrixMode:
    header: basic_api/kernel_struct_mm.h
    description: Which of two registers holds the size of an image.
    members: {FMATRIX_LEFT: 0, FMATRIX_RIGHT: 1}

structs:
  IsResetLoad3dConfig:
    description: Which registers a load sets from its own parameters.
    compile_time: true
    fields:
      isSetFMatrix:
        type: bool
        python: is_set_f_matrix
        default: true
        doc: If false, the size and the padding are those that `set_fmatrix` gave.
      isSetPadding:
        type: bool
        default: true
        doc: If false, the padding's value is the one that `set_load_data_padding_value` gave.
  LoadData3DParamsV1:
    header: basic_api/kernel_struct_mm.h
    description: A row or a column of fractals of an unfolded image, on the 310P.
    template: [T]
    fields:
      padList:
        type: uint8[4]
        default: [0, 0, 0, 0]
        doc: The padding to the left, the right, the top and the bottom.
      l1H: {type: uint16, python: l1_h, default: 0, python_default: 1, doc: The image's height.}
      l1W: {type: uint16, python: l1_w, default: 0, python_default: 1, doc: The image's width.}
      c1Index: {type: uint16, python: c1_index, default: 0, doc: The first group of channels.}
      fetchFilterW: {type: uint8, default: 0, doc: The first column within a window.}
      fetchFilterH: {type: uint8, default: 0, doc: The first row within a window.}
      leftTopW: {type: int16, default: 0, doc: The left edge of the first window.}
      leftTopH: {type: int16, default: 0, doc: The top edge of the first window.}
      strideW: {type: uint8, default: 0, python_default: 1, doc: "From window to window, across."}
      strideH: {type: uint8, default: 0, python_default: 1, doc: "From window to window, down."}
      filterW: {type: uint8, default: 0, python_default: 1, doc: A window's width.}
      filterH: {type: uint8, default: 0, python_default: 1, doc: A window's height.}
      dilationFilterW:
        type: uint8
        default: 0
        python_default: 1
        doc: From column to column of a window.
      dilationFilterH:
        type: uint8
        default: 0
        python_default: 1
        doc: From row to row of a window.
      jumpStride: {type: uint8, default: 0, python_default: 1, doc: From result to result.}
      repeatMode: {type: uint8, default: 0, doc: "0 goes across the unfolded image, and 1 down."}
      repeatTime: {type: uint8, default: 0, python_default: 1, doc: How many fractals to load.}
      cSize: {type: uint8, default: 0, doc: 1 if a pixel has only 8 bytes.}
      padValue: {type: T, default: 0, doc: The value of the padding.}
    constructors:
      of_fields:
        template: [V]
        params:
          padValue: {type: V}
        args: [padList, l1H, l1W, c1Index, fetchFilterW, fetchFilterH, leftTopW, leftTopH, strideW,
               strideH, filterW, filterH, dilationFilterW, dilationFilterH, jumpStride, repeatMode,
               repeatTime, cSize, padValue]
        python: [padList, l1H, l1W, c1Index, fetchFilterW, fetchFilterH, leftTopW, leftTopH,
                 strideW, strideH, filterW, filterH, dilationFilterW, dilationFilterH, jumpStride,
                 repeatMode, repeatTime, cSize, padValue]
  LoadData3DParamsV2:
    header: basic_api/kernel_struct_mm.h
    description: An image, the windows of a convolution, and the block of their matrix to load.
    template: [T]
    fields:
      padList:
        type: uint8[4]
        default: [0, 0, 0, 0]
        doc: The padding to the left, the right, the top and the bottom.
      l1H:
        type: uint16
        python: l1_h
        default: 0
        python_default: 1
        range: [0, 32767]
        doc: The image's height.
      l1W:
        type: uint16
        python: l1_w
        default: 0
        python_default: 1
        range: [0, 32767]
        doc: The image's width.
      channelSize: {type: uint16, default: 0, python_default: 1, doc: The image's channels.}
      kExtension: {type: uint16, default: 0, python_default: 1, doc: The block's columns.}
      mExtension: {type: uint16, default: 0, python_default: 1, doc: The block's rows.}
      kStartPt: {type: uint16, default: 0, doc: "Its first column, which starts a fractal."}
      mStartPt: {type: uint16, default: 0, range: [0, 32767], doc: Its first row.}
      strideW: {type: uint8, default: 1, range: [0, 63], doc: "From window to window, across."}
      strideH: {type: uint8, default: 1, range: [0, 63], doc: "From window to window, down."}
      filterW: {type: uint8, default: 1, doc: A window's width.}
      filterH: {type: uint8, default: 1, doc: A window's height.}
      dilationFilterW: {type: uint8, default: 1, doc: From column to column of a window.}
      dilationFilterH: {type: uint8, default: 1, doc: From row to row of a window.}
      enTranspose: {type: bool, default: false, doc: Whether L0A takes the block's transpose.}
      enSmallK: {type: bool, default: false, doc: Reserved.}
      padValue: {type: T, default: 0, doc: The value of the padding.}
      filterSizeW: {type: bool, default: false, doc: Whether a window is 256 wider.}
      filterSizeH: {type: bool, default: false, doc: Whether a window is 256 higher.}
      fMatrixCtrl: {type: bool, default: false, doc: Whether `FMATRIX_RIGHT` has the image's size.}
    constructors:
      of_fields:
        template: [V]
        params:
          padValue: {type: V}
        args: [padList, l1H, l1W, channelSize, kExtension, mExtension, kStartPt, mStartPt, strideW,
               strideH, filterW, filterH, dilationFilterW, dilationFilterH, enTranspose, enSmallK,
               padValue, filterSizeW, filterSizeH, fMatrixCtrl]
        python: [padList, l1H, l1W, channelSize, kExtension, mExtension, kStartPt, mStartPt,
                 strideW, strideH, filterW, filterH, dilationFilterW, dilationFilterH, enTranspose,
                 padValue, filterSizeW, filterSizeH, fMatrixCtrl]
      of_small_windows:
        cpp_only: true
        args: [padList, l1H, l1W, channelSize, kExtension, mExtension, kStartPt, mStartPt, strideW,
               strideH, filterW, filterH, dilationFilterW, dilationFilterH, enTranspose, enSmallK,
               padValue]
  LoadData3DParamsV2Pro:
    header: basic_api/kernel_struct_mm.h
    description: >-
      `LoadData3DParamsV2`, packed as the instruction takes it. The image's size and the padding
      come from their registers.
    fields:
      channelSize: {type: uint16, default: 0, doc: The image's channels.}
      enTranspose: {type: bool, default: false, doc: Whether L0A takes the block's transpose.}
      enSmallK: {type: bool, default: false, doc: Reserved.}
      filterSizeW: {type: bool, default: false, doc: Whether a window is 256 wider.}
      filterSizeH: {type: bool, default: false, doc: Whether a window is 256 higher.}
      fMatrixCtrl: {type: bool, default: false, doc: Whether `FMATRIX_RIGHT` has the image's size.}
      extConfig:
        type: uint64
        default: 0
        doc: >-
          Four fields of 16 bits, from the lowest: `k_extension`, `m_extension`, `k_start_pt` and
          `m_start_pt`.
      filterConfig:
        type: uint64
        default: 0x10101010101
        doc: >-
          Six bytes, from the lowest: the stride, the window's size and the dilation, each across
          and then down.
  LoadDataRepeatParam:
    header: basic_api/kernel_struct_mm.h
    description: Several blocks of an unfolded image, which one load joins into one matrix.
    fields:
      repeatStride: {type: uint16, default: 0, doc: "From start to start, in fractals."}
      repeatTime: {type: uint8, default: 1, doc: The number of blocks.}
      repeatMode: {type: uint8, default: 0, range: [0, 1], doc: "0 goes down, and 1 across."}
      reserved: {type: uint8, default: 0, doc: Reserved.}
    constructors:
      of_fields:
        args: [repeatStride, repeatTime, repeatMode]
        python: [repeatTime, repeatStride, repeatMode]
  LoadDataRepeatParamWithStride:
    header: basic_api/kernel_struct_mm.h
    description: >-
      Several blocks of an unfolded image, which one `load_data_with_stride` joins into one matrix.
    fields:
      repeatStride: {type: uint16, default: 0, doc: "From start to start, in fractals."}
      repeatTime: {type: uint8, default: 1, doc: The number of blocks.}
      repeatMode: {type: uint8, default: 0, range: [0, 1], doc: "0 goes down, and 1 across."}
      dstStride: {type: uint16, default: 0, doc: The fractals from column to column of the result.}
    constructors:
      of_fields: {chips: [950], args: [repeatStride, repeatTime, repeatMode, dstStride]}

functions:
  SetFmatrix:
    description: Sets the size and the padding of the image that later loads unfold.
    pipe: S
    params:
      fmatrixMode: {type: FmatrixMode, doc: Which of the two registers to set.}
    overloads:
      fields:
        args: [l1H, l1W, padList, fmatrixMode]
        model: cube::set_image
      bits:
        chips: [950]
        args: [param, fmatrixMode]
        params:
          param: {type: SetFMatrixBitModeParams, doc: The size and the padding.}
  SetLoadDataPaddingValue:
    description: Sets the value of the padding round the image that later loads unfold.
    pipe: S
    template: [T]
    args: [padValue]
    params:
      padValue: {type: T, doc: "The value, of the image's type."}
    dtypes:
      310p: [int8, uint8, int16, uint16, float16]
      a2 950: [int8, uint8, lane_integers, floats]
    model: cube::set_padding
  SetLoadDataBoundary:
    description: Makes the start of L1 a ring, round which an image that is unfolded may wrap.
    pipe: S
    chips: [310p, a2]
    args: [boundaryValue]
    params:
      boundaryValue:
        type: uint32
        python: boundary
        doc: The bytes of the ring, which are at least 1024. Zero means none.
    model: cube::set_boundary
  SetLoadDataRepeat:
    description: Makes each later load of an unfolded image take several blocks.
    pipe: S
    chips: [a2, 950]
    args: [repeatParams]
    params:
      repeatParams:
        type: LoadDataRepeatParam
        python: param
        doc: How many blocks there are, and how far apart.
    model: cube::set_repeat
  SetLoadDataRepeatWithStride:
    description: Sets the blocks, and the layout of the result, for `load_data_with_stride`.
    pipe: S
    chips: [950]
    args: [repeatParams]
    params:
      repeatParams: {type: LoadDataRepeatParamWithStride, doc: The blocks and the layout.}
