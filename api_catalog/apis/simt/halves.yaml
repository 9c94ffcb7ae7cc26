version: 1
title: Maths on float16 and bfloat16
description: >-
  A name with `h2` or `x2` works on both numbers of a pair. For `bfloat16`, C++ includes
  `simt_api/asc_bf16.h`. The model computes as the chip does with its saturation flag off.
  CANN's page for `__hne` of `float16` says that it holds with a NaN. The model follows the seven pages
  of its other forms.
header: simt_api/asc_bf16.h

variants:
  function:
    cos: {does: The cosine of x radians, cpp: __builtin_cos(x)}
    sin: {does: The sine of x radians, cpp: __builtin_sin(x)}
    tanh: {does: The hyperbolic tangent, cpp: __builtin_tanh(x)}
    exp: {does: e to the power of x, cpp: __builtin_exp(x)}
    exp2: {does: 2 to the power of x, cpp: __builtin_exp2(x)}
    exp10: {does: 10 to the power of x, cpp: "__builtin_pow(10, x)"}
    log: {does: The natural logarithm, cpp: __builtin_log(x)}
    log2: {does: The logarithm to base 2, cpp: __builtin_log2(x)}
    log10: {does: The logarithm to base 10, cpp: __builtin_log10(x)}
    sqrt: {does: The square root, cpp: __builtin_sqrt(x)}
    rsqrt: {does: One over the square root, cpp: asc_model::simt::inverse(__builtin_sqrt(x))}
    rcp: {does: One over x, cpp: asc_model::simt::inverse(x)}
    floor: {does: Rounds down to a whole number, cpp: __builtin_floor(x)}
    ceil: {does: Rounds up to a whole number, cpp: __builtin_ceil(x)}
    trunc: {does: Rounds toward zero, cpp: __builtin_trunc(x)}
    rint: {does: "Rounds to the nearest whole number, and to even on a tie", cpp: __builtin_rint(x)}
  operation:
    abs: {does: The magnitude of x, args: [x], given: "x", cpp: __builtin_fabsf(x)}
    neg: {does: x with the other sign, args: [x], given: "x", cpp: -float(x)}
    add: {does: The sum x + y, args: [x, y], given: "x, y", cpp: double(x) + y}
    sub: {does: The difference x - y, args: [x, y], given: "x, y", cpp: double(x) - y}
    mul: {does: The product x * y, args: [x, y], given: "x, y", cpp: double(x) * y}
    div: {does: The quotient x / y, args: [x, y], given: "x, y", cpp: "asc_model::simt::quotient(x, y)"}
    max: {does: The greater of x and y. A NaN loses, args: [x, y], given: "x, y", cpp: "asc_model::simt::greater(x, y)"}
    min: {does: The lesser of x and y. A NaN loses, args: [x, y], given: "x, y", cpp: "asc_model::simt::lesser(x, y)"}
    fma: {does: "x * y + z, rounded once", args: [x, y, z], given: "x, y, z", cpp: double(x) * y + z}
  extreme:
    max: greater
    min: lesser
  relation:
    eq: {words: equals, cpp: ==}
    ne: {words: differs from, cpp: "!="}
    lt: {words: is below, cpp: <}
    le: {words: is at most, cpp: <=}
    gt: {words: is above, cpp: ">"}
    ge: {words: is at least, cpp: ">="}
  unordered:
    "": {nan: fails, cpp: "x == x && y == y &&"}
    u: {nan: holds, cpp: "x != x || y != y ||"}

forms:
  single:
    template: [T]
    args: [x]
    returns: {type: T}
    dtypes:
      950: [halves]
  pair:
    like: single
    dtypes:
      950: [pairs]

functions:
  h$(function):
    description: $(function.does).
    form: single
    computes: $(function.cpp)
  h2$(function):
    description: $(function.does). It works on each number of a pair.
    form: pair
    computes: "{h$(function)(x.x), h$(function)(x.y)}"
  __h$(operation):
    without: [__hadd]
    description: $(operation.does).
    form: single
    args: $(operation.args)
    computes: $(operation.cpp)
  __hadd:
    description: The sum x + y. Of two integers, it is their mean, rounded down.
    args: [x, y]
    overloads:
      halves:
        template: [T]
        returns: {type: T, doc: The sum.}
        dtypes:
          950: [halves]
        computes: double(x) + y
      integers:
        params:
          x: {type: int32}
          y: {type: int32}
        returns: {type: int32, doc: The mean.}
        computes: int64_t(x) + y >> 1
  __h$(operation)x2:
    description: $(operation.does). It works on each place of the pairs.
    form: pair
    args: $(operation.args)
    computes: asc_model::simt::both([](auto... a) { return __h$(operation)(a...); }, $(operation.given))
  __h$(extreme)_nan:
    description: The $(extreme.text) of x and y. A NaN wins.
    form: single
    args: [x, y]
    computes: "x != x ? x : y != y ? y : asc_model::simt::$(extreme.text)(x, y)"
  __h$(extreme)x2_nan:
    description: The $(extreme.text) at each place of two pairs. A NaN wins.
    form: pair
    args: [x, y]
    computes: asc_model::simt::both([](auto... a) { return __h$(extreme)_nan(a...); }, x, y)
  __hfma_relu:
    description: x * y + z, or zero if that is negative.
    form: single
    args: [x, y, z]
    computes: "double(x) * y + z < 0 ? 0 : double(x) * y + z"
  __hfmax2_relu:
    description: x * y + z at each place of the pairs, or zero if that is negative.
    form: pair
    args: [x, y, z]
    computes: asc_model::simt::both([](auto... a) { return __hfma_relu(a...); }, x, y, z)
  __hcmadd:
    description: x * y + z, where each pair is a complex number.
    form: pair
    args: [x, y, z]
  __his$(class):
    variants:
      class: {nan: a NaN, inf: infinite}
    description: Whether x is $(class.text).
    form: single
    returns: {type: bool, doc: True if it is.}
    computes: __builtin_is$(class)(float(x))
  __isnanx2:
    description: For each place of a pair, 1 if it holds a NaN and otherwise 0.
    form: pair
    computes: "{__hisnan(x.x), __hisnan(x.y)}"
  __h$(relation)$(unordered):
    description: Whether x $(relation.words) y. With a NaN it $(unordered.nan).
    form: single
    args: [x, y]
    returns: {type: bool, doc: True if it holds.}
    computes: $(unordered.cpp) x $(relation.cpp) y
  __hb$(relation)$(unordered)x2:
    description: Whether x $(relation.words) y in both places. With a NaN it $(unordered.nan).
    form: pair
    args: [x, y]
    returns: {type: bool, doc: True if it holds.}
    computes: __h$(relation)$(unordered)(x.x, y.x) && __h$(relation)$(unordered)(x.y, y.y)
  __h$(relation)$(unordered)x2$(as):
    variants:
      as:
        "": {type: T, cpp: T, doc: "For each place, 1 if it holds and otherwise 0."}
        _mask: {type: uint32, cpp: asc_model::simt::HalfMasks, doc: "For each place, 16 bits that are set if it holds."}
    description: Where x $(relation.words) y. With a NaN it $(unordered.nan).
    form: pair
    args: [x, y]
    returns: {type: $(as.type), doc: $(as.doc)}
    computes: $(as.cpp){__h$(relation)$(unordered)(x.x, y.x), __h$(relation)$(unordered)(x.y, y.y)}
