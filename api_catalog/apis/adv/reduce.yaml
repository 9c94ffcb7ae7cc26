version: 1
title: Reductions of a matrix
description: Sums, extremes and running sums along one axis of a matrix in UB.
header: adv_api/reduce/reduce.h

params:
  reduceDim: {type: int32, default: -1, doc: Reserved.}
  isBasicBlock: {type: bool, default: false, doc: Reserved.}

enums:
  Reduce:
    description: Which axis is reduced (R), and which is kept (A).
    python: ReducePattern
    namespace: AscendC::Pattern
    members:
      AR: {value: 0, doc: A result for each row.}
      RA: {value: 1, doc: A result for each column.}
  CumSumAlgorithm:
    description: The order in which the 950 adds.
    members:
      CUMSUM_ALGORITHM_LINEBYLINE: {value: 0, doc: Each line is added to the next.}
      CUMSUM_ALGORITHM_SKLANSKY: {value: 1, doc: "In halves, as Sklansky's adder does."}

structs:
  $(call)Params:
    variants:
      call: {Sum: sum, Mean: mean}
    description: The shape of the source of `$(call.text)`.
    plain: true
    fields:
      outter: {type: uint32, default: 1, doc: The number of rows.}
      inner:
        type: uint32
        python_default: 0
        doc: The elements from row to row. They fill whole blocks.
      n: {type: uint32, python_default: 0, doc: How many elements of each row count.}
  CumSumInfo:
    description: The shape of the source of `cum_sum`.
    plain: true
    fields:
      outter: {type: uint32, default: 0, doc: The number of rows.}
      inner: {type: uint32, default: 0, doc: The length of a row. It is a whole number of blocks.}
  CumSumConfig:
    description: The axis of `cum_sum`, and whether it stores its last row apart.
    compile_time: true
    fields:
      isLastAxis: {type: bool, default: true, doc: "Whether sums run along rows, or down columns."}
      isReuseSource: {type: bool, default: false, doc: Reserved.}
      outputLastRow: {type: bool, default: false, doc: Whether the last row is also stored apart.}
      algorithm:
        type: CumSumAlgorithm
        default: CUMSUM_ALGORITHM_LINEBYLINE
        doc: The order of the additions.

constants:
  defaultCumSumConfig:
    type: CumSumConfig
    value: [true, false, true, CUMSUM_ALGORITHM_LINEBYLINE]
    description: Sums run along each row, and the last row is stored apart too.

forms:
  on_matrix:
    pipe: V
    optional: [sharedTmpBuffer]
    footprints: {dstTensor: claimed(), srcTensor: claimed()}
    dtypes:
      310p a2 950: [floats]
  axis:
    like: on_matrix
    params:
      pattern: {type: Reduce, doc: Whether each row or each column is reduced.}
      srcShape: {type: "uint32[2]", doc: The rows and the columns that count.}
      srcInnerPad:
        type: bool
        doc: Whether each row is padded to a whole number of blocks. The 950 ignores it.
    template: [T, pattern, isReuseSource]
    args: [dstTensor, srcTensor, sharedTmpBuffer, srcShape, srcInnerPad]
    chips: [a2, 950]
    declared: >-
      template <class T, class pattern, bool isReuseSource = false> void Reduce(const LocalTensor<T>& dst,
      const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, const uint32_t srcShape[], bool srcInnerPad)

