version: 1
title: Copies to and from L1
description: Copies between global memory and L1, and from L1 to all but the two matrices' buffers.
header: c_api/cube_datamove/cube_datamove.h
example: c_api_cube_mmad

params:
  dst: {type: L1Address<T>, doc: Where to copy to.}
  src: {type: GlobalAddress<T>, doc: Where to copy from.}

structs:
  asc_fill_value_config:
    description: The runs that a fill writes. A unit is 32 bytes in L1, and 512 in L0A and L0B.
    header: c_api/utils/union.h
    plain: true
    fields:
      repeat: {type: uint64, default: 0, range: [0, 32767], doc: How many runs.}
      blk_num: {type: uint64, default: 0, range: [0, 32767], doc: The units of a run.}
      dst_gap: {type: uint64, default: 0, range: [0, 32767], doc: The units between two runs.}

forms:
  into_l1:
    like: block_copy
    pipe: MTE2
    needs: [cube]
    chips: [a2]
    params:
      dst: {type: L1Address<uint8>, cast: __cbuf__ void*}
      src: {type: GlobalAddress<uint8>, cast: __gm__ void*}
  strips_950:
    pipe: MTE2
    needs: [cube]
    template: [T]
    overloads:
      looped:
        with_sync: true
        doc: "`asc_set_gm2l1_nz_para` gives the number of matrices, and their strides in L1."
        params:
          loop1_src_stride: {type: uint64, doc: "From line to line of the source, in bytes."}
          n_value: {type: uint16, doc: The rows of a matrix.}
          d_value: {type: uint32, doc: Its columns.}
          loop4_src_stride: {type: uint64, doc: "From matrix to matrix of the source, in bytes."}
          smallc0_en: {type: bool, doc: "Whether rows of up to 4 elements are padded to 4, and not to a block."}
        args: [dst, src, loop1_src_stride, l2_cache_ctl, n_value, d_value, loop4_src_stride, smallc0_en]
        dtypes:
          950: [integers, floats, cube_float8s]

