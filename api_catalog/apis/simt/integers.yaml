version: 1
title: Maths on integers
description: Extremes, wide products, and counts of bits.
header: simt_api/device_functions.h

variants:
  extreme:
    max: {word: greater, cpp: ">"}
    min: {word: lesser, cpp: <}
  sign:
    "": {word: int32, long: int64, wide: int64_t, wider: __int128}
    u: {word: uint32, long: uint64, wide: uint64_t, wider: unsigned __int128}

functions:
  $(long)abs:
    header: simt_api/math_functions.h
    variants:
      long: {l: long, ll: long long}
    description: The magnitude of a `$(long.text)`.
    params:
      x: {type: int64}
    args: [x]
    returns: {type: int64, doc: The magnitude.}
    computes: "x < 0 ? 0 - uint64_t(x) : x"
  $(extreme):
    header: simt_api/math_functions.h
    description: The $(extreme.word) of two integers.
    by_hand: true
    template: [T]
    args: [x, y]
    returns: {type: T, doc: The $(extreme.word).}
    dtypes:
      950: [int8|uint8|int16|uint16|words|longs]
  $(type)$(extreme):
    header: simt_api/math_functions.h
    variants:
      type: {ll: int64, ull: uint64, u: uint32}
    description: The $(extreme.word) of two numbers of $(type.text).
    params:
      x: {type: $(type.text)}
      y: {type: $(type.text)}
    args: [x, y]
    returns: {type: $(type.text), doc: The $(extreme.word).}
    computes: "x $(extreme.cpp) y ? x : y"
  __$(sign)$(two):
    variants:
      two:
        mulhi: {does: The high 32 bits of the product, cpp: "* y >> 32"}
        rhadd: {does: "The mean, rounded up", cpp: "+ y + 1 >> 1"}
        hadd: {does: "The mean, rounded down", cpp: "+ y >> 1"}
    without: [__hadd]
    description: $(two.does).
    params:
      x: {type: $(sign.word)}
      y: {type: $(sign.word)}
    args: [x, y]
    returns: {type: $(sign.word)}
    computes: $(sign.wide)(x) $(two.cpp)
  __$(sign)mul24:
    description: The low 32 bits of the product of the operands' low 24 bits.
    params:
      x: {type: $(sign.word)}
      y: {type: $(sign.word)}
    args: [x, y]
    returns: {type: $(sign.word)}
    computes: ($(sign.wide)(uint64_t(x) << 40) >> 40) * ($(sign.wide)(uint64_t(y) << 40) >> 40)
  __$(sign)mul64hi:
    description: The high 64 bits of the product.
    params:
      x: {type: $(sign.long)}
      y: {type: $(sign.long)}
    args: [x, y]
    returns: {type: $(sign.long)}
    computes: static_cast<$(sign.wider)>(x) * y >> 64
  __$(sign)sad:
    description: The distance between x and y, plus z.
    params:
      x: {type: $(sign.word)}
      y: {type: $(sign.word)}
      z: {type: uint32}
    args: [x, y, z]
    returns: {type: uint32}
    computes: "(x < y ? uint32_t(y) - x : uint32_t(x) - y) + z"
  __mul_i32toi64:
    description: The product of two integers of 32 bits, in 64 bits.
    overloads:
      unsigned:
        template: [T]
        args: [x, y]
        returns: {type: uint64, doc: The product.}
        dtypes:
          950: [uint32]
        computes: uint64_t(x) * y
      signed:
        params:
          x: {type: int32}
          y: {type: int32}
        args: [x, y]
        returns: {type: int64, doc: The product.}
        computes: int64_t(x) * y
  __brev:
    description: Reverses the order of the bits.
    template: [T]
    args: [x]
    returns: {type: T}
    dtypes:
      950: [uint32|uint64]
    computes: asc_model::simt::reversed(x)
  __$(count):
    variants:
      count:
        clz: {does: The number of zeros above the highest set bit, types: int32|int64, cpp: asc_model::simt::leading_zeros}
        ffs: {does: "The place of the lowest set bit, from 1, or 0", types: int32|int64, cpp: __builtin_ffsll}
        popc: {does: The number of set bits, types: uint32|uint64, cpp: __builtin_popcountll}
    description: $(count.does).
    template: [T]
    args: [x]
    returns: {type: int32}
    dtypes:
      950: [$(count.types)]
    computes: $(count.cpp)(x)
  __byte_perm:
    description: Picks four of the eight bytes of x and y, of which x has the first four.
    params:
      x: {type: uint32}
      y: {type: uint32}
      s: {type: uint32, python: selector, doc: "Four bits for each byte, of which the low three count."}
    args: [x, y, s]
    returns: {type: uint32, doc: The bytes.}
    computes: asc_model::simt::picked_bytes(uint64_t(y) << 32 | x, s)
