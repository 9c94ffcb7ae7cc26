version: 1
title: Maths on float32
description: >-
  The functions of C's `math.h`, and some more. The model takes them from the host's library, so the
  last bits may differ from the chip's. It keeps the subnormal numbers that the chip takes for zero
  in powers, roots and lengths.
header: simt_api/math_functions.h

params:
  x: {type: float32}
  y: {type: float32}
  z: {type: float32}
  w: {type: float32, doc: The fourth operand.}
  n: {type: int32, doc: The integer operand.}
  a: {type: AnyAddress<float32>, python: address, access: read, doc: The first of `n` elements.}

variants:
  inverse:
    "": {words: The, cpp: ""}
    r: {words: One over the, cpp: asc_model::simt::inverse}

forms:
  float:
    args: [x]
    returns: {type: float32}

functions:
  $(c)f:
    variants:
      c:
        trunc: Rounds toward zero
        round: Rounds to the nearest whole number, and away from zero on a tie
        rint: Rounds to the nearest whole number, and to even on a tie
        nearbyint: The same as `rintf`
        floor: Rounds down to a whole number
        ceil: Rounds up to a whole number
        fabs: The magnitude of x
        sqrt: The square root
        cbrt: The cube root
        exp: e to the power of x
        exp2: 2 to the power of x
        expm1: e to the power of x, less 1
        log: The natural logarithm
        log2: The logarithm to base 2
        log10: The logarithm to base 10
        log1p: The natural logarithm of 1 + x
        logb: The binary exponent
        sin: The sine of x radians
        cos: The cosine of x radians
        tan: The tangent of x radians
        asin: The inverse sine
        acos: The inverse cosine
        atan: The inverse tangent
        sinh: The hyperbolic sine
        cosh: The hyperbolic cosine
        tanh: The hyperbolic tangent
        asinh: The inverse hyperbolic sine
        acosh: The inverse hyperbolic cosine
        atanh: The inverse hyperbolic tangent
        erf: The error function
        erfc: 1 less the error function
        tgamma: The gamma function
        lgamma: The natural logarithm of the gamma function's magnitude
    description: $(c.text).
    form: float
    computes: __builtin_$(c)f(x)
  $(more)f:
    variants:
      more:
        rsqrt: {does: One over the square root, cpp: asc_model::simt::inverse(__builtin_sqrt(x))}
        rcbrt: {does: One over the cube root, cpp: asc_model::simt::inverse(__builtin_cbrt(x))}
        exp10: {does: 10 to the power of x, cpp: "__builtin_pow(10, x)"}
        sinpi: {does: The sine of pi times x, cpp: asc_model::simt::sinpi(x)}
        cospi: {does: The cosine of pi times x, cpp: asc_model::simt::cospi(x)}
        tanpi: {does: The tangent of pi times x, cpp: asc_model::simt::sinpi(x) * asc_model::simt::inverse(asc_model::simt::cospi(x))}
        erfinv: {does: The inverse of the error function, cpp: asc_model::simt::erfinv(x)}
        erfcinv: {does: The inverse of `erfcf`, cpp: asc_model::simt::erfcinv(x)}
        erfcx: {does: "`erfcf(x)` times e to the power of x squared", cpp: asc_model::simt::erfcx(x)}
        normcdf: {does: The cumulative standard normal distribution, cpp: __builtin_erfc(-x / __builtin_sqrt(2)) / 2}
        normcdfinv: {does: The inverse of `normcdff`, cpp: 0 - __builtin_sqrt(2) * asc_model::simt::erfcinv(2.0 * x)}
    description: $(more.does).
    form: float
    computes: $(more.cpp)
  $(bessel)$(order)f:
    variants:
      bessel:
        j: {words: Bessel function of the first kind, cpp: bessel_j}
        y: {words: Bessel function of the second kind, cpp: bessel_y}
        cyl_bessel_i: {words: modified Bessel function of the first kind, cpp: bessel_i}
      order:
        "0": {args: [x]}
        "1": {args: [x]}
        n: {args: [n, x]}
    without: [cyl_bessel_inf]
    description: The $(bessel.words), of order $(order).
    form: float
    args: $(order.args)
    computes: asc_model::simt::$(bessel.cpp)($(order), x)
  $(two)f:
    variants:
      two:
        fdim: x - y if that is positive, and otherwise 0
        fmod: What is left of x by the quotient x / y, cut toward zero
        remainder: What is left of x by the quotient x / y, rounded to the nearest
        copysign: The magnitude of x with the sign of y
        nextafter: The next float32 after x toward y
        fmax: The greater of x and y. A NaN loses
        fmin: The lesser of x and y. A NaN loses
        pow: x to the power of y
        atan2: The inverse tangent of x / y, in the quadrant that their signs give
    description: $(two.text).
    form: float
    args: [x, y]
    computes: __builtin_$(two)f(x, y)
  $(divide):
    variants:
      divide:
        fdividef: {python: fdividef, header: math_functions}
        __fdividef: {python: fast_fdividef, header: device_functions}
    header: simt_api/$(divide.header).h
    python: $(divide.python)
    description: x / y. Subnormal operands and results count as zero.
    form: float
    args: [x, y]
    computes: asc_model::simt::flushed_quotient(x, y)
  __saturatef:
    header: simt_api/device_functions.h
    description: Clamps to between 0 and 1. A NaN becomes 0.
    form: float
    computes: "x > 1 ? 1 : x > 0 ? x : 0"
  fmaf:
    description: x * y + z, rounded once.
    form: float
    args: [x, y, z]
    computes: __builtin_fmaf(x, y, z)
  $(inverse)$(length)f:
    variants:
      length:
        hypot: {args: [x, y], of: two, cpp: "x, y"}
        norm3d: {args: [x, y, z], of: three, cpp: "x, y, z"}
        norm4d: {args: [x, y, z, w], of: four, cpp: "x, y, z, w"}
    description: $(inverse.words) length of a vector of $(length.of) numbers.
    form: float
    args: $(length.args)
    computes: $(inverse.cpp)(asc_model::simt::length($(length.cpp)))
  $(inverse)normf:
    description: $(inverse.words) length of a vector in memory.
    form: float
    args: [n, a]
    effect: reads
    computes: $(inverse.cpp)(asc_model::simt::length_at(site, a, n))
  $(scale)f:
    variants:
      scale: {ldexp: int32, scalbn: int32, scalbln: int64}
    description: x times 2 to the power of n.
    params:
      n: {type: $(scale.text)}
    form: float
    args: [x, n]
    computes: __builtin_$(scale)f(x, n)
  $(long)$(round)f:
    variants:
      long: {l: long, ll: long long}
      round:
        round: {words: away from zero, mode: Away}
        rint: {words: to even, mode: Nearest}
    description: The nearest `$(long.text)`. A tie goes $(round.words).
    args: [x]
    returns: {type: int64}
    computes: asc_model::simt::convert<int64_t>(x, asc_model::simt::Rounding::$(round.mode))
  ilogbf:
    description: The binary exponent. That of 0 and of a NaN is the least int32.
    args: [x]
    returns: {type: int32, doc: The exponent.}
    computes: "x == 0 || x != x ? INT32_MIN : __builtin_ilogbf(x)"
  is$(class):
    variants:
      class: {finite: neither infinite nor a NaN, nan: a NaN, inf: infinite}
    description: Whether x is $(class.text).
    args: [x]
    returns: {type: bool, doc: True if it is.}
    computes: __builtin_is$(class)(x)
  signbit:
    description: Whether the sign bit is set.
    args: [x]
    returns: {type: int32, doc: 1 or 0.}
    computes: __builtin_signbit(x) != 0
  $(split)f:
    variants:
      split:
        modf: {type: float32, cpp: float, args: [x, part], given: x, does: "The fraction of x. It stores the whole part"}
        frexp: {type: int32, cpp: int, args: [x, part], given: x, does: "The mantissa of x, from 0.5 up to 1. It stores the exponent"}
        remquo: {type: int32, cpp: int, args: [x, y, part], given: "x, y", does: "As `remainderf`. It stores the quotient's sign and last three bits"}
    description: $(split.does).
    params:
      part: {type: AnyAddress<$(split.type)>, python: address, access: write, doc: Where to store.}
    form: float
    args: $(split.args)
    effect: writes
    computes: __builtin_$(split)f($(split.given), asc_model::simt::Stored<$(split.cpp)>{site, part})
  sincos$(pi)f:
    variants:
      pi:
        "": {angle: x, cpp: __builtin_}
        pi: {angle: pi times x, cpp: "asc_model::simt::"}
    description: Stores the sine and the cosine of $(pi.angle).
    params:
      s: {type: AnyAddress<float32>, python: sine, access: write, doc: Where to store the sine.}
      c: {type: AnyAddress<float32>, python: cosine, access: write, doc: Where to store the cosine.}
    args: [x, s, c]
    effect: writes
    computes: asc_model::simt::store(site, s, $(pi.cpp)sin$(pi)(x)), asc_model::simt::store(site, c, $(pi.cpp)cos$(pi)(x))
