version: 1
title: Matrix multiplication
description: The cube unit's product of a matrix in L0A and one in L0B, which goes to L0C.
header: basic_api/kernel_operator_mm_intf.h

params:
  dst: {access: update, memory: [L0C], doc: "The result, in the layout Nz."}
  fm:
    type: LocalTensor<U>
    access: read
    memory: [L0A]
    doc: The left matrix, in the layout Zz, or Nz on the 950. If `m` is 1, it is a plain row.
  filter:
    type: LocalTensor<S>
    access: read
    memory: [L0B]
    doc: The right matrix, in the layout Zn.
  bias:
    type: LocalTensor<V>
    access: read
    memory: [BT]
    doc: The row that each row of the result starts as, if `cmatrix_init_val` is false.
  mmadParams: {type: MmadParams, doc: "The sizes, and what the result starts as."}

enums:
  HF32Mode:
    description: Whether float32 operands are rounded to HF32, which doubles the rate.
    members: {ENABLE: 0, DISABLE: 1}
  HF32TransMode:
    description: Which way a tie goes when an operand is rounded to HF32.
    members:
      NEAREST_ZERO: {value: 0, doc: Towards zero.}
      NEAREST_EVEN: {value: 1, doc: To the even neighbour.}

structs:
  MmadParams:
    header: basic_api/kernel_struct_mm.h
    description: The sizes of a product, and what its result starts as.
    fields:
      m: {type: uint16, default: 0, range: [0, 4095], doc: The rows of the left matrix.}
      n: {type: uint16, default: 0, range: [0, 4095], doc: The columns of the right matrix.}
      k: {type: uint16, default: 0, range: [0, 4095], doc: The terms of each sum.}
      isBias: {type: bool, default: false, doc: An old way to say `cmatrix_init_val=False`.}
      fmOffset: {type: int32, default: 0, doc: Reserved.}
      enSsparse: {type: bool, default: false, doc: Reserved.}
      enWinogradA: {type: bool, default: false, doc: Reserved.}
      enWinogradB: {type: bool, default: false, doc: Reserved.}
      unitFlag:
        type: uint8
        default: 0
        range: [0, 3]
        doc: 2 waits until `fixpipe` has taken the last result. 3 also hands this one to it.
      kDirectionAlign:
        type: bool
        default: false
        doc: Whether the rows of a float32 left matrix are padded to 16 elements, and not to 8.
      cmatrixSource:
        type: bool
        default: false
        doc: Whether the result starts as the bias at the start of BT, and not as what L0C holds.
      cmatrixInitVal: {type: bool, default: true, doc: Whether the result starts as zero.}
      disableGemv:
        type: bool
        default: false
        doc: On the 950, whether a left matrix of one row is in fractals like any other.
    constructors:
      of_sizes:
        args: [m, n, k, unitFlag, cmatrixSource, cmatrixInitVal]
        python: [m, n, k, isBias, fmOffset, enSsparse, enWinogradA, enWinogradB, unitFlag,
                 cmatrixSource, cmatrixInitVal, kDirectionAlign]
      of_old_fields:
        cpp_only: true
        args: [m, n, k, isBias, fmOffset, enSsparse, enWinogradA, enWinogradB]

