version: 1
title: Softmax
description: >-
  The scratch space of the softmax family in bytes, and its tilings. The last dimension of a shape
  is a row. `dataTypeSize1` is the size of a matrix's elements, and `dataTypeSize2` that of the
  statistics. `isFlashOutputBrc` is true for the mode `SOFTMAX_OUTPUT_WITHOUT_BRC`.
  `SimpleSoftMax` takes the sizes of `SoftMax`, and `SoftmaxGradFront` those of `SoftmaxGrad`.
namespace: AscendC
headers:
  [tiling/tiling_api.h, adv_api/activation/softmax_tiling.h, adv_api/activation/logsoftmax_tiling.h]
example: adv_softmax

functions:
  SoftMaxTilingFunc:
    description: The tiling of `SoftMax` and `SimpleSoftMax`, for so many bytes of scratch space.
    declared: >-
      void SoftMaxTilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize, uint32_t
      localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxTiling)
  LogSoftMaxTilingFunc:
    description: Fills in how `LogSoftMax` cuts a shape into rounds that fit the scratch space.
    declared: >-
      void LogSoftMaxTilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      uint32_t localWorkSpaceSize, AscendC::tiling::LogSoftMaxTiling& softmaxTiling)
  SoftMaxFlashTilingFunc:
    description: Fills in how `SoftmaxFlash` cuts a shape into rounds that fit the scratch space.
    declared: >-
      void SoftMaxFlashTilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxFlashTiling, bool isUpdate
      = false)
  SoftMaxFlashV2TilingFunc:
    description: Fills in how `SoftmaxFlashV2` cuts a shape into rounds that fit the scratch space.
    declared: >-
      void SoftMaxFlashV2TilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize1,
      uint32_t dataTypeSize2, uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling&
      softmaxFlashTiling, bool isUpdate, bool isBasicBlock = false, bool isFlashOutputBrc = false)
  SoftMaxFlashV3TilingFunc:
    description: Fills in how `SoftmaxFlashV3` cuts a shape into rounds that fit the scratch space.
    declared: >-
      void SoftMaxFlashV3TilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize1,
      uint32_t dataTypeSize2, uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling&
      softmaxFlashV3Tiling, bool isUpdate, bool isBasicBlock = false)
  SoftMaxGradTilingFunc:
    description: The tiling of `SoftmaxGrad` and `SoftmaxGradFront`.
    declared: >-
      void SoftMaxGradTilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxGradTiling, bool isFront =
      false)
  IsBasicBlockInSoftMax:
    description: Whether a call with this tiling may set `isBasicBlock`.
    declared: >-
      bool IsBasicBlockInSoftMax(AscendC::tiling::SoftMaxTiling& tiling, uint32_t dataTypeSize = 2)

sizes:
  - apis: [SoftMax, LogSoftMax]
    declared:
      - >-
        uint32_t Get*MinTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize, bool
        isReuseSource)
      - >-
        uint32_t Get*MaxTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize, bool
        isReuseSource)
    rule: flash(as_rows(srcShape), false)
    width: dataTypeSize
    widths: [2, 4]
  - apis: {SoftMaxFlash: SoftmaxFlash}
    declared:
      - >-
        uint32_t Get*MinTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize, bool
        isUpdate, bool isReuseSource)
      - >-
        uint32_t Get*MaxTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize, bool
        isUpdate, bool isReuseSource)
    rule: flash(as_rows(srcShape), isUpdate)
    width: dataTypeSize
    widths: [2, 4]
  - apis: {SoftMaxFlashV2: SoftmaxFlashV2}
    declared:
      - >-
        uint32_t Get*MinTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize1,
        uint32_t dataTypeSize2, bool isUpdate, bool isBasicBlock = false, bool isFlashOutputBrc =
        false)
      - >-
        uint32_t Get*MaxTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize1,
        uint32_t dataTypeSize2, bool isUpdate, bool isBasicBlock = false, bool isFlashOutputBrc =
        false)
    rule: flash_v2(as_rows(srcShape), dataTypeSize2, isUpdate, isBasicBlock, isFlashOutputBrc)
    width: dataTypeSize1, dataTypeSize2
    widths: [2, 4]
  - apis: {SoftMaxFlashV3: SoftmaxFlashV3}
    declared:
      - >-
        void Get*MaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize1,
        uint32_t dataTypeSize2, uint32_t& maxValue, uint32_t& minValue, bool isUpdate, bool
        isBasicBlock = false)
    rule: flash_v3(as_rows(srcShape), dataTypeSize2, isUpdate)
    width: dataTypeSize2, dataTypeSize1
    widths: [2, 4]
  - apis: {SoftMaxGrad: SoftmaxGrad}
    declared:
      - >-
        uint32_t Get*MinTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize, bool
        isFront, bool isReuseSource)
      - >-
        uint32_t Get*MaxTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize, bool
        isFront, bool isReuseSource)
    rule: softmax_gradient(as_rows(srcShape), isFront)
    width: dataTypeSize
    widths: [2, 4]
