version: 1
title: Atomic operations
description: Makes copies to global memory atomic, and changes single elements of it atomically.
header: c_api/atomic/atomic.h

params:
  address: {type: GlobalAddress<T>, doc: The element's address.}
  val: {type: T, doc: The value to combine with the element.}

structs:
  asc_store_atomic_config:
    description: The atomic mode of the scalar unit's stores.
    header: c_api/utils/union.h
    plain: true
    fields:
      atomic_type:
        type: uint64
        default: 0
        range: [0, 7]
        doc: "0 for none, or 1 to 6 for float32, float16, int16, int32, int8 and bfloat16."
      atomic_op: {type: uint64, default: 0, range: [0, 3], doc: 0 for a sum.}

forms:
  scalar_atomic:
    pipe: S
    template: [T]
    args: [address, val]
    returns: {type: T, doc: What the element held before.}
    dtypes:
      950: [b32, b64, float32]

functions:
  asc_set_atomic_$(op)_$(type):
    variants:
      op:
        add: {twin: SetAtomicAdd, words: add to what is there}
        max: {twin: SetAtomicMax, words: keep the greater of each new and old element}
        min: {twin: SetAtomicMin, words: keep the lesser of each new and old element}
      type:
        float: float32
        float16: float16
        bfloat: bfloat16
        int: int32
        int16: int16
        int8: int8
    description: Makes later copies to global memory $(op.words), as $(type.text).
    constraints:
      - Call `set_atomic_none` after the last such copy.
    pipe: S
    twin: $(op.twin)
    model: atomic::$(op)($(type.text))
  asc_set_atomic_none:
    description: Makes later copies to global memory overwrite it again.
    pipe: S
    twin: DisableDmaAtomic
    model: atomic::disable
  asc_set_store_atomic_config_$(version):
    variants:
      version:
        v1:
          chip: a2
          note: ""
          types: "0 for none, or 1 to 6 for float32, float16, int16, int32, int8 and bfloat16."
          sum: 0
        v2:
          chip: "950"
          note: " CANN has deprecated it for `atomic_add`."
          types: "1, 4, 5, 7, 9 or 10, for int32, float16, float32, bfloat16, int16 or int8."
          sum: 2
    description: Sets the atomic mode of the scalar unit's stores.$(version.note)
    pipe: S
    chips: [$(version.chip)]
    params:
      type: {type: uint16, doc: $(version.types)}
      op: {type: uint16, doc: $(version.sum) for a sum.}
    args: [type, op]
  asc_get_store_atomic_config:
    description: Reads the atomic mode of the scalar unit's stores.
    pipe: S
    params:
      config: {type: asc_store_atomic_config, mutated: true, doc: Takes the mode.}
    args: [config]

  asc_atomic_$(op):
    variants:
      op:
        add: {dtypes: b32|b64|float32, words: Adds a value to an element}
        sub: {dtypes: b32|b64|float32, words: Subtracts a value from an element}
        max: {dtypes: b32|b64|float32, words: Raises an element to at least a value}
        min: {dtypes: b32|b64|float32, words: Lowers an element to at most a value}
        exch: {dtypes: b32|b64|float32, words: Replaces an element}
        and: {dtypes: b32|b64, words: Clears the bits of an element that a value lacks}
        or: {dtypes: b32|b64, words: Sets a value's bits in an element}
        xor: {dtypes: b32|b64, words: Inverts a value's bits in an element}
        inc: {dtypes: uint32|uint64, words: "Counts an element up, and from `val` or more round to 0"}
        dec: {dtypes: uint32|uint64, words: "Counts an element down, and from 0 or over `val` round to `val`"}
    description: $(op.words), atomically and past the data cache.
    header: c_api/scalar_compute/scalar_compute.h
    namespace: __asc_aicore
    form: scalar_atomic
    dtypes:
      950: [$(op.dtypes)]
  asc_atomic_cas:
    description: Replaces an element if it holds a given value, atomically and past the data cache.
    header: c_api/scalar_compute/scalar_compute.h
    namespace: __asc_aicore
    form: scalar_atomic
    params:
      compare: {type: T, doc: The value that it must hold.}
      val: {doc: The new value.}
    args: [address, compare, val]
