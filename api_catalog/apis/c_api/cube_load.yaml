version: 1
title: Loads of L0A and L0B
description: Brings the two matrices of a product to the cube unit, in fractals of 512 bytes.
header: c_api/cube_datamove/cube_datamove.h
example: c_api_cube_mmad

params:
  dst: {doc: Where to load to.}
  src: {type: L1Address<T>, doc: Where to load from.}
  start_index: {type: uint16, doc: The first fractal to read.}
  repeat: {doc: How many fractals to load.}
  src_stride: {type: uint16, doc: "From fractal to fractal of `src`, in fractals."}
  dst_gap: {doc: "From the end of one fractal of `dst` to the next, in fractals."}
  dst_frac_gap: {type: uint16, doc: "Between the fractals that one square becomes, in fractals."}

variants:
  side:
    a: {memory: L0A, window_dtypes: int4|b8|b32|floats}
    b: {memory: L0B, window_dtypes: b32|floats}

structs:
  asc_l13d_fmatrix_config:
    description: The size of an image in L1, and the padding round it, in pixels.
    header: c_api/utils/union.h
    plain: true
    fields:
      l1_height: {type: uint16, range: [1, 32767], doc: Its height.}
      l1_width: {type: uint16, range: [1, 32767], doc: Its width.}
      padding_left_size: {type: uint8, default: 0, doc: The padding on its left.}
      padding_right_size: {type: uint8, default: 0, doc: The padding on its right.}
      padding_top_size: {type: uint8, default: 0, doc: The padding above it.}
      padding_bottom_size: {type: uint8, default: 0, doc: The padding below it.}
  asc_load3d_v2_config:
    description: How a load of windows repeats.
    header: c_api/utils/union.h
    plain: true
    fields:
      rpt_stride: {type: uint64, default: 0, range: [0, 65535], doc: From repeat to repeat.}
      rpt_time: {type: uint64, default: 1, range: [0, 255], doc: How many repeats.}
      rpt_mode: {type: uint64, default: 0, range: [0, 1], doc: "0 to go down the matrix, and 1 across it."}

forms:
  block_of_fractals:
    pipe: MTE1
    with_sync: true
    template: [T]
    overloads:
      block:
        params:
          m_start_position: {type: uint16, doc: The first fractal down the source.}
          k_start_position: {type: uint16, doc: The first fractal across it.}
          m_step: {type: uint8, doc: How many fractals down.}
          k_step: {type: uint8, doc: How many fractals across.}
          src_stride: {type: int16, doc: "From column to column of `src`, in fractals."}
          dst_stride: {type: uint16, doc: "From column to column of `dst`, in fractals."}
        args: [dst, src, m_start_position, k_start_position, m_step, k_step, src_stride, dst_stride]
        dtypes:
          950: [integers, floats, cube_float8s, nibbles]
  squares:
    pipe: MTE1
    with_sync: true
    template: [T]
    overloads:
      squares:
        params:
          index_id: {type: uint16, doc: The first square to read.}
          repeat: {doc: How many squares to load.}
          src_stride: {doc: "From square to square of `src`, in squares."}
          enable_addr_decrement: {type: bool, cast: bool, doc: Whether that stride goes backwards.}
        args: [dst, src, index_id, repeat, src_stride, dst_gap, enable_addr_decrement, dst_frac_gap]
        footprints: {dst: tensor(), src: tensor()}
        model: c_api::load_transposed
        dtypes:
          a2: [b8, b32, floats]

