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
          unpacked: {type: LoadData2DParamsV2, doc: The same parameters as a struct.}
    methods:
      SetMStartPosition:
        description: Sets how far down the block starts.
        form: bit_field_setter
        params: {value: {type: uint32}}
      GetMStartPosition:
        description: Reads how far down the block starts.
        form: bit_field_getter
        returns: {type: uint32, doc: Its value.}
      SetKStartPosition:
        description: Sets how far across the block starts.
        form: bit_field_setter
        params: {value: {type: uint32}}
      GetKStartPosition:
        description: Reads how far across the block starts.
        form: bit_field_getter
        returns: {type: uint32, doc: Its value.}
      SetMStep:
        description: Sets the block's height.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetMStep:
        description: Reads the block's height.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetKStep:
        description: Sets the block's width.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetKStep:
        description: Reads the block's width.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetSrcStride:
        description: Sets the distance between the source's columns.
        form: bit_field_setter
        params: {value: {type: int32}}
      GetSrcStride:
        description: Reads the distance between the source's columns.
        form: bit_field_getter
        returns: {type: int32, doc: Its value.}
      SetDstStride:
        description: Sets the distance between the destination's columns.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetDstStride:
        description: Reads the distance between the destination's columns.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetIfTranspose:
        description: Sets whether the block is transposed.
        form: bit_field_setter
        params: {value: {type: bool}}
      GetIfTranspose:
        description: Reads whether the block is transposed.
        form: bit_field_getter
        returns: {type: uint64, doc: Its value.}
      SetConfig0:
        description: Sets the first packed word.
        form: bit_field_setter
        params: {value: {type: uint64}}
      GetConfig0:
        description: Reads the first packed word.
        form: bit_field_getter
        returns: {type: uint64, doc: Its value.}
      SetConfig1:
        description: Sets the second packed word.
        form: bit_field_setter
        params: {value: {type: uint64}}
      GetConfig1:
        description: Reads the second packed word.
        form: bit_field_getter
        returns: {type: uint64, doc: Its value.}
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
          unpacked: {type: LoadData3DParamsV2<T>, doc: The same parameters as a struct.}
    methods:
      SetKExtension:
        description: Sets the number of the block's columns.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetKExtension:
        description: Reads the number of the block's columns.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetMExtension:
        description: Sets the number of the block's rows.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetMExtension:
        description: Reads the number of the block's rows.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetKStartPt:
        description: Sets the block's first column.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetKStartPt:
        description: Reads the block's first column.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetMStartPt:
        description: Sets the block's first row.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetMStartPt:
        description: Reads the block's first row.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetStrideW:
        description: Sets the step across from window to window.
        form: bit_field_setter
        params: {value: {type: uint8}}
      GetStrideW:
        description: Reads the step across from window to window.
        form: bit_field_getter
        returns: {type: uint8, doc: Its value.}
      SetStrideH:
        description: Sets the step down from window to window.
        form: bit_field_setter
        params: {value: {type: uint8}}
      GetStrideH:
        description: Reads the step down from window to window.
        form: bit_field_getter
        returns: {type: uint8, doc: Its value.}
      SetFilterW:
        description: Sets a window's width.
        form: bit_field_setter
        params: {value: {type: uint8}}
      GetFilterW:
        description: Reads a window's width.
        form: bit_field_getter
        returns: {type: uint8, doc: Its value.}
      SetFilterH:
        description: Sets a window's height.
        form: bit_field_setter
        params: {value: {type: uint8}}
      GetFilterH:
        description: Reads a window's height.
        form: bit_field_getter
        returns: {type: uint8, doc: Its value.}
      SetDilationFilterW:
        description: Sets the distance between a window's columns.
        form: bit_field_setter
        params: {value: {type: uint8}}
      GetDilationFilterW:
        description: Reads the distance between a window's columns.
        form: bit_field_getter
        returns: {type: uint8, doc: Its value.}
      SetDilationFilterH:
        description: Sets the distance between a window's rows.
        form: bit_field_setter
        params: {value: {type: uint8}}
      GetDilationFilterH:
        description: Reads the distance between a window's rows.
        form: bit_field_getter
        returns: {type: uint8, doc: Its value.}
      SetFilterSizeW:
        description: Sets whether a window is 256 wider.
        form: bit_field_setter
        params: {value: {type: bool}}
      GetFilterSizeW:
        description: Reads whether a window is 256 wider.
        form: bit_field_getter
        returns: {type: bool, doc: Its value.}
      SetFilterSizeH:
        description: Sets whether a window is 256 higher.
        form: bit_field_setter
        params: {value: {type: bool}}
      GetFilterSizeH:
        description: Reads whether a window is 256 higher.
        form: bit_field_getter
        returns: {type: bool, doc: Its value.}
      SetTranspose:
        description: Sets whether the block is transposed.
        form: bit_field_setter
        params: {value: {type: bool}}
      GetTranspose:
        description: Reads whether the block is transposed.
        form: bit_field_getter
        returns: {type: bool, doc: Its value.}
      SetFMatrixCtrl:
        description: Sets whether `FMATRIX_RIGHT` has the image's size.
        form: bit_field_setter
        params: {value: {type: bool}}
      GetFMatrixCtrl:
        description: Reads whether `FMATRIX_RIGHT` has the image's size.
        form: bit_field_getter
        returns: {type: bool, doc: Its value.}
      SetChannelSize:
        description: Sets the number of the image's channels.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetChannelSize:
        description: Reads the number of the image's channels.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetConfig0:
        description: Sets the first packed word.
        form: bit_field_setter
        params: {value: {type: uint64}}
      GetConfig0:
        description: Reads the first packed word.
        form: bit_field_getter
        returns: {type: uint64, doc: Its value.}
      SetConfig1:
        description: Sets the second packed word.
        form: bit_field_setter
        params: {value: {type: uint64}}
      GetConfig1:
        description: Reads the second packed word.
        form: bit_field_getter
        returns: {type: uint64, doc: Its value.}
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
          unpacked: {type: LoadData3DParamsV2<T>, doc: The same parameters as a struct.}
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
        returns: {type: uint64, doc: Its value.}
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
          unpacked: {type: MmadParams, doc: The same parameters as a struct.}
    methods:
      SetM:
        description: Sets the number of rows.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetM:
        description: Reads the number of rows.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetK:
        description: Sets the number of terms in each sum.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetK:
        description: Reads the number of terms in each sum.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetN:
        description: Sets the number of columns.
        form: bit_field_setter
        params: {value: {type: uint16}}
      GetN:
        description: Reads the number of columns.
        form: bit_field_getter
        returns: {type: uint16, doc: Its value.}
      SetUnitFlag:
        description: Sets how the result is handed to `fixpipe`.
        form: bit_field_setter
        params: {value: {type: uint8}}
      GetUnitFlag:
        description: Reads how the result is handed to `fixpipe`.
        form: bit_field_getter
        returns: {type: uint8, doc: Its value.}
      SetDisableGemv:
        description: Sets whether a left matrix of one row is in fractals.
        form: bit_field_setter
        params: {value: {type: bool}}
      GetDisableGemv:
        description: Reads whether a left matrix of one row is in fractals.
        form: bit_field_getter
        returns: {type: bool, doc: Its value.}
      SetCmatrixSource:
        description: Sets whether the result starts as the bias.
        form: bit_field_setter
        params: {value: {type: bool}}
      GetCmatrixSource:
        description: Reads whether the result starts as the bias.
        form: bit_field_getter
        returns: {type: bool, doc: Its value.}
      SetCmatrixInitVal:
        description: Sets whether the result starts as zero.
        form: bit_field_setter
        params: {value: {type: bool}}
      GetCmatrixInitVal:
        description: Reads whether the result starts as zero.
        form: bit_field_getter
        returns: {type: bool, doc: Its value.}
      SetConfig0:
        description: Sets the packed word.
        form: bit_field_setter
        params: {value: {type: uint64}}
      GetConfig0:
        description: Reads the packed word.
        form: bit_field_getter
        returns: {type: uint64, doc: Its value.}