functions:
  ReduceSum:
    description: Adds up each row, or each column, of a matrix.
    form: axis
    scratch: sums(scratch::axis_of(srcShape, pattern, isReuseSource))
    model: adv::reduce_sum(dstTensor, srcTensor, srcShape, srcInnerPad, pattern)
    dtypes:
      a2: [float32]
      950: [int32, uint32, int64, uint64, float32]
  ReduceMean:
    description: Averages each row, or each column, of a matrix.
    form: axis
    scratch: sums(scratch::axis_of(srcShape, pattern, isReuseSource))
    model: adv::reduce_mean(dstTensor, srcTensor, srcShape, srcInnerPad, pattern)
    dtypes:
      a2 950: [float32]
  ReduceProd:
    description: Multiplies out each row, or each column, of a matrix.
    form: axis
    scratch: products(scratch::axis_of(srcShape, pattern, isReuseSource))
    model: adv::reduce_product(dstTensor, srcTensor, srcShape, srcInnerPad, pattern)
    dtypes:
      a2 950: [float32]
  ReduceMax:
    description: Finds the greatest element of each row, or of each column, of a matrix.
    form: axis
    scratch: extremes(scratch::axis_of(srcShape, pattern, isReuseSource))
    model: adv::reduce_max(dstTensor, srcTensor, srcShape, srcInnerPad, pattern)
    dtypes:
      a2: [floats]
      950: [integers, all_floats]
  ReduceMin:
    description: Finds the least element of each row, or of each column, of a matrix.
    form: axis
    scratch: extremes(scratch::axis_of(srcShape, pattern, isReuseSource))
    model: adv::reduce_min(dstTensor, srcTensor, srcShape, srcInnerPad, pattern)
    dtypes:
      a2: [floats]
      950: [integers, all_floats]
  ReduceAny:
    description: Tells whether any element along an axis is 1. Each must be 0 or 1.
    form: axis
    scratch: truths(scratch::axis_of(srcShape, pattern, isReuseSource))
    model: adv::reduce_max(dstTensor, srcTensor, srcShape, srcInnerPad, pattern)
    dtypes:
      a2 950: [uint8, float32]
  ReduceAll:
    description: Tells whether every element along an axis is 1. Each must be 0 or 1.
    form: axis
    scratch: truths(scratch::axis_of(srcShape, pattern, isReuseSource))
    model: adv::reduce_min(dstTensor, srcTensor, srcShape, srcInnerPad, pattern)
    dtypes:
      a2 950: [uint8, float32]
  Sum:
    description: Adds the elements of each row, in a tree of neighbours.
    header: adv_api/reduce/sum.h
    form: on_matrix
    params:
      sumParams: {type: SumParams, doc: The shape of the source.}
    scratch: row_sums(sumParams.n)
    model: adv::row_sum(dstTensor, srcTensor, sumParams)
    template: [T, reduceDim, isReuseSource, isBasicBlock]
    args: [dstTensor, srcTensor, sharedTmpBuffer, sumParams]
  Mean:
    description: Averages the elements of each row.
    header: adv_api/reduce/mean.h
    form: on_matrix
    params:
      meanParams: {type: MeanParams, doc: The shape of the source.}
      U: {python: acc_dtype, doc: The type of the sums.}
    args: [dstTensor, srcTensor, sharedTmpBuffer, meanParams]
    declared: >-
      template <typename T, typename accType = T, bool isReuseSource = false, bool isBasicBlock = false,
      int32_t reduceDim = -1> void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src,
      const LocalTensor<uint8_t>& sharedTmpBuffer, const MeanParams& meanParams)
    overloads:
      plain:
        template: [T]
        scratch: row_means(meanParams.n, size_of(T))
        model: adv::row_mean(dstTensor, srcTensor, meanParams, T)
      widened:
        template: [T, U, isReuseSource, isBasicBlock, reduceDim]
        scratch: row_means(meanParams.n, size_of(U))
        model: adv::row_mean(dstTensor, srcTensor, meanParams, U)
        dtypes:
          310p a2 950: [float16 floats, float32 float32]
  ReduceXorSum:
    description: Adds the exclusive ors of two tensors. The sum saturates.
    formula: dst[0] = sum(src0[i] ^ src1[i])
    header: adv_api/reduce/reduce_xor_sum.h
    form: zip
    scratch: xor_sum(isReuseSource)
    model: adv::xor_sum(dstTensor, src0Tensor, src1Tensor)
    optional: [sharedTmpBuffer]
    footprints: {dstTensor: elements(1)}
    dtypes:
      310p a2 950: [int16]
  CumSum:
    description: Gives the running sums along each row, or down each column.
    header: adv_api/math/cumsum.h
    form: on_matrix
    params:
      config: {type: CumSumConfig, default: defaultCumSumConfig}
      cumSumInfo: {type: CumSumInfo, doc: The shape of the source.}
      lastRowTensor:
        type: LocalTensor<T>
        python: last_row
        access: write
        memory: [UB]
        doc: Takes the last row of the result, if the config asks for it.
    scratch: running_sums(cumSumInfo.outter, cumSumInfo.inner, config.isLastAxis)
    model: adv::running_sum(dstTensor, lastRowTensor, srcTensor, cumSumInfo, config)
    template: [T, config]
    args: [dstTensor, lastRowTensor, srcTensor, sharedTmpBuffer, cumSumInfo]
    footprints:
      lastRowTensor: elements(config.outputLastRow * cumSumInfo.inner)