functions:
  Mmad:
    description: Multiplies two matrices, and adds the product to zero, a bias or an earlier result.
    formula: dst = fm @ filter + (0 or bias or dst)
    constraints:
      - The address of `dst` is a multiple of 256 elements.
      - >-
        If `(m // 16) * (n // 16) < 10`, a `pipe_barrier` must come before the next product into
        the same bytes.
      - For int4, `k` is even.
    pipe: M
    params:
      mmadParams: {python: params}
    overloads:
      plain:
        template: [T, U, S]
        args: [dst, fm, filter, mmadParams]
        dtypes:
          310p: [int32 int4 int4, int32 int8|uint8 int8, int32 uint8 uint8,
                 float16|float32 float16 float16]
          a2: [int32 int4 int4, int32 int8 int8, float32 float16 float16,
               float32 bfloat16 bfloat16, float32 float32 float32]
          950: [int32 int8 int8, float32 float16 float16, float32 bfloat16 bfloat16,
                float32 float32 float32, float32 hifloat8 hifloat8,
                float32 float8_e4m3fn|float8_e5m2 float8_e4m3fn|float8_e5m2]
        footprints:
          dst: claimed()
          fm: claimed()
          filter: claimed()
        model: cube::multiply
      biased:
        like: plain
        template: [T, U, S, V]
        args: [dst, fm, filter, bias, mmadParams]
        dtypes:
          310p: []
          a2: [int32 int8 int8 int32, float32 float16 float16 float32,
               float32 bfloat16 bfloat16 float32, float32 float32 float32 float32]
          950: [int32 int8 int8 int32, float32 float16 float16 float32,
                float32 bfloat16 bfloat16 float32, float32 float32 float32 float32,
                float32 hifloat8 hifloat8 float32,
                float32 float8_e4m3fn|float8_e5m2 float8_e4m3fn|float8_e5m2 float32]
        footprints:
          bias: claimed()
      plain_bits:
        template: [T, U, S]
        args: [dst, fm, filter, mmadParams]
        params:
          mmadParams: {type: MmadBitModeParams}
        dtypes:
          950: [int32 int8 int8, float32 float16 float16, float32 bfloat16 bfloat16,
                float32 float32 float32]
      biased_bits:
        like: plain_bits
        template: [T, U, S, V]
        args: [dst, fm, filter, bias, mmadParams]
        params:
          mmadParams: {reference: true}
        dtypes:
          950: [int32 int8 int8 int32, float32 float16 float16 float32,
                float32 bfloat16 bfloat16 float32, float32 float32 float32 float32]

  MmadMx:
    description: >-
      Multiplies as `mmad` does, after it has scaled each 32 terms of both matrices by the scales
      that `load_data` brought with them.
    pipe: M
    params:
      mmadParams: {python: params}
    overloads:
      plain:
        template: [T, U, S]
        args: [dst, fm, filter, mmadParams]
        dtypes:
          950: [float32 float4s float4s,
                float32 float8_e4m3fn|float8_e5m2 float8_e4m3fn|float8_e5m2]
      biased:
        template: [T, U, S, V]
        args: [dst, fm, filter, bias, mmadParams]
        dtypes:
          950: [float32 float4s float4s float32,
                float32 float8_e4m3fn|float8_e5m2 float8_e4m3fn|float8_e5m2 float32]
      plain_bits:
        like: plain
        params:
          mmadParams: {type: MmadBitModeParams}
      biased_bits:
        like: biased
        params:
          mmadParams: {type: MmadBitModeParams}

  MmadWithSparse:
    description: >-
      Multiplies as `mmad` does, by a right matrix that `load_data_with_sparse` loaded. `k` counts
      its rows before two of every four were dropped.
    pipe: M
    template: [T, U]
    args: [dst, fm, filter, mmadParams]
    params:
      T: {default: int32}
      U: {default: int8}
      fm: {doc: "The left matrix, in the layout Zz. Its rows are padded to 64 elements."}
      filter: {type: LocalTensor<U>}
    dtypes:
      a2: [int32 int8]
    footprints:
      dst: claimed()
      fm: claimed()
      filter: claimed()
    model: cube::multiply_sparse

  SetHF32Mode:
    description: Makes later products round their float32 operands to HF32, or stop doing so.
    python: set_hf32_mode
    pipe: S
    chips: [a2, 950]
    model: cube::set_hf32
    overloads:
      by_name:
        args: [mode]
        params:
          mode: {type: HF32Mode, doc: Whether to round.}
      by_flag:
        args: [hf32Mode]
        params:
          hf32Mode: {type: bool, python: hf32_mode, doc: Whether to round.}
  SetHF32TransMode:
    description: Chooses how later products round their operands to HF32.
    python: set_hf32_trans_mode
    pipe: S
    chips: [a2, 950]
    model: cube::set_hf32_ties
    overloads:
      by_name:
        args: [mode]
        params:
          mode: {type: HF32TransMode, doc: Which way a tie goes.}
      by_flag:
        args: [hf32TransMode]
        params:
          hf32TransMode: {type: bool, python: trans_mode, doc: True for `NEAREST_ZERO`.}
  SetMMRowMajor:
    description: Makes later products compute a row of fractals at a time. No result changes.
    python: set_mm_row_major
    pipe: S
    chips: [a2, 950]
    model: cube::set_traversal
  SetMMColumnMajor:
    description: Makes later products compute a column of fractals at a time. No result changes.
    python: set_mm_column_major
    pipe: S
    chips: [a2, 950]
    model: cube::set_traversal
  SetMMLayoutTransform:
    description: The old form of `set_mm_row_major` and `set_mm_column_major`.
    python: set_mm_layout_transform
    pipe: S
    chips: [a2, 950]
    args: [mmLayoutMode]
    params:
      mmLayoutMode: {type: bool, doc: True for a row at a time.}
    model: cube::set_traversal()
