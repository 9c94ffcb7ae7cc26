version: 1
title: The memory of a matmul
description: What a tiling takes of L1, L0C and UB. Each call raises the sizes that it is given to that.
namespace: ""
headers: [tiling/tiling_api.h, adv_api/matmul/matmul_tiling.h, adv_api/matmul/bmm_tiling.h]

functions:
  MatmulGetTmpBufSize:
    description: For a tiling of one core.
    declared: >-
      int32_t MatmulGetTmpBufSize(optiling::TCubeTiling& tiling,
      matmul_tiling::SysTilingTempBufSize& bufSize)
  MatmulGetTmpBufSizeV2:
    description: The same as `MatmulGetTmpBufSize`, for the struct without accessors.
    declared: >-
      int32_t MatmulGetTmpBufSizeV2(AscendC::tiling::TCubeTiling& tiling,
      matmul_tiling::SysTilingTempBufSize& bufSize)
  MultiCoreMatmulGetTmpBufSize:
    description: For a tiling of many cores.
    declared: >-
      int32_t MultiCoreMatmulGetTmpBufSize(optiling::TCubeTiling& tiling,
      matmul_tiling::SysTilingTempBufSize& bufSize)
  MultiCoreMatmulGetTmpBufSizeV2:
    description: The same as `MultiCoreMatmulGetTmpBufSize`, for the struct without accessors.
    declared: >-
      int32_t MultiCoreMatmulGetTmpBufSizeV2(AscendC::tiling::TCubeTiling& tiling,
      matmul_tiling::SysTilingTempBufSize& bufSize)
  BatchMatmulGetTmpBufSize:
    description: For a tiling of batches.
    declared: >-
      int32_t BatchMatmulGetTmpBufSize(optiling::TCubeTiling& tiling,
      matmul_tiling::SysTilingTempBufSize& bufSize)
  BatchMatmulGetTmpBufSizeV2:
    description: The same as `BatchMatmulGetTmpBufSize`, for the struct without accessors.
    declared: >-
      int32_t BatchMatmulGetTmpBufSizeV2(AscendC::tiling::TCubeTiling& tiling,
      matmul_tiling::SysTilingTempBufSize& bufSize)
