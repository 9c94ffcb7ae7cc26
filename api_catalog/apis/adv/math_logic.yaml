version: 1
title: Bits and truth values
description: >-
  Operations on the bits of each element, or on its truth: any element but zero is true. Only `xor`
  is on every chip.
header: adv_api/math/xor.h

structs:
  BitwiseAndConfig:
    description: The options of `bitwise_and`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
  BitwiseOrConfig:
    description: The options of `bitwise_or`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
  BitwiseXorConfig:
    description: The options of `bitwise_xor`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
  BitwiseNotConfig:
    description: The options of `bitwise_not`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
  LogicalAndConfig:
    description: The options of `logical_and`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
  LogicalOrConfig:
    description: The options of `logical_or`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
  LogicalXorConfig:
    description: The options of `logical_xor`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
  LogicalNotConfig:
    description: The options of `logical_not`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
  LogicalAndsConfig:
    description: The options of `logical_ands`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
      scalarTensorIndex:
        type: int8
        default: 1
        doc: Of two tensors, the one whose first element is the scalar.
  LogicalOrsConfig:
    description: The options of `logical_ors`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
      scalarTensorIndex:
        type: int8
        default: 1
        doc: Of two tensors, the one whose first element is the scalar.
  IsInfConfig:
    description: The options of `is_inf`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
  IsNanConfig:
    description: The options of `is_nan`.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}

constants:
  DEFAULT_BITWISE_AND_CONFIG:
    type: BitwiseAndConfig
    value: [false]
    description: The usual options.
  DEFAULT_BITWISE_OR_CONFIG:
    type: BitwiseOrConfig
    value: [false]
    description: The usual options.
  DEFAULT_BITWISE_XOR_CONFIG:
    type: BitwiseXorConfig
    value: [false]
    description: The usual options.
  DEFAULT_BITWISE_NOT_CONFIG:
    type: BitwiseNotConfig
    value: [false]
    description: The usual options.
  DEFAULT_LOGICAL_AND_CONFIG:
    type: LogicalAndConfig
    value: [false]
    description: The usual options.
  DEFAULT_LOGICAL_OR_CONFIG:
    type: LogicalOrConfig
    value: [false]
    description: The usual options.
  DEFAULT_LOGICAL_XOR_CONFIG:
    type: LogicalXorConfig
    value: [false]
    description: The usual options.
  DEFAULT_LOGICAL_NOT_CONFIG:
    type: LogicalNotConfig
    value: [false]
    description: The usual options.
  DEFAULT_LOGICAL_ANDS_CONFIG:
    type: LogicalAndsConfig
    value: [false, 1]
    description: The usual options.
  DEFAULT_LOGICAL_ORS_CONFIG:
    type: LogicalOrsConfig
    value: [false, 1]
    description: The usual options.
  DEFAULT_IS_INF_CONFIG:
    type: IsInfConfig
    value: [false]
    description: The usual options.
  DEFAULT_IS_NAN_CONFIG:
    type: IsNanConfig
    value: [false]
    description: The usual options.

forms:
  bitwise:
    like: late
    args: [dstTensor, src0Tensor, src1Tensor, calCount]
    footprints: {src0Tensor: contiguous(), src1Tensor: contiguous()}
    dtypes:
      950: [integers]
  truth:
    like: late
    params:
      srcTensor: {type: LocalTensor<U>}
      src0Tensor: {type: LocalTensor<U>}
      src1Tensor: {type: LocalTensor<U>}
    template: [config, T, U]
    dtypes:
      950: [bool bool|integers|all_floats]
  logical:
    like: truth
    args: [dstTensor, src0Tensor, src1Tensor, calCount]
    footprints: {src0Tensor: contiguous(), src1Tensor: contiguous()}
  logical_with_scalar:
    like: truth
    params:
      src0Tensor: {name: src0}
      src1Tensor: {name: src1}
      src0: {type: U, doc: The first operand.}
      src1: {type: U, doc: The second operand.}
    overloads:
      right:
        args: [dstTensor, src0Tensor, src1, calCount]
        footprints: {src0: contiguous()}
      left:
        args: [dstTensor, src0, src1Tensor, calCount]
        footprints: {src1: contiguous()}
      element:
        args: [dstTensor, src0Tensor, src1Tensor, calCount]
        footprints:
          src0: lanes_or_first(config.scalarTensorIndex != 0)
          src1: lanes_or_first(config.scalarTensorIndex == 0)
  classification:
    like: truth
    args: [dstTensor, srcTensor, sharedTmpBuffer, calCount]
    optional: [sharedTmpBuffer]
    footprints: {srcTensor: contiguous()}
    dtypes:
      950: [bool floats, float16 float16, float32 float32]

