version: 1
title: Scalar arithmetic
description: The scalar unit's bit counts, conversions and uncached stores.
header: c_api/scalar_compute/scalar_compute.h

params:
  value: {type: uint64, doc: The 64 bits to look at.}

forms:
  bit_count:
    effect: none
    args: [value]
    returns: {type: int64, range: [-1, 64]}

functions:
  asc_$(counter):
    variants:
      counter:
        popc: {bit: 1, word: set}
        zero_bits_cnt: {bit: 0, word: clear}
    description: Counts the bits that are $(counter.word).
    form: bit_count
    twin: GetBitCount
    model: scalar::count_bits(value, $(counter.bit))
  asc_$(finder):
    variants:
      finder:
        ffs: {bit: 1, word: set}
        ffz: {bit: 0, word: clear}
    description: Finds the lowest bit that is $(finder.word), or gives -1.
    form: bit_count
    twin: GetSFFValue
    model: scalar::find_bit(value, $(finder.bit))
  asc_clz:
    description: Counts the zeros above the highest set bit.
    form: bit_count
    params:
      value: {name: value_in}
    twin: CountLeadingZero
    model: scalar::count_leading_zeros
  asc_sflbits:
    description: Counts the bits after the sign bit that repeat it. For 0 and -1 it gives -1.
    form: bit_count
    params:
      value: {type: int64}
    twin: CountBitsCntSameAsSignBit
    model: scalar::count_sign_bits
  asc_$(change)_nthbit:
    variants:
      change:
        set: {word: set, operator: "|"}
        clear: {word: cleared, operator: "& ~"}
    description: Gives a number with one of its bits $(change.word).
    effect: none
    params:
      bits: {type: uint64, doc: The 64 bits to start from.}
      idx: {type: int64, doc: "Which bit, modulo 64."}
    args: [bits, idx]
    returns: {type: uint64, doc: The new number.}
    computes: bits $(change.operator)(uint64_t{1} << (idx & 63))
  asc_float2int32_$(rounding):
    without: [asc_float2int32_rz]
    description: Converts one float32 to int32, and rounds $(rounding.words).
    chips: [950]
    effect: none
    overloads:
      scalar:
        params:
          value: {type: float32, doc: The number to convert.}
        args: [value]
        returns: {type: int32, doc: The integer.}
        model: c_api::to_int32(value, RoundMode::$(rounding.mode))
  asc_store_dev:
    description: Stores one element in global memory, past the data cache.
    pipe: S
    template: [T]
    params:
      addr: {type: GlobalAddress<T>, doc: The element's address.}
      value: {type: T, doc: What to store.}
    args: [addr, value]
    twin: WriteGmByPassDCache
    model: uncached::store
    dtypes:
      950: [integers, b64]
