version: 1
title: Dumping by address
description: Prints elements from a running kernel, as `asc.dump_tensor` does for a tensor.
header: utils/debug/asc_dump.h

params:
  input: {type: AnyAddress<T>, python: address, doc: The first element.}
  register:
    name: input
    type: RegTensor<T>
    python: register
    reference: true
    doc: The register to print.
  desc: {type: uint32, doc: "A number to know the output by, such as the line's."}
  dump_size: {type: uint32, doc: How many elements to print.}

forms:
  dump:
    pipe: S
    template: [T]
    dtypes:
      a2: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32]
      950: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
            float8_e4m3fn, float8_e5m2, float8_e8m0fnu, hifloat8]
    model_lacks: [float8_e4m3fn, float8_e5m2, float8_e8m0fnu, hifloat8]
    overloads:
      address: {args: [input, desc, dump_size]}
  dump_or_register:
    like: dump
    overloads:
      register:
        chips: [950]
        called_from: [simd]
        args: [register, desc, dump_size]
        cpp_only: true
        declared: template <typename T, typename U> void Function(U& input, uint32_t desc, uint32_t dump_size)

functions:
  asc_dump:
    description: Prints a line that says where an address points, and then the elements there.
    constraints:
      - C++ may give it an address in any memory. The model takes one that `GetPhyAddr` gave to be in UB.
    form: dump_or_register
    overloads:
      address:
        called_from: [aicore, simd]
        model: dump::anywhere(input, desc, dump_size, T)
  asc_dump_$(memory):
    variants:
      memory:
        gm: {type: Global, words: global memory, model: anywhere, callers: [aicore]}
        ubuf: {type: UB, words: UB, model: anywhere, callers: [aicore, simd]}
        l1buf: {type: L1, words: L1, model: in_l1, callers: [aicore]}
        cbuf: {type: L0C, words: L0C, model: in_l0c, callers: [aicore]}
    description: The same as `dump`, for an address in $(memory.words).
    form: dump
    called_from: $(memory.callers)
    params:
      input: {type: $(memory.type)Address<T>}
    model: dump::$(memory.model)(input, desc, dump_size, T)
  asc_dump_reg:
    description: Prints the first elements of a vector register.
    form: dump_or_register
    overloads:
      address: null
      register:
        cpp_only: false
        template: [T, U]
        dtype_columns: [T]
        params:
          T: {doc: The type to print the elements as.}
          register: {type: RegTensor<U>}
