version: 1
title: The tiling of a matmul
description: How a product of matrices is shared among cores, and cut to fit their memories.
header: kernel_tiling/kernel_tiling.h
example: adv_matmul

structs:
  TCubeTiling:
    description: >-
      The shapes of `C = A B`, of one core's part of it, and of the tiles that its memories hold.
      The host fills it in, usually through `asc.lib.host`, and a kernel takes it as an argument.
    tiling: true
    fields:
      usedCoreNum: {type: int32, default: 0, doc: How many cores compute a part of C.}
      M: {type: int32, default: 0, python: m, doc: The rows of the whole of A.}
      N: {type: int32, default: 0, python: n, doc: The columns of the whole of B.}
      Ka: {type: int32, default: 0, python: k_a, doc: The columns of the whole of A.}
      Kb: {type: int32, default: 0, python: k_b, doc: The rows of the whole of B.}
      singleCoreM: {type: int32, default: 0, doc: The rows of one core's part of C.}
      singleCoreN: {type: int32, default: 0, doc: The columns of one core's part of C.}
      singleCoreK: {type: int32, default: 0, doc: How much of K one core sums over.}
      baseM: {type: int32, default: 0, doc: The rows of a tile. One `iterate` computes a tile.}
      baseN: {type: int32, default: 0, doc: The columns of a tile.}
      baseK: {type: int32, default: 0, doc: How much of K one instruction sums over.}
      depthA1: {type: int32, default: 0, doc: How many base blocks of A lie in L1.}
      depthB1: {type: int32, default: 0, doc: How many base blocks of B lie in L1.}
      stepM:
        type: int32
        default: 0
        doc: How many base blocks along M are loaded into L1 at once.
      stepN:
        type: int32
        default: 0
        doc: How many base blocks along N are loaded into L1 at once.
      isBias: {type: int32, default: 0, doc: 1 if a bias is added.}
      transLength: {type: int32, default: 0, doc: The bytes of UB that changes of layout need.}
      iterateOrder:
        type: int32
        default: 0
        doc: 0 if tiles advance along M first, and 1 if along N.
      shareMode: {type: int32, default: 0, doc: Reserved.}
      shareL1Size: {type: int32, default: 0, doc: Reserved.}
      shareL0CSize: {type: int32, default: 0, python: share_l0c_size, doc: Reserved.}
      shareUbSize: {type: int32, default: 0, doc: Reserved.}
      batchM: {type: int32, default: 0, doc: Reserved.}
      batchN: {type: int32, default: 0, doc: Reserved.}
      singleBatchM: {type: int32, default: 0, doc: Reserved.}
      singleBatchN: {type: int32, default: 0, doc: Reserved.}
      stepKa:
        type: int32
        default: 0
        python: step_k_a
        doc: How many base blocks of A along K are loaded at once.
      stepKb:
        type: int32
        default: 0
        python: step_k_b
        doc: How many base blocks of B along K are loaded at once.
      depthAL1CacheUB:
        type: int32
        default: 0
        python: depth_a_l1_cache_ub
        doc: How many blocks of A the 310P keeps in UB.
      depthBL1CacheUB:
        type: int32
        default: 0
        python: depth_b_l1_cache_ub
        doc: How many blocks of B the 310P keeps in UB.
      dbL0A:
        type: int32
        default: 0
        python: db_l0a
        doc: 2 if L0A is double-buffered, or else 1.
      dbL0B:
        type: int32
        default: 0
        python: db_l0b
        doc: 2 if L0B is double-buffered, or else 1.
      dbL0C:
        type: int32
        default: 0
        python: db_l0c
        doc: 2 if L0C is double-buffered, or else 1.
      ALayoutInfoB:
        type: int32
        default: 0
        python: a_layout_info_b
        doc: The length of the axis B of a batched A.
      ALayoutInfoS:
        type: int32
        default: 0
        python: a_layout_info_s
        doc: The length of the axis S of a batched A.
      ALayoutInfoN:
        type: int32
        default: 0
        python: a_layout_info_n
        doc: The length of the axis N of a batched A.
      ALayoutInfoG:
        type: int32
        default: 0
        python: a_layout_info_g
        doc: The length of the axis G of a batched A.
      ALayoutInfoD:
        type: int32
        default: 0
        python: a_layout_info_d
        doc: The length of the axis D of a batched A.
      BLayoutInfoB:
        type: int32
        default: 0
        python: b_layout_info_b
        doc: The length of the axis B of a batched B.
      BLayoutInfoS:
        type: int32
        default: 0
        python: b_layout_info_s
        doc: The length of the axis S of a batched B.
      BLayoutInfoN:
        type: int32
        default: 0
        python: b_layout_info_n
        doc: The length of the axis N of a batched B.
      BLayoutInfoG:
        type: int32
        default: 0
        python: b_layout_info_g
        doc: The length of the axis G of a batched B.
      BLayoutInfoD:
        type: int32
        default: 0
        python: b_layout_info_d
        doc: The length of the axis D of a batched B.
      CLayoutInfoB:
        type: int32
        default: 0
        python: c_layout_info_b
        doc: The length of the axis B of a batched C.
      CLayoutInfoS1:
        type: int32
        default: 0
        python: c_layout_info_s1
        doc: The length of the axis S1 of a batched C.
      CLayoutInfoN:
        type: int32
        default: 0
        python: c_layout_info_n
        doc: The length of the axis N of a batched C.
      CLayoutInfoG:
        type: int32
        default: 0
        python: c_layout_info_g
        doc: The length of the axis G of a batched C.
      CLayoutInfoS2:
        type: int32
        default: 0
        python: c_layout_info_s2
        doc: The length of the axis S2 of a batched C.
      BatchNum: {type: int32, default: 0, doc: The most matrices in one batch.}
      mxTypePara:
        type: int32
        default: 0
        doc: How many times more of the scales than of A and B is loaded into L1.
