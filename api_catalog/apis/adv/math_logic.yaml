version: 1
title: Bits and truth values
description: >-
  Operations on the bits of each element, or on its truth: any element but zero is true. Only `xor`
  is on every chip.
header: adv_api/math/xor.h

variants:
  # The calls whose config has nothing to choose.
  fixed:
    BitwiseAnd: {python: bitwise_and, constant: BITWISE_AND}
    BitwiseOr: {python: bitwise_or, constant: BITWISE_OR}
    BitwiseXor: {python: bitwise_xor, constant: BITWISE_XOR}
    BitwiseNot: {python: bitwise_not, constant: BITWISE_NOT}
    LogicalAnd: {python: logical_and, constant: LOGICAL_AND}
    LogicalOr: {python: logical_or, constant: LOGICAL_OR}
    LogicalXor: {python: logical_xor, constant: LOGICAL_XOR}
    LogicalNot: {python: logical_not, constant: LOGICAL_NOT}
    IsInf: {python: is_inf, constant: IS_INF}
    IsNan: {python: is_nan, constant: IS_NAN}
  with_scalar:
    LogicalAnds: {python: logical_ands, constant: LOGICAL_ANDS}
    LogicalOrs: {python: logical_ors, constant: LOGICAL_ORS}

structs:
  $(fixed)Config:
    description: The `config` of `$(fixed.python)`, which has nothing to choose.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
  $(with_scalar)Config:
    description: Where `$(with_scalar.python)` finds its number, if it is given two tensors.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}
      scalarTensorIndex:
        type: int8
        default: 1
        doc: 0 for the first element of `src0`, and 1 for that of `src1`.

constants:
  DEFAULT_$(fixed.constant)_CONFIG:
    type: $(fixed)Config
    value: [false]
    description: What `$(fixed.python)` takes if it is given no `config`.
  DEFAULT_$(with_scalar.constant)_CONFIG:
    type: $(with_scalar)Config
    value: [false, 1]
    description: Has `$(with_scalar.python)` take its number from `src1`.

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
    form: zip
    scratch: copies(1, 1)
    model: adv::bitwise_xor(dstTensor, src0Tensor, src1Tensor)
    dtypes:
      310p a2 950: [int16, uint16]
  Bitwise$(bits):
    variants:
      bits:
        And: {name: and, constant: AND, sign: "&", words: both}
        Or: {name: or, constant: OR, sign: "|", words: either}
        Xor: {name: xor, constant: XOR, sign: ^, words: just one}
    description: Keeps the bits that are set in $(bits.words) of two elements.
    formula: dst[i] = src0[i] $(bits.sign) src1[i]
    header: adv_api/math/bitwise_$(bits.name).h
    form: bitwise
    params:
      config: {type: Bitwise$(bits)Config, default: DEFAULT_BITWISE_$(bits.constant)_CONFIG}
    model: adv::bitwise_$(bits.name)(dstTensor, src0Tensor, src1Tensor)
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
  Logical$(truths):
    variants:
      truths:
        And: {name: and, constant: AND, words: both of two elements are}
        Or: {name: or, constant: OR, words: either of two elements is}
        Xor: {name: xor, constant: XOR, words: just one of two elements is}
    description: Tells whether $(truths.words) true, which is not zero.
    header: adv_api/math/logical_$(truths.name).h
    form: logical
    params:
      config: {type: Logical$(truths)Config, default: DEFAULT_LOGICAL_$(truths.constant)_CONFIG}
    model: adv::logical_$(truths.name)(dstTensor, src0Tensor, src1Tensor)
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
      condition:
        type: LocalTensor<bool>
        access: read
        memory: [UB]
        doc: True takes the element from `src0`, and false from `src1`.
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
