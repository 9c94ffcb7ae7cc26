version: 1
title: Mathematical functions
description: >-
  Elementary and special functions of each element of a tensor in UB. The model computes in float32,
  to within 4 units in the last place, whichever algorithm the call asks for.
header: adv_api/math/exp.h

variants:
  tunable:
    Sin: {python: sin, usual: POLYNOMIAL_APPROXIMATION, constant: defaultSinConfig}
    Cos: {python: cos, usual: POLYNOMIAL_APPROXIMATION, constant: defaultCosConfig}
    Atan: {python: atan, usual: TAYLOR_EXPANSION, constant: defaultAtanConfig}
    Tanh: {python: tanh, usual: INTRINSIC, constant: DEFAULT_TANH_CONFIG}
    Erf: {python: erf, usual: PADE_APPROXIMATION, constant: defaultErfConfig}

enums:
  $(periodic)Algo:
    variants:
      periodic: {Sin: sin, Cos: cos}
    description: How the 950 computes `$(periodic.text)`.
    members:
      POLYNOMIAL_APPROXIMATION: {value: 0, doc: For angles within 65504 of zero.}
      RADIAN_REDUCTION: {value: 1, doc: For any angle. It first takes out whole periods.}
  AtanAlgo:
    description: How the 950 computes `atan`.
    members:
      TAYLOR_EXPANSION: {value: 0, doc: "Taylor's series, to the sixth order."}
      POLYNOMIAL_APPROXIMATION: {value: 1, doc: A polynomial of degree 17. Only for float32.}
  TanhAlgo:
    description: How the 950 computes `tanh`.
    members:
      INTRINSIC: {value: 0, doc: "A quotient of exponentials, which is the faster."}
      SUBSECTION_COMPENSATION:
        value: 1
        doc: With its error corrected, which is the more precise.
  ErfAlgo:
    description: How the 950 computes `erf`.
    members:
      PADE_APPROXIMATION: {value: 0, doc: "A quotient of polynomials, which is the faster."}
      SUBSECTION_POLYNOMIAL_APPROXIMATION:
        value: 1
        doc: A polynomial for each range, which is the more precise.

structs:
  $(tunable)Config:
    description: The algorithm of `$(tunable.python)` on the 950.
    compile_time: true
    fields:
      algo: {type: $(tunable)Algo, default: $(tunable.usual), doc: Trades speed for precision.}

constants:
  $(tunable.constant):
    type: $(tunable)Config
    value: [$(tunable.usual)]
    description: Has `$(tunable.python)` use `$(tunable.usual)`.

forms:
  map:
    pipe: V
    template: [T, isReuseSource]
    args: [dstTensor, srcTensor, sharedTmpBuffer, calCount]
    optional: [calCount, sharedTmpBuffer]
    lanes: first(calCount)
    footprints:
      dstTensor: contiguous()
      srcTensor: contiguous()
    dtypes:
      310p a2 950: [floats]
  counted_map:
    like: map
    optional: [sharedTmpBuffer]
    supplied: [calCount]
  # It needs no scratch space, and ignores any that Python gives it.
  bare_map:
    like: map
    args: [dstTensor, srcTensor, calCount]
  tunable:
    like: map
    params:
      config: {doc: The choice of algorithm.}
    overloads:
      plain: {}
      config:
        template: [T, isReuseSource, config]
        chips: [950]

