version: 1
title: Rounding and arithmetic
description: Roundings, bounds, powers and remainders of each element of tensors in UB.
header: adv_api/math/power.h

variants:
  # The calls whose config has nothing to choose.
  fixed:
    Rint: {python: rint, constant: RINT}
    Clamp: {python: clamp, constant: CLAMP}
    Fma: {python: fma, constant: FMA}
    SinCos: {python: sin_cos, constant: SINCOS}

params:
  src0Scalar: {type: T, python: src0, doc: The first operand.}
  src1Scalar: {type: T, python: src1, doc: The second operand.}
  scalar: {type: T, doc: The bound.}

enums:
  PowerAlgo:
    description: How the 950 computes `power`.
    members:
      INTRINSIC: {value: 0, doc: "By squaring for integers, and as `exp(y * ln(x))` for floats."}
      DOUBLE_FLOAT_TECH: {value: 1, doc: "For floats, with more precision in the steps between."}
  FmodAlgo:
    description: How the 950 computes `fmod`.
    members:
      NORMAL: {value: 0, doc: "The faster way, for float16 and float32."}
      ITERATION_COMPENSATION: {value: 1, doc: "For float32, with its error corrected in rounds."}

structs:
  PowerConfig:
    description: The algorithm of `power` on the 950.
    compile_time: true
    fields:
      algo: {type: PowerAlgo, default: INTRINSIC, doc: Trades speed for precision.}
  FmodConfig:
    description: The algorithm of `fmod` on the 950.
    compile_time: true
    fields:
      algo: {type: FmodAlgo, default: NORMAL, doc: Trades speed for precision.}
      iterationNum:
        type: uint32
        default: 11
        doc: Each round of compensation covers 24 of the difference between the exponents.
  $(fixed)Config:
    description: The `config` of `$(fixed.python)`, which has nothing to choose.
    compile_time: true
    fields:
      isReuseSource: {type: bool, default: false, doc: Reserved.}

constants:
  defaultPowerConfig:
    type: PowerConfig
    value: [INTRINSIC]
    description: Has `power` use its faster algorithm.
  FMOD_ITERATION_NUM_MAX: {type: uint32, value: 11, description: The most rounds of compensation.}
  DEFAULT_FMOD_CONFIG:
    type: FmodConfig
    value: [NORMAL, 11]
    description: Has `fmod` use its faster algorithm.
  DEFAULT_$(fixed.constant)_CONFIG:
    type: $(fixed)Config
    value: [false]
    description: What `$(fixed.python)` takes if it is given no `config`.

forms:
  zip:
    pipe: V
    params:
      calCount: {size_of: src0Tensor}
    template: [T, isReuseSource]
    args: [dstTensor, src0Tensor, src1Tensor, sharedTmpBuffer, calCount]
    optional: [calCount, sharedTmpBuffer]
    lanes: first(calCount)
    footprints:
      dstTensor: contiguous()
      src0Tensor: contiguous()
      src1Tensor: contiguous()
    dtypes:
      310p a2 950: [floats]
  # What only the 950 has. Its options come first.
  late:
    pipe: V
    template: [config, T]
    lanes: first(calCount)
    footprints:
      dstTensor: contiguous()
    dtypes:
      950: [floats]
  late_map:
    like: late
    args: [dstTensor, srcTensor, sharedTmpBuffer, calCount]
    optional: [sharedTmpBuffer]
    footprints:
      srcTensor: contiguous()
  bounded:
    like: counted_map
    supplied: []
    args: [dstTensor, srcTensor, sharedTmpBuffer, scalar, calCount]
    scratch: flags()

