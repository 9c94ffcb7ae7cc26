version: 1
title: Matmul tiling
description: >-
  Shares a product of matrices among cores, and cuts each share to fit their memories. A call that
  fails returns -1, and writes the reason to stderr.
namespace: matmul_tiling
headers:
  - tiling/tiling_api.h
  - adv_api/matmul/matmul_tiling_base.h
  - adv_api/matmul/matmul_tiling.h
  - adv_api/matmul/bmm_tiling.h
  - lib/matmul/matmul_tiling.h
  - lib/matmul/bmm_tiling.h
example: adv_matmul

enums:
  DataType:
    description: The type of a matrix's elements.
    members:
      [DT_FLOAT, DT_FLOAT16, DT_INT8, DT_INT32, DT_UINT8, DT_INT16 = 6, DT_UINT16, DT_UINT32,
       DT_INT64, DT_UINT64, DT_DOUBLE, DT_BOOL, DT_STRING, DT_DUAL_SUB_INT8, DT_DUAL_SUB_UINT8,
       DT_COMPLEX64, DT_COMPLEX128, DT_QINT8, DT_QINT16, DT_QINT32, DT_QUINT8, DT_QUINT16,
       DT_RESOURCE, DT_STRING_REF, DT_DUAL, DT_VARIANT, DT_BF16, DT_UNDEFINED, DT_INT4, DT_UINT1,
       DT_INT2, DT_UINT2, DT_BFLOAT16, DT_HIFLOAT8, DT_FLOAT8_E4M3FN, DT_FLOAT8_E5M2,
       DT_FLOAT4_E2M1, DT_FLOAT8_E8M0, DT_FLOAT4_E1M2, DT_MAX]
  TPosition:
    description: Where a matrix lies.
    members:
      [GM, A1, A2, B1, B2, C1, C2, CO1, CO2, VECIN, VECOUT, VECCALC, LCM = 11, SPM, SHM = 12, TSCM,
       MAX]
  CubeFormat:
    description: How a matrix is laid out.
    members: [ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR, ROW_MAJOR = 0]
  MatrixTraverse:
    description: The direction in which tiles advance first.
    members: [NOSET, FIRSTM, FIRSTN]
  MatrixMadType:
    description: The kind of multiplication.
    members: [NORMAL, HF32, MXMODE]
  DequantType:
    description: Whether the output has one scale, or one for each column.
    members: [SCALAR, TENSOR]
  ScheduleType:
    description: The order of the loads into L0.
    members: [INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33]