functions:
  Exp:
    description: Raises e to each element, more precisely than `asc.exp`.
    formula: dst[i] = e ** src[i]
    form: counted_map
    supplied: []
    template: [T, taylorExpandLevel, isReuseSource]
    params:
      taylorExpandLevel:
        type: uint8
        doc: How many terms of Taylor's series refine the result. With 0, it is that of `asc.exp`.
    scratch: exponential(isReuseSource)
    model: adv::exp(dstTensor, srcTensor)
  Log:
    description: Takes the natural logarithm of each element.
    formula: dst[i] = ln(src[i])
    header: adv_api/math/log.h
    form: bare_map
    model: adv::log(dstTensor, srcTensor)
  Log2:
    description: Takes the logarithm of each element, to the base 2.
    formula: dst[i] = log2(src[i])
    header: adv_api/math/log.h
    form: map
    scratch: binary_logarithm()
    model: adv::log2(dstTensor, srcTensor)
  Log10:
    description: Takes the logarithm of each element, to the base 10.
    formula: dst[i] = log10(src[i])
    header: adv_api/math/log.h
    form: bare_map
    model: adv::log10(dstTensor, srcTensor)
  Sin:
    description: Takes the sine of each element.
    formula: dst[i] = sin(src[i])
    constraints:
      - On A2 and the 310P, each element must lie within 65504 of zero.
    header: adv_api/math/sin.h
    form: tunable
    params:
      config: {type: SinConfig, default: defaultSinConfig}
    scratch: copies(8, 3, isReuseSource)
    model: adv::sin(dstTensor, srcTensor)
    overloads:
      config:
        scratch: angles(config.algo == AscendC::SinAlgo::RADIAN_REDUCTION)
  Cos:
    description: Takes the cosine of each element.
    formula: dst[i] = cos(src[i])
    constraints:
      - On A2 and the 310P, each element must lie within 65504 of zero.
    header: adv_api/math/cos.h
    form: tunable
    params:
      config: {type: CosConfig, default: defaultCosConfig}
    scratch: copies(8, 3, isReuseSource)
    model: adv::cos(dstTensor, srcTensor)
    overloads:
      config:
        scratch: angles(config.algo == AscendC::CosAlgo::RADIAN_REDUCTION)
  Tan:
    description: Takes the tangent of each element.
    formula: dst[i] = tan(src[i])
    constraints:
      - Each element must lie within 65504 of zero.
    header: adv_api/math/tan.h
    form: map
    scratch: copies(10, 4)
    model: adv::tan(dstTensor, srcTensor)
  Asin:
    description: Takes the inverse sine of each element.
    formula: dst[i] = asin(src[i])
    constraints:
      - Each element must lie in [-1, 1].
    header: adv_api/math/asin.h
    form: map
    scratch: copies(6, 2)
    model: adv::asin(dstTensor, srcTensor)
  Acos:
    description: Takes the inverse cosine of each element.
    formula: dst[i] = acos(src[i])
    constraints:
      - Each element must lie in [-1, 1].
    header: adv_api/math/acos.h
    form: map
    scratch: copies(6, 2)
    model: adv::acos(dstTensor, srcTensor)
  Atan:
    description: Takes the inverse tangent of each element.
    formula: dst[i] = atan(src[i])
    header: adv_api/math/atan.h
    form: tunable
    params:
      config: {type: AtanConfig, default: defaultAtanConfig}
    scratch: copies(12, 5)
    model: adv::atan(dstTensor, srcTensor)
  Sinh:
    description: Takes the hyperbolic sine of each element.
    formula: dst[i] = sinh(src[i])
    header: adv_api/math/sinh.h
    form: map
    scratch: copies(4, 1)
    model: adv::sinh(dstTensor, srcTensor)
  Cosh:
    description: Takes the hyperbolic cosine of each element.
    formula: dst[i] = cosh(src[i])
    header: adv_api/math/cosh.h
    form: map
    scratch: copies(6, 2)
    model: adv::cosh(dstTensor, srcTensor)
  Tanh:
    description: Takes the hyperbolic tangent of each element.
    formula: dst[i] = tanh(src[i])
    header: adv_api/math/tanh.h
    form: tunable
    params:
      config: {type: TanhConfig, default: DEFAULT_TANH_CONFIG}
    scratch: copies(4, 1)
    model: adv::tanh(dstTensor, srcTensor)
  Asinh:
    description: Takes the inverse hyperbolic sine of each element.
    formula: dst[i] = asinh(src[i])
    header: adv_api/math/asinh.h
    form: map
    scratch: copies(3, 3)
    model: adv::asinh(dstTensor, srcTensor)
  Acosh:
    description: Takes the inverse hyperbolic cosine of each element.
    formula: dst[i] = acosh(src[i])
    header: adv_api/math/acosh.h
    form: map
    scratch: copies(2, 1)
    model: adv::acosh(dstTensor, srcTensor)
  Atanh:
    description: Takes the inverse hyperbolic tangent of each element.
    formula: dst[i] = atanh(src[i])
    header: adv_api/math/atanh.h
    form: map
    scratch: copies(4, 1)
    model: adv::atanh(dstTensor, srcTensor)
  Erf:
    description: Takes the error function of each element.
    formula: dst[i] = erf(src[i])
    header: adv_api/math/erf.h
    form: tunable
    params:
      config: {type: ErfConfig, default: defaultErfConfig}
    scratch: copies(8, 3)
    model: adv::erf(dstTensor, srcTensor)
  Erfc:
    description: Takes the complementary error function of each element.
    formula: dst[i] = 1 - erf(src[i])
    header: adv_api/math/erfc.h
    form: map
    scratch: copies(16, 7)
    model: adv::erfc(dstTensor, srcTensor)
  Lgamma:
    description: Takes the logarithm of the gamma function's magnitude at each element.
    formula: dst[i] = ln(abs(gamma(src[i])))
    header: adv_api/math/lgamma.h
    form: counted_map
    scratch: log_gamma(isReuseSource)
    model: adv::lgamma(dstTensor, srcTensor)
  Digamma:
    description: Takes the logarithmic derivative of the gamma function at each element.
    formula: dst[i] = gamma'(src[i]) / gamma(src[i])
    header: adv_api/math/digamma.h
    form: counted_map
    scratch: digamma(isReuseSource)
    model: adv::digamma(dstTensor, srcTensor)
