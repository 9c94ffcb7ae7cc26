version: 1
title: Copies to and from UB
description: >-
  Copies between global memory and UB, within UB, and from UB to L1. An address in UB is a multiple of
  32 bytes.
header: c_api/vector_datamove/vector_datamove.h

params:
  bytes: {name: len_burst, type: uint32, range: [0, 2097151], doc: The bytes of a burst.}
  left_padding_num: {type: uint8, doc: "How many elements to put before each burst, up to a block."}
  right_padding_num: {type: uint8, doc: "How many elements to put after each burst, up to a block."}
  src_stride: {type: uint16, doc: "From the start of one burst of `src` to the next, in bytes."}
  dst_stride: {type: uint16, doc: "From the start of one burst of `dst` to the next, in bytes."}
  l2_cache_mode:
    type: uint8
    doc: The value of one of the L2 cache's modes. CANN has deprecated this form.

enums:
  asc_load_l2_cache_mode:
    description: What the L2 cache does with the lines that a copy reads.
    header: c_api/utils/enum.h
    python: LoadL2CacheMode
    members:
      NORMAL_FIRST_VICTIM: {value: 0, doc: "It takes them, and evicts them first."}
      NORMAL_LAST_VICTIM: {value: 1, doc: "It takes them, and evicts them last."}
      NORMAL_PERSISTENT: {value: 2, doc: "It takes them, and evicts them only for others like them."}
      NOTALLOC_KEEP: {value: 4, doc: "It does not take them, and leaves those that it has."}
      NOTALLOC_CLEAN: {value: 5, doc: "It does not take them, and marks those that it has as clean."}
      NOTALLOC_DROP: {value: 6, doc: "It does not take them, and drops those that it has."}
  asc_store_l2_cache_mode:
    description: What the L2 cache does with the lines that a copy writes.
    header: c_api/utils/enum.h
    python: StoreL2CacheMode
    members:
      NORMAL_FIRST_VICTIM: {value: 0, doc: "It takes them, and evicts them first."}
      NORMAL_LAST_VICTIM: {value: 1, doc: "It takes them, and evicts them last."}
      NORMAL_PERSISTENT: {value: 2, doc: "It takes them, and evicts them only for others like them."}
      NOTALLOC_CLEAN: {value: 4, doc: "It does not take them, and marks those that it has as clean."}

forms:
  # A family that uses it says what `dst` and `src` are.
  block_copy:
    model: copy::rows(dst, src)
    overloads:
      size:
        with_sync: true
        params:
          size: {doc: How many bytes to copy. What does not fill a block of 32 is lost.}
        args: [dst, src, size]
        footprints:
          dst: blocks_in(size)
          src: blocks_in(size)
      bursts:
        args: [dst, src, n_burst, len_burst, src_gap, dst_gap]
        footprints:
          dst: blocks(n_burst, len_burst, dst_gap)
          src: blocks(n_burst, len_burst, src_gap)

