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
      ZN: {value: 2, doc: "Rows of fractals, each of which is column-major."}
      ZZ: {value: 3, doc: "Rows of fractals, each of which is row-major."}
      NN: {value: 4, doc: "Columns of fractals, each of which is column-major."}
      ND_ALIGN: {value: 5, doc: A result whose rows are padded to a multiple of 32 bytes.}
      SCALAR: {value: 6, doc: An operand that is one number.}
      VECTOR: {value: 7, doc: A left matrix of one row.}
      ROW_MAJOR: {value: 0, doc: Another name for `ND`.}
      COLUMN_MAJOR: {value: 8, doc: "Column after column, on the 950."}
  LayoutMode:
    description: >-
      The axes of a batch of matrices, the outermost first. S and D are a matrix's rows and columns,
      and B, N and G count the matrices.
    namespace: ""
    members:
      NONE: {value: 0, doc: There is no batch.}
      BSNGD: {value: 1, doc: "[B, S, N, G, D]: the rows of the matrices take turns."}
      SBNGD: {value: 2, doc: "[S, B, N, G, D]: all first rows, then all second rows."}
      BNGS1S2: {value: 3, doc: "[B, N, G, S1, S2]: one matrix after another."}
      NORMAL: {value: 4, doc: One matrix after another.}
  BatchMode:
    description: How much of a batch fits L1.
    namespace: ""
    members:
      NONE: {value: 0, doc: It is not said.}
      BATCH_LESS_THAN_L1: {value: 1, doc: The whole batch fits.}
      BATCH_LARGE_THAN_L1: {value: 2, doc: "One pair of matrices fits, but not the batch."}
      SINGLE_LARGE_THAN_L1: {value: 3, doc: Not even one pair fits.}
  BatchOutMode:
    description: How many results of a batch leave L0C together.
    namespace: ""
    scoped: false
    members: {SINGLE_BATCH: 0, MULTI_BATCH: 1, DYNAMIC: 2}
  IterateOrder:
    description: The axis along which an outer product's tiles follow each other.
    namespace: ""
    members:
      ORDER_M: {value: 0, doc: "Along M first, and then along N."}
      ORDER_N: {value: 1, doc: "Along N first, and then along M."}
      UNDEF: {value: 2, doc: No order is chosen.}
  ScheduleType:
    description: Whether the loads into L0 take turns along K, or along M or N.
    namespace: ""
    members:
      INNER_PRODUCT: {value: 0, doc: Along K.}
      OUTER_PRODUCT: {value: 1, doc: "Along N with `ORDER_M`, and along M with `ORDER_N`."}
  IterateMode:
    description: >-
      A bit for each way to iterate that a kernel uses. The code for the others is left out.
    namespace: ""
    scoped: false
    members:
      ITERATE_MODE_NORMAL: {value: 1, doc: The kernel calls `iterate`.}
      ITERATE_MODE_ALL: {value: 2, doc: It calls `iterate_all`.}
      ITERATE_MODE_BATCH: {value: 4, doc: It calls `iterate_batch`.}
      ITERATE_MODE_N_BATCH: {value: 8, doc: It calls `iterate_n_batch`.}
      ITERATE_MODE_DEFAULT: {value: 255, doc: It may call any of them.}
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
    members:
      CONFIG_NORM: {value: 0, doc: What `get_normal_config` gives.}
      CONFIG_MDL: {value: 1, doc: What `get_mdl_config` gives.}
      CONFIG_SPECIALMDL: {value: 2, doc: What `get_special_mdl_config` gives.}
      CONFIG_IBSHARE: {value: 3, doc: What `get_ib_share_norm_config` gives.}
