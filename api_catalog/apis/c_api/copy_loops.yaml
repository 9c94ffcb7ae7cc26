version: 1
title: Copies in loops
description: >-
  On the 950 a copy runs inside two loops of the hardware's own, or over up to five dimensions. Registers
  hold their sizes and strides, and keep them: set the sizes back to 1 afterwards.
header: c_api/vector_datamove/vector_datamove.h

variants:
  loop:
    "1": inner
    "2": outer

structs:
  asc_ndim_pad_count_config:
    description: How many elements `ndim_copy_gm2ub` puts before and after dimensions 1 to 4.
    header: c_api/utils/union.h
    plain: true
    chips: [950]
    fields:
      loop1_lp_count: {type: uint8, default: 0, doc: Before dimension 1.}
      loop1_rp_count: {type: uint8, default: 0, doc: After dimension 1.}
      loop2_lp_count: {type: uint8, default: 0, doc: Before dimension 2.}
      loop2_rp_count: {type: uint8, default: 0, doc: After dimension 2.}
      loop3_lp_count: {type: uint8, default: 0, doc: Before dimension 3.}
      loop3_rp_count: {type: uint8, default: 0, doc: After dimension 3.}
      loop4_lp_count: {type: uint8, default: 0, doc: Before dimension 4.}
      loop4_rp_count: {type: uint8, default: 0, doc: After dimension 4.}

forms:
  setting_950: {pipe: S, chips: [950]}

functions:
  asc_set_$(path)_loop_size:
    variants:
      path:
        gm2ub: {type: uint64, words: global memory to UB, header: vector_datamove}
        ub2gm: {type: uint32, words: UB to global memory, header: vector_datamove}
        gm2l1: {type: uint64, words: global memory to L1, header: cube_datamove}
    description: Sets how often the two loops round each copy from $(path.words) run.
    header: c_api/$(path.header)/$(path.header).h
    form: setting_950
    params:
      loop1_size: {type: $(path.type), range: [0, 2097151], doc: The rounds of the inner loop.}
      loop2_size: {type: $(path.type), range: [0, 2097151], doc: The rounds of the outer loop.}
    args: [loop1_size, loop2_size]
  asc_set_$(path)_loop$(loop)_stride:
    variants:
      path:
        gm2ub: {words: global memory to UB, header: vector_datamove}
        ub2gm: {words: UB to global memory, header: vector_datamove}
        gm2l1: {words: global memory to L1, header: cube_datamove}
    description: Sets the strides of the $(loop.text) loop round each copy from $(path.words).
    constraints:
      - A stride in global memory has 40 bits. Any other has 21, and is a multiple of 32.
    header: c_api/$(path.header)/$(path.header).h
    form: setting_950
    params:
      src_stride: {name: loop$(loop)_src_stride, type: uint64, doc: "In the source, in bytes."}
      dst_stride: {name: loop$(loop)_dst_stride, type: uint64, doc: "In the destination, in bytes."}
    args: [src_stride, dst_stride]
  asc_set_$(path)_pad:
    variants:
      path:
        gm2ub: {header: vector_datamove, note: " CANN has deprecated it for `set_copy_pad_val`."}
        gm2l1: {header: cube_datamove, note: ""}
    description: Sets the bits that `copy_$(path)_align` pads with.$(path.note)
    header: c_api/$(path.header)/$(path.header).h
    form: setting_950
    params:
      pad_val: {type: uint32, doc: The bits of the padding.}
    args: [pad_val]

  asc_ndim_copy_gm2ub:
    description: >-
      Copies up to five dimensions from global memory to UB, with a stride and padding for each. It can
      slice, transpose and broadcast.
    pipe: MTE2
    template: [T]
    params:
      dst: {doc: Where to copy to.}
      src: {type: GlobalAddress<T>, doc: Where to copy from.}
      loop0_size: {type: uint32, range: [1, 1048575], doc: The elements of the innermost dimension.}
      loop1_size: {type: uint32, range: [1, 1048575], doc: The elements of dimension 1.}
      loop2_size: {type: uint32, range: [1, 1048575], doc: The elements of dimension 2.}
      loop3_size: {type: uint32, range: [1, 1048575], doc: The elements of dimension 3.}
      loop4_size: {type: uint32, range: [1, 1048575], doc: The elements of dimension 4.}
      loop0_lp_count: {type: uint8, doc: How many elements to put before the innermost dimension.}
      loop0_rp_count: {type: uint8, doc: How many elements to put after the innermost dimension.}
      padding_mode:
        type: bool
        doc: Whether to pad with the value of `set_ndim_pad_value`, and not with the nearest element.
      l2_cache_mode:
        type: uint8
        doc: The value of a `LoadL2CacheMode`. CANN has deprecated this form.
    args: [dst, src, loop0_size, loop1_size, loop2_size, loop3_size, loop4_size, loop0_lp_count,
           loop0_rp_count, padding_mode, l2_cache_mode]
    dtypes:
      950: [integers, floats, float8s, float8_e8m0fnu, float4s]
    overloads:
      by_number: {cpp_only: true}
      by_name:
        declared_in: npu_arch_3510/vector_datamove_impl.h
        params:
          l2_cache_mode: {type: asc_load_l2_cache_mode, doc: What the L2 cache does with the lines.}
  asc_set_ndim_loop$(dimension)_stride:
    variants:
      dimension: {"0": null, "1": null, "2": null, "3": null, "4": null}
    description: Sets the strides of dimension $(dimension) of `ndim_copy_gm2ub`.
    form: setting_950
    params:
      dst_stride: {type: uint64, range: [0, 1048575], doc: "In UB, in elements."}
      src_stride: {type: uint64, range: [0, 1099511627775], doc: "In global memory, in elements."}
    args: [dst_stride, src_stride]
  asc_set_ndim_pad_count:
    description: Sets the padding of dimensions 1 to 4 of `ndim_copy_gm2ub`.
    form: setting_950
    params:
      config: {type: asc_ndim_pad_count_config, reference: true, doc: The numbers of elements.}
    args: [config]
  asc_set_ndim_pad_value:
    description: Sets the value that `ndim_copy_gm2ub` pads with.
    form: setting_950
    template: [T]
    params:
      pad_value: {type: T, doc: "The value, of the copy's dtype. For a float of 8 bits, an int8."}
    args: [pad_value]
    dtypes:
      950: [integers, floats]
