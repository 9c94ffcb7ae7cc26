version: 1
title: Loading pictures
description: Crops a picture in global memory, converts its colours and its type, and pads it.
header: basic_api/kernel_operator_mm_intf.h

enums:
  AippInputFormat:
    header: basic_api/kernel_struct_aipp.h
    description: How a picture's bytes are laid out.
    members:
      YUV420SP_U8: {value: 0, doc: "A plane of Y, and one of U and V for each 2 by 2 pixels."}
      XRGB8888_U8: {value: 1, doc: "Four bytes for each pixel, of which the last is dropped."}
      RGB888_U8: {value: 4, doc: Three bytes for each pixel.}
      YUV400_U8: {value: 9, doc: A plane of Y.}

structs:
  LoadImageToLocalParams:
    header: basic_api/kernel_struct_mm.h
    description: The part of a picture to load, and the padding round it, in pixels.
    fields:
      horizSize: {type: uint16, default: 0, python_default: 2, range: [2, 4095], doc: Its width.}
      vertSize: {type: uint16, default: 0, python_default: 2, range: [0, 4095], doc: Its height.}
      horizStartPos: {type: uint16, default: 0, range: [0, 4095], doc: Its left edge.}
      vertStartPos: {type: uint16, default: 0, range: [0, 4095], doc: Its top edge.}
      srcHorizSize:
        type: uint16
        default: 0
        python_default: 2
        range: [2, 4095]
        doc: The width of the whole picture.
      topPadSize: {type: uint8, default: 0, range: [0, 32], doc: The padding above.}
      botPadSize: {type: uint8, default: 0, range: [0, 32], doc: The padding below.}
      leftPadSize: {type: uint16, default: 0, range: [0, 32], doc: The padding to the left.}
      rightPadSize: {type: uint16, default: 0, range: [0, 32], doc: The padding to the right.}
      sid: {type: uint8, default: 0, doc: Reserved.}
    constructors:
      of_fields:
        args: [horizSize, vertSize, horizStartPos, vertStartPos, srcHorizSize, topPadSize,
               botPadSize, leftPadSize, rightPadSize]
  AippPaddingParams:
    header: basic_api/kernel_struct_aipp.h
    description: What the padding round a picture holds.
    template: [T]
    fields:
      paddingMode:
        type: uint32
        default: 0
        range: [0, 3]
        doc: >-
          0 for constants, to the left and the right only; 1 for the nearest pixel; 2 for a copy
          of the nearest block; 3 for its mirror image.
      paddingValueCh0: {type: T, default: 0, doc: The constant of channel 0.}
      paddingValueCh1: {type: T, default: 0, doc: The constant of channel 1.}
      paddingValueCh2: {type: T, default: 0, doc: The constant of channel 2.}
      paddingValueCh3: {type: T, default: 0, doc: The constant of channel 3.}
    constructors:
      of_fields:
        params:
          paddingValueCh0: {type: float32}
          paddingValueCh1: {type: float32}
          paddingValueCh2: {type: float32}
          paddingValueCh3: {type: float32}
        python: [paddingMode, paddingValueCh0, paddingValueCh1, paddingValueCh2, paddingValueCh3]
  AippSwapParams:
    header: basic_api/kernel_struct_aipp.h
    description: Which channels of a picture change places.
    fields:
      isSwapRB: {type: bool, python: is_swap_rb, default: false, doc: Whether R and B swap.}
      isSwapUV: {type: bool, python: is_swap_uv, default: false, doc: Whether U and V swap.}
      isSwapAX: {type: bool, python: is_swap_ax, default: false, doc: Whether XRGB becomes RGBX.}
    constructors:
      of_fields: {python: [isSwapRB, isSwapUV, isSwapAX]}
  AippSingleLineParams:
    header: basic_api/kernel_struct_aipp.h
    description: Whether a load takes one row of a picture.
    fields:
      isSingleLineCopy: {type: bool, default: false, doc: "If true, `vert_size` counts as 1."}
    constructors:
      of_fields: {python: [isSingleLineCopy]}
  AippDataTypeConvParams:
    header: basic_api/kernel_struct_aipp.h
    description: A byte becomes `x - mean` as int8, or `(x - mean - min) * var` as float16.
    fields:
      dtcMeanCh0: {type: uint8, default: 0, doc: The `mean` of channel 0.}
      dtcMeanCh1: {type: uint8, default: 0, doc: The `mean` of channel 1.}
      dtcMeanCh2: {type: uint8, default: 0, doc: The `mean` of channel 2.}
      dtcMinCh0: {type: float16, default: 0, doc: The `min` of channel 0.}
      dtcMinCh1: {type: float16, default: 0, doc: The `min` of channel 1.}
      dtcMinCh2: {type: float16, default: 0, doc: The `min` of channel 2.}
      dtcVarCh0: {type: float16, default: 1, doc: The `var` of channel 0.}
      dtcVarCh1: {type: float16, default: 1, doc: The `var` of channel 1.}
      dtcVarCh2: {type: float16, default: 1, doc: The `var` of channel 2.}
      dtcRoundMode: {type: uint32, default: 0, doc: Reserved on these chips.}
    constructors:
      of_fields:
        python: [dtcMeanCh0, dtcMeanCh1, dtcMeanCh2, dtcMinCh0, dtcMinCh1, dtcMinCh2, dtcVarCh0,
                 dtcVarCh1, dtcVarCh2, dtcRoundMode]
  AippChannelPaddingParams:
    header: basic_api/kernel_struct_aipp.h
    description: The channels that follow a pixel's own.
    template: [T]
    fields:
      cPaddingMode:
        type: uint32
        default: 0
        range: [0, 1]
        doc: 0 fills a pixel up to 32 bytes, and 1 up to four channels.
      cPaddingValue: {type: T, default: 0, doc: What the added channels hold.}
    constructors:
      of_fields:
        params:
          cPaddingValue: {type: float32}
        python: [cPaddingMode, cPaddingValue]
  AippColorSpaceConvParams:
    header: basic_api/kernel_struct_aipp.h
    description: >-
      YUV becomes `matrix @ (pixel - bias_in) / 256`, and RGB becomes
      `matrix @ pixel / 256 + bias_out`.
    fields:
      isEnableCsc: {type: bool, default: false, doc: Whether the colours are converted.}
      cscMatrixR0C0: {type: int16, python: csc_matrix_r0_c0, default: 0, doc: "Row 0, column 0."}
      cscMatrixR0C1: {type: int16, python: csc_matrix_r0_c1, default: 0, doc: "Row 0, column 1."}
      cscMatrixR0C2: {type: int16, python: csc_matrix_r0_c2, default: 0, doc: "Row 0, column 2."}
      cscMatrixR1C0: {type: int16, python: csc_matrix_r1_c0, default: 0, doc: "Row 1, column 0."}
      cscMatrixR1C1: {type: int16, python: csc_matrix_r1_c1, default: 0, doc: "Row 1, column 1."}
      cscMatrixR1C2: {type: int16, python: csc_matrix_r1_c2, default: 0, doc: "Row 1, column 2."}
      cscMatrixR2C0: {type: int16, python: csc_matrix_r2_c0, default: 0, doc: "Row 2, column 0."}
      cscMatrixR2C1: {type: int16, python: csc_matrix_r2_c1, default: 0, doc: "Row 2, column 1."}
      cscMatrixR2C2: {type: int16, python: csc_matrix_r2_c2, default: 0, doc: "Row 2, column 2."}
      cscBiasIn0: {type: uint8, python: csc_bias_in_0, default: 0, doc: Item 0 of `bias_in`.}
      cscBiasIn1: {type: uint8, python: csc_bias_in_1, default: 0, doc: Item 1 of `bias_in`.}
      cscBiasIn2: {type: uint8, python: csc_bias_in_2, default: 0, doc: Item 2 of `bias_in`.}
      cscBiasOut0: {type: uint8, python: csc_bias_out_0, default: 0, doc: Item 0 of `bias_out`.}
      cscBiasOut1: {type: uint8, python: csc_bias_out_1, default: 0, doc: Item 1 of `bias_out`.}
      cscBiasOut2: {type: uint8, python: csc_bias_out_2, default: 0, doc: Item 2 of `bias_out`.}
    constructors:
      of_fields:
        python: [isEnableCsc, cscMatrixR0C0, cscMatrixR0C1, cscMatrixR0C2, cscMatrixR1C0,
                 cscMatrixR1C1, cscMatrixR1C2, cscMatrixR2C0, cscMatrixR2C1, cscMatrixR2C2,
                 cscBiasIn0, cscBiasIn1, cscBiasIn2, cscBiasOut0, cscBiasOut1, cscBiasOut2]
  AippParams:
    header: basic_api/kernel_struct_aipp.h
    description: All that happens to a picture on its way in.
    template: [T]
    params:
      T: {doc: The type that the picture gets.}
    fields:
      paddingParams: {type: AippPaddingParams<T>, default: {}, doc: The padding round it.}
      swapParams: {type: AippSwapParams, default: {}, doc: The order of its channels.}
      singleLineParams: {type: AippSingleLineParams, default: {}, doc: Whether it has one row.}
      dtcParams: {type: AippDataTypeConvParams, default: {}, doc: How its type changes.}
      cPaddingParams: {type: AippChannelPaddingParams<T>, default: {}, doc: Its added channels.}
      cscParams: {type: AippColorSpaceConvParams, default: {}, doc: How its colours change.}
    constructors:
      of_fields:
        python: [T, paddingParams, swapParams, singleLineParams, dtcParams, cPaddingParams,
                 cscParams]