functions:
  asc_copy_l12l0$(side):
    description: >-
      Loads fractals from L1 to $(side.memory). With a filter's sizes, it makes a row of each window of
      an image.
    form: block_of_fractals
    params:
      dst: {type: $(side.memory)Address<T>}
    twin: LoadData
    overloads:
      fractals:
        args: [dst, src, start_index, repeat, src_stride, dst_gap]
        footprints: {dst: tensor(), src: tensor()}
        model: c_api::load_fractals
        dtypes:
          a2: [int4, b8, b32, floats]
      windows:
        doc: "`asc_set_l13d_fmatrix` describes the image."
        params:
          k_extension: {type: uint16, doc: How many columns of the matrix to make.}
          m_extension: {type: uint16, doc: How many rows.}
          k_start_pt: {type: uint16, doc: The first column.}
          m_start_pt: {type: uint16, doc: The first row.}
          stride_w: {type: uint8, range: [1, 63], doc: The filter's step across the image.}
          stride_h: {type: uint8, range: [1, 63], doc: Its step down the image.}
          filter_w: {type: uint8, doc: The filter's width.}
          filter_h: {type: uint8, doc: Its height.}
          dilation_filter_w: {type: uint8, doc: The step between its taps across the image.}
          dilation_filter_h: {type: uint8, doc: The step between its taps down the image.}
          filter_size_w: {type: bool, doc: Whether the filter is 256 wider than `filter_w`.}
          filter_size_h: {type: bool, doc: Whether it is 256 higher than `filter_h`.}
          transpose: {type: bool, doc: Whether to transpose the matrix. It must be of float16.}
          f_matrix_ctrl: {type: bool, doc: Whether `set_l13d_fmatrix_b` describes the image.}
          channel_size: {type: uint16, doc: The channels of a pixel.}
        args: [dst, src, k_extension, m_extension, k_start_pt, m_start_pt, stride_w, stride_h, filter_w,
               filter_h, dilation_filter_w, dilation_filter_h, filter_size_w, filter_size_h, transpose,
               f_matrix_ctrl, channel_size]
        dtypes:
          a2: [$(side.window_dtypes)]
          950: [integers, floats, cube_float8s]
  asc_copy_l12l0$(side)_transpose:
    description: Loads a block of fractals from L1 to $(side.memory), and transposes it.
    constraints:
      - The block is made of whole squares, which take several fractals unless elements have 16 bits.
    form: block_of_fractals
    params:
      dst: {type: $(side.memory)Address<T>}
  asc_copy_l12l0a_trans:
    description: Loads squares of one or two fractals from L1 to L0A, and transposes each.
    form: squares
    params:
      dst: {type: L0AAddress<T>}
    twin: LoadDataWithTranspose
  asc_copy_l12l0b_trans:
    description: Loads squares of one or more fractals from L1 to L0B, and transposes each.
    form: squares
    params:
      dst: {type: L0BAddress<T>}
    twin: LoadDataWithTranspose
    overloads:
      spread_squares:
        params:
          index_id: {type: uint16, doc: The first fractal to read.}
          repeat: {doc: How many squares to load.}
          dst_frac_gap: {cast: uint16_t}
          src_frac_gap: {type: uint16, doc: "Between the fractals of one square of `src`, in fractals."}
        args: [dst, src, index_id, repeat, src_stride, dst_gap, dst_frac_gap, src_frac_gap]
        dtypes:
          950: [b8, b32, floats, cube_float8s, nibbles]
  asc_copy_gm2l0$(side):
    description: Loads fractals from global memory to $(side.memory).
    pipe: MTE2
    needs: [cube]
    with_sync: true
    template: [T]
    params:
      dst: {type: $(side.memory)Address<T>}
      src: {type: GlobalAddress<T>}
      start_index: {name: base_idx}
    args: [dst, src, start_index, repeat, src_stride, dst_gap]
    footprints: {dst: tensor(), src: tensor()}
    twin: LoadData
    model: c_api::load_fractals
    dtypes:
      a2: [int4, b8, b32, floats]
  asc_copy_l12l0b_sparse:
    description: Loads the packed fractals of a sparse matrix from L1 to L0B, with their indices.
    pipe: MTE1
    with_sync: true
    params:
      dst: {type: L0BAddress<int8>}
      src: {type: L1Address<int8>}
      index: {type: L1Address<int8>, access: read, doc: "Two bits for each element: 128 bytes to a fractal."}
    args: [dst, src, index, start_index, repeat]
    chips: [a2]
  asc_copy_l12l0$(side)_mx:
    description: Loads the scales of a matrix in $(side.memory) from L1, for `mmad_mx`.
    pipe: MTE1
    with_sync: true
    chips: [950]
    params:
      dst: {type: uint64, access: null, doc: A sixteenth of the matrix's address.}
      src: {type: L1Address<float8_e8m0fnu>}
      x_start_pos: {type: uint16, doc: The first block of 32 bytes down the source.}
      y_start_pos: {type: uint16, doc: The first block across it.}
      x_step: {type: uint8, doc: How many blocks down.}
      y_step: {type: uint8, doc: How many blocks across.}
      src_stride: {doc: "From row to row of `src`, in blocks."}
      dst_stride: {type: uint16, doc: "From row to row of `dst`, in blocks."}
    args: [dst, src, x_start_pos, y_start_pos, x_step, y_step, src_stride, dst_stride]

  asc_set_l13d_fmatrix$(which):
    variants:
      which: {"": "false", _b: "true"}
    description: Describes the image for the loads of windows whose `f_matrix_ctrl` is $(which.text).
    pipe: S
    params:
      config: {type: asc_l13d_fmatrix_config, reference: true, doc: The image's size and padding.}
    args: [config]
  asc_set_l13d_rpt:
    description: Sets how loads of windows repeat.
    pipe: S
    params:
      config:
        type: asc_load3d_v2_config
        reference: true
        doc: How many repeats there are, how far apart, and which way they go.
    args: [config]
  asc_set_l13d_padding:
    description: Sets the value round the image, for loads of windows.
    pipe: S
    template: [T]
    params:
      config: {type: T, doc: The value. An element of 8 bits is given as a uint64.}
    args: [config]
    dtypes:
      a2 950: [b16, uint64, float16]
  asc_set_l13d_size:
    description: Sets the byte of L1 at which loads of windows go round to its start.
    pipe: S
    chips: [a2]
    params:
      value: {type: uint64, doc: "1024 or more, or 0 for the end of L1."}
    args: [value]
  asc_set_$(register):
    variants:
      register:
        l3d_rpt_b:
          words: how loads of fractals repeat
          bits: >-
            The stride in bits 0 to 15, the repeats in 16 to 23, the direction in 24, the result's stride
            in 32 to 47, and its first row of fractals in 48 to 63.
        l12l0_padding_val:
          words: the value that loads pad with
          bits: The value in bits 0 to 31. Bit 32 asks for one value for each channel.
    description: Sets $(register.words).
    header: c_api/sys_var/sys_var.h
    form: setting_950
    params:
      config: {type: uint64, doc: $(register.bits)}
    args: [config]
