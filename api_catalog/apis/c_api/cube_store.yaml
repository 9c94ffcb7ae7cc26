version: 1
title: Copies out of L0C
description: >-
  The Fixpipe, which moves a product's result out, and on the way can scale it, convert it and lay it
  out in rows.
header: c_api/cube_datamove/cube_datamove.h
example: c_api_cube_mmad

params:
  dst: {doc: Where to copy to.}
  src: {type: L0CAddress<U>, doc: The result of a product.}
  n_size: {type: uint16, range: [0, 4095], doc: The columns to copy.}
  m_size: {type: uint16, doc: The rows to copy.}
  dst_stride: {type: uint32, doc: "From row to row of `dst` in elements, or else from strip to strip."}
  src_stride: {type: uint16, doc: "From strip to strip of `src`, in rows of 16 elements."}
  unit_flag_mode:
    type: uint8
    range: [0, 3]
    doc: "0, or else it takes each fractal as it is finished: 3 for the last copy of it, and 2 for others."
  quant_pre: {type: QuantMode_t, cast: uint64_t, doc: How to scale and convert.}
  relu_pre: {type: uint8, doc: Whether to apply a ReLU before `quant_pre`.}
  clip_relu_pre: {type: uint8, doc: Whether the first ReLU has an upper limit.}
  channel_split: {type: bool, doc: Whether to cut fractals of float32 into strips of 8 columns.}
  nz2nd_en: {type: bool, doc: Whether to store row-major matrices.}
  nz2dn_en: {type: bool, doc: Whether to store column-major matrices.}
  quant_post: {type: QuantMode_post, cast: uint64_t, doc: How to scale and convert a second time.}
  relu_post: {type: uint8, doc: Whether to apply a ReLU before `quant_post`.}
  clip_relu_post: {type: bool, doc: Whether the second ReLU has an upper limit.}
  eltwise_op: {type: uint8, doc: The element-wise step between the two conversions.}
  eltwise_antq_en: {type: bool, doc: Whether the operand of `eltwise_op` is dequantized.}
  c0_pad_en: {type: bool, doc: Whether to pad the last strip.}
  broadcast_en: {type: bool, doc: Whether to broadcast down the rows.}

enums:
  QuantMode_post:
    description: >-
      The 950's second conversion, from int16 (`S16`) or float16 (`F16`) to 8 bits, int4 or int16. A mode
      that starts with V has a factor for each column.
    members:
      NoConv: 0
      QS162B8_POST: 1
      VQS162B8_POST: 2
      QF162B8_POST: 3
      VQF162B8_POST: 4
      QS162S4_POST: 5
      VQS162S4_POST: 6
      QF162S4_POST: 7
      VQF162S4_POST: 8
      QS162S16_POST: 9
      VQS162S16_POST: 10
      QF162S16_POST: 11
      VQF162S16_POST: 12

forms:
  drain:
    pipe: FIX
    with_sync: true
    template: [T, U]
    as_void: [int4]
  drain_950:
    like: drain
    overloads:
      staged:
        params:
          dst: {name: dst_addr}
          src: {name: src_addr}
          dst_stride: {name: loop_dst_stride}
          src_stride: {name: loop_src_stride}
          unit_flag_mode: {name: unit_flag_ctl}
          channel_split: {name: split_en}
        dtypes:
          950: [int4|b8|floats|cube_float8s float32, int4|b8|halves|cube_float8s|int32 int32]

