version: 1
title: Softmax
description: >-
  The scratch space of the softmax family in bytes, and its tilings. The last dimension of a shape
  is a row. `dataTypeSize1` is the size of a matrix's elements, and `dataTypeSize2` that of the
  statistics.
namespace: AscendC
headers:
  [tiling/tiling_api.h, adv_api/activation/softmax_tiling.h, adv_api/activation/logsoftmax_tiling.h]

functions:
  GetSoftMaxMinTmpSize:
    description: The least that `SoftMax` and `SimpleSoftMax` work in.
    declared: >-
      uint32_t GetSoftMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      bool isReuseSource)
  GetSoftMaxMaxTmpSize:
    description: The most that they can use.
    declared: >-
      uint32_t GetSoftMaxMaxTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      bool isReuseSource)
  SoftMaxTilingFunc:
    description: Their tiling, for so many bytes of scratch space.
    declared: >-
      void SoftMaxTilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize, uint32_t
      localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxTiling)
  GetLogSoftMaxMinTmpSize:
    description: The least that `LogSoftMax` works in.
    declared: >-
      uint32_t GetLogSoftMaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      bool isReuseSource)
  GetLogSoftMaxMaxTmpSize:
    description: The most that it can use.
    declared: >-
      uint32_t GetLogSoftMaxMaxTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      bool isReuseSource)
  LogSoftMaxTilingFunc:
    description: Its tiling.
    declared: >-
      void LogSoftMaxTilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      uint32_t localWorkSpaceSize, AscendC::tiling::LogSoftMaxTiling& softmaxTiling)
  GetSoftMaxFlashMinTmpSize:
    description: The least that `SoftmaxFlash` works in.
    declared: >-
      uint32_t GetSoftMaxFlashMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t
      dataTypeSize, bool isUpdate, bool isReuseSource)
  GetSoftMaxFlashMaxTmpSize:
    description: The most that it can use.
    declared: >-
      uint32_t GetSoftMaxFlashMaxTmpSize(const AscendC::TensorShape& srcShape, uint32_t
      dataTypeSize, bool isUpdate, bool isReuseSource)
  SoftMaxFlashTilingFunc:
    description: Its tiling.
    declared: >-
      void SoftMaxFlashTilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxFlashTiling, bool isUpdate
      = false)
  GetSoftMaxFlashV2MinTmpSize:
    description: >-
      The least that `SoftmaxFlashV2` works in. `isFlashOutputBrc` is true for the mode
      `SOFTMAX_OUTPUT_WITHOUT_BRC`.
    declared: >-
      uint32_t GetSoftMaxFlashV2MinTmpSize(const AscendC::TensorShape& srcShape, uint32_t
      dataTypeSize1, uint32_t dataTypeSize2, bool isUpdate, bool isBasicBlock = false, bool
      isFlashOutputBrc = false)
  GetSoftMaxFlashV2MaxTmpSize:
    description: The most that it can use.
    declared: >-
      uint32_t GetSoftMaxFlashV2MaxTmpSize(const AscendC::TensorShape& srcShape, uint32_t
      dataTypeSize1, uint32_t dataTypeSize2, bool isUpdate, bool isBasicBlock = false, bool
      isFlashOutputBrc = false)
  SoftMaxFlashV2TilingFunc:
    description: Its tiling.
    declared: >-
      void SoftMaxFlashV2TilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize1,
      uint32_t dataTypeSize2, uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling&
      softmaxFlashTiling, bool isUpdate, bool isBasicBlock = false, bool isFlashOutputBrc = false)
  GetSoftMaxFlashV3MaxMinTmpSize:
    description: The most and the least that `SoftmaxFlashV3` works in.
    declared: >-
      void GetSoftMaxFlashV3MaxMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t
      dataTypeSize1, uint32_t dataTypeSize2, uint32_t& maxValue, uint32_t& minValue, bool isUpdate,
      bool isBasicBlock = false)
  SoftMaxFlashV3TilingFunc:
    description: Its tiling.
    declared: >-
      void SoftMaxFlashV3TilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize1,
      uint32_t dataTypeSize2, uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling&
      softmaxFlashV3Tiling, bool isUpdate, bool isBasicBlock = false)
  GetSoftMaxGradMinTmpSize:
    description: The least that `SoftmaxGrad` and `SoftmaxGradFront` work in.
    declared: >-
      uint32_t GetSoftMaxGradMinTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      bool isFront, bool isReuseSource)
  GetSoftMaxGradMaxTmpSize:
    description: The most that they can use.
    declared: >-
      uint32_t GetSoftMaxGradMaxTmpSize(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      bool isFront, bool isReuseSource)
  SoftMaxGradTilingFunc:
    description: Their tiling.
    declared: >-
      void SoftMaxGradTilingFunc(const AscendC::TensorShape& srcShape, uint32_t dataTypeSize,
      uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxGradTiling, bool isFront =
      false)
  IsBasicBlockInSoftMax:
    description: Whether a call with this tiling may set `isBasicBlock`.
    declared: >-
      bool IsBasicBlockInSoftMax(AscendC::tiling::SoftMaxTiling& tiling, uint32_t dataTypeSize = 2)