functions:
  Ceil:
    description: Rounds each element up to a whole number.
    formula: dst[i] = ceil(src[i])
    header: adv_api/math/ceil.h
    form: counted_map
    scratch: copies(2, 1)
    model: adv::ceil(dstTensor, srcTensor)
  Floor:
    description: Rounds each element down to a whole number.
    formula: dst[i] = floor(src[i])
    header: adv_api/math/floor.h
    form: counted_map
    scratch: copies(2, 0)
    model: adv::floor(dstTensor, srcTensor)
  Round:
    description: Rounds each element to the nearest whole number, and a tie to the even one.
    header: adv_api/math/round.h
    form: counted_map
    scratch: rounding()
    model: adv::round(dstTensor, srcTensor)
  Rint:
    description: Rounds each element to the nearest whole number, and a tie to the even one.
    header: adv_api/math/rint.h
    form: late_map
    params:
      config: {type: RintConfig, default: DEFAULT_RINT_CONFIG}
    model: adv::round(dstTensor, srcTensor)
  Trunc:
    description: Rounds each element towards zero.
    formula: dst[i] = trunc(src[i])
    header: adv_api/math/trunc.h
    form: map
    scratch: copies(2, 1)
    model: adv::trunc(dstTensor, srcTensor)
  Frac:
    description: Takes the fractional part of each element, which has its sign.
    formula: dst[i] = src[i] - trunc(src[i])
    header: adv_api/math/frac.h
    form: map
    scratch: copies(4, 0)
    model: adv::frac(dstTensor, srcTensor)
  Sign:
    description: Gives -1, 0 or 1 for each element.
    formula: dst[i] = sign(src[i])
    header: adv_api/math/sign.h
    form: map
    scratch: copies(3, 3)
    model: adv::sign(dstTensor, srcTensor)
    dtypes:
      950: [int64, floats]
  ClampMax:
    description: Lowers each element that exceeds a number.
    formula: dst[i] = min(src[i], scalar)
    header: adv_api/math/clamp.h
    form: bounded
    model: adv::clamp_max(dstTensor, srcTensor, scalar)
  ClampMin:
    description: Raises each element that falls short of a number.
    formula: dst[i] = max(src[i], scalar)
    header: adv_api/math/clamp.h
    form: bounded
    model: adv::clamp_min(dstTensor, srcTensor, scalar)
  Clamp:
    description: Keeps each element between two bounds, which are tensors or numbers.
    formula: dst[i] = min(max(src[i], min[i]), max[i])
    header: adv_api/math/clamp.h
    form: late_map
    params:
      config: {type: ClampConfig, default: DEFAULT_CLAMP_CONFIG}
      min: {type: T, doc: The lower bound.}
      max: {type: T, doc: The upper bound.}
      mins: {name: min, type: LocalTensor<T>, access: read, memory: [UB], doc: The lower bounds.}
      maxes: {name: max, type: LocalTensor<T>, access: read, memory: [UB], doc: The upper bounds.}
    model: adv::clamp(dstTensor, srcTensor, min, max)
    optional: []
    dtypes:
      950: [integers, all_floats]
    declared: >-
      template <const ClampConfig& config = DEFAULT_CLAMP_CONFIG, typename T, typename U, typename S>
      void Clamp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const U& min, const S& max, const uint32_t count)
    overloads:
      numbers:
        args: [dstTensor, srcTensor, min, max, calCount]
      mins:
        args: [dstTensor, srcTensor, mins, max, calCount]
        footprints: {min: contiguous()}
      maxes:
        args: [dstTensor, srcTensor, min, maxes, calCount]
        footprints: {max: contiguous()}
      tensors:
        args: [dstTensor, srcTensor, mins, maxes, calCount]
        footprints: {min: contiguous(), max: contiguous()}
  Axpy:
    description: Adds a multiple of one tensor to another, in float32.
    formula: dst[i] += src[i] * scalar
    header: adv_api/math/axpy.h
    form: map
    params:
      dstTensor: {access: update}
      srcTensor: {type: LocalTensor<U>}
      scalarValue: {type: U, python: scalar, doc: The factor.}
    scratch: copies(4, 0)
    model: adv::axpy(dstTensor, srcTensor, scalarValue)
    optional: []
    supplied: [calCount, sharedTmpBuffer]
    dtypes:
      310p a2 950: [float16 float16, float32 floats]
    overloads:
      given:
        template: [T, U, isReuseSource]
        args: [dstTensor, srcTensor, scalarValue, sharedTmpBuffer, calCount]
        python: [dstTensor, srcTensor, scalarValue, calCount, sharedTmpBuffer, isReuseSource]
  Fma:
    description: Multiplies two tensors and adds a third, with one rounding.
    formula: dst[i] = src0[i] * src1[i] + src2[i]
    header: adv_api/math/fma.h
    form: late
    params:
      config: {type: FmaConfig, default: DEFAULT_FMA_CONFIG}
      src2: {type: LocalTensor<T>, access: read, memory: [UB], doc: The addend.}
    model: adv::fma(dstTensor, src0Tensor, src1Tensor, src2)
    args: [dstTensor, src0Tensor, src1Tensor, src2, sharedTmpBuffer, calCount]
    optional: [sharedTmpBuffer]
    footprints: {src0Tensor: contiguous(), src1Tensor: contiguous(), src2: contiguous()}
  Fmod:
    description: Takes the remainder of each division, which has the sign of the dividend.
    formula: dst[i] = src0[i] - trunc(src0[i] / src1[i]) * src1[i]
    header: adv_api/math/fmod.h
    form: zip
    params:
      config: {type: FmodConfig, default: DEFAULT_FMOD_CONFIG}
    scratch: copies(8, 1)
    model: adv::fmod(dstTensor, src0Tensor, src1Tensor)
    overloads:
      plain: {}
      config:
        template: [T, isReuseSource, config]
        chips: [950]
  Hypot:
    description: Takes the length of each pair of elements, with no overflow on the way.
    formula: dst[i] = sqrt(src0[i] ** 2 + src1[i] ** 2)
    header: adv_api/math/hypot.h
    form: zip
    model: adv::hypot(dstTensor, src0Tensor, src1Tensor)
    chips: [950]
    dtypes:
      950: [all_floats]
  Power:
    description: Raises each base to its exponent. Either may be one number.
    formula: dst[i] = src0[i] ** src1[i]
    params:
      config: {type: PowerConfig, default: defaultPowerConfig}
      calCount: {size_of: src0Tensor}
    scratch: power(T < DType::Float16, true)
    pipe: V
    template: [T, isReuseSource]
    optional: [calCount, sharedTmpBuffer]
    lanes: first(calCount)
    footprints:
      dstTensor: contiguous()
    dtypes:
      310p a2: [int32, floats]
      950: [int8, uint8, int16, uint16, int32, uint32, all_floats]
    overloads:
      tensors:
        args: [dstTensor, src0Tensor, src1Tensor, sharedTmpBuffer, calCount]
        footprints: {src0Tensor: contiguous(), src1Tensor: contiguous()}
        scratch: power(T < DType::Float16, false)
        model: adv::power(dstTensor, src0Tensor, src1Tensor)
      one_exponent:
        args: [dstTensor, src0Tensor, src1Scalar, sharedTmpBuffer, calCount]
        footprints: {src0Tensor: contiguous()}
        model: adv::power(dstTensor, src0Tensor, src1Scalar)
      one_base:
        params:
          calCount: {size_of: src1Tensor}
        args: [dstTensor, src0Scalar, src1Tensor, sharedTmpBuffer, calCount]
        footprints: {src1Tensor: contiguous()}
        model: adv::power(dstTensor, src0Scalar, src1Tensor)
      tensors_config:
        like: tensors
        template: [T, isReuseSource, config]
        chips: [950]
      one_exponent_config:
        like: one_exponent
        template: [T, isReuseSource, config]
        chips: [950]
      one_base_config:
        like: one_base
        template: [T, isReuseSource, config]
        chips: [950]
  SinCos:
    description: Takes the sine and the cosine of each element.
    header: adv_api/math/sincos.h
    form: late_map
    params:
      config: {type: SinCosConfig, default: DEFAULT_SINCOS_CONFIG}
      dstTensor: {python: dst0, doc: Takes the sines.}
      dst1: {type: LocalTensor<T>, access: write, memory: [UB], doc: Takes the cosines.}
    scratch: angles()
    model: adv::sin_cos(dstTensor, dst1, srcTensor)
    args: [dstTensor, dst1, srcTensor, sharedTmpBuffer, calCount]
    footprints: {dst1: contiguous()}
