version: 1
title: Vector conversions
description: Changing the type of a tensor's elements, and what happens to those that do not fit.
header: basic_api/kernel_operator_vec_vconv_intf.h

enums:
  RoundMode:
    description: Which neighbour a value goes to when the new type cannot hold it exactly.
    members:
      CAST_NONE: {value: 0, doc: "For exact conversions. Where one is not, as `CAST_RINT`."}
      CAST_RINT: {value: 1, doc: "The nearest, and the even one on a tie."}
      CAST_FLOOR: {value: 2, doc: The lower neighbour.}
      CAST_CEIL: {value: 3, doc: The higher neighbour.}
      CAST_ROUND: {value: 4, doc: "The nearest, and away from zero on a tie."}
      CAST_TRUNC: {value: 5, doc: The one towards zero.}
      CAST_ODD: {value: 6, doc: The one whose last bit is set.}
      CAST_HYBRID: {value: 7, doc: "A stochastic rounding, only to hifloat8."}
      UNKNOWN: {value: 255, doc: "In a register's `CastTrait`, for a conversion that is exact."}
  SaturationMode:
    header: basic_api/kernel_base_types.h
    description: A kind of overflow that can be made to saturate.
    members:
      FLOAT:
        value: 0
        doc: >-
          Results of type float16 or bfloat16: an infinity becomes the largest finite value, and a
          NaN zero. It is off when a kernel starts.
      FLOAT8: {value: 1, doc: Results of the 950's 8-bit types. No flag of A2 has it.}
      INT: {value: 2, doc: Integer arithmetic. It is off when a kernel starts.}
      CAST: {value: 3, doc: Conversions to an integer type. It is on when a kernel starts.}

params:
  roundMode: {type: RoundMode, doc: How to round.}
  mode: {type: SaturationMode, doc: The kind of overflow.}

functions:
  Cast:
    description: >-
      Converts each element to the type of `dst`. An integer result saturates, and is 0 for a NaN.
      From float32 to float32, it rounds to a whole number.
    constraints:
      - >-
        A repeat covers 256 bytes of the wider type. From float16 to float32 that is 64 elements,
        and contiguous tensors have repeat strides of 8 for `dst` and 4 for `src`.
      - From int32 to float16, it multiplies by the scale of `set_deq_scale`, and ignores the mode.
      - With int4, the count or the mask must take the two elements of each byte together.
    form: unary
    params:
      src: {type: LocalTensor<U>}
      count: {type: uint32}
    model: vector::cast
    dtype_columns: [T, U, roundMode]
    dtypes:
      310p:
        - int8|uint8 float16 CAST_NONE|CAST_FLOOR|CAST_CEIL|CAST_ROUND|CAST_TRUNC
        - int16 float16 CAST_RINT
        - int4 float16 CAST_NONE
        - int16|float32 int32 CAST_NONE
        - int32 float16|float32 roundings
        - float16 int8|uint8|int16 CAST_NONE
        - float16 int32 CAST_NONE|CAST_ODD|roundings
        - float16 float32 CAST_NONE|CAST_ODD
        - float32 float16 CAST_NONE
      a2:
        - int4|int8|uint8 float16 CAST_NONE|roundings
        - int16 float16|float32 roundings
        - int16|int64 int32 CAST_NONE
        - int32 floats roundings
        - int32 int64 CAST_NONE
        - float16 int4|int8|uint8 CAST_NONE
        - float16 int16 CAST_NONE|roundings
        - float16 int32|float32 CAST_NONE|CAST_ODD|roundings
        - int64|bfloat16 float32 roundings
        - float32 int16|float16|bfloat16 CAST_NONE
        - float32 int32 CAST_NONE|roundings
        - float32 int64|float32 roundings
      950:
        - int4|int8|uint8|int16|bfloat16 float16 roundings
        - int4 int16 CAST_NONE
        - int16|bfloat16 int4 CAST_NONE
        - uint8 int16|uint16|int32|uint32 CAST_NONE
        - int16 int8|int32|uint32 CAST_NONE
        - uint16 uint8|int32|uint32 CAST_NONE
        - int32 int8|int16|int64 CAST_NONE
        - uint32 uint8|int16|uint16 CAST_NONE
        - int32 floats roundings
        - int64 int32 CAST_NONE
        - int16|int64|bfloat16 float32 roundings
        - float16 int4|int8|uint8 CAST_NONE
        - float16 int16|bfloat16 roundings
        - float16 int32|float32 CAST_NONE|CAST_ODD|roundings
        - float32 int16|float16|bfloat16 CAST_NONE
        - float32 int32|int64|float32 roundings
        - bfloat16 float4s CAST_NONE
        - float4s bfloat16 roundings
        - float16|float32 hifloat8 CAST_NONE
        - hifloat8 float16|float32 CAST_ROUND|CAST_HYBRID
        - float32 float8_e4m3fn|float8_e5m2 CAST_NONE
        - float8_e4m3fn|float8_e5m2 float32 CAST_RINT
        - complex64 complex32 CAST_NONE
        - complex32 complex64 CAST_NONE|CAST_ODD|roundings
        - complex64 complex64 roundings
    overloads:
      l2:
        template: [T, U]
        args: [dst, src, roundMode, count]
      l0:
        template: [T, U, isSetMask]
        args: [dst, src, roundMode, mask, repeatTime, repeatParams]
      l1:
        args: [dst, src, roundMode, maskBits, repeatTime, repeatParams]
      scalar:
        doc: Converts one value.
        pipe: S
        effect: none
        params:
          valueIn: {type: T, doc: The number to convert.}
        template: [T, U, roundMode]
        args: [valueIn]
        returns: {type: U}
        dtypes:
          310p a2 950:
            - float32 float16 CAST_ODD
            - float32 int32 CAST_RINT|CAST_FLOOR|CAST_CEIL|CAST_ROUND
        model: scalar::cast
      opaque_to_float:
        like: scalar
        doc: Widens one value of a narrow type. Of a pair of 4 bits, it takes the lower.
        declared: template <class T, class U, class> U Cast(T bVal)
        params:
          valueIn: {name: bVal}
        template: [T]
        returns: {type: float32}
        dtype_columns: [T]
        dtypes:
          310p a2: []
          950: [float8_e4m3fn, float8_e5m2, hifloat8, float4s]
        model: null
      to_bfloat16:
        like: scalar
        doc: The same as `ToBfloat16`.
        cpp_only: true
        params:
          valueIn: {name: fVal, type: float32}
        template: []
        returns: {type: bfloat16}
        chips: [a2, 950]
        dtype_columns: []
        dtypes: {}
        model: scalar::to_bfloat16
      to_float:
        like: to_bfloat16
        doc: The same as `ToFloat`.
        params:
          valueIn: {name: bVal, type: bfloat16}
        returns: {type: float32}
        model: scalar::to_float
  Truncate:
    description: Rounds each element to a whole number of the same type.
    form: unary_count
    model: vector::cast
    dtype_columns: [T, roundMode]
    dtypes:
      950: [floats roundings]
    overloads:
      l2: {template: [T, roundMode]}
  SetSaturationFlag:
    header: basic_api/kernel_operator_common_intf.h
    description: Chooses whether one kind of overflow saturates, for the vector calls that follow.
    pipe: S
    params:
      enableSat: {type: bool, doc: Whether it saturates.}
    template: [mode]
    args: [enableSat]
    chips: [a2]
    model: vector::set_saturation_flag
  GetSaturationFlag:
    header: basic_api/kernel_operator_common_intf.h
    description: Tells whether one kind of overflow saturates.
    pipe: S
    template: [mode]
    returns: {type: bool, doc: Whether it saturates.}
    effect: reads
    chips: [a2]
    model: vector::get_saturation_flag