classes:
  SysTilingTempBufSize:
    description: The bytes of each memory that a tiling takes.
    fields: [int32_t ubSize = 0, int32_t l1Size = 0, int32_t l0cSize = 0]
  PlatformInfo:
    description: A chip, given by the sizes of its memories.
    fields:
      - platform_ascendc::SocVersion socVersion
      - uint64_t l1Size = 0
      - uint64_t l0CSize = 0
      - uint64_t ubSize = 0
      - uint64_t l0ASize = 0
      - uint64_t l0BSize = 0
  MatmulConfigParams:
    description: What the kernel's `MatmulConfig` says. The type 0 is Norm, and 1 is MDL.
    constructor: true
    fields:
      - int32_t mmConfigType = 1
      - bool enableL1CacheUB = false
      - ScheduleType scheduleType = ScheduleType::INNER_PRODUCT
      - MatrixTraverse traverse = MatrixTraverse::NOSET
      - bool enVecND2NZ = false
    python_names: {enVecND2NZ: en_vec_nd2nz}

  MatmulApiTilingBase:
    description: What the three kinds of tiling are told.
    abstract: true
    state: asc_model::host::Matmul
    methods:
      MatmulApiTilingBase:
        description: Starts a tiling for a chip, or for the default one.
        declared:
          - MatmulApiTilingBase()
          - MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform)
          - MatmulApiTilingBase(const PlatformInfo& platform)
      SetAType:
        description: Describes the left matrix.
        declared: >-
          int32_t SetAType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false)
      SetBType:
        description: Describes the right matrix.
        declared: >-
          int32_t SetBType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false)
      SetCType:
        description: Describes the result.
        declared: int32_t SetCType(TPosition pos, CubeFormat type, DataType dataType)
      SetBiasType:
        description: Describes the bias.
        declared: int32_t SetBiasType(TPosition pos, CubeFormat type, DataType dataType)
      SetScaleAType:
        description: Describes the left matrix's scales, in the 950's MX mode.
        declared: >-
          int32_t SetScaleAType(TPosition scalePos, CubeFormat scaleType, bool isScaleTrans = false)
      SetScaleBType:
        description: Describes the right matrix's scales, in the 950's MX mode.
        declared: >-
          int32_t SetScaleBType(TPosition scalePos, CubeFormat scaleType, bool isScaleTrans = true)
      SetDequantType:
        description: Says how the output is scaled. A scale for each column takes room in L1.
        declared: int32_t SetDequantType(DequantType dequantType)
      SetShape:
        description: The part of the product that is to be computed. -1 is the whole of an axis.
        declared: int32_t SetShape(int32_t m, int32_t n, int32_t k)
      SetOrgShape:
        description: The whole matrices, which set the strides.
        declared:
          - int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKIn)
          - int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKaIn, int32_t orgKbIn)
      SetALayout:
        description: The axes of a batched A.
        declared: int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)
      SetBLayout:
        description: The axes of a batched B.
        declared: int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)
      SetCLayout:
        description: The axes of a batched C.
        declared: int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)
      SetBatchInfoForNormal:
        description: The axes of matrices that simply follow each other.
        declared: >-
          int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n,
          int32_t k)
      SetBatchNum:
        description: The most matrices in one batch. A batched product is not shared among cores.
        declared: int32_t SetBatchNum(int32_t batch)
      EnableBias:
        description: Says whether a bias is added.
        declared: int32_t EnableBias(bool isBiasIn = false)
      SetBias:
        description: The old name of `EnableBias`.
        declared: int32_t SetBias(bool isBiasIn = false)
      SetFixSplit:
        description: >-
          Fixes the size of a tile. Each core's share is then a multiple of it, where the shape
          allows.
        declared: >-
          int32_t SetFixSplit(int32_t baseMIn = -1, int32_t baseNIn = -1, int32_t baseKIn = -1)
      SetSplitRange:
        description: Bounds the size of a tile.
        declared: >-
          int32_t SetSplitRange(int32_t maxBaseM = -1, int32_t maxBaseN = -1, int32_t maxBaseK = -1,
          int32_t minBaseM = -1, int32_t minBaseN = -1, int32_t minBaseK = -1)
      SetBufferSpace:
        description: The bytes of each memory that it may use. -1 is all of it.
        declared: >-
          int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1, int32_t ubSize = -1,
          int32_t btSize = -1)
      SetTraverse:
        description: Chooses the order of the tiles.
        declared: int32_t SetTraverse(MatrixTraverse traverse)
      SetMadType:
        description: Chooses the kind of multiplication. In MX mode, K is cut in multiples of 64.
        declared: int32_t SetMadType(MatrixMadType madType)
      SetDoubleBuffer:
        description: Is reserved in CANN, and has no effect here either.
        declared: >-
          int32_t SetDoubleBuffer(bool a, bool b, bool c, bool bias, bool transND2NZ = true, bool
          transNZ2ND = true)
        python_names: {transND2NZ: trans_nd2nz, transNZ2ND: trans_nz2nd}
      SetMatmulConfigParams:
        description: Tells it the kernel's config.
        declared:
          - >-
            void SetMatmulConfigParams(int32_t mmConfigType = 1, bool enableL1CacheUB = false,
            ScheduleType scheduleType = ScheduleType::INNER_PRODUCT, MatrixTraverse traverse =
            MatrixTraverse::NOSET, bool enVecND2NZ = false)
          - void SetMatmulConfigParams(const MatmulConfigParams& configParams)
        python_names: {enVecND2NZ: en_vec_nd2nz}
      SetSparse:
        description: Says that the right matrix keeps two of each four elements.
        declared: int32_t SetSparse(bool isSparseIn = false)
        python_names: {isSparseIn: is_sparce_in}  # As pyasc spells it.
      GetBaseM:
        description: "The tile's size along M: the last one found, or else the one that is fixed."
        declared: int32_t GetBaseM() const
      GetBaseN:
        description: "The tile's size along N: the last one found, or else the one that is fixed."
        declared: int32_t GetBaseN() const
      GetBaseK:
        description: "The tile's size along K: the last one found, or else the one that is fixed."
        declared: int32_t GetBaseK() const
      GetTiling:
        description: Finds a tiling, and fills in the struct.
        declared: int64_t GetTiling(AscendC::tiling::TCubeTiling& tiling)

  MatmulApiTiling:
    description: The tiling of one core.
    base: MatmulApiTilingBase
    methods:
      MatmulApiTiling:
        description: Starts a tiling for a chip, or for the default one.
        declared:
          - MatmulApiTiling()
          - MatmulApiTiling(const platform_ascendc::PlatformAscendC& platform)
          - MatmulApiTiling(const PlatformInfo& platform)
      EnableL1BankConflictOptimise:
        description: Whether the last tiling leaves room for the config of that name.
        declared: bool EnableL1BankConflictOptimise()

  MultiCoreMatmulTiling:
    description: A tiling that shares the product among cores.
    base: MatmulApiTilingBase
    methods:
      MultiCoreMatmulTiling:
        description: Starts a tiling for a chip, or for the default one.
        declared:
          - MultiCoreMatmulTiling()
          - MultiCoreMatmulTiling(const platform_ascendc::PlatformAscendC& platform)
          - MultiCoreMatmulTiling(const PlatformInfo& platform)
      SetDim:
        description: The most cores that may take part.
        declared: int32_t SetDim(int32_t dim)
      SetSingleShape:
        description: Fixes each core's share.
        declared: >-
          int32_t SetSingleShape(int32_t singleMIn = -1, int32_t singleNIn = -1, int32_t singleKIn =
          -1)
      SetSingleRange:
        description: Bounds each core's share.
        declared: >-
          int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t
          minM = -1, int32_t minN = -1, int32_t minK = -1)
      SetAlignSplit:
        description: Makes each core's share a multiple of these.
        declared: int32_t SetAlignSplit(int32_t alignM, int32_t alignN, int32_t alignK)
      EnableMultiCoreSplitK:
        description: Lets cores share K too. The kernel must then add their results up.
        declared: void EnableMultiCoreSplitK(bool flag)
      SetSplitK:
        description: The old name of `EnableMultiCoreSplitK`.
        declared: void SetSplitK(bool flag)
      GetSingleShape:
        description: Each core's share, after `GetTiling`.
        declared: int32_t GetSingleShape(int32_t& shapeM, int32_t& shapeN, int32_t& shapeK)
      GetCoreNum:
        description: The cores in all, along M and along N, after `GetTiling`.
        declared: int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim)
      EnableL1BankConflictOptimise:
        description: Whether the last tiling leaves room for the config of that name.
        declared: bool EnableL1BankConflictOptimise()

  BatchMatmulTiling:
    description: The tiling of one core that multiplies batches.
    base: MatmulApiTilingBase
    methods:
      BatchMatmulTiling:
        description: Starts a tiling for a chip, or for the default one.
        declared:
          - BatchMatmulTiling()
          - BatchMatmulTiling(const platform_ascendc::PlatformAscendC& platform)
      GetCoreNum:
        description: The cores in all and along each axis, after `GetTiling`.
        declared: >-
          int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim, int32_t& batchCoreM,
          int32_t& batchCoreN)
