version: 1
title: Scratch space of the element-wise calls
description: >-
  How much scratch space to give the mathematics, activations, reductions and quantisations. A request
  that makes no sense gives zeros, and its reason goes to stderr.
namespace: AscendC
headers:
  [tiling/tiling_api.h, adv_api/filter/dropout_tiling.h, adv_api/index/arithprogression_tiling.h,
  adv_api/math/acos_tiling.h, adv_api/math/acosh_tiling.h, adv_api/math/asin_tiling.h,
  adv_api/math/asinh_tiling.h, adv_api/math/atan_tiling.h, adv_api/math/atanh_tiling.h,
  adv_api/math/axpy_tiling.h, adv_api/math/bitwise_and_tiling.h, adv_api/math/bitwise_not_tiling.h,
  adv_api/math/bitwise_or_tiling.h, adv_api/math/bitwise_xor_tiling.h, adv_api/math/ceil_tiling.h,
  adv_api/math/clamp_tiling.h, adv_api/math/cos_tiling.h, adv_api/math/cosh_tiling.h,
  adv_api/math/cumsum_tiling.h, adv_api/math/digamma_tiling.h, adv_api/math/erf_tiling.h,
  adv_api/math/erfc_tiling.h, adv_api/math/exp_tiling.h, adv_api/math/floor_tiling.h,
  adv_api/math/fma_tiling.h, adv_api/math/fmod_tiling.h, adv_api/math/frac_tiling.h,
  adv_api/math/hypot_tiling.h, adv_api/math/is_inf_tiling.h, adv_api/math/is_nan_tiling.h,
  adv_api/math/lgamma_tiling.h, adv_api/math/log_tiling.h, adv_api/math/logical_and_tiling.h,
  adv_api/math/logical_ands_tiling.h, adv_api/math/logical_not_tiling.h,
  adv_api/math/logical_or_tiling.h, adv_api/math/logical_ors_tiling.h,
  adv_api/math/logical_xor_tiling.h, adv_api/math/power_tiling.h, adv_api/math/rint_tiling.h,
  adv_api/math/round_tiling.h, adv_api/math/sign_tiling.h, adv_api/math/sin_tiling.h,
  adv_api/math/sincos_tiling.h, adv_api/math/sinh_tiling.h, adv_api/math/tan_tiling.h,
  adv_api/math/tanh_tiling.h, adv_api/math/trunc_tiling.h, adv_api/math/where_tiling.h,
  adv_api/math/xor_tiling.h, adv_api/quantization/antiquantize_tiling.h,
  adv_api/quantization/ascend_antiquant_tiling.h, adv_api/quantization/ascend_dequant_tiling.h,
  adv_api/quantization/ascend_quant_tiling.h, adv_api/quantization/dequantize_tiling.h,
  adv_api/quantization/quantize_tiling.h, adv_api/reduce/mean_tiling.h,
  adv_api/reduce/reduce_tiling.h, adv_api/reduce/reduce_xor_sum_tiling.h,
  adv_api/reduce/sum_tiling.h, adv_api/select/selectwithbytesmask_tiling.h,
  adv_api/activation/geglu_tiling.h, adv_api/activation/gelu_tiling.h,
  adv_api/activation/reglu_tiling.h, adv_api/activation/sigmoid_tiling.h,
  adv_api/activation/silu_tiling.h, adv_api/activation/swiglu_tiling.h,
  adv_api/activation/swish_tiling.h]
example: adv_math_functions

enums:
  TensorDataType:
    description: The type of a tensor's elements. C++ also has it as `ge::DataType`.
    members:
      [DT_FLOAT, DT_FLOAT16, DT_INT8, DT_INT32, DT_UINT8, DT_INT16 = 6, DT_UINT16, DT_UINT32,
      DT_INT64, DT_UINT64, DT_BOOL = 12, DT_BF16 = 27, DT_INT4 = 29]
  ReducePattern:
    description: Which axis of a matrix is reduced (R), and which is kept (A).
    members: [AR, RA]

forms:
  range: >-
    void Get*MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
    uint32_t& maxValue, uint32_t& minValue)
  range_with_no_reuse: >-
    void Get*MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
    uint32_t& minValue)
  factors: >-
    void Get*TmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf)
  range_of_a_reduction: >-
    void Get*MaxMinTmpSize(const ge::Shape& srcShape, AscendC::TensorDataType dataType,
    AscendC::ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource, uint32_t& maxValue,
    uint32_t& minValue)
  range_of_an_anti_quantization: >-
    void Get*MaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose,
    AscendC::TensorDataType inputDataType, AscendC::TensorDataType outputDataType, uint32_t&
    maxValue, uint32_t& minValue)

