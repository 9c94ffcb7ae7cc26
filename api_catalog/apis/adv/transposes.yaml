version: 1
title: Transposes
description: Changes the order of a tensor's axes in UB, and its format.
header: adv_api/transpose/confusion_transpose.h

structs:
  ConfusionTransposeTiling:
    description: >-
      The shape of `transpose`. The host fills it in for one kind of transpose, and what each word
      means depends on that kind.
    header: kernel_tiling/kernel_tiling.h
    tiling: true
    fields:
      param0: {type: uint32, default: 0, doc: Word 0 of the tiling.}
      param1: {type: uint32, default: 0, doc: Word 1 of the tiling.}
      param2: {type: uint32, default: 0, doc: Word 2 of the tiling.}
      param3: {type: uint32, default: 0, doc: Word 3 of the tiling.}
      param4: {type: uint32, default: 0, doc: Word 4 of the tiling.}
      param5: {type: uint32, default: 0, doc: Word 5 of the tiling.}
      param6: {type: uint32, default: 0, doc: Word 6 of the tiling.}
      param7: {type: uint32, default: 0, doc: Word 7 of the tiling.}
      param8: {type: uint32, default: 0, doc: Word 8 of the tiling.}
      param9: {type: uint32, default: 0, doc: Word 9 of the tiling.}
      param10: {type: uint32, default: 0, doc: Word 10 of the tiling.}
      param11: {type: uint32, default: 0, doc: Word 11 of the tiling.}
      param12: {type: uint32, default: 0, doc: Word 12 of the tiling.}
      param13: {type: uint32, default: 0, doc: Word 13 of the tiling.}
      param14: {type: uint32, default: 0, doc: Word 14 of the tiling.}
      param15: {type: uint32, default: 0, doc: Word 15 of the tiling.}
      param16: {type: uint32, default: 0, doc: Word 16 of the tiling.}
      param17: {type: uint32, default: 0, doc: Word 17 of the tiling.}
  TransDataConfig:
    description: The formats of `TransData`. One is NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D.
    header: adv_api/transpose/transdata.h
    compile_time: true
    fields:
      srcFormat: {type: DataFormat, doc: The format of the source.}
      dstFormat: {type: DataFormat, doc: The format of the result.}

functions:
  Transpose:
    description: >-
      Transposes a matrix, or swaps, splits or joins the heads of attention. Each of the last two
      axes is padded to a multiple of 16.
    constraints:
      - "`NZ2ND_0213` and `NZ2NZ_0213` make [B, S, N, D] of [B, N, S, D]."
      - >-
        `NZ2NZ_012_WITH_N` and `NZ2ND_012_WITH_N` make [B, N, S, D] of [B, S, N * D], and the two
        `WITHOUT_N` do the reverse.
      - "`ND2ND_ONLY` transposes a matrix."
      - The 950 also has `ND2ND_021`, `ND2ND_102` and `ND2ND_210`, which need no padding.
      - The model does not execute `ND2NZ_WITH_INTLV`.
    aliases: [ConfusionTranspose]
    form: row_wise
    params:
      transposeType:
        type: TransposeType
        doc: Which axes change places, and between which layouts.
      tiling:
        type: ConfusionTransposeTiling
        doc: The shape, from the host's tiler for the same `transpose_type`.
    template: [T]
    args: [dstTensor, srcTensor, sharedTmpBuffer, transposeType, tiling]
    dtypes:
      310p a2: [int16|uint16|int32|uint32|floats]
      950: [int8|uint8|int16|uint16|int32|uint32|all_floats]
    scratch: transposing(adv::number_of(transposeType), tiling.param4)
    model: adv::transpose

handwritten:
  TransData:
    description: >-
      Converts 16-bit elements between NCDHW and one of the cube unit's formats. In NCDHW each H * W
      is padded to a multiple of 16. `TransDataParams` holds a layout for each side.
    declared:
      - >-
        template <const TransDataConfig& config, typename T, typename U, typename S> void
        TransData(const LocalTensor<T>& dstTensor, const LocalTensor<T>& srcTensor, const
        LocalTensor<uint8_t>& sharedTmpBuffer, const TransDataParams<U, S>& params)
      - >-
        template <const TransDataConfig& config, typename T, typename U, typename S> void
        TransData(const LocalTensor<T>& dstTensor, const LocalTensor<T>& srcTensor, const
        TransDataParams<U, S>& params)
    chips: [a2, 950]
    model: trans_data.h
