version: 1
title: Packed parameters of the cube unit
description: >-
  The 950's parameters of loads and products, packed into the words that the instruction takes. A
  loop changes only the bits that differ, and so spares the scalar unit.
header: basic_api/kernel_operator_mm_bitmode_intf.h

params:
  value: {doc: The new value.}

forms:
  bit_field_setter:
    chips: [950]
    args: [value]
    mutates: [self]
  bit_field_getter:
    chips: [950]
    effect: reads

classes:
  Load2DBitModeParam:
    description: A packed `LoadData2DParamsV2`.
    copyable: true
    constructors:
      empty: {chips: [950]}
      of_struct:
        chips: [950]
        args: [unpacked]
        python: [unpacked]
        params:
          unpacked: {type: LoadData2DParamsV2, doc: The struct to pack.}
    variants:
      field:
        MStartPosition: {type: uint32, words: how far down the block starts}
        KStartPosition: {type: uint32, words: how far across the block starts}
        MStep: {type: uint16, words: the block's height}
        KStep: {type: uint16, words: the block's width}
        SrcStride: {type: int32, words: the distance between the source's columns}
        DstStride: {type: uint16, words: the distance between the destination's columns}
        Config0: {type: uint64, words: the first packed word}
        Config1: {type: uint64, words: the second packed word}
    methods:
      Set$(field):
        description: Sets $(field.words).
        form: bit_field_setter
        params: {value: {type: $(field.type)}}
      Get$(field):
        description: Reads $(field.words).
        form: bit_field_getter
        returns: {type: $(field.type)}
      SetIfTranspose:
        description: Sets whether the block is transposed.
        form: bit_field_setter
        params: {value: {type: bool}}
      GetIfTranspose:
        description: Reads whether the block is transposed.
        form: bit_field_getter
        returns: {type: uint64}
  Load3DBitModeParam:
    description: A packed `LoadData3DParamsV2`, without the image's size and padding.
    copyable: true
    constructors:
      empty: {chips: [950]}
      of_struct:
        chips: [950]
        template: [T]
        args: [unpacked]
        python: [unpacked]
        params:
          unpacked: {type: LoadData3DParamsV2<T>, doc: The struct to pack.}
    variants:
      field:
        KExtension: {type: uint16, words: the number of the block's columns}
        MExtension: {type: uint16, words: the number of the block's rows}
        KStartPt: {type: uint16, words: the block's first column}
        MStartPt: {type: uint16, words: the block's first row}
        StrideW: {type: uint8, words: the step across from window to window}
        StrideH: {type: uint8, words: the step down from window to window}
        FilterW: {type: uint8, words: a window's width}
        FilterH: {type: uint8, words: a window's height}
        DilationFilterW: {type: uint8, words: the distance between a window's columns}
        DilationFilterH: {type: uint8, words: the distance between a window's rows}
        FilterSizeW: {type: bool, words: whether a window is 256 wider}
        FilterSizeH: {type: bool, words: whether a window is 256 higher}
        Transpose: {type: bool, words: whether the block is transposed}
        FMatrixCtrl: {type: bool, words: whether `FMATRIX_RIGHT` has the image's size}
        ChannelSize: {type: uint16, words: the number of the image's channels}
        Config0: {type: uint64, words: the first packed word}
        Config1: {type: uint64, words: the second packed word}
    methods:
      Set$(field):
        description: Sets $(field.words).
        form: bit_field_setter
        params: {value: {type: $(field.type)}}
      Get$(field):
        description: Reads $(field.words).
        form: bit_field_getter
        returns: {type: $(field.type)}
  SetFMatrixBitModeParams:
    description: The packed size and padding of an image.
    copyable: true
    constructors:
      empty: {chips: [950]}
      of_struct:
        chips: [950]
        template: [T]
        args: [unpacked]
        python: [unpacked]
        params:
          unpacked: {type: LoadData3DParamsV2<T>, doc: The struct to pack.}
    methods:
      SetL1H:
        description: Sets the image's height.
        form: bit_field_setter
        params: {value: {type: uint16}}
      SetL1W:
        description: Sets the image's width.
        form: bit_field_setter
        params: {value: {type: uint16}}
      SetPadList:
        description: Sets the padding to the left, the right, the top and the bottom.
        form: bit_field_setter
        params: {value: {type: "uint8[4]"}}
      SetConfig0:
        description: Sets the packed word.
        form: bit_field_setter
        params: {value: {type: uint64}}
      GetConfig0:
        description: Reads the packed word.
        form: bit_field_getter
        returns: {type: uint64}
  MmadBitModeParams:
    description: A packed `MmadParams`.
    copyable: true
    constructors:
      empty: {chips: [950]}
      of_struct:
        chips: [950]
        args: [unpacked]
        python: [unpacked]
        params:
          unpacked: {type: MmadParams, doc: The struct to pack.}
    variants:
      field:
        M: {type: uint16, words: the number of rows}
        K: {type: uint16, words: the number of terms in each sum}
        N: {type: uint16, words: the number of columns}
        UnitFlag: {type: uint8, words: how the result is handed to `fixpipe`}
        DisableGemv: {type: bool, words: whether a left matrix of one row is in fractals}
        CmatrixSource: {type: bool, words: whether the result starts as the bias}
        CmatrixInitVal: {type: bool, words: whether the result starts as zero}
        Config0: {type: uint64, words: the packed word}
    methods:
      Set$(field):
        description: Sets $(field.words).
        form: bit_field_setter
        params: {value: {type: $(field.type)}}
      Get$(field):
        description: Reads $(field.words).
        form: bit_field_getter
        returns: {type: $(field.type)}
