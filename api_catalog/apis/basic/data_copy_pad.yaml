version: 1
title: Copies of any length
description: Moves bursts that need not fill whole blocks, and pads them on the way in.
header: basic_api/kernel_operator_data_copy_intf.h

params:
  dst: {memory: [UB, L1], doc: The tensor to copy to.}
  src: {doc: The tensor to copy from.}

enums:
  PaddingMode:
    description: Where the bursts of a `data_copy_pad` lie in UB or L1.
    members:
      Normal: {value: 0, doc: Each starts a block.}
      Compact: {value: 1, doc: "Each follows the last with no gap, and only the end is padded."}

structs:
  DataCopyExtParams:
    header: basic_api/kernel_struct_data_copy.h
    description: >-
      A copy of several bursts of any length. A gap is in bytes in global memory, and in blocks of
      32 bytes in UB, where each burst starts a new block. On the 950, bursts in global memory may
      overlap by a negative gap.
    fields:
      blockCount: {type: uint16, default: 1, range: [0, 4095], doc: The number of bursts.}
      blockLen: {type: uint32, default: 0, range: [0, 2097151], doc: The bytes in each burst.}
      srcStride: {type: int64, default: 0, doc: The gap after each burst of the source.}
      dstStride: {type: int64, default: 0, doc: The gap after each burst of the destination.}
      rsv: {type: uint32, default: 0, doc: Reserved.}
  DataCopyPadParams:
    header: basic_api/kernel_struct_data_copy.h
    description: The padding round each burst of a copy into UB, with its value given as bits.
    fields:
      isPad: {type: bool, default: false, doc: Whether the padding takes `padding_value`.}
      leftPadding: {type: uint8, default: 0, range: [0, 32], doc: The elements before a burst.}
      rightPadding: {type: uint8, default: 0, range: [0, 32], doc: The elements after a burst.}
      paddingValue: {type: uint64, default: 0, doc: The bits of one element of padding.}
  DataCopyPadExtParams:
    header: basic_api/kernel_struct_data_copy.h
    description: The padding round each burst of a copy into UB.
    template: [T]
    fields:
      isPad: {type: bool, default: false, doc: Whether the padding takes `padding_value`.}
      leftPadding: {type: uint8, default: 0, range: [0, 32], doc: The elements before a burst.}
      rightPadding: {type: uint8, default: 0, range: [0, 32], doc: The elements after a burst.}
      paddingValue: {type: T, default: 0, doc: The value of the padding.}

functions:
  DataCopyPad:
    description: >-
      Copies bursts of any number of bytes. On the way in, each burst is padded out to whole
      blocks of 32 bytes. On the way out, exactly the bytes asked for are written.
    constraints:
      - An address in UB is a multiple of 32 bytes.
      - Only the 950 copies from global memory to L1.
      - A burst is a whole number of elements.
      - The padding on each side is at most 32 bytes, and for 64-bit types its value is 0.
    template: [T]
    params:
      dataCopyParams: {type: DataCopyExtParams, doc: The bursts and the gaps.}
      padParams: {type: DataCopyPadExtParams<T>, doc: What to put round each burst.}
      mode: {type: PaddingMode, default: Normal, doc: Whether the bursts are packed.}
    dtypes:
      a2: [integers, floats, float64]
      950: [bool, integers, floats, float64, complexes]
    overloads:
      in:
        pipe: MTE2
        args: [dst, globalSrc, dataCopyParams, padParams]
        footprints:
          dst: >-
            padded_rows(dataCopyParams.blockCount, dataCopyParams.blockLen, dataCopyParams.dstStride,
            padParams.leftPadding + padParams.rightPadding)
          src: >-
            byte_rows(dataCopyParams.blockCount, dataCopyParams.blockLen, dataCopyParams.srcStride)
        model: copy::load_padded(dst, src, padParams)
      out:
        pipe: MTE3
        args: [globalDst, src, dataCopyParams]
        footprints:
          dst: >-
            byte_rows(dataCopyParams.blockCount, dataCopyParams.blockLen, dataCopyParams.dstStride)
          src: >-
            block_rows(dataCopyParams.blockCount, dataCopyParams.blockLen, dataCopyParams.srcStride)
        model: copy::store_exact
      in_short:
        like: in
        params:
          dataCopyParams: {type: DataCopyParams}
          padParams: {type: DataCopyPadParams}
      out_short:
        like: out
        params:
          dataCopyParams: {type: DataCopyParams}

      in_mode:
        like: in
        chips: [950]
        template: [T, mode]
        footprints:
          dst: >-
            padded_rows(dataCopyParams.blockCount, dataCopyParams.blockLen, dataCopyParams.dstStride,
            padParams.leftPadding + padParams.rightPadding, mode)
        model: copy::load_padded(dst, src, padParams, mode)
      out_mode:
        like: out
        chips: [950]
        template: [T, mode]
        footprints:
          src: >-
            block_rows(dataCopyParams.blockCount, dataCopyParams.blockLen, dataCopyParams.srcStride,
            mode)
      in_short_mode:
        like: in_mode
        params:
          dataCopyParams: {type: DataCopyParams}
          padParams: {type: DataCopyPadParams}
      out_short_mode:
        like: out_mode
        params:
          dataCopyParams: {type: DataCopyParams}

      local_nd2nz:
        doc: >-
          From UB to L1, as if the bursts went to global memory, where a gap is in bytes, and came
          back as one matrix.
        pipe: MTE3
        args: [dst, src, dataCopyParams, nd2nzParams]
        params:
          dst: {memory: [L1]}
          nd2nzParams: {type: Nd2NzParams, python: nd2nz_params, doc: The matrix and its strides.}
        footprints:
          dst: nz_strips(nd2nzParams, dst)
          src: >-
            block_rows(dataCopyParams.blockCount, dataCopyParams.blockLen, dataCopyParams.srcStride)
        model: copy::bursts_to_nz(dst, src, dataCopyParams, nd2nzParams)
      local_nd2nz_short:
        like: local_nd2nz
        params:
          dataCopyParams: {type: DataCopyParams}

  SetPadValue:
    description: Sets the value that `data_copy_pad` pads with when its `is_pad` is false.
    pipe: S
    params:
      paddingValue: {type: T, doc: "The value, of the type that is copied."}
      pos: {type: TPosition, default: MAX, doc: "Where the copies go: `VECIN`, `VECOUT` or `MAX`."}
    template: [T, pos]
    args: [paddingValue]
    model: copy::set_pad_value(paddingValue)
    dtypes:
      a2: [integers, floats, float64]
      950: [bool, integers, floats, float64, complexes]
