version: 1
title: The tilings of a convolution's gradients
description: >-
  What fills in the tilings of `Conv3DBackpropInput` and `Conv3DBackpropFilter`. The second has a
  header of its own, `lib/conv_backprop/conv3d_bp_filter_tiling.h`.
namespace: ConvBackpropApi
headers:
  - lib/conv_backprop/conv3d_bp_input_tiling.h
  - lib/conv_backprop/conv3d_bp_filter_tiling.h
  - tiling/conv_backprop/conv3d_bp_input_tiling.h
  - tiling/conv_backprop/conv3d_bp_filter_tiling.h
  - adv_api/conv_backprop/conv3d_bp_tiling_base.h
  - adv_api/conv_backprop/conv3d_bp_input_tiling.h
  - adv_api/conv_backprop/conv3d_bp_input_tiling_base.h
  - adv_api/conv_backprop/conv3d_bp_filter_tiling.h
  - adv_api/conv_backprop/conv3d_bp_filter_tiling_base.h
provided: false

classes:
  PlatformInfo:
    description: A chip, given by the sizes of its memories in bytes.
    fields:
      - platform_ascendc::SocVersion socVersion = platform_ascendc::SocVersion::RESERVED_VERSION
      - uint64_t l1Size = 0
      - uint64_t l0CSize = 0
      - uint64_t ubSize = 0
      - uint64_t l0ASize = 0
      - uint64_t l0BSize = 0
      - uint64_t btSize = 0
      - uint64_t fbSize = 0
  Conv3DBpInputTilingBase:
    description: The shapes and types for the gradient of the images.
    methods:
      Conv3DBpInputTilingBase:
        description: For one chip.
        declared:
          - Conv3DBpInputTilingBase()
          - Conv3DBpInputTilingBase(const platform_ascendc::PlatformAscendC& ascendcPlatform)
          - Conv3DBpInputTilingBase(const PlatformInfo& platform)
      GetTiling:
        description: Fills in the tiling, or gives -1.
        declared:
          - int64_t GetTiling(optiling::Conv3DBackpropInputTilingData& tiling)
          - int64_t GetTiling(AscendC::tiling::Conv3DBackpropInputTilingData& tiling)
      SetWeightShape:
        description: The length of each axis of the weights.
        declared: bool SetWeightShape(int64_t cout, int64_t cin, int64_t d, int64_t h, int64_t w)
      SetInputShape:
        description: The shape of the images.
        declared: bool SetInputShape(int64_t n, int64_t c, int64_t d, int64_t h, int64_t w)
      SetGradOutputShape:
        description: The shape of the result's gradient.
        declared: bool SetGradOutputShape(int64_t n, int64_t c, int64_t d, int64_t h, int64_t w)
      SetWeightType:
        description: Where the weights lie, and how.
        declared: >-
          void SetWeightType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format,
          ConvCommonApi::ConvDtype dtype)
      SetInputType:
        description: Where the images lie, and how.
        declared: >-
          void SetInputType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format,
          ConvCommonApi::ConvDtype dtype)
      SetGradOutputType:
        description: Where the result's gradient lies, and how.
        declared: >-
          void SetGradOutputType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format,
          ConvCommonApi::ConvDtype dtype)
      SetPadding:
        description: The zeros round the image.
        declared: >-
          void SetPadding(int64_t padFront, int64_t padBack, int64_t padUp, int64_t padDown,
          int64_t padLeft, int64_t padRight)
      SetStride:
        description: The window's steps.
        declared: void SetStride(int64_t strideD, int64_t strideH, int64_t strideW)
      SetDilation:
        description: The gaps of the window's taps.
        declared: void SetDilation(int64_t dilationD, int64_t dilationH, int64_t dilationW)
      SetOutputPadding:
        description: What a transposed convolution adds to its result's shape.
        declared: bool SetOutputPadding(int64_t outputPadD, int64_t outputPadH, int64_t outputPadW)
  Conv3DBpInputTiling:
    description: Works out the tiling for the gradient of a convolution's image.
    base: Conv3DBpInputTilingBase
    methods:
      Conv3DBpInputTiling:
        description: For one chip.
        declared:
          - Conv3DBpInputTiling()
          - Conv3DBpInputTiling(const platform_ascendc::PlatformAscendC& ascendcPlatform)
          - Conv3DBpInputTiling(const PlatformInfo& platform)
      GetTiling:
        description: Fills in the tiling, or gives -1.
        declared:
          - int64_t GetTiling(optiling::Conv3DBackpropInputTilingData& tiling)
          - int64_t GetTiling(AscendC::tiling::Conv3DBackpropInputTilingData& tiling)
  Conv3dBpFilterTilingBase:
    description: The shapes and types for the gradient of the weights.
    methods:
      Conv3dBpFilterTilingBase:
        description: For one chip.
        declared:
          - Conv3dBpFilterTilingBase()
          - Conv3dBpFilterTilingBase(const platform_ascendc::PlatformAscendC& ascendcPlatform)
          - Conv3dBpFilterTilingBase(const PlatformInfo& platform)
      GetTiling:
        description: Fills in the tiling, or gives -1.
        declared:
          - int64_t GetTiling(optiling::Conv3DBackpropFilterTilingData& tiling)
          - int64_t GetTiling(AscendC::tiling::Conv3DBackpropFilterTilingData& tiling)
      SetWeightShape:
        description: The length of each axis of the weights.
        declared: void SetWeightShape(int64_t cout, int64_t cin, int64_t d, int64_t h, int64_t w)
      SetInputShape:
        description: The shape of the images.
        declared: void SetInputShape(int64_t n, int64_t c, int64_t d, int64_t h, int64_t w)
      SetGradOutputShape:
        description: The shape of the result's gradient.
        declared: void SetGradOutputShape(int64_t n, int64_t c, int64_t d, int64_t h, int64_t w)
      SetWeightType:
        description: Where the weights lie, and how.
        declared: >-
          void SetWeightType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format,
          ConvCommonApi::ConvDtype dtype)
      SetInputType:
        description: Where the images lie, and how.
        declared: >-
          void SetInputType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format,
          ConvCommonApi::ConvDtype dtype)
      SetGradOutputType:
        description: Where the result's gradient lies, and how.
        declared: >-
          void SetGradOutputType(ConvCommonApi::TPosition pos, ConvCommonApi::ConvFormat format,
          ConvCommonApi::ConvDtype dtype)
      SetPadding:
        description: The zeros round the image.
        declared: >-
          void SetPadding(int64_t padFront, int64_t padBack, int64_t padUp, int64_t padDown,
          int64_t padLeft, int64_t padRight)
      SetStride:
        description: The window's steps.
        declared: void SetStride(int64_t strideD, int64_t strideH, int64_t strideW)
      SetDilation:
        description: The gaps of the window's taps.
        declared: void SetDilation(int64_t dilationD, int64_t dilationH, int64_t dilationW)
  Conv3dBpFilterTiling:
    description: Works out the tiling for the gradient of a convolution's weights.
    base: Conv3dBpFilterTilingBase
    methods:
      Conv3dBpFilterTiling:
        description: For one chip.
        declared:
          - Conv3dBpFilterTiling()
          - Conv3dBpFilterTiling(const platform_ascendc::PlatformAscendC& ascendcPlatform)
          - Conv3dBpFilterTiling(const PlatformInfo& platform)
      GetTiling:
        description: Fills in the tiling, or gives -1.
        declared:
          - int64_t GetTiling(optiling::Conv3DBackpropFilterTilingData& tiling)
          - int64_t GetTiling(AscendC::tiling::Conv3DBackpropFilterTilingData& tiling)
