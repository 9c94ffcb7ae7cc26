version: 1
title: The configs of Matmul
description: >-
  What a `Matmul` knows at compile time. Most of it chooses a schedule on the chip, and leaves the
  result as it is.
header: adv_api/matmul/tiling.h
example: adv_matmul

params:
  intrinsicsLimit:
    type: bool
    default: false
    field: intrinsicsCheck
    doc: Rows may have more than 65535 elements.
  batchLoop: {type: bool, default: false, field: isNBatch, doc: "`iterate_n_batch` is used."}
  isVecND2NZ:
    type: bool
    python: is_vec_nd2_nz
    default: false
    field: enVecND2NZ
    doc: The vector unit converts ND to NZ.
  bmmMode:
    type: BatchMode
    default: BATCH_LESS_THAN_L1
    field: batchMode
    doc: How much of a batch fits L1.
  isMsgReuse:
    type: bool
    default: true
    field: enableReuse
    doc: The callbacks' data is passed by value.
  isDoubleCache:
    type: bool
    default: false
    field: enableDoubleCache
    doc: L1 keeps two shared blocks.
  iterateOrder:
    type: IterateOrder
    default: UNDEF
    python_default: ORDER_M
    doc: The order of an outer product.
  enableUBReuse:
    type: bool
    python: enable_ub_reuse
    default: true
    doc: The 310P doubles its buffers in UB.
  scheduleType: {type: ScheduleType, default: INNER_PRODUCT, doc: The axis of the loads into L0.}
  enUnitFlag: {type: bool, default: true, doc: Unit flags order the products and the Fixpipe.}
  enableMixDualMaster:
    type: bool
    default: false
    doc: "The cube core runs the kernel too, with no messages."
  bmmOutMode:
    type: BatchOutMode
    python: batch_out_mode
    default: SINGLE_BATCH
    doc: How many results leave L0C together.
  doMTE2Preload:
    type: uint32
    python: do_mte2_preload
    default: 0
    doc: "1 loads ahead along M, and 2 along N."
  isPerTensor: {type: bool, default: false, doc: An int8 right matrix has one scale.}
  hasAntiQuantOffset: {type: bool, default: false, doc: An int8 right matrix has an offset.}
  enableL1CacheUB:
    type: bool
    python: enable_l1_cache_ub
    default: false
    doc: The 310P caches UB's blocks in L1.
  enableKdimReorderLoad: {type: bool, default: false, doc: Cores start at different places along K.}
  enableL1BankConflictOptimise:
    type: bool
    python: enable_l1_bank_conflict_optimise
    default: false
    doc: The 950 keeps the operands in different banks.
  basicM: {type: uint32, doc: The constant `base_m`.}
  basicN: {type: uint32, doc: The constant `base_n`.}
  basicK: {type: uint32, doc: The constant `base_k`.}

forms:
  matmul_config:
    returns: {type: MatmulConfig}

functions:
  GetNormalConfig:
    description: The usual config, which loads a base block at a time.
    namespace: ""
    form: matmul_config
    builds: {doNorm: true, enableUBReuse: true}
    args: [intrinsicsLimit, batchLoop, isVecND2NZ, bmmMode, isMsgReuse, iterateOrder, scheduleType,
      enUnitFlag, enableMixDualMaster, bmmOutMode]
  GetMDLConfig:
    description: The config for large matrices, which loads several base blocks at once.
    namespace: ""
    form: matmul_config
    builds: {doMultiDataLoad: true}
    params:
      enUnitFlag: {default: false}
    args: [intrinsicsLimit, batchLoop, doMTE2Preload, isVecND2NZ, isPerTensor, hasAntiQuantOffset,
      enUnitFlag, isMsgReuse, enableUBReuse, enableL1CacheUB, enableMixDualMaster,
      enableKdimReorderLoad, enableL1BankConflictOptimise]
  GetSpecialMDLConfig:
    description: The same as `get_mdl_config`, with two steps along N where K does not fit L1.
    namespace: ""
    form: matmul_config
    builds: {doSpecialMDL: true, enUnitFlag: false, enableUBReuse: true}
    params:
      doMTE2Preload: {python: do_mte2_pre_load}
    args: [intrinsicsLimit, batchLoop, doMTE2Preload, isVecND2NZ, isPerTensor, hasAntiQuantOffset]
  GetBasicConfig:
    description: The config for a constant base block, and no tails.
    namespace: ""
    form: matmul_config
    builds: {doBasicBlock: true, enUnitFlag: false, enableUBReuse: true}
    args: [basicM, basicN, basicK, intrinsicsLimit, batchLoop, bmmMode]
  GetIBShareNormConfig:
    description: The config for vector cores of one block that have an operand in common.
    namespace: ""
    form: matmul_config
    builds: {doIBShareNorm: true, enableUBReuse: true}
    args: [intrinsicsLimit, batchLoop, isVecND2NZ, bmmMode, isDoubleCache, enUnitFlag]

