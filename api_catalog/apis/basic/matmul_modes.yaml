version: 1
title: The modes of Matmul
description: The layouts and schedules that `asc.adv.Matmul` and its configs name.
header: adv_api/matmul/matmul_config.h
example: adv_matmul

enums:
  CubeFormat:
    description: How the elements of a matrix lie.
    namespace: ""
    members:
      ND: {value: 0, doc: Row after row.}
      NZ: {value: 1, doc: "In strips of 32 bytes, or of 16 columns for a result of 32 bits."}
      ZN: 2
      ZZ: 3
      NN: 4
      ND_ALIGN: {value: 5, doc: A result whose rows are padded to a multiple of 32 bytes.}
      SCALAR: {value: 6, doc: An operand that is one number.}
      VECTOR: {value: 7, doc: A left matrix of one row.}
      ROW_MAJOR: 0
      COLUMN_MAJOR: {value: 8, doc: "Column after column, on the 950."}
  LayoutMode:
    description: >-
      The axes of a batch of matrices, the outermost first. S and D are a matrix's rows and columns,
      and B, N and G count the matrices.
    namespace: ""
    members:
      NONE: {value: 0, doc: There is no batch.}
      BSNGD: 1
      SBNGD: 2
      BNGS1S2: 3
      NORMAL: {value: 4, doc: One matrix after another.}
  BatchMode:
    description: How much of a batch fits L1.
    namespace: ""
    members:
      NONE: 0
      BATCH_LESS_THAN_L1: {value: 1, doc: All of it.}
      BATCH_LARGE_THAN_L1: {value: 2, doc: One pair of matrices.}
      SINGLE_LARGE_THAN_L1: {value: 3, doc: Not even that.}
  BatchOutMode:
    description: How many results of a batch leave L0C together.
    namespace: ""
    scoped: false
    members: {SINGLE_BATCH: 0, MULTI_BATCH: 1, DYNAMIC: 2}
  IterateOrder:
    description: The axis along which an outer product's tiles follow each other.
    namespace: ""
    members: {ORDER_M: 0, ORDER_N: 1, UNDEF: 2}
  ScheduleType:
    description: Whether the loads into L0 take turns along K, or along M or N.
    namespace: ""
    members: {INNER_PRODUCT: 0, OUTER_PRODUCT: 1}
  IterateMode:
    description: A bit for each way to iterate that a kernel uses.
    namespace: ""
    scoped: false
    members:
      ITERATE_MODE_NORMAL: 1
      ITERATE_MODE_ALL: 2
      ITERATE_MODE_BATCH: 4
      ITERATE_MODE_N_BATCH: 8
      ITERATE_MODE_DEFAULT: 255
  DecompressionMode:
    description: How compressed weights widen, on chips that this SDK does not target.
    namespace: ""
    members:
      DECOMP_NONE: 0
      DECOMP_2bitTo8bit: 1
      DECOMP_3bitTo8bit: 2
      DECOMP_4bitTo8bit: 3
      DECOMP_16bitTo64bit: 4
      DECOMP_1bitTo8bit: 5
      DECOMP_1bitTo4bit: 6
      DECOMP_2bitTo4bit: 7
      DECOMP_3bitTo4bit: 8
  MatmulConfigMode:
    description: The config that `asc.adv.get_mm_config` starts from.
    namespace: ""
    members: {CONFIG_NORM: 0, CONFIG_MDL: 1, CONFIG_SPECIALMDL: 2, CONFIG_IBSHARE: 3}
