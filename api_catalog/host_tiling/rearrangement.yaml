version: 1
title: Padding, sorting and transposes
description: The scratch space of the calls that rearrange elements, in bytes, and their tilings.
namespace: AscendC
headers:
  [tiling/tiling_api.h, adv_api/pad/pad_tiling.h, adv_api/pad/broadcast_tiling.h,
   adv_api/sort/sort_tiling_intf.h, adv_api/sort/topk_tiling.h, adv_api/sort/topk_utils_constants.h,
   adv_api/sort/sort_utils_constants.h,
   adv_api/transpose/confusion_transpose_tiling.h, adv_api/transpose/transdata_tiling.h]
example: adv_ordering
shares: [TopKMode, TopKAlgo, TopKOrder, SortType, DataFormat]

classes:
  TopKConfig:
    description: The options of `TopK` on the 950.
    fields:
      - TopKAlgo algo = TopKAlgo::MERGE_SORT
      - TopKOrder order = TopKOrder::UNSET
      - bool sorted = true
  SortConfig:
    description: The options of `Sort` on the 950, and which indices the call has.
    fields:
      - SortType type = SortType::RADIX_SORT
      - bool isDescend = false
      - bool hasSrcIndex = false
      - bool hasDstIndex = false
  TransDataConfig:
    description: The formats of `TransData`.
    fields: [DataFormat srcFormat, DataFormat dstFormat]

functions:
  GetPadMaxMinTmpSize:
    description: The most and the least that `Pad` works in.
    declared: >-
      void GetPadMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSize, uint32_t&
      maxValue, uint32_t& minValue)
  PadTilingFunc:
    description: >-
      Fills in the shape and the rounds of `Pad`. The second shape has the columns that hold data.
    declared: >-
      void PadTilingFunc(const AscendC::TensorShape& srcShape, const AscendC::TensorShape&
      oriSrcShape, uint32_t stackBufferSize, uint32_t typeSize, AscendC::tiling::PadTiling& tiling)
  GetUnPadMaxMinTmpSize:
    description: The most and the least that `UnPad` works in.
    declared: >-
      void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const
      AscendC::TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue)
  UnPadTilingFunc:
    description: Fills in the shape and the rounds of `UnPad`.
    declared: >-
      void UnPadTilingFunc(const AscendC::TensorShape& srcShape, uint32_t stackBufferSize, uint32_t
      typeSize, AscendC::tiling::UnPadTiling& tiling)
  GetBroadCastMaxMinTmpSize:
    description: The most and the least that `Broadcast` works in.
    declared: >-
      void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const
      AscendC::TensorShape& srcShape, const AscendC::TensorShape& dstShape, uint32_t typeSize, bool
      isReuseSource, uint32_t& maxValue, uint32_t& minValue)
  GetConcatTmpSize:
    description: What `Concat` works in.
    declared: >-
      uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t
      elemCount, uint32_t dataTypeSize)
  GetSortTmpSize:
    description: What the `Sort` of records works in.
    declared: >-
      uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t
      elemCount, uint32_t dataTypeSize)
  GetSortMaxMinTmpSize:
    description: What the 950's `Sort` of values works in.
    declared: >-
      void GetSortMaxMinTmpSize(const AscendC::TensorShape& srcShape, AscendC::TensorDataType
      valueType, AscendC::TensorDataType indexType, bool isReuseSource, const SortConfig& config,
      uint32_t& maxValue, uint32_t& minValue)
  GetTopKMaxMinTmpSize:
    description: What `TopK` works in. The form with a `config` is the 950's.
    declared:
      - >-
        bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int32_t
        inner, int32_t outter, bool isReuseSource, bool isInitIndex, TopKMode mode, bool isLargest,
        uint32_t dataTypeSize, uint32_t& maxValue, uint32_t& minValue)
      - >-
        bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t k, bool isReuseSource, bool
        isInitIndex, TopKMode mode, bool isLargest, AscendC::TensorDataType dataType, const
        TopKConfig& config, uint32_t& maxValue, uint32_t& minValue)
  TopKTilingFunc:
    description: Fills in how `TopK` uses its scratch space, for a shape and a `k`.
    declared: >-
      bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& ascendcPlatform, int32_t inner,
      int32_t outter, int32_t k, uint32_t dataTypeSize, bool isInitIndex, TopKMode mode, bool
      isLargest, AscendC::tiling::TopkTiling& topKTiling)
  GetTransposeMaxMinTmpSize:
    description: >-
      The most and the least that `Transpose` works in. The kind is the value of a `TransposeType`,
      and for 1 to 6 the shape is `[B, N, S, D]`.
    declared: >-
      void GetTransposeMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSize,
      uint32_t transposeTypeIn, uint32_t& maxValue, uint32_t& minValue)
  GetTransposeTilingInfo:
    description: Fills in the shape that `Transpose` reads, for one kind of transpose.
    declared: >-
      void GetTransposeTilingInfo(const AscendC::TensorShape& srcShape, uint32_t stackBufferSize,
      uint32_t typeSize, uint32_t transposeTypeIn, AscendC::tiling::ConfusionTransposeTiling&
      tiling)
  GetConfusionTransposeMaxMinTmpSize:
    description: The old name of `GetTransposeMaxMinTmpSize`.
    declared: >-
      void GetConfusionTransposeMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t
      typeSize, uint32_t transposeTypeIn, uint32_t& maxValue, uint32_t& minValue)
  GetConfusionTransposeTilingInfo:
    description: The old name of `GetTransposeTilingInfo`.
    declared: >-
      void GetConfusionTransposeTilingInfo(const AscendC::TensorShape& srcShape, uint32_t
      stackBufferSize, uint32_t typeSize, uint32_t transposeTypeIn,
      AscendC::tiling::ConfusionTransposeTiling& tiling)
  GetConfusionTransposeOnlyTilingInfo:
    description: The tiling of the transpose of a matrix.
    declared: >-
      void GetConfusionTransposeOnlyTilingInfo(const AscendC::TensorShape& srcShape, uint32_t
      stackBufferSize, uint32_t typeSize, AscendC::tiling::ConfusionTransposeTiling& tiling)
  GetTransDataMaxMinTmpSize:
    description: What `TransData` works in.
    declared: >-
      bool GetTransDataMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const
      AscendC::TensorShape& srcShape, const AscendC::TensorShape& dstShape, AscendC::TensorDataType
      dataType, const TransDataConfig& config, uint32_t& maxValue, uint32_t& minValue)