functions:
  asc_copy_gm2ub:
    description: Copies from global memory to UB.
    form: block_copy
    pipe: MTE2
    params:
      dst: {type: UBAddress<uint8>, doc: Where to copy to.}
      src: {type: GlobalAddress<uint8>, doc: Where to copy from.}
      bytes: {type: uint16, range: null}
    chips: [a2]
    twin: DataCopy
    overloads:
      size_950:
        with_sync: true
        chips: [950]
        args: [dst, src, size]
        footprints:
          dst: padded_rows(1, size, 0, 0)
          src: byte_rows(1, size, 0)
        model: c_api::load_spaced(dst, src, 0, 0, false)
      spaced:
        like: size_950
        with_sync: false
        args: [dst, src, n_burst, bytes, src_stride, dst_stride]
        footprints:
          dst: spaced_to_ub(n_burst, len_burst, dst_stride, 0)
          src: spaced_in_gm(n_burst, len_burst, src_stride)
  asc_copy_ub2gm:
    description: Copies from UB to global memory.
    form: block_copy
    pipe: MTE3
    params:
      dst: {type: GlobalAddress<uint8>, doc: Where to copy to.}
      src: {type: UBAddress<uint8>, doc: Where to copy from.}
      bytes: {type: uint16, range: null}
    chips: [a2]
    twin: DataCopy
    overloads:
      size_950:
        with_sync: true
        chips: [950]
        args: [dst, src, size]
        footprints:
          dst: byte_rows(1, size, 0)
          src: block_rows(1, size, 0)
      spaced:
        chips: [950]
        args: [dst, src, n_burst, bytes, dst_stride, src_stride]
        footprints:
          dst: spaced_in_gm(n_burst, len_burst, dst_stride)
          src: spaced_from_ub(n_burst, len_burst, src_stride)
  asc_copy_ub2ub:
    description: Copies whole blocks within UB.
    form: block_copy
    pipe: V
    params:
      dst: {type: UBAddress<uint8>, doc: Where to copy to.}
      src: {type: UBAddress<uint8>, doc: Where to copy from.}
    twin: DataCopy
  asc_copy_ub2l1:
    description: Copies whole blocks from UB to L1.
    form: block_copy
    pipe: MTE3
    chips: [950]
    params:
      dst: {type: L1Address<uint8>, doc: Where to copy to.}
      src: {type: UBAddress<uint8>, doc: Where to copy from.}
    needs: [cube, vector]
    model: null

  asc_copy_gm2ub_align:
    description: >-
      Copies bursts of any number of bytes from global memory to UB, where each is padded to a whole
      block.
    constraints:
      - On A2 the padding is the value of `set_copy_pad_val`. If none is asked for, the rest of a
        burst's last block repeats its first element.
      - On the 950, bursts whose `dst_stride` is their length follow each other with no padding.
    pipe: MTE2
    template: [T]
    params:
      dst: {doc: Where to copy to.}
      src: {type: GlobalAddress<T>, doc: Where to copy from.}
      src_gap: {type: uint32, doc: "From the end of one burst of `src` to the next, in bytes."}
      dst_gap: {type: uint32}
      src_stride: {type: uint64, range: [0, 1099511627775]}
      dst_stride: {type: uint32}
      enable_constant_pad:
        type: bool
        doc: Whether to pad with the value of `set_copy_pad_val`, and not with a burst's first element.
    twin: DataCopyPad
    model_lacks: [cube_float8s]
    overloads:
      size:
        with_sync: true
        args: [dst, src, size]
        footprints:
          dst: padded_rows(1, size, 0, 0)
          src: byte_rows(1, size, 0)
        model: c_api::load_padded(dst, src, 0, 0)
        dtypes:
          a2: [integers, floats]
          950: [integers, floats, cube_float8s]
      bursts:
        args: [dst, src, n_burst, bytes, left_padding_num, right_padding_num, src_gap, dst_gap]
        footprints:
          dst: padded_rows(n_burst, len_burst, dst_gap, left_padding_num + right_padding_num)
          src: byte_rows(n_burst, len_burst, src_gap)
        model: c_api::load_padded(dst, src, left_padding_num, right_padding_num)
        dtypes:
          a2: [integers, floats]
      spaced_by_number:
        cpp_only: true
        args: [dst, src, n_burst, bytes, left_padding_num, right_padding_num, enable_constant_pad,
               l2_cache_mode, src_stride, dst_stride]
        footprints:
          dst: spaced_to_ub(n_burst, len_burst, dst_stride, left_padding_num + right_padding_num)
          src: spaced_in_gm(n_burst, len_burst, src_stride)
        model: c_api::load_spaced(dst, src, left_padding_num, right_padding_num, enable_constant_pad)
        dtypes:
          950: [integers, floats, cube_float8s]
      spaced:
        like: spaced_by_number
        cpp_only: false
        declared_in: npu_arch_3510/vector_datamove_impl.h
        params:
          l2_cache_mode: {type: asc_load_l2_cache_mode, doc: What the L2 cache does with the lines.}
  asc_copy_ub2gm_align:
    description: Copies bursts of any number of bytes from UB to global memory.
    constraints:
      - On the 950, bursts whose `src_stride` is their length follow each other in UB with no padding.
    pipe: MTE3
    template: [T]
    params:
      dst: {type: GlobalAddress<T>, doc: Where to copy to.}
      src: {doc: Where to copy from.}
      left_padding_num: {doc: CANN does not say what this does to a store. The model takes only 0.}
      right_padding_num: {doc: "As for `left_padding_num`, the model takes only 0."}
      src_gap: {type: uint32, doc: "From the last block of one burst of `src` to the next, in blocks."}
      dst_gap: {type: uint32, doc: "From the end of one burst of `dst` to the next, in bytes."}
      src_stride: {type: uint32}
      dst_stride: {type: uint64, range: [0, 1099511627775]}
    twin: DataCopyPad
    model: copy::store_exact(dst, src)
    model_lacks: [cube_float8s]
    overloads:
      size:
        with_sync: true
        args: [dst, src, size]
        footprints:
          dst: byte_rows(1, size, 0)
          src: block_rows(1, size, 0)
        dtypes:
          a2: [integers, b64, floats, float64]
          950: [integers, floats, cube_float8s]
      bursts:
        args: [dst, src, n_burst, bytes, left_padding_num, right_padding_num, src_gap, dst_gap]
        footprints:
          dst: byte_rows(n_burst, len_burst, dst_gap)
          src: block_rows(n_burst, len_burst, src_gap)
        model: c_api::store_unpadded(dst, src, left_padding_num, right_padding_num)
        dtypes:
          a2: [integers, b64, floats, float64]
      spaced_by_number:
        cpp_only: true
        args: [dst, src, n_burst, bytes, l2_cache_mode, dst_stride, src_stride]
        footprints:
          dst: spaced_in_gm(n_burst, len_burst, dst_stride)
          src: spaced_from_ub(n_burst, len_burst, src_stride)
        dtypes:
          950: [integers, floats, cube_float8s]
      spaced:
        like: spaced_by_number
        cpp_only: false
        declared_in: npu_arch_3510/vector_datamove_impl.h
        params:
          l2_cache_mode: {type: asc_store_l2_cache_mode, doc: What the L2 cache does with the lines.}
  asc_set_copy_pad_val:
    description: Sets the value that `copy_gm2ub_align` pads with.
    pipe: S
    template: [T]
    params:
      pad_value: {type: T, doc: "The value, of the copy's dtype. For a float of 8 or 4 bits, an int8."}
    args: [pad_value]
    twin: SetPadValue
    model: copy::set_pad_value
    dtypes:
      a2 950: [integers, floats]
