version: 1
title: Limits of the types
description: The extreme and special values of each element type.
header: basic_api/kernel_operator_limits_intf.h

forms:
  limit:
    dtypes:
      950: [int8, uint8, lane_integers, floats]
    overloads:
      value:
        effect: none
        returns: {type: T, doc: The value.}
      fill:
        doc: Fills a tensor with it.
        pipe: V
        params:
          count: {type: uint32}
        args: [dst, count]
        lanes: first(count)
        footprints:
          dst: contiguous()
  float_limit:
    like: limit
    dtypes:
      950: [floats]

classes:
  NumericLimits:
    description: "The limits of one type, as in `asc.NumericLimits(asc.float32).max()`."
    template: [T]
    static: true
    copyable: true
    methods:
      Max:
        description: The greatest finite value.
        form: limit
        overloads:
          value: {model: limits::max(T)}
          fill: {model: limits::max}
      Lowest:
        description: The least finite value.
        form: limit
        overloads:
          value: {model: limits::lowest(T)}
          fill: {model: limits::lowest}
      Min:
        description: The least positive normal value, or of an integer type the least value.
        form: limit
        overloads:
          value: {model: limits::min(T)}
          fill: {model: limits::min}
      Infinity:
        description: The value above every finite one.
        form: float_limit
        overloads:
          value: {model: limits::infinity(T)}
          fill: {model: limits::infinity}
      NegativeInfinity:
        description: The value below every finite one.
        form: float_limit
        overloads:
          value: {model: limits::negative_infinity(T)}
          fill: {model: limits::negative_infinity}
      QuietNaN:
        python: quiet_nan
        description: The NaN that arithmetic passes on.
        form: float_limit
        overloads:
          value: {model: limits::quiet_nan(T)}
          fill: {model: limits::quiet_nan}
      SignalingNaN:
        python: signaling_nan
        description: A NaN whose quiet bit is clear.
        form: float_limit
        overloads:
          value: {model: limits::signaling_nan(T)}
          fill: {model: limits::signaling_nan}
      DeNormMin:
        python: denorm_min
        description: The least positive subnormal value.
        form: float_limit
        overloads:
          value: {model: limits::denorm_min(T)}
          fill: {model: limits::denorm_min}
