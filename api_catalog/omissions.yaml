# What CANN declares or documents and the catalog leaves out. The manual's support table lists it.
version: 1

omissions:
  - reason: It counts the events, and is not one.
    names: [HardEvent::MAX]
  - reason: Only the Atlas 200I/500 A2 has it, and that is not among the catalog's chips.
    names: [SetFixPipeAddr, SetFixPipeClipRelu]
  - reason: Fields of a type of the same name that the other chips' implementation keeps to itself.
    names: [Nz2NdParams::nz2ndEn, Nz2NdParams::originalNSize]
  - reason: An older name of `FixpipeParamsArch3510`, which no page documents.
    names: ["FixpipeParamsC310::*"]
  - reason: >-
      No page documents it. It works on the queues' raw records, which the forms that take a tensor
      keep for the author.
    names:
      - "TQueBind::EnQue: (TBufHandle)"
      - "TQueBind::DeQue: ()"
      - TQueBind::FreeBuffer
      - TQueBind::GetBufferAddr
      - TQueBind::GetState
      - "TBuf::EnQue: (TBufHandle)"
      - "TBuf::DeQue: ()"
      - TBuf::FreeBuffer
      - TBuf::GetBufferAddr
      - TBuf::GetState
  - reason: CANN has deprecated it, and no page documents it.
    names: [TPipe::GetAbsAddr, GetDumpWorkSpacePtr, SetDumpWorkSpacePtr]
  - reason: A helper type of the tensors' own implementation.
    names: ["ShapeInfoParams::*", LocalTensor::SymbolOverrideCompare]
  - reason: Reserved or retired fields, which no constructor takes and no page lets an author set.
    names:
      - BinaryRepeatParams::blockNumber
      - BinaryRepeatParams::repeatStrideMode
      - BinaryRepeatParams::strideSizeMode
      - UnaryRepeatParams::blockNumber
      - UnaryRepeatParams::repeatStrideMode
      - UnaryRepeatParams::strideSizeMode
      - UnaryRepeatParams::halfBlock
      - BrcbRepeatParams::blockNumber
      - BrcbRepeatParams::src0BlkStride
      - BrcbRepeatParams::src1BlkStride
      - BrcbRepeatParams::src0RepStride
      - BrcbRepeatParams::src1RepStride
      - BrcbRepeatParams::repeatStrideMode
      - BrcbRepeatParams::strideSizeMode
      - GatherRepeatParams::blockNumber
      - GatherRepeatParams::src0BlkStride
      - GatherRepeatParams::src1BlkStride
      - GatherRepeatParams::src0RepStride
      - GatherRepeatParams::src1RepStride
      - GatherRepeatParams::repeatStrideMode
      - GatherRepeatParams::strideSizeMode
  - reason: Members that no API of this layer takes.
    names: [RoundMode::CAST_EVEN, RoundMode::CAST_ZERO, ReduceType::NONE]
  - reason: Twins for a `TensorTrait`, which differ only in having no default for `roundEn`.
    names:
      - "ShiftRight: <dtype, bool = True>(LocalTensor<$0>, LocalTensor<$0>, $0, uint64, uint8, UnaryRepeatParams, bool)"
      - "ShiftRight: <dtype, bool = True>(LocalTensor<$0>, LocalTensor<$0>, $0, uint64[], uint8, UnaryRepeatParams, bool)"
  - reason: Only the parameters that CANN is about to withdraw tell it from the form that is here.
    names:
      - "Matmul::GetTensorC: <bool = True, bool = False>(LocalTensor<C>, uint8 = 0, bool = False, uint32 = 0, uint32 = 0, uint32 = 0, uint32 = 0)"
  - reason: They take the author's own C++ types, which are a callback's data or shapes as tuples.
    names:
      - "Matmul::SetSelfDefineData: <dtype>($0)"
      - "GetMatmulApiTiling: <dtype, dtype, dtype, dtype, dtype, dtype, dtype>(MatmulConfig, int32 = L1_SIZE)"
  - reason: The 950's client declares two more parameters than any page documents.
    names:
      - "Matmul::IterateAll: <bool = True>(LocalTensor<C>, uint8 = 0, bool = False, bool = False)"
  - reason: >-
      Only the 950 has these fields, and no other chip would compile a config that named them. `Quantize`
      takes the same options.
    names: [AscendQuantConfig::hasOffset, AscendQuantConfig::kDim, AscendQuantConfig::roundMode]
  - reason: Only A3 has them, and the catalog does not tell it from A2.
    names: [Hccl::GetQueueNum, Hccl::InterHcclGroupSync, Hccl::Iterate, Hccl::QueueBarrier]
  - reason: They belong to HCCL's server, whose own headers are called `hccl_common.h` too.
    names: [GetDataTypeEnumStr, GetReduceOpEnumStr, GetHcclDataTypeStr, GetHcclReduceOpStr]
  - reason: What `Conv3D` is put together from. Its page says that no config works yet.
    names: ["Conv3dCfg::*", "Conv3dIntfExt::*", "Conv3dParam::*", "Conv3DBpFilterCfg::*", "Conv3DBpInputCfg::*"]
  - reason: CANN declares it only to delete it.
    names: ["PlatformAscendC::PlatformAscendC: ()"]
  - reason: Series of chips that the catalog does not have.
    names: ["SocVersion::*"]
  - reason: Patterns of more or fewer than two axes, which no page lets a reduction take.
    names: ["ReducePattern::*"]
  - reason: The scratch space of the 950's second algorithm for `Sin` and `Cos`.
    names:
      - "GetSinMaxMinTmpSize: (SinConfig, Shape, uint32_t, bool, uint32_t&, uint32_t&) -> void"
      - "GetSinTmpBufferFactorSize: (SinConfig, uint32_t, uint32_t&, uint32_t&) -> void"
      - "GetCosMaxMinTmpSize: (CosConfig, Shape, uint32_t, bool, uint32_t&, uint32_t&) -> void"
      - "GetCosTmpBufferFactorSize: (CosConfig, uint32_t, uint32_t&, uint32_t&) -> void"
  - layer: reg
    reason: No page documents it.
    names:
      - RegTensor::Print
      - LoadDist::DIST_BDINTLV
      - LoadDist::DIST_SPLT2CHN_B8
      - LoadDist::DIST_SPLT2CHN_B16
      - LoadDist::DIST_SPLT4CHN_B8
      - StoreDist::DIST_MRG2CHN_B8
      - StoreDist::DIST_MRG2CHN_B16
      - StoreDist::DIST_MRG4CHN_B8
      - "HistogramsBinType::*"
  - layer: reg
    reason: Only chips that the catalog lacks have this field.
    names:
      - ExpSpecificMode::precisionMode
      - LnSpecificMode::precisionMode
      - LogSpecificMode::precisionMode
      - Log2SpecificMode::precisionMode
      - Log10SpecificMode::precisionMode
  - layer: simt
    reason: No page documents these C++ wrappers of the layer's functions.
    names: ["Simt::*"]
  - layer: simt
    reason: Only C++ has short vectors. There the model has them, and these calls.
    names: [
      make_char2, make_char3, make_char4, make_uchar2, make_uchar3, make_uchar4, make_short2,
      make_short3, make_short4, make_ushort2, make_ushort3, make_ushort4, make_int2, make_int3,
      make_int4, make_uint2, make_uint3, make_uint4, make_long2, make_long3, make_long4,
      make_ulong2, make_ulong3, make_ulong4, make_longlong2, make_longlong3, make_longlong4,
      make_ulonglong2, make_ulonglong3, make_ulonglong4, make_float2, make_float3, make_float4,
      make_half2, make_bfloat162, "*: char2", "*: char4", "*: uchar2", "*: uchar4", "*: short2",
      "*: short4", "*: ushort2", "*: ushort4", "*: int2", "*: int4", "*: uint2", "*: uint4",
      "*: long2", "*: long4", "*: ulong2", "*: ulong4", "*: longlong2", "*: longlong4",
      "*: ulonglong2", "*: ulonglong4", "*: float4",
    ]
  - layer: simt
    reason: Python has it as `asc.vf_call`, and the model has it by hand.
    names: [asc_vf_call]
  - layer: simt
    reason: The parts that `thread_block_tile` is put together from, and the forms that need one.
    names:
      - "thread_group::*"
      - "tiled_group::*"
      - "single_warp_thread_block_tile_base::*"
      - "multi_warp_thread_block_tile_base::*"
      - "_static_parent_thread_block_tile_base::*"
      - "thread_block_tile_impl::*"
      - "multi_warp_scratch::*"
      - cast_tile_memory
      - is_power_of_two
      - thread_block::_get_tile_memory
      - thread_block::_get_tile_memory_type
      - coalesced_group::_get_tile_memory
      - coalesced_group::_get_tile_memory_type
      - "this_thread_block: <uint32>(block_tile_memory<MaxBlockSize>)"
      - "tiled_partition: <uint32, dtype>($0)"
      - "tiled_partition: (thread_group, uint32)"
      - "tiled_partition: (thread_block, uint32)"
      - "binary_partition: <uint32, dtype>(thread_block_tile<Size,$0>, bool)"
  - layer: c_api
    reason: No page documents it.
    names:
      - asc_get_acc_val
      - asc_get_overflow_status
      - asc_ndim_copy_dci
      - "asc_loadalign_postupdate: (MaskReg, GlobalAddress<uint32>)"
  - layer: c_api
    reason: Reserved bits, and the one word that all the fields of a union share.
    names:
      - asc_fill_value_config::config
      - asc_fill_value_config::reserved1
      - asc_fill_value_config::reserved2
      - asc_fill_value_config::reserved3
      - asc_l13d_fmatrix_config::config
      - asc_load3d_v2_config::config
      - asc_load3d_v2_config::reserved2
      - asc_ndim_pad_count_config::config
      - asc_store_atomic_config::config
      - asc_store_atomic_config::reserved1
  - layer: tensor_api
    reason: No page documents it.
    names: [Crd2Idx, MakeTile]
  - layer: utils
    reason: No page documents it.
    names: [Std::tie, FastEncodeTilingKeyDirect, ParamStruct::ParseTplUintValue]
  - layer: utils
    reason: They serve tiling functions on the host, and are no part of a kernel.
    names: ["ContextBuilder::*", "KernelRunContextHolder::*", "OpTilingRegistry::*", EncodeTilingKey]
