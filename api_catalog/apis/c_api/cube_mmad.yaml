version: 1
title: Matrix products
description: Multiplies the matrices in L0A and L0B into L0C.
header: c_api/cube_compute/cube_compute.h

params:
  c_matrix: {type: L0CAddress<T>, access: update, doc: The result.}
  a_matrix: {type: L0AAddress<U>, access: read, doc: The left matrix.}
  b_matrix: {type: L0BAddress<S>, access: read, doc: The right matrix.}
  left_height: {type: uint16, range: [0, 4095], doc: The rows of the result.}
  n_dim: {type: uint16, range: [0, 4095], doc: The terms of each sum.}
  right_width: {type: uint16, range: [0, 4095], doc: The columns of the result.}
  unit_flag:
    type: uint8
    range: [0, 3]
    doc: >-
      0, or else the copy out of L0C takes each fractal as it is finished: 3 for the last product into
      it, and 2 for those before.
  k_direction_align: {type: bool, doc: Whether rows of float32 are padded to 16 terms.}
  disable_gemv: {type: bool, doc: "Whether a left matrix of one row is in fractals, and not a plain row."}
  c_matrix_source: {type: bool, doc: "Whether the result starts as the bias table, and not as itself."}
  c_matrix_init_val: {type: bool, doc: "Whether it starts as zeros, whatever `c_matrix_source` says."}
  feat_offset: {type: uint8, doc: Reserved.}
  smask_offset: {type: uint8, doc: The offset of the right matrix.}
  is_weight_offset: {type: bool, doc: Whether that offset is used.}

forms:
  product:
    pipe: M
    with_sync: true
    template: [T, U, S]
    overloads:
      plain:
        args: [c_matrix, a_matrix, b_matrix, left_height, n_dim, right_width, unit_flag,
               k_direction_align, c_matrix_source, c_matrix_init_val]
        footprints: {c_matrix: tensor(), a_matrix: tensor(), b_matrix: tensor()}
        model: c_api::multiply
      offset:
        args: [c_matrix, a_matrix, b_matrix, left_height, n_dim, right_width, feat_offset, smask_offset,
               unit_flag, k_direction_align, is_weight_offset, c_matrix_source, c_matrix_init_val]

functions:
  asc_mmad:
    description: Adds the product of two matrices to a third.
    formula: c += a @ b
    form: product
    twin: Mmad
    dtypes:
      a2: [int32 int8 int8, float32 float16 float16, float32 bfloat16 bfloat16, float32 float32 float32]
    overloads:
      plain_950:
        args: [c_matrix, a_matrix, b_matrix, left_height, n_dim, right_width, unit_flag, disable_gemv,
               c_matrix_source, c_matrix_init_val]
        dtypes:
          a2: []
          950: [int32 int8 int8, float32 float16 float16, float32 bfloat16 bfloat16,
                float32 float32 float32, float32 float8s float8s, float32 hifloat8 hifloat8]
  asc_mmad_s4:
    description: Adds the product of two matrices of int4 to a third.
    formula: c += a @ b
    form: product
    twin: Mmad
    dtypes:
      a2: [int32 int4 int4]
  asc_mmad_mx:
    description: Adds the product of two matrices to a third, with a scale for each 32 terms of both.
    pipe: M
    with_sync: true
    template: [T, U, S]
    args: [c_matrix, a_matrix, b_matrix, left_height, n_dim, right_width, unit_flag, disable_gemv,
           c_matrix_source, c_matrix_init_val]
    dtypes:
      950: [float32 float8s float8s, float32 float4s float4s]
  asc_mmad_sparse:
    description: >-
      Adds the product of two matrices to a third. The right one has two elements of each four, and was
      loaded by `copy_l12l0b_sparse`.
    pipe: M
    with_sync: true
    chips: [a2]
    params:
      c_matrix: {name: c, type: L0CAddress<int32>}
      a_matrix: {name: a, type: L0AAddress<int8>}
      b_matrix: {name: b, type: L0BAddress<int8>}
      left_height: {name: m}
      n_dim: {name: k}
      right_width: {name: n}
    args: [c_matrix, a_matrix, b_matrix, left_height, n_dim, right_width, unit_flag, c_matrix_source,
           c_matrix_init_val]

  asc_enable_hf32:
    description: Makes products round float32 operands to HF32 first, which is faster.
    pipe: S
    twin: SetHF32Mode
    model: cube::set_hf32(true)
  asc_set_fp32_mode:
    description: Makes products take float32 operands as they are.
    pipe: S
    twin: SetHF32Mode
    model: cube::set_hf32(false)
  asc_enable_hf32_trans:
    description: Sets how a tie is rounded to HF32.
    pipe: S
    params:
      mode: {type: uint32, range: [0, 1], doc: "0 for to even, and 1 for towards zero."}
    args: [mode]
    twin: SetHF32TransMode
    model: c_api::set_hf32_ties
  asc_enable_$(format):
    variants:
      format:
        hif8: as hifloat8
        fp8: as the 8-bit floats that they are
    description: Makes products take operands of 8 bits $(format.text).
    form: setting_950
  asc_set_mmad_direction_$(axis):
    variants:
      axis:
        m: down the rows
        n: across the columns
    description: Makes products work $(axis.text) of their result first.
    pipe: S
    model: cube::set_traversal
