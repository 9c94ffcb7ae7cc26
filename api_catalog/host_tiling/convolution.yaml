version: 1
title: The tiling of a convolution
description: What fills in a `TConv3DApiTiling`.
namespace: Conv3dTilingApi
headers:
  - tiling/tiling_api.h
  - adv_api/conv/conv3d/conv3d_tiling.h
  - adv_api/conv/conv3d/conv3d_tiling_base.h
  - lib/conv/conv3d/conv3d_tiling.h
provided: false
aliases:
  ConvCommonApi::TPosition: matmul_tiling::TPosition
  Conv3dTilingApi::PlatformInfo: ConvBackpropApi::PlatformInfo  # CANN has two, of the same fields.
shares: [ConvFormat]

enums:
  ConvDtype:
    description: The type of a tensor's elements.
    namespace: ConvCommonApi
    members: [FLOAT16, FLOAT32, BF16, INT4, INT8, UINT8, INT32, INT64, UINT64, CONVDTYPEMAX]

classes:
  Conv3dTilingBase:
    description: The shapes and types of a convolution.
    methods:
      Conv3dTilingBase:
        description: For one chip.
        declared:
          - Conv3dTilingBase(const platform_ascendc::PlatformAscendC& ascendcPlatform)
          - Conv3dTilingBase(const PlatformInfo& platform)
      GetTiling:
        description: Fills in the tiling, or gives -1.
        declared:
          - int64_t GetTiling(optiling::TConv3DApiTiling& tiling)
          - int64_t GetTiling(AscendC::tiling::TConv3DApiTiling& tiling)
      SetOrgWeightShape:
        description: The shape of all the weights.
        declared: void SetOrgWeightShape(int64_t orgCo, int64_t orgKd, int64_t orgKh, int64_t orgKw)
      SetOrgInputShape:
        description: The shape of one whole sample.
        declared: void SetOrgInputShape(int64_t orgCi, int64_t orgDi, int64_t orgHi, int64_t orgWi)
      SetSingleWeightShape:
        description: One core's share of the weights.
        declared: >-
          void SetSingleWeightShape(int64_t singleCi, int64_t singleKd, int64_t singleKh, int64_t
          singleKw)
      SetSingleOutputShape:
        description: One core's share of the result.
        declared: void SetSingleOutputShape(int64_t singleCo, int64_t singleDo, int64_t singleM)
      SetWeightType:
        description: Where the weights lie, and how.
        declared: >-
          void SetWeightType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format,
          ConvCommonApi::ConvDtype dtype)
      SetInputType:
        description: Where the image lies, and how.
        declared: >-
          void SetInputType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format,
          ConvCommonApi::ConvDtype dtype)
      SetBiasType:
        description: Where the bias lies, and how, if there is one.
        declared: >-
          void SetBiasType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format,
          ConvCommonApi::ConvDtype dtype)
      SetOutputType:
        description: Where the result lies, and how.
        declared: >-
          void SetOutputType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format,
          ConvCommonApi::ConvDtype dtype)
      SetPadding:
        description: The zeros round the image.
        declared: >-
          void SetPadding(int64_t padHead, int64_t padTail, int64_t padUp, int64_t padDown,
          int64_t padLeft, int64_t padRight)
      SetStride:
        description: The window's steps.
        declared: void SetStride(int64_t strideD, int64_t strideH, int64_t strideW)
      SetDilation:
        description: The gaps of the window's taps.
        declared: void SetDilation(int64_t dilationD, int64_t dilationH, int64_t dilationW)
      SetGroups:
        description: Only 1 works.
        declared: void SetGroups(int64_t groups)
  Conv3dTiling:
    description: Tiles one core's share.
    base: Conv3dTilingBase
    methods:
      Conv3dTiling:
        description: For one chip.
        declared:
          - Conv3dTiling(const platform_ascendc::PlatformAscendC& ascendcPlatform)
          - Conv3dTiling(const PlatformInfo& platform)
      GetTiling:
        description: Fills in the tiling, or gives -1.
        declared:
          - int64_t GetTiling(optiling::TConv3DApiTiling& tiling)
          - int64_t GetTiling(AscendC::tiling::TConv3DApiTiling& tiling)