sizes:
  - apis:
      [Acos, Acosh, Asin, Asinh, Atan, Atanh, Axpy, Ceil, Cos, Cosh, Digamma, Erf, Erfc, Floor,
      Fmod, Frac, GeGLU, Hypot, Lgamma, Log, Log10, Log2, Sign, Sin, Sinh, Tan, Tanh, Trunc, Xor]
    declared: [range, factors]
  - apis: {Clamp: ClampMax}
    declared: [range, factors]
  - apis: [Exp]
    declared:
      - >-
        bool Get*MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
        uint32_t& maxValue, uint32_t& minValue)
      - factors
  - apis:
      [BitwiseAnd, BitwiseNot, BitwiseOr, BitwiseXor, Fma, IsInf, IsNan, LogicalAnd, LogicalAnds,
      LogicalNot, LogicalOr, LogicalOrs, LogicalXor, Rint, Round, SinCos, Where]
    declared:
      - >-
        void Get*MaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const
        ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t&
        minValue)
      - >-
        void Get*TmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform,
        uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf)
  - apis: [ReGlu, ReduceXorSum, Sigmoid]
    declared: [range]
  - apis: [Silu, Swish]
    declared:
      - >-
        void Get*TmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t&
        maxValue, uint32_t& minValue)
  - apis: [SwiGLU]
    declared:
      - >-
        void Get*MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
        uint32_t& minValue, bool isReuseSource)
      - factors
  - apis: [Gelu]
    declared:
      - range_with_no_reuse
      - uint32_t Get*MaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize)
      - uint32_t Get*MinTmpSize(const ge::Shape& srcShape, uint32_t typeSize)
  - apis: [DropOut]
    declared:
      - range
      - uint32_t Get*MaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource)
      - uint32_t Get*MinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource)
  - apis: [Arange, ArithProgression]
    declared:
      - void Get*MaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue)
  - apis: [Power]
    declared:
      - >-
        void Get*MaxMinTmpSize(const ge::Shape& srcShape1, const ge::Shape& srcShape2, bool
        typeIsInt, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue)
    rule: power(typeIsInt, is_scalar(srcShape1) || is_scalar(srcShape2))
    elements: tensor_among(srcShape1, srcShape2).GetShapeSize()
  - apis: [Power]
    declared:
      - >-
        void Get*TmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt, uint32_t
        typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf)
    rule: power(typeIsInt, !baseIsTensor || !expIsTensor)
  - apis: [CumSum]
    declared:
      - >-
        void Get*MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isLastAxis, bool
        isReuseSource, uint32_t& maxValue, uint32_t& minValue)
    rule: running_sums(srcShape.GetDim(0), srcShape.GetDim(1), isLastAxis)
    elements: matrix_size(srcShape)
  - apis: [Sum]
    declared:
      - >-
        void Get*MaxMinTmpSize(uint32_t n, uint32_t typeSize, bool isReuseSource, uint32_t&
        maxValue, uint32_t& minValue)
    rule: row_sums(n)
    elements: n
  - apis: [Mean]
    declared:
      - >-
        void Get*MaxMinTmpSize(uint32_t n, uint32_t srcTypeSize, uint32_t accTypeSize, bool
        isReuseSource, uint32_t& maxValue, uint32_t& minValue)
    rule: row_means(n, accTypeSize)
    elements: n
    width: srcTypeSize
  - apis: [Mean]
    declared: [factors]
    rule: row_means(0, typeSize)
  - apis: [ReduceSum, ReduceMean]
    declared: [range_of_a_reduction]
    rule: sums(axis_of(srcShape.GetDims(), pattern, isReuseSource))
    elements: matrix_size(srcShape)
    width: bytes_in(dataType)
  - apis: [ReduceProd]
    declared: [range_of_a_reduction]
    rule: products(axis_of(srcShape.GetDims(), pattern, isReuseSource))
    elements: matrix_size(srcShape)
    width: bytes_in(dataType)
  - apis: [ReduceMax, ReduceMin]
    declared: [range_of_a_reduction]
    rule: extremes(axis_of(srcShape.GetDims(), pattern, isReuseSource))
    elements: matrix_size(srcShape)
    width: bytes_in(dataType)
  - apis: [ReduceAny, ReduceAll]
    declared: [range_of_a_reduction]
    rule: truths(axis_of(srcShape.GetDims(), pattern, isReuseSource))
    elements: matrix_size(srcShape)
    width: bytes_in(dataType)
  - apis: [Select, SelectWithBytesMask]
    declared:
      - >-
        void Get*MaxMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t
        srcTypeSize, const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask, uint32_t&
        maxValue, uint32_t& minValue)
      - >-
        uint32_t Get*MaxTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t
        srcTypeSize, const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask)
      - >-
        uint32_t Get*MinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t
        srcTypeSize, const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask)
    rule: >-
      selection(of.elements, maskTypeSize, !isReuseMask && last_dim(maskShape) !=
      last_dim(tensor_among(src0Shape, src1Shape)))
    elements: tensor_among(src0Shape, src1Shape).GetShapeSize()
    width: srcTypeSize
  - apis: [AscendQuant, Quantize]
    declared:
      - range_with_no_reuse
      - void Get*TmpBufferFactorSize(uint32_t& maxLiveNodeCount, uint32_t& extraBuf)
    rule: quantization()
  - apis: [AscendDequant, Dequantize]
    declared:
      - range_with_no_reuse
      - >-
        void Get*TmpBufferFactorSize(const ge::Shape& srcShape, uint32_t& maxLiveNodeCount,
        uint32_t& extraBuf)
    rule: dequantization(of.elements / last_dim(srcShape), last_dim(srcShape))
  - apis: [AscendAntiQuant]
    declared:
      - range_of_an_anti_quantization
      - >-
        uint32_t Get*MaxTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool
        isTranspose, AscendC::TensorDataType inputDataType, AscendC::TensorDataType outputDataType)
      - >-
        uint32_t Get*MinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool
        isTranspose, AscendC::TensorDataType inputDataType, AscendC::TensorDataType outputDataType)
      - >-
        void Get*TmpBufferFactorSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool
        isTranspose, AscendC::TensorDataType inputDataType, AscendC::TensorDataType outputDataType,
        uint32_t& maxLiveNodeCount, uint32_t& extraBuf)
    rule: >-
      anti_quantization(outputDataType != ge::DT_FLOAT16, scaleShape.GetShapeSize(), isTranspose,
      srcShape.GetDim(0))
  - apis: [AntiQuantize]
    declared:
      - range_of_an_anti_quantization
      - >-
        void Get*TmpBufferFactorSize(const ge::Shape& srcShape, const ge::Shape& scaleShape,
        AscendC::TensorDataType inputDataType, AscendC::TensorDataType outputDataType, uint32_t&
        maxLiveNodeCount, uint32_t& extraBuf)
