version: 1
title: Quantisation
description: >-
  Calls that scale floats to narrow types, and back. The model executes the forms that A2 has. Those
  with a policy, or with floats of 8 or 4 bits, are the 950's alone.
header: adv_api/quantization/ascend_quant.h

params:
  scaleTensor: {type: LocalTensor<S>, python: scale, access: read, memory: [UB], doc: The scales.}
  offsetTensor: {type: LocalTensor<S>, python: offset, access: read, memory: [UB], doc: The offsets.}
  scale: {type: S, doc: The scale of every element.}
  offset: {type: S, doc: The offset of every element.}
  policy: {reference: true, doc: Which elements share a scale.}
  para: {doc: "The rows, the columns and the groups of `src`."}

enums:
  DeQuantMode:
    description: What `dequant` makes of one row that is a multiple of `cal_count`, itself whole blocks.
    members:
      DEQUANT_WITH_SINGLE_ROW: {value: 0, doc: It is cut into rows of `cal_count`.}
      DEQUANT_WITH_MULTI_ROW: {value: 1, doc: It stays one row.}
  Ascend$(call)Policy:
    variants:
      call: {Quant: quant, AntiQuant: anti_quant}
    description: Which elements share a scale in `$(call.text)`, on the 950.
    members:
      PER_TENSOR: {value: 0, doc: Reserved.}
      PER_CHANNEL: {value: 1, doc: Reserved.}
      PER_TOKEN: {value: 2, doc: Those of a row.}
      PER_GROUP: {value: 3, doc: Each `group_size` of them along the axis `k_dim`.}
      PER_CHANNEL_PER_GROUP: {value: 4, doc: Reserved.}
      PER_TOKEN_PER_GROUP: {value: 5, doc: Reserved.}
  AscendDeQuantPolicy:
    description: Which elements share a scale in `dequant`, on the 950.
    members:
      PER_TOKEN: {value: 0, doc: Those of a row.}
      PER_GROUP: {value: 1, doc: Each `group_size` of them along the axis `k_dim`.}
      PER_CHANNEL_PER_GROUP: {value: 2, doc: Reserved.}
      PER_TOKEN_PER_GROUP: {value: 3, doc: Reserved.}

structs:
  AscendQuantConfig:
    description: >-
      The counts of `quant` as constants. They take the place of its arguments if `calc_count` and
      `work_local_size` are not zero, nor is `scale_count` where there are many scales.
    compile_time: true
    aliases: [QuantConfig]
    fields:
      calcCount: {type: uint32, default: 0, doc: How many elements to process.}
      offsetCount: {type: uint32, default: 0, doc: How many offsets there are.}
      scaleCount: {type: uint32, default: 0, doc: How many scales there are.}
      workLocalSize: {type: uint32, default: 0, doc: The bytes of scratch space.}
  DequantParams:
    description: The shape of the source of `dequant`. Each row of the result is padded to whole blocks.
    plain: true
    fields:
      m: {type: uint32, doc: The number of rows.}
      n: {type: uint32, doc: From row to row. It is a whole number of blocks.}
      calCount: {type: uint32, doc: How many elements of each row count.}
  AntiQuantShapeInfo:
    description: The shapes of the offsets and the scales. Zeros stand for the tensors' own.
    plain: true
    fields:
      offsetHeight: {type: uint32, default: 0, doc: The rows of offsets.}
      offsetWidth: {type: uint32, default: 0, doc: The columns of offsets.}
      scaleHeight: {type: uint32, default: 0, doc: The rows of scales.}
      scaleWidth: {type: uint32, default: 0, doc: The columns of scales.}
  AscendDeQuantConfig:
    description: How `dequant` with a policy finds its offsets and its groups.
    compile_time: true
    fields:
      hasOffset: {type: bool, default: false, doc: Whether the offset is added.}
      kDim: {type: int32, default: 1, doc: "1 if a group lies along a row, and 0 if down a column."}
  AscendAntiQuantConfig:
    description: How `anti_quant` with a policy finds its offsets and its groups.
    compile_time: true
    fields:
      hasOffset: {type: bool, default: false, doc: Whether the offset is added.}
      isTranspose: {type: bool, default: false, doc: Whether every operand is transposed.}
      kDim: {type: int32, default: 1, doc: "1 if a group lies along a row, and 0 if down a column."}
  Ascend$(call)Param:
    variants:
      call:
        Quant: {python: quant, chips: null}
        DeQuant: {python: dequant, chips: null}
        AntiQuant: {python: anti_quant, chips: [950]}
    description: The shape of the source of `$(call.python)` with a policy, and of its groups.
    chips: $(call.chips)
    plain: true
    fields:
      m: {type: uint32, doc: The number of rows.}
      n: {type: uint32, doc: The length of a row. It is a whole number of blocks.}
      calCount: {type: uint32, doc: How many elements to process. It is a multiple of `n`.}
      groupSize: {type: uint32, default: 0, doc: The length of a group. It is a multiple of 32.}