functions:
  asc_copy_l0c2gm:
    description: Copies a product's result to global memory.
    form: drain_950
    params:
      dst: {type: GlobalAddress<T>}
    twin: DataCopy
    overloads:
      plain:
        params:
          dst_stride: {name: dst_stride_dst_d}
        args: [dst, src, n_size, m_size, dst_stride, src_stride, unit_flag_mode, quant_pre, relu_pre,
               channel_split, nz2nd_en]
        footprints: {dst: tensor(), src: tensor()}
        model: c_api::store_result
        model_lacks: [int16]
        dtypes:
          a2: [b8|floats float32, int8|int16|float16|int32 int32]
      staged:
        args: [dst, src, n_size, m_size, dst_stride, src_stride, l2_cache_ctl, clip_relu_pre,
               unit_flag_mode, quant_pre, relu_pre, channel_split, nz2nd_en, quant_post, relu_post,
               clip_relu_post, eltwise_op, eltwise_antq_en, c0_pad_en, broadcast_en, nz2dn_en]
  asc_copy_l0c2ub:
    description: Copies a product's result to the UB of one or both of the block's vector cores.
    form: drain_950
    needs: [vector]
    params:
      dst: {type: UBAddress<T>}
      dual_dst_ctl: {type: uint8, doc: "0 for one core, or 1 or 2 to give each half the rows or columns."}
      sub_blockid: {type: bool, doc: Whether the one core is the second.}
    args: [dst, src, n_size, m_size, dst_stride, src_stride, dual_dst_ctl, sub_blockid, clip_relu_pre,
           unit_flag_mode, quant_pre, relu_pre, channel_split, nz2nd_en, quant_post, relu_post,
           clip_relu_post, eltwise_op, eltwise_antq_en, c0_pad_en, broadcast_en, nz2dn_en]
  asc_copy_l0c2l1:
    description: Copies a product's result to L1, where it can be an operand of the next.
    form: drain
    params:
      dst: {type: L1Address<T>}
    twin: DataCopy
    overloads:
      plain:
        params:
          channel_split: {name: enable_channel_split}
          nz2nd_en: {name: enable_nz2nd}
        args: [dst, src, n_size, m_size, dst_stride, src_stride, unit_flag_mode, quant_pre, relu_pre,
               channel_split, nz2nd_en]
        footprints: {dst: tensor(), src: tensor()}
        model: c_api::store_result
        model_lacks: [int4, int16]
        dtypes:
          a2: [int4|int8|halves float32, int4|b8|int16|float16 int32]
      staged:
        with_sync: false
        params:
          eltwise_antq_en: {type: uint8}
        args: [dst, src, n_size, m_size, dst_stride, src_stride, clip_relu_pre, unit_flag_mode, quant_pre,
               relu_pre, channel_split, nz2nd_en, quant_post, relu_post, clip_relu_post, eltwise_op,
               eltwise_antq_en, c0_pad_en]
        dtypes:
          950: [b8|ieee float32, b8|float16|int32 int32]
      staged_int4:
        args: [dst, src, n_size, m_size, dst_stride, src_stride, l2_cache_ctl, clip_relu_pre,
               unit_flag_mode, quant_pre, relu_pre, channel_split, nz2nd_en, quant_post, relu_post,
               clip_relu_post, eltwise_op, eltwise_antq_en, c0_pad_en, broadcast_en, nz2dn_en]
        dtypes:
          950: [int4 float32|int32]

  asc_set_l0c_copy_params:
    description: Sets how many row-major matrices a copy out of L0C makes, and how far apart.
    pipe: S
    chips: [a2]
    params:
      nd_num: {type: uint16, range: [1, 65535], doc: How many matrices.}
      src_nd_stride: {type: uint16, range: [0, 512], doc: "In L0C, in fractals of 1024 bytes."}
      dst_nd_stride: {type: uint16, doc: "In the destination, in elements."}
    args: [nd_num, src_nd_stride, dst_nd_stride]
    twin: SetFixpipeNz2ndFlag
    model: cube::set_matrices
  asc_set_l0c2gm_nz2nd:
    description: Sets how many row-major matrices a copy out of L0C makes, and how far apart.
    header: c_api/cube_compute/cube_compute.h
    form: setting_950
    params:
      nd_num: {type: uint64, range: [1, 65535], doc: How many matrices.}
      src_nd_stride:
        type: uint64
        range: [0, 65535]
        doc: From matrix to matrix in L0C, in blocks of 32 bytes.
      dst_nd_stride: {type: uint64, range: [0, 4294967295], doc: "In the destination, in elements."}
    args: [nd_num, src_nd_stride, dst_nd_stride]
  asc_set_l0c_copy_prequant:
    description: Sets the one factor by which a copy out of L0C scales all its elements.
    pipe: S
    params:
      config: {type: uint64, doc: The bits of the factor and of an offset.}
    args: [config]
    twin: SetFixpipePreQuantFlag
    model: cube::set_factor
  asc_set_l0c2gm_config:
    description: Tells a copy out of L0C where in the Fixpipe buffer its columns' factors are.
    header: c_api/cube_compute/cube_compute.h
    pipe: S
    params:
      relu_pre: {type: uint64, doc: "Where the ReLU's slopes are, or 0."}
      quant_pre: {type: uint64, cast: null, doc: "Where the scales are, or 0."}
      enable_unit_flag: {type: bool, doc: The register's unit flag.}
    args: [relu_pre, quant_pre, enable_unit_flag]
  asc_get_l0c2gm_$(field):
    variants:
      field: {relu: relu_pre, prequant: quant_pre, unitflag: enable_unit_flag}
    description: Reads the `$(field.text)` that `set_l0c2gm_config` was given.
    header: c_api/cube_compute/cube_compute.h
    pipe: S
    chips: [a2]
    effect: reads
    returns: {type: uint64}
  asc_set_l0c2gm_lrelu_alpha:
    description: Sets the slope of the leaky ReLU that a copy out of L0C can apply.
    pipe: S
    template: [T]
    params:
      config: {type: T, updated: true, doc: The slope. C++ takes it by reference.}
    args: [config]
    dtypes:
      a2 950: [ieee]
  asc_set_l0c2gm_$(register):
    variants:
      register:
        relu_alpha:
          words: the slopes of the two ReLUs of a copy out of L0C
          bits: The upper 19 bits of a float32 in bits 13 to 31 for the first, and 45 to 63 for the second.
        quant_post:
          words: the factors of the second conversion of a copy out of L0C
          bits: The offset from bit 0, whether the result is signed in bit 9, and the scale in 13 to 31.
        channel_para:
          words: the source's stride for a copy out of L0C that makes column-major matrices
          bits: The stride in bits 48 to 63. It may not be 0.
    description: Sets $(register.words).
    header: c_api/sys_var/sys_var.h
    form: setting_950
    params:
      config: {type: uint64, doc: $(register.bits)}
    args: [config]