functions:
  Xor:
    description: Takes the exclusive or of the bits of two tensors.
    formula: dst[i] = src0[i] ^ src1[i]
    header: adv_api/math/xor.h
    form: zip
    scratch: copies(1, 1)
    model: adv::bitwise_xor(dstTensor, src0Tensor, src1Tensor)
    dtypes:
      310p a2 950: [int16, uint16]
  BitwiseAnd:
    description: Takes the conjunction of the bits of two tensors.
    formula: dst[i] = src0[i] & src1[i]
    header: adv_api/math/bitwise_and.h
    form: bitwise
    params:
      config: {type: BitwiseAndConfig, default: DEFAULT_BITWISE_AND_CONFIG}
    model: adv::bitwise_and(dstTensor, src0Tensor, src1Tensor)
  BitwiseOr:
    description: Takes the disjunction of the bits of two tensors.
    formula: dst[i] = src0[i] | src1[i]
    header: adv_api/math/bitwise_or.h
    form: bitwise
    params:
      config: {type: BitwiseOrConfig, default: DEFAULT_BITWISE_OR_CONFIG}
    model: adv::bitwise_or(dstTensor, src0Tensor, src1Tensor)
  BitwiseXor:
    description: Takes the exclusive or of the bits of two tensors.
    formula: dst[i] = src0[i] ^ src1[i]
    header: adv_api/math/bitwise_xor.h
    form: bitwise
    params:
      config: {type: BitwiseXorConfig, default: DEFAULT_BITWISE_XOR_CONFIG}
    model: adv::bitwise_xor(dstTensor, src0Tensor, src1Tensor)
  BitwiseNot:
    description: Flips every bit of each element.
    formula: dst[i] = ~src[i]
    header: adv_api/math/bitwise_not.h
    form: late_map
    params:
      config: {type: BitwiseNotConfig, default: DEFAULT_BITWISE_NOT_CONFIG}
    model: adv::bitwise_not(dstTensor, srcTensor)
    args: [dstTensor, srcTensor, calCount]
    optional: []
    dtypes:
      950: [integers]
  LogicalAnd:
    description: Tells whether both of two elements are true.
    header: adv_api/math/logical_and.h
    form: logical
    params:
      config: {type: LogicalAndConfig, default: DEFAULT_LOGICAL_AND_CONFIG}
    model: adv::logical_and(dstTensor, src0Tensor, src1Tensor)
  LogicalOr:
    description: Tells whether either of two elements is true.
    header: adv_api/math/logical_or.h
    form: logical
    params:
      config: {type: LogicalOrConfig, default: DEFAULT_LOGICAL_OR_CONFIG}
    model: adv::logical_or(dstTensor, src0Tensor, src1Tensor)
  LogicalXor:
    description: Tells whether just one of two elements is true.
    header: adv_api/math/logical_xor.h
    form: logical
    params:
      config: {type: LogicalXorConfig, default: DEFAULT_LOGICAL_XOR_CONFIG}
    model: adv::logical_xor(dstTensor, src0Tensor, src1Tensor)
  LogicalAnds:
    description: Tells whether both of an element and a number are not zero.
    formula: dst[i] = src0[i] and src1
    header: adv_api/math/logical_ands.h
    form: logical_with_scalar
    params:
      config: {type: LogicalAndsConfig, default: DEFAULT_LOGICAL_ANDS_CONFIG}
    model: adv::logical_and(dstTensor, src0, src1)
    declared: >-
      template <const LogicalAndsConfig& config = DEFAULT_LOGICAL_ANDS_CONFIG, typename T, typename U, typename S>
      void LogicalAnds(const LocalTensor<T>& dst, const U& src0, const S& src1, const uint32_t count)
  LogicalOrs:
    description: Tells whether either of an element and a number is not zero.
    formula: dst[i] = src0[i] or src1
    header: adv_api/math/logical_ors.h
    form: logical_with_scalar
    params:
      config: {type: LogicalOrsConfig, default: DEFAULT_LOGICAL_ORS_CONFIG}
    model: adv::logical_or(dstTensor, src0, src1)
    declared: >-
      template <const LogicalOrsConfig& config = DEFAULT_LOGICAL_ORS_CONFIG, typename T, typename U, typename S>
      void LogicalOrs(const LocalTensor<T>& dst, const U& src0, const S& src1, const uint32_t count)
  LogicalNot:
    description: Tells whether each element is zero.
    header: adv_api/math/logical_not.h
    form: truth
    params:
      config: {type: LogicalNotConfig, default: DEFAULT_LOGICAL_NOT_CONFIG}
    model: adv::logical_not(dstTensor, srcTensor)
    args: [dstTensor, srcTensor, calCount]
    footprints: {srcTensor: contiguous()}
  IsInf:
    description: Tells whether each element is infinite.
    header: adv_api/math/is_inf.h
    form: classification
    params:
      config: {type: IsInfConfig, default: DEFAULT_IS_INF_CONFIG}
    model: adv::is_inf(dstTensor, srcTensor)
  IsNan:
    description: Tells whether each element is a NaN.
    header: adv_api/math/is_nan.h
    form: classification
    params:
      config: {type: IsNanConfig, default: DEFAULT_IS_NAN_CONFIG}
    model: adv::is_nan(dstTensor, srcTensor)
  IsFinite:
    description: Tells whether each element is neither infinite nor a NaN.
    header: adv_api/math/is_finite.h
    form: classification
    model: adv::is_finite(dstTensor, srcTensor)
    template: [U, T]
    args: [dstTensor, srcTensor, calCount]
    optional: []
    dtypes:
      950: [all_floats bool, float16 float16, bfloat16 bfloat16, float32 float32]
  Where:
    description: Takes each element from one of two sources, which are tensors or numbers.
    formula: dst[i] = src0[i] if condition[i] else src1[i]
    header: adv_api/math/where.h
    form: late
    params:
      src0Tensor: {name: src0}
      src1Tensor: {name: src1}
      src0: {type: T, doc: The first operand.}
      src1: {type: T, doc: The second operand.}
      condition: {type: LocalTensor<bool>, access: read, memory: [UB], doc: The choices.}
    model: adv::where(dstTensor, src0, src1, condition)
    template: [T]
    footprints: {condition: contiguous()}
    dtypes:
      950: [bool, integers, all_floats]
    declared: >-
      template <typename T, typename U, typename S, typename V> void Where(const LocalTensor<T>& dst,
      const U& src0, const S& src1, const LocalTensor<V>& condition, const uint32_t count)
    overloads:
      tensors:
        args: [dstTensor, src0Tensor, src1Tensor, condition, calCount]
        footprints: {src0: contiguous(), src1: contiguous()}
      right:
        args: [dstTensor, src0Tensor, src1, condition, calCount]
        footprints: {src0: contiguous()}
      left:
        args: [dstTensor, src0, src1Tensor, condition, calCount]
        footprints: {src1: contiguous()}
      numbers:
        args: [dstTensor, src0, src1, condition, calCount]
