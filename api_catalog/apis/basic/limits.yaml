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
        returns: {type: T}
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
      $(extreme):
        variants:
          extreme:
            Max: {model: max, words: greatest finite value}
            Lowest: {model: lowest, words: least finite value}
            Min: {model: min, words: "least positive normal value, or an integer type's least value"}
        description: The $(extreme.words).
        form: limit
        overloads:
          value:
            model: limits::$(extreme.model)(T)
          fill:
            model: limits::$(extreme.model)
      $(special):
        variants:
          special:
            Infinity: {name: infinity, words: The value above every finite one}
            NegativeInfinity: {name: negative_infinity, words: The value below every finite one}
            QuietNaN: {name: quiet_nan, words: The NaN that arithmetic passes on}
            SignalingNaN: {name: signaling_nan, words: A NaN whose quiet bit is clear}
            DeNormMin: {name: denorm_min, words: The least positive subnormal value}
        python: $(special.name)
        description: $(special.words).
        form: float_limit
        overloads:
          value:
            model: limits::$(special.name)(T)
          fill:
            model: limits::$(special.name)
