version: 1
title: Normalisation
description: >-
  The scratch space of the normalisations in bytes, and their tilings. A padded shape is `[B, S,
  H]`, and some functions take the length of a row before padding as a fourth number.
namespace: AscendC
headers:
  [tiling/tiling_api.h, adv_api/normalization/layernorm_tiling.h,
   adv_api/normalization/layernorm_grad_tiling.h,
   adv_api/normalization/layernorm_grad_beta_tiling.h, adv_api/normalization/normalize_tiling.h,
   adv_api/normalization/rmsnorm_tiling.h, adv_api/normalization/deepnorm_tiling.h,
   adv_api/normalization/batchnorm_tiling.h, adv_api/normalization/groupnorm_tiling.h,
   adv_api/normalization/welfordfinalize_tiling.h]
example: adv_normalization

functions:
  GetLayerNormMaxMinTmpSize:
    description: >-
      The most and the least that `LayerNorm` works in. The shape is `[B, S, H, original H]`, or
      with `isComputeRstd` it is `[A, R]` before padding.
    declared:
      - >-
        void GetLayerNormMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSize, bool
        isReuseSource, uint32_t& maxValue, uint32_t& minValue)
      - >-
        void GetLayerNormMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSize, bool
        isReuseSource, bool isComputeRstd, bool isOnlyOutput, uint32_t& maxValue, uint32_t&
        minValue)
  GetLayerNormNDTilingInfo:
    description: >-
      Fills in how `LayerNorm` cuts a shape into rounds, for so many bytes of scratch space.
    declared:
      - >-
        void GetLayerNormNDTilingInfo(const AscendC::TensorShape& srcShape, uint32_t
        stackBufferSize, uint32_t typeSize, bool isReuseSource, AscendC::tiling::LayerNormTiling&
        tiling)
      - >-
        void GetLayerNormNDTilingInfo(const AscendC::TensorShape& srcShape, uint32_t
        stackBufferSize, uint32_t typeSize, bool isReuseSource, bool isComputeRstd,
        AscendC::tiling::LayerNormSeparateTiling& tiling)
  GetLayerNormNDTillingInfo:
    description: The old spelling of `GetLayerNormNDTilingInfo`.
    declared: >-
      void GetLayerNormNDTillingInfo(const AscendC::TensorShape& srcShape, uint32_t stackBufferSize,
      uint32_t typeSize, bool isReuseSource, optiling::LayerNormTiling& tilling)
  GetNormalizeMaxMinTmpSize:
    description: The most and the least that `Normalize` works in, for `[A, R]` before padding.
    declared: >-
      void GetNormalizeMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSizeU,
      uint32_t typeSizeT, bool isReuseSource, bool isComputeRstd, bool isOnlyOutput, uint32_t&
      maxValue, uint32_t& minValue)
  GetRmsNormMaxMinTmpSize:
    description: The most and the least that `RmsNorm` works in.
    declared: >-
      bool GetRmsNormMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSize,
      uint32_t& maxValue, uint32_t& minValue, bool isBasicBlock = false)
  GetRmsNormTilingInfo:
    description: Fills in how `RmsNorm` cuts a shape into rounds that fit the scratch space.
    declared: >-
      bool GetRmsNormTilingInfo(const AscendC::TensorShape& srcShape, const AscendC::TensorShape&
      originSrcShape, uint32_t stackBufferByteSize, uint32_t typeSize,
      AscendC::tiling::RmsNormTiling& tiling, bool isBasicBlock = false)
  GetDeepNormMaxMinTmpSize:
    description: The most and the least that `DeepNorm` works in.
    declared: >-
      bool GetDeepNormMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSize, bool
      isReuseSource, bool isBasicBlock, uint32_t& maxValue, uint32_t& minValue)
  GetDeepNormTilingInfo:
    description: Fills in how `DeepNorm` cuts a shape into rounds that fit the scratch space.
    declared: >-
      bool GetDeepNormTilingInfo(const AscendC::TensorShape& srcShape, const AscendC::TensorShape&
      originSrcShape, uint32_t stackBufferSize, uint32_t typeSize, bool isReuseSource, bool
      isBasicBlock, AscendC::tiling::DeepNormTiling& tiling)
  GetBatchNormMaxMinTmpSize:
    description: The most and the least that `BatchNorm` works in.
    declared: >-
      bool GetBatchNormMaxMinTmpSize(const AscendC::TensorShape& srcShape, const
      AscendC::TensorShape& originSrcShape, uint32_t typeSize, bool isReuseSource, uint32_t&
      maxValue, uint32_t& minValue, bool isBasicBlock = false)
  GetBatchNormNDTilingInfo:
    description: Fills in how `BatchNorm` cuts a shape into rounds that fit the scratch space.
    declared: >-
      bool GetBatchNormNDTilingInfo(const AscendC::TensorShape& srcShape, const
      AscendC::TensorShape& originSrcShape, uint32_t stackBufferByteSize, uint32_t typeSize, bool
      isReuseSource, AscendC::tiling::BatchNormTiling& tilling, bool isBasicBlock = false)
  GetGroupNormMaxMinTmpSize:
    description: The most and the least that `GroupNorm` works in, for `[N, C, H, W]`.
    declared: >-
      void GetGroupNormMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSize, bool
      isReuseSource, uint32_t groupNum, uint32_t& maxValue, uint32_t& minValue)
  GetGroupNormNDTilingInfo:
    description: Fills in how `GroupNorm` cuts a shape into rounds that fit the scratch space.
    declared: >-
      void GetGroupNormNDTilingInfo(const AscendC::TensorShape& srcShape, uint32_t stackBufferSize,
      uint32_t typeSize, bool isReuseSource, uint32_t groupNum, AscendC::tiling::GroupNormTiling&
      tiling)
  GetLayerNormGradMaxMinTmpSize:
    description: The most and the least that `LayerNormGrad` works in, for `[B, S, H, original H]`.
    declared: >-
      void GetLayerNormGradMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSize,
      bool isReuseSource, uint32_t& maxValue, uint32_t& minValue)
  GetLayerNormGradNDTilingInfo:
    description: Fills in how `LayerNormGrad` cuts a shape into rounds that fit the scratch space.
    declared: >-
      void GetLayerNormGradNDTilingInfo(const AscendC::TensorShape& srcShape, uint32_t
      stackBufferSize, uint32_t typeSize, bool isReuseSource, AscendC::tiling::LayerNormGradTiling&
      tiling)
  GetLayerNormGradBetaMaxMinTmpSize:
    description: >-
      The most and the least that `LayerNormGradBeta` works in, for `[B, S, H, original H]`.
    declared: >-
      void GetLayerNormGradBetaMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t
      typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue)
  GetLayerNormGradBetaNDTilingInfo:
    description: >-
      Fills in how `LayerNormGradBeta` cuts a shape into rounds that fit the scratch space.
    declared: >-
      void GetLayerNormGradBetaNDTilingInfo(const AscendC::TensorShape& srcShape, uint32_t
      stackBufferSize, uint32_t typeSize, bool isReuseSource,
      AscendC::tiling::LayerNormGradBetaTiling& tiling)
  GetWelfordUpdateMaxMinTmpSize:
    description: The most and the least that `WelfordUpdate` works in, for `[1, lanes]`.
    declared: >-
      void GetWelfordUpdateMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSizeT,
      uint32_t typeSizeU, bool isReuseSource, bool isInplace, uint32_t& maxValue, uint32_t&
      minValue)
  GetWelfordFinalizeMaxMinTmpSize:
    description: The most and the least that `WelfordFinalize` works in, for `[lanes]`.
    declared: >-
      void GetWelfordFinalizeMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t typeSize,
      bool isReuseSource, uint32_t& maxValue, uint32_t& minValue)