constants:
  CFG_NORM:
    type: MatmulConfig
    value: {doNorm: true, batchMode: BATCH_LESS_THAN_L1, enableUBReuse: true}
    description: The usual config, which loads a base block at a time.
  CFG_MDL:
    type: MatmulConfig
    value: {doMultiDataLoad: true, enUnitFlag: false, enableUBReuse: true}
    description: What `get_mdl_config` gives by default.
  CFG_IBSHARE_NORM:
    type: MatmulConfig
    value: {doIBShareNorm: true, batchMode: BATCH_LESS_THAN_L1, enableUBReuse: true}
    description: What `get_ib_share_norm_config` gives by default.
  MM_CFG_BB:
    type: MatmulConfig
    value: {doBasicBlock: true, basicM: 128, basicN: 128, basicK: 128, enUnitFlag: false,
      batchMode: BATCH_LESS_THAN_L1, enableUBReuse: true}
    description: What `get_basic_config` gives for a base block of 128 on each side.

structs:
  MatmulConfig:
    description: The schedule of a `Matmul`, and the features that it may use.
    namespace: ""
    compile_time: true
    header: adv_api/matmul/matmul_config.h
    fields:
      doNorm:
        type: bool
        default: false
        python_default: true
        doc: Operands are loaded into L1 a base block at a time.
      doBasicBlock:
        type: bool
        default: false
        doc: "The base block is a constant, and there are no tails."
      doMultiDataLoad:
        type: bool
        default: false
        doc: Several base blocks are loaded into L1 at once.
      basicM: {type: uint32, default: 0, doc: "A constant `base_m`, or 0."}
      basicN: {type: uint32, default: 0, doc: "A constant `base_n`, or 0."}
      basicK: {type: uint32, default: 0, doc: "A constant `base_k`, or 0."}
      intrinsicsCheck: {type: bool, default: false, doc: Rows may have more than 65535 elements.}
      isNBatch: {type: bool, default: false, doc: "`iterate_n_batch` is used."}
      enVecND2NZ:
        type: bool
        python: en_vec_nd2nz
        default: false
        doc: The vector unit converts ND to NZ.
      doSpecialBasicBlock: {type: bool, default: false, doc: A core's share is a constant too.}
      doMTE2Preload:
        type: uint32
        python: do_mte2_preload
        default: 0
        doc: "1 loads ahead along M, and 2 along N."
      singleCoreM: {type: uint32, default: 0, doc: "A constant `single_core_m`, or 0."}
      singleCoreN: {type: uint32, default: 0, doc: "A constant `single_core_n`, or 0."}
      singleCoreK: {type: uint32, default: 0, doc: "A constant `single_core_k`, or 0."}
      stepM: {type: uint32, default: 0, doc: "A constant `step_m`, or 0."}
      stepN: {type: uint32, default: 0, doc: "A constant `step_n`, or 0."}
      baseMN: {type: uint32, python: base_mn, default: 0, doc: "The elements of a tile, or 0."}
      singleCoreMN:
        type: uint32
        python: single_core_mn
        default: 0
        doc: "The elements of a core's result, or 0."
      enUnitFlag: {type: bool, default: true, doc: Unit flags order the products and the Fixpipe.}
      isPerTensor: {type: bool, default: false, doc: An int8 right matrix has one scale.}
      hasAntiQuantOffset: {type: bool, default: false, doc: An int8 right matrix has an offset.}
      doIBShareNorm:
        type: bool
        python: do_ib_share_norm
        default: false
        doc: A block's vector cores share an operand in L1.
      doSpecialMDL:
        type: bool
        python: do_special_mdl
        default: false
        doc: "As `do_multi_data_load`, with two steps along N."
      enableInit: {type: bool, default: true, doc: "`init` is called."}
      batchMode:
        type: BatchMode
        default: NONE
        python_default: BATCH_LESS_THAN_L1
        doc: How much of a batch fits L1.
      enableEnd: {type: bool, default: true, doc: "`end` is called."}
      enableGetTensorC: {type: bool, default: true, doc: "`get_tensor_c` is called."}
      enableSetOrgShape: {type: bool, default: true, doc: "`set_org_shape` is called."}
      enableSetBias: {type: bool, default: true, doc: "`set_bias` is called."}
      enableSetTail: {type: bool, default: true, doc: "`set_tail` is called."}
      enableQuantVector: {type: bool, default: true, doc: The result may be quantised.}
      enableSetDefineData: {type: bool, default: true, doc: Callbacks may be given data.}
      iterateMode: {type: uint8, default: 255, doc: The bits of `IterateMode`.}
      enableReuse: {type: bool, default: true, doc: The callbacks' data is passed by value.}
      enableUBReuse:
        type: bool
        python: enable_ub_reuse
        default: false
        doc: The 310P doubles its buffers in UB.
      enableL1CacheUB:
        type: bool
        python: enable_l1_cache_ub
        default: false
        doc: The 310P caches UB's blocks in L1.
      intraBlockPartSum:
        type: bool
        default: false
        doc: The results of a block's vector cores add up in L0C.
      iterateOrder: {type: IterateOrder, default: UNDEF, doc: The order of an outer product.}
      scheduleType:
        type: ScheduleType
        default: INNER_PRODUCT
        doc: The axis of the loads into L0.
      enableDoubleCache: {type: bool, default: false, doc: L1 keeps two shared blocks.}
      isBiasBatch: {type: bool, default: true, doc: Each product of a batch has its own bias.}
      enableStaticPadZeros:
        type: bool
        default: false
        doc: Tails are padded with zeros to a constant shape.
      isPartialOutput:
        type: bool
        default: false
        doc: "`iterate` gives each `base_k` terms of a tile apart."
      enableMixDualMaster:
        type: bool
        default: false
        doc: "The cube core runs the kernel too, with no messages."
      isA2B2Shared:
        type: bool
        python: is_a2b2_shared
        default: false
        doc: All objects share L0A and L0B.
      isEnableChannelSplit:
        type: bool
        default: false
        doc: A float32 result in NZ has strips of 8 columns.
      enableKdimReorderLoad:
        type: bool
        default: false
        doc: Cores start at different places along K.
      isCO1Shared: {type: bool, python: is_co1_shared, default: false, doc: All objects share L0C.}
      sharedCO1BufferSize:
        type: uint32
        python: shared_co1_buffer_size
        default: 65536
        doc: The bytes of each shared buffer.
      bmmOutMode:
        type: BatchOutMode
        python: batch_out_mode
        default: SINGLE_BATCH
        doc: How many results leave L0C together.
      enableL1BankConflictOptimise:
        type: bool
        python: enable_l1_bank_conflict_optimise
        default: false
        doc: The 950 keeps the operands in different banks.
      enableRelu: {type: bool, default: false, doc: Negative sums become zero.}
      decompMode:
        type: DecompressionMode
        default: DECOMP_NONE
        doc: How compressed weights widen.
  MatmulShapeParams:
    description: Constant shapes, for `get_mm_config`.
    namespace: ""
    compile_time: true
    header: adv_api/matmul/matmul_config.h
    fields:
      singleCoreM: {type: uint32, default: 0, doc: "A constant `single_core_m`, or 0."}
      singleCoreN: {type: uint32, default: 0, doc: "A constant `single_core_n`, or 0."}
      singleCoreK: {type: uint32, default: 0, doc: "A constant `single_core_k`, or 0."}
      basicM: {type: uint32, default: 0, doc: "A constant `base_m`, or 0."}
      basicN: {type: uint32, default: 0, doc: "A constant `base_n`, or 0."}
      basicK: {type: uint32, default: 0, doc: "A constant `base_k`, or 0."}
  MatmulQuantParams:
    description: How the 310P widens an int8 right matrix, for `get_mm_config`.
    namespace: ""
    compile_time: true
    header: adv_api/matmul/matmul_config.h
    fields:
      isPerTensor: {type: bool, default: false, doc: An int8 right matrix has one scale.}
      hasAntiQuantOffset: {type: bool, default: false, doc: An int8 right matrix has an offset.}
  MatmulBatchParams:
    description: The kind of batch, for `get_mm_config`.
    namespace: ""
    compile_time: true
    header: adv_api/matmul/matmul_config.h
    fields:
      isNBatch: {type: bool, python: is_b_batch, default: false, doc: "`iterate_n_batch` is used."}
      batchMode:
        type: BatchMode
        default: NONE
        python_default: BATCH_LESS_THAN_L1
        doc: How much of a batch fits L1.
      isBiasBatch:
        type: bool
        default: true
        python_default: false
        doc: Each product of a batch has its own bias.
      bmmOutMode:
        type: BatchOutMode
        python: batch_out_mode
        default: SINGLE_BATCH
        doc: How many results leave L0C together.
  MatmulFuncParams:
    description: The features and the schedule that `get_mm_config` is to choose.
    namespace: ""
    compile_time: true
    header: adv_api/matmul/matmul_config.h
    fields:
      intrinsicsCheck:
        type: bool
        python: intrinsics_limit
        default: false
        doc: Rows may have more than 65535 elements.
      enVecND2NZ:
        type: bool
        python: en_vec_nd2_nz
        default: false
        doc: The vector unit converts ND to NZ.
      enableDoubleCache: {type: bool, default: false, doc: L1 keeps two shared blocks.}
      enableL1CacheUB:
        type: bool
        python: enable_l1_cache
        default: false
        doc: The 310P caches UB's blocks in L1.
      doMTE2Preload:
        type: uint32
        python: do_mte2_pre_load
        default: 0
        doc: "1 loads ahead along M, and 2 along N."
      iterateOrder: {type: IterateOrder, default: ORDER_M, doc: The order of an outer product.}
      scheduleType:
        type: ScheduleType
        default: INNER_PRODUCT
        doc: The axis of the loads into L0.
      enableReuse: {type: bool, default: true, doc: The callbacks' data is passed by value.}
      enableUBReuse:
        type: bool
        python: enable_ub_reuse
        default: false
        doc: The 310P doubles its buffers in UB.
      isPartialOutput:
        type: bool
        default: false
        doc: "`iterate` gives each `base_k` terms of a tile apart."
      isA2B2Shared:
        type: bool
        python: is_a2_b2_shared
        default: false
        doc: All objects share L0A and L0B.
      isEnableChannelSplit:
        type: bool
        default: false
        doc: A float32 result in NZ has strips of 8 columns.
      enableKdimReorderLoad:
        type: bool
        default: false
        doc: Cores start at different places along K.
      enableL1BankConflictOptimise:
        type: bool
        python: enable_l1_bank_conflict_optimise
        default: false
        doc: The 950 keeps the operands in different banks.
      enableRelu: {type: bool, default: false, doc: Negative sums become zero.}
      decompMode:
        type: DecompressionMode
        default: DECOMP_NONE
        doc: How compressed weights widen.
  MatmulBiasParams:
    description: Whether there is a bias, for `get_mm_config`.
    namespace: ""
    compile_time: true
    header: adv_api/matmul/matmul_config.h
    fields:
      enableSetBias: {type: bool, default: true, doc: "`set_bias` is called."}

handwritten:
  GetMMConfig:
    description: A mode's config, with the fields of any of the structs of parameters.
    declared:
      - >-
        template <MatmulConfigMode configMode, typename... ArgTypes> constexpr MatmulConfig
        GetMMConfig(ArgTypes&&... args)
    python: asc.adv.get_mm_config(mode, *params)
    model: matmul_configs.h
  GetMatmulApiTiling:
    description: The tiling that the constant shapes of a config give.
    declared:
      - >-
        template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE> constexpr
        MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& mmCFG, int32_t l1Size =
        Impl::L1_SIZE)
    python: asc.adv.get_matmul_api_tiling(mm_cfg, a_type, b_type, c_type, bias_type)
    model: matmul_configs.h
