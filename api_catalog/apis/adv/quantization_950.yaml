version: 1
title: Quantisation by policy
description: The 950's calls that take scales for a tensor, its columns, its rows or groups in it.
header: adv_api/quantization/quantize.h

variants:
  call: {Quantize: quantize, Dequantize: dequantize, AntiQuantize: anti_quantize}

params:
  hasOffset: {type: bool, default: false, doc: Whether the offset is added.}
  kDim: {type: int32, default: 1, doc: "1 if a group lies along a row, and 0 if down a column."}

enums:
  $(call)Policy:
    description: Which elements share a scale and an offset in `$(call.text)`.
    members:
      PER_TENSOR: {value: 0, doc: All of them.}
      PER_CHANNEL: {value: 1, doc: Those of a column.}
      PER_TOKEN: {value: 2, doc: Those of a row.}
      PER_GROUP: {value: 3, doc: Each `group_size` of them along the axis `k_dim`.}

structs:
  QuantizeConfig:
    description: How `quantize` finds each element's scale and offset, and how it rounds.
    compile_time: true
    fields:
      policy: {type: QuantizePolicy, doc: Which elements share a scale.}
      hasOffset: {}
      roundMode: {type: RoundMode, default: CAST_RINT, doc: How results are rounded.}
      kDim: {}
  $(widening)Config:
    variants:
      widening: {Dequantize: dequantize, AntiQuantize: anti_quantize}
    description: How `$(widening.text)` finds each element's scale and offset.
    compile_time: true
    fields:
      policy: {type: $(widening)Policy, doc: Which elements share a scale.}
      hasOffset: {}
      kDim: {}
  $(call)Params:
    description: The shape of the source of `$(call.text)`, and of its groups.
    plain: true
    fields:
      m: {type: uint32, doc: The number of rows.}
      n: {type: uint32, doc: The length of a row. It is a whole number of blocks.}
      groupSize: {type: uint32, default: 0, doc: The length of a group. It is a multiple of 32.}

forms:
  by_policy:
    params:
      dstTensor: {type: LocalTensor<D>}
      scaleTensor: {type: LocalTensor<S>, python: scale, access: read, memory: [UB], doc: The scales.}
      offsetTensor: {type: LocalTensor<S>, python: offset, access: read, memory: [UB], doc: The offsets.}
      scale: {type: S, doc: The scale of every element.}
      offset: {type: S, doc: The offset of every element.}
      params: {doc: "The rows, the columns and the groups of `src`."}
    pipe: V
    template: [config, D, T, S]
    optional: [sharedTmpBuffer]
    overloads:
      tensors:
        args: [dstTensor, srcTensor, scaleTensor, offsetTensor, sharedTmpBuffer, params]
      one_offset:
        args: [dstTensor, srcTensor, scaleTensor, offset, sharedTmpBuffer, params]
      numbers:
        args: [dstTensor, srcTensor, scale, offset, sharedTmpBuffer, params]

functions:
  Quantize:
    description: Scales, offsets and rounds each float to a narrow type.
    formula: dst = round(src * scale + offset)
    form: by_policy
    params:
      config: {type: QuantizeConfig}
      params: {type: QuantizeParams}
    declared: >-
      template <const QuantizeConfig& config, typename D, typename T, typename S, typename O>
      void Quantize(const LocalTensor<D>& dst, const LocalTensor<T>& src,
      const LocalTensor<uint8_t>& sharedTmpBuffer, const S& scale, const O& offset, const QuantizeParams& params)
    dtypes:
      950:
        - int8|float8_e4m3fn|float8_e5m2|hifloat8|float4_e2m1|float4_e1m2 all_floats float32
        - int8|float8_e4m3fn|float8_e5m2|hifloat8|float4_e2m1|float4_e1m2 float16 float16
        - int8|float8_e4m3fn|float8_e5m2|hifloat8|float4_e2m1|float4_e1m2 bfloat16 bfloat16
    overloads:
      tensors:
        args: [dstTensor, srcTensor, sharedTmpBuffer, scaleTensor, offsetTensor, params]
      one_offset:
        args: [dstTensor, srcTensor, sharedTmpBuffer, scaleTensor, offset, params]
      numbers:
        args: [dstTensor, srcTensor, sharedTmpBuffer, scale, offset, params]
  Dequantize:
    description: Scales each accumulated element to a float.
    formula: dst = src * scale
    header: adv_api/quantization/dequantize.h
    form: by_policy
    params:
      config: {type: DequantizeConfig}
      params: {type: DequantizeParams}
    overloads: {one_offset: null}
    declared: >-
      template <const DequantizeConfig& config, typename D, typename T, typename S, typename O>
      void Dequantize(const LocalTensor<D>& dst, const LocalTensor<T>& src,
      const S& scale, const O& offset, const LocalTensor<uint8_t>& sharedTmpBuffer, const DequantizeParams& params)
    dtypes:
      950:
        - all_floats int32|float32 float32|bfloat16
        - float16 int32|float32 float16
        - float16 int32 uint64
  AntiQuantize:
    description: Restores each narrow element to a float.
    formula: dst = (src + offset) * scale
    header: adv_api/quantization/antiquantize.h
    form: by_policy
    params:
      config: {type: AntiQuantizeConfig}
      params: {type: AntiQuantizeParams}
    overloads: {one_offset: null}
    declared: >-
      template <const AntiQuantizeConfig& config, typename D, typename T, typename S, typename O>
      void AntiQuantize(const LocalTensor<D>& dst, const LocalTensor<T>& src,
      const S& scale, const O& offset, const LocalTensor<uint8_t>& sharedTmpBuffer, const AntiQuantizeParams& params)
    dtypes:
      950:
        - all_floats int8|float8_e4m3fn|float8_e5m2|hifloat8 float32
        - float16 int8|float8_e4m3fn|float8_e5m2|hifloat8 float16
        - bfloat16 int8|float8_e4m3fn|float8_e5m2|hifloat8 bfloat16
        - float16|bfloat16 float4_e2m1|float4_e1m2 float8_e8m0fnu