functions:
  SetAippFunctions:
    header: basic_api/kernel_common.h
    description: Says where `load_image_to_local` finds its picture, and what it does to it.
    constraints:
      - The picture is read as unsigned bytes, whatever its tensor holds.
    pipe: S
    template: [T, U]
    params:
      src0: {type: GlobalTensor<T>, memory: [GM], doc: "The pixels, or the plane of Y."}
      src1: {type: GlobalTensor<T>, memory: [GM], doc: The plane of U and V.}
      format: {type: AippInputFormat, python: input_format, doc: How the bytes are laid out.}
      config: {type: AippParams<U>, doc: What happens to the pixels on their way.}
    dtypes:
      310p 950: [uint8|int8|float16 int8|uint8|float16]
      a2: [uint8|int8|float16 int8|float16]
    overloads:
      packed:
        args: [src0, format, config]
        model: cube::set_picture(src0, format, config, U)
      planar:
        args: [src0, src1, format, config]
        model: cube::set_picture(src0, src1, format, config, U)
  LoadImageToLocal:
    description: Loads a part of the picture that `set_aipp_functions` described, pixel by pixel.
    constraints:
      - The destination is in L1, or on the 950 in UB.
      - The left edge is even. For YUV420, so are the top edge and the picture's width.
      - Padding that copies a block is no larger than the part that is loaded.
    pipe: MTE2
    template: [T]
    args: [dst, loadDataParams]
    params:
      dst: {memory: [L1, UB], doc: The tensor to load.}
      loadDataParams: {type: LoadImageToLocalParams, doc: The part and its padding.}
    dtypes:
      310p 950: [int8, uint8, float16]
      a2: [int8, float16]
    footprints:
      dst: claimed()
    model: cube::load_picture