functions:
  asc_copy_gm2l1:
    description: Copies whole blocks, or fractals of 512 bytes, from global memory to L1.
    constraints:
      - With six arguments, C++ copies fractals if the pointers have a type, and blocks if they are
        `void*`. Python copies fractals if `base_idx` is given by name.
    form: into_l1
    twin: DataCopy
    overloads:
      fractals:
        with_sync: true
        template: [T]
        params:
          dst: {type: L1Address<T>, cast: null}
          src: {type: GlobalAddress<T>, cast: null}
          base_idx: {type: uint16, keyword: true, doc: The first fractal to read.}
          repeat: {doc: How many fractals to copy.}
          src_stride: {type: uint16, doc: "From fractal to fractal of `src`, in fractals."}
          dst_gap: {doc: "From the end of one fractal of `dst` to the next, in fractals."}
        args: [dst, src, base_idx, repeat, src_stride, dst_gap]
        footprints: {dst: tensor(), src: tensor()}
        model: c_api::load_fractals
        dtypes:
          a2: [b8, b32, floats]
      padded:
        with_sync: true
        chips: [950]
        params:
          n_burst: {type: uint32}
          len_burst: {type: uint32}
          pad_func_mode:
            type: uint8
            range: [0, 8]
            doc: >-
              0 for none. 1 to 5 pad each 1, 2, 4, 8 or 16 bytes to a block. 6 to 8 keep the first 4, 8
              or 16 bytes of each block.
          src_stride: {type: uint64, doc: "From burst to burst of `src`, in blocks."}
          dst_stride: {type: uint32, doc: "From burst to burst of `dst`, in blocks."}
        args: [dst, src, n_burst, len_burst, pad_func_mode, src_stride, dst_stride]
        model: null
      block:
        with_sync: true
        chips: [950]
        template: [T]
        params:
          dst: {type: L1Address<T>, cast: null}
          src: {type: GlobalAddress<T>, cast: null}
          m_start_position: {type: uint32, doc: The first fractal down the source.}
          k_start_position: {type: uint32, doc: The first fractal across it.}
          dst_stride: {type: uint16, doc: "From column to column of `dst`, in fractals."}
          m_step: {type: uint16, doc: How many fractals down. CANN asks for 1.}
          k_step: {type: uint16, doc: How many fractals across.}
          decomp_mode: {type: uint8, doc: How the source is compressed.}
        args: [dst, src, m_start_position, k_start_position, dst_stride, m_step, k_step, decomp_mode,
               l2_cache_ctl]
        model: null
        dtypes:
          950: [integers, floats, cube_float8s, float4s]
  asc_copy_gm2l1_pad$(mode):
    variants:
      mode:
        "1": pads each byte to a block
        "2": pads each 2 bytes to a block
        "3": pads each 4 bytes to a block
        "4": pads each 8 bytes to a block
        "5": pads each 16 bytes to a block
        "6": keeps the first 4 bytes of each block
        "7": keeps the first 8 bytes of each block
        "8": keeps the first 16 bytes of each block
    description: Copies from global memory to L1, and $(mode.text).
    form: into_l1
    model: null
  asc_copy_gm2l1_align:
    description: Copies bursts of any length from global memory to L1, where each is padded.
    pipe: MTE2
    needs: [cube]
    with_sync: true
    template: [T]
    params:
      n_burst: {type: uint32}
      len_burst: {type: uint32, doc: The length of a burst.}
      left_padding_count: {type: uint8, doc: "How many elements to put before each burst, up to a block."}
      right_padding_count: {type: uint8, doc: "How many to put after it, up to a block."}
      data_select_bit: {type: bool, doc: "CANN takes only false, which pads with a burst's first element."}
      burst_src_stride: {type: uint64, doc: From the start of one burst of `src` to the next.}
      burst_dst_stride: {type: uint32, doc: From the start of one burst of `dst` to the next.}
    args: [dst, src, n_burst, len_burst, left_padding_count, right_padding_count, data_select_bit,
           l2_cache_ctl, burst_src_stride, burst_dst_stride]
    dtypes:
      950: [integers, floats, hifloat8]
  asc_copy_gm2l1_nd2nz:
    description: >-
      Copies row-major matrices from global memory to L1, and cuts them into strips that are a block
      wide. The last strip is padded with zeros.
    form: strips_950
    twin: DataCopy
    overloads:
      matrices:
        with_sync: true
        params:
          nd_num: {type: uint16, range: [0, 4095], doc: How many matrices.}
          n_value: {type: uint16, range: [0, 16384], doc: The rows of a matrix.}
          d_value: {type: uint16, doc: Its columns.}
          src_nd_matrix_stride: {type: uint16, doc: "From matrix to matrix of `src`, in elements."}
          src_d_value: {type: uint16, doc: "From row to row of `src`, in elements."}
          dst_nz_c0_stride: {type: uint16, range: [0, 16384], doc: "From strip to strip, in blocks."}
          dst_nz_n_stride: {type: uint16, range: [0, 16384], doc: "From row to row of a strip, in blocks."}
          dst_nz_matrix_stride: {type: uint16, doc: "From matrix to matrix of `dst`, in elements."}
        args: [dst, src, nd_num, n_value, d_value, src_nd_matrix_stride, src_d_value, dst_nz_c0_stride,
               dst_nz_n_stride, dst_nz_matrix_stride]
        footprints: {dst: tensor(), src: tensor()}
        model: c_api::load_strips
        dtypes:
          a2: [b8, int16, b32, floats]
  asc_copy_gm2l1_dn2nz:
    description: >-
      Copies column-major matrices from global memory to L1, and cuts them into strips that are a block
      wide. The last strip is padded with zeros.
    form: strips_950
  asc_set_gm2l1_nz_para:
    description: Sets how many matrices the 950 cuts into strips, and where their parts go.
    header: c_api/sys_var/sys_var.h
    form: setting_950
    params:
      config:
        type: uint64
        doc: "From the lowest, 16 bits each: the matrices, and the strides of rows, strips and matrices."
    args: [config]
  asc_load_image_to_cbuf:
    description: Copies a part of a picture from global memory to L1, and pads it. All units are pixels.
    pipe: MTE2
    needs: [cube]
    with_sync: true
    template: [T]
    params:
      hor_size: {type: uint16, range: [1, 4094], doc: The width of the part.}
      ver_size: {type: uint16, range: [1, 4094], doc: Its height.}
      hor_start_pos: {type: uint16, range: [0, 4095], doc: Its left edge.}
      ver_start_pos: {type: uint16, range: [0, 4095], doc: Its top edge.}
      src_hor_size: {type: uint16, range: [1, 4094], doc: The width of the picture.}
      top_pad_size: {type: uint8, range: [0, 32], doc: The padding above the part.}
      bot_pad_size: {type: uint8, range: [0, 32], doc: The padding below the part.}
      left_pad_size: {type: uint16, range: [0, 32], doc: The padding on the part's left.}
      right_pad_size: {type: uint16, range: [0, 32], doc: The padding on the part's right.}
    args: [dst, hor_size, ver_size, hor_start_pos, ver_start_pos, src_hor_size, top_pad_size,
           bot_pad_size, left_pad_size, right_pad_size]
    dtypes:
      a2: [int8, float16]
  asc_fill_$(memory):
    variants:
      memory:
        l1: {name: L1, pipe: MTE2, chips: [a2, 950], more: float16|uint32|bfloat16}
        l0a: {name: L0A, pipe: MTE1, chips: [a2], more: bfloat16}
        l0b: {name: L0B, pipe: MTE1, chips: [a2], more: float16|uint32|bfloat16}
    description: Fills runs of $(memory.name) with the bits of a value, whatever the elements' type.
    pipe: $(memory.pipe)
    needs: [cube]
    with_sync: true
    template: [T, U]
    params:
      dst: {type: $(memory.name)Address<T>, doc: Where the first run starts.}
      value: {type: U, doc: "A float16, a bfloat16 or a uint32."}
      config:
        type: asc_fill_value_config
        doc: How many runs there are, how long, and how far apart.
    args: [dst, value, config]
    footprints: {dst: tensor()}
    twin: Fill
    model: c_api::fill
    chips: $(memory.chips)
    dtypes:
      a2 950: [b16|b32|ieee float16|uint32, bfloat16 $(memory.more)]

  asc_copy_l12gm:
    description: Copies whole blocks from L1 to global memory.
    form: block_copy
    pipe: MTE3
    needs: [cube]
    chips: [a2]
    params:
      dst: {type: GlobalAddress<uint8>}
      src: {type: L1Address<uint8>}
    twin: DataCopy
    overloads:
      size: null
      bursts: {with_sync: true}
  asc_copy_l12ub:
    description: Copies whole blocks from L1 to the UB of one of the block's vector cores.
    pipe: MTE1
    needs: [vector]
    chips: [950]
    with_sync: true
    params:
      dst: {name: dst_addr, type: UBAddress<uint8>}
      src: {name: src_addr, type: L1Address<uint8>}
      sub_blockid: {type: bool, doc: Whether it is the second vector core.}
    args: [dst, src, sub_blockid, n_burst, len_burst, src_gap, dst_gap]
  asc_copy_l12l0c:
    description: Copies fractals from L1 to L0C, where a product can be added to them.
    pipe: MTE1
    with_sync: true
    template: [T, U]
    params:
      dst: {type: L0CAddress<T>}
      src: {type: L1Address<U>}
      len_burst: {doc: The blocks of 32 bytes in a burst.}
      src_gap: {doc: From the end of one burst of `src` to the next.}
      dst_gap: {doc: From the end of one burst of `dst` to the next.}
    args: [dst, src, n_burst, len_burst, src_gap, dst_gap]
    dtypes:
      a2: [float16 ieee, bfloat16 bfloat16|float32, float32 float32, int32 int32, uint32 uint32]
  asc_copy_l12bt:
    description: Copies a bias from L1 to the bias table.
    pipe: MTE1
    template: [T]
    params:
      dst: {type: uint64, access: null, doc: The offset in the table.}
      src: {type: L1Address<T>}
      conv_control: {type: uint16, doc: Whether to widen the elements to float32.}
      src_gap: {name: source_gap}
    dtypes:
      a2: [uint8]
      950: [uint8, int32, floats]
    overloads:
      size:
        with_sync: true
        args: [dst, src, size]
      bursts:
        args: [dst, src, conv_control, n_burst, len_burst, src_gap, dst_gap]
  asc_copy_l12fb:
    description: Copies a result's factors from L1 to the Fixpipe buffer.
    form: block_copy
    pipe: FIX
    params:
      dst: {type: FBAddress<uint8>}
      src: {type: L1Address<uint8>}
    model: null
    overloads:
      bursts:
        params:
          len_burst: {doc: "The length of a burst. On the 950, in units of 64 bytes."}
          src_gap: {name: src_gap_size}
          dst_gap: {name: dst_gap_size, doc: "From the end of one burst of `dst` to the next, in the same units."}
        footprints:
          dst: blocks(n_burst, len_burst, dst_gap_size)
          src: blocks(n_burst, len_burst, src_gap_size)