constants:
  ASCEND_QUANT_DEFAULT_CFG:
    type: AscendQuantConfig
    value: [0, 0, 0, 0]
    description: The counts are those of the arguments.

functions:
  AscendQuant:
    python: quant
    description: >-
      Scales, offsets and rounds each element, by one pair of numbers or by a pair for each column.
      It computes in float16, and saturates.
    formula: dst[i] = round(src[i] * scale + offset)
    params:
      dstTensor: {type: LocalTensor<int8>}
      srcTensor: {type: LocalTensor<S>}
      anyDst: {type: LocalTensor<D>, python: dst, access: write, memory: [UB], doc: The tensor that takes the result.}
      floatScale: {name: scale, type: float32, doc: The scale of every element.}
      floatOffset: {name: offset, type: float32, doc: The offset of every element.}
      scaleCount: {type: uint32, size_of: scaleTensor, doc: How many scales there are. It is a multiple of 32.}
      offsetCount:
        type: uint32
        size_of: offsetTensor
        doc: How many offsets there are. It equals `scale_count`.
      isReuseSource: {python: reuse_source}
      config: {type: AscendQuantConfig, default: ASCEND_QUANT_DEFAULT_CFG}
    pipe: V
    overloads:
      whole:
        template: [S, isReuseSource, config]
        args: [dstTensor, srcTensor, sharedTmpBuffer, floatScale, floatOffset, calCount]
        optional: [calCount, sharedTmpBuffer]
        lanes: "first(config.calcCount && config.workLocalSize ? config.calcCount : calCount)"
        footprints: {dstTensor: contiguous(), srcTensor: contiguous()}
        scratch: quantization()
        model: adv::quantize(dstTensor, srcTensor, scale, offset)
        dtypes:
          310p a2 950: [floats]
      scales:
        like: whole
        args: [dstTensor, srcTensor, sharedTmpBuffer, scaleTensor, offset, scaleCount, calCount]
        optional: [scaleCount calCount, sharedTmpBuffer]
        lanes: "first(config.calcCount && config.workLocalSize && config.scaleCount ? config.calcCount : calCount)"
        footprints: {scaleTensor: claimed()}
        model: adv::quantize(dstTensor, srcTensor, scaleTensor, offset, scaleCount, config)
      channels:
        like: scales
        args: [dstTensor, srcTensor, sharedTmpBuffer, scaleTensor, offsetTensor, scaleCount, offsetCount, calCount]
        optional: [scaleCount offsetCount calCount, sharedTmpBuffer]
        footprints: {offsetTensor: claimed()}
        model: adv::quantize(dstTensor, srcTensor, scaleTensor, offsetTensor, scaleCount, offsetCount, config)
      any_whole:
        template: [D, S, isReuseSource]
        args: [anyDst, srcTensor, sharedTmpBuffer, floatScale, floatOffset, calCount]
        optional: [calCount, sharedTmpBuffer]
        dtypes:
          950: [float8_e4m3fn|float8_e5m2|hifloat8 all_floats, int8 bfloat16]
      any_scales:
        like: any_whole
        args: [anyDst, srcTensor, sharedTmpBuffer, scaleTensor, offset, scaleCount, calCount]
        optional: [scaleCount calCount, sharedTmpBuffer]
      any_channels:
        like: any_whole
        args: [anyDst, srcTensor, sharedTmpBuffer, scaleTensor, offsetTensor, scaleCount, offsetCount, calCount]
        optional: [scaleCount offsetCount calCount, sharedTmpBuffer]
      policy:
        doc: Only C++ has it, since Python's config lacks the 950's fields. Use `quantize`.
        cpp_only: true
        params:
          srcTensor: {type: LocalTensor<T>}
          ownConfig:
            name: config
            type: AscendQuantConfig
            doc: Its offsets, its groups and its rounding.
          policy: {type: AscendQuantPolicy}
          para: {type: AscendQuantParam}
        template: [D, T, S, isReuseSource, ownConfig, policy]
        args: [anyDst, srcTensor, sharedTmpBuffer, scaleTensor, offsetTensor, para]
        optional: [sharedTmpBuffer]
        chips: [950]
      policy_one_offset:
        like: policy
        args: [anyDst, srcTensor, sharedTmpBuffer, scaleTensor, offset, para]

  AscendDequant:
    python: dequant
    description: >-
      Scales each integer to a float, by one number or by a number for each column. Of a uint64 scale,
      the low half is a float32.
    formula: dst[i, j] = src[i, j] * scale[j]
    header: adv_api/quantization/ascend_dequant.h
    params:
      srcTensor: {type: LocalTensor<int32>}
      params: {type: DequantParams, doc: The rows and the columns of `src`.}
      mode: {type: DeQuantMode, default: DEQUANT_WITH_SINGLE_ROW, doc: What becomes of a single row.}
    pipe: V
    template: [T, S, mode]
    optional: [sharedTmpBuffer]
    overloads:
      columns:
        args: [dstTensor, srcTensor, scaleTensor, sharedTmpBuffer, params]
        footprints: {dstTensor: claimed(), srcTensor: claimed(), scaleTensor: claimed()}
        scratch: "dequantization(params.m, params.m == 1 ? params.calCount : params.n)"
        model: adv::dequantize(dstTensor, srcTensor, scaleTensor, params, mode)
        dtypes:
          310p: [float16 uint64, float32 float32]
          a2 950: [float16 uint64, bfloat16|float32 bfloat16|float32]
      whole:
        args: [dstTensor, srcTensor, scale, sharedTmpBuffer, params]
        footprints: {dstTensor: claimed(), srcTensor: claimed()}
        scratch: "dequantization(params.m, params.m == 1 ? params.calCount : params.n)"
        model: adv::dequantize(dstTensor, srcTensor, scale, params, mode)
        dtypes:
          310p: [float32 float32]
          a2 950: [bfloat16|float32 bfloat16|float32]
      count:
        doc: A row is as long as `scale`.
        like: columns
        args: [dstTensor, srcTensor, scaleTensor, sharedTmpBuffer, calCount]
        optional: [calCount, sharedTmpBuffer]
        lanes: first(calCount)
        footprints: {dstTensor: contiguous(), srcTensor: contiguous()}
        scratch: dequantization(1, elements_in(scaleTensor, S))
        model: adv::dequantize(dstTensor, srcTensor, scaleTensor)
      policy:
        params:
          srcTensor: {type: LocalTensor<U>}
          config: {type: AscendDeQuantConfig}
          policy: {type: AscendDeQuantPolicy}
          para: {type: AscendDeQuantParam}
        template: [T, U, S, config, policy]
        args: [dstTensor, srcTensor, scaleTensor, offsetTensor, sharedTmpBuffer, para]
        dtypes:
          950: [all_floats int32|float32 float32, float16 int32|float32 float16, bfloat16 int32|float32 bfloat16]

  AscendAntiQuant:
    python: anti_quant
    description: >-
      Restores all of a matrix of weights, of K by N elements or transposed. Each group of equal length
      along K has a scale and an offset for each N, or all share one pair.
    formula: dst[k, n] = (src[k, n] + offset[k // length, n]) * scale[k // length, n]
    header: adv_api/quantization/ascend_antiquant.h
    params:
      dstTensor: {type: LocalTensor<S>}
      k: {type: uint32, doc: The size of K.}
      shapeInfo: {type: AntiQuantShapeInfo, default: {}, doc: The shape of the scales.}
      isTranspose: {type: bool, python_default: false, doc: Whether every operand is transposed.}
    pipe: V
    template: [T, S, isTranspose]
    overloads:
      groups_with_no_offset:
        args: [dstTensor, srcTensor, scaleTensor, sharedTmpBuffer, k, shapeInfo]
        python: [dstTensor, srcTensor, scaleTensor, k, sharedTmpBuffer, shapeInfo, isTranspose]
        lanes: first(elements_in(srcTensor, T))
        footprints: {dstTensor: contiguous(), srcTensor: contiguous(), scaleTensor: claimed()}
        scratch: >-
          anti_quantization(S == DType::BFloat16, shapeInfo.scaleHeight
          ? shapeInfo.scaleHeight * shapeInfo.scaleWidth : elements_in(scaleTensor, S), isTranspose, k)
        model: adv::anti_quantize(dstTensor, srcTensor, scaleTensor, k, shapeInfo, isTranspose)
        dtypes:
          310p: [int8 float16]
          a2: [int8|int4 float16|bfloat16]
          950: [int8 float16|bfloat16]
      groups:
        like: groups_with_no_offset
        args: [dstTensor, srcTensor, offsetTensor, scaleTensor, sharedTmpBuffer, k, shapeInfo]
        python: [dstTensor, srcTensor, offsetTensor, scaleTensor, k, sharedTmpBuffer, shapeInfo, isTranspose]
        optional: [sharedTmpBuffer]
        footprints: {offsetTensor: claimed()}
        model: adv::anti_quantize(dstTensor, srcTensor, offsetTensor, scaleTensor, k, shapeInfo, isTranspose)
      whole_with_no_offset:
        args: [dstTensor, srcTensor, scale, sharedTmpBuffer, k, shapeInfo]
        python: [dstTensor, srcTensor, scale, k, sharedTmpBuffer, shapeInfo, isTranspose]
        lanes: first(elements_in(srcTensor, T))
        footprints: {dstTensor: contiguous(), srcTensor: contiguous()}
        scratch: anti_quantization(S == DType::BFloat16, 1, isTranspose, k)
        model: adv::anti_quantize(dstTensor, srcTensor, scale)
        dtypes:
          310p: [int8 float16]
          a2: [int8|int4 float16|bfloat16]
          950: [int8 float16|bfloat16]
      whole:
        like: whole_with_no_offset
        args: [dstTensor, srcTensor, offset, scale, sharedTmpBuffer, k, shapeInfo]
        python: [dstTensor, srcTensor, offset, scale, k, sharedTmpBuffer, shapeInfo, isTranspose]
        optional: [sharedTmpBuffer]
        model: adv::anti_quantize(dstTensor, srcTensor, offset, scale)
      exponents:
        params:
          scaleTensor: {type: LocalTensor<float8_e8m0fnu>}
        args: [dstTensor, srcTensor, scaleTensor, sharedTmpBuffer, k, shapeInfo]
        optional: [sharedTmpBuffer]
        dtypes:
          950: [float4_e2m1|float4_e1m2 float16|bfloat16]
      policy:
        params:
          dstTensor: {type: LocalTensor<D>}
          config: {type: AscendAntiQuantConfig}
          policy: {type: AscendAntiQuantPolicy}
          para: {type: AscendAntiQuantParam}
        template: [D, T, S, config, policy]
        args: [dstTensor, srcTensor, scaleTensor, offsetTensor, sharedTmpBuffer, para]
        optional: [sharedTmpBuffer]
        dtypes:
          950:
            - all_floats int8|float8_e4m3fn|float8_e5m2|hifloat8 float32
            - float16 int8|float8_e4m3fn|float8_e5m2|hifloat8 float16
            - bfloat16 int8|float8_e4m3fn|float8_e5m2|hifloat8 bfloat16
            - float16|bfloat16 float4_e2m1|float4_e1m2 float8_e8m0fnu
