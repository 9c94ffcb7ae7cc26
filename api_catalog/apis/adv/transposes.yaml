version: 1
title: Transposes
description: Changes the order of a tensor's axes in UB, and its format.
header: adv_api/transpose/confusion_transpose.h

structs:
  ConfusionTransposeTiling:
    description: The shape of `transpose`. The host fills it in for one kind of transpose.
    header: kernel_tiling/kernel_tiling.h
    tiling: true
    fields:
      param0: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param1: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param2: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param3: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param4: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param5: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param6: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param7: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param8: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param9: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param10: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param11: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param12: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param13: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param14: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param15: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param16: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
      param17: {type: uint32, default: 0, doc: Its meaning depends on the kind.}
  TransDataConfig:
    description: The formats of `TransData`. One is NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D.
    header: adv_api/transpose/transdata.h
    compile_time: true
    fields:
      srcFormat: {type: DataFormat, doc: That of the source.}
      dstFormat: {type: DataFormat, doc: That of the result.}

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
      transposeType: {type: TransposeType, doc: The kind.}
      tiling: {type: ConfusionTransposeTiling, doc: It gives the shape.}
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
