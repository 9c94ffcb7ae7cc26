version: 1
title: Softmax
description: >-
  The softmax of each row of a matrix in UB, its running forms for flash attention, and its
  gradient. A row fills whole blocks of 32 bytes. A statistic of a row, such as its maximum, is
  repeated through one block.
header: adv_api/activation/softmax.h

enums:
  SoftmaxMode:
    description: How `softmax_flash_v2` lays out the statistics of the rows.
    members:
      SOFTMAX_NORMAL: {value: 0, doc: Each fills a block.}
      SOFTMAX_OUTPUT_WITHOUT_BRC: {value: 1, doc: Each is one element.}

structs:
  SoftmaxConfig:
    description: What a softmax is told at compile time.
    compile_time: true
    fields:
      isCheckTiling:
        type: bool
        default: true
        doc: Whether a tiling that does not fit the shape is replaced.
      oriSrcM:
        type: uint32
        default: 0
        doc: The rows before padding, or 0 if they are not constant.
      oriSrcK:
        type: uint32
        default: 0
        doc: The columns before padding, or 0 if they are not constant.
      mode: {type: SoftmaxMode, default: SOFTMAX_NORMAL, doc: The layout of the statistics.}
    constructors:
      checked: {args: [isCheckTiling]}
      shaped: {args: [isCheckTiling, oriSrcM, oriSrcK]}
      full: {args: [isCheckTiling, oriSrcM, oriSrcK, mode]}
  SoftMaxShapeInfo:
    description: The shape of a softmax. If it is empty, the source's `ShapeInfo` counts.
    plain: true
    fields:
      srcM: {}
      srcK: {}
      oriSrcM: {}
      oriSrcK: {}
  SoftMaxParams:
    description: The shape and the constants of `softmax_flash_v3`.
    plain: true
    fields:
      srcM: {}
      srcK: {}
      oriSrcM: {}
      oriSrcK: {}
      loopCnt:
        type: uint32
        default: 1
        doc: How many calls there have been on these rows, with this one.
      splitMeanCnt: {type: uint32, default: 8, range: [8, 8], doc: The parts of a row.}
      alpha:
        type: float32
        default: 0.9375
        doc: The share of its mean that was taken from each part.

constants:
  SOFTMAX_DEFAULT_CFG:
    type: SoftmaxConfig
    value: [true, 0, 0, SOFTMAX_NORMAL]
    description: The shape is known only at run time.

params:
  srcM: {type: uint32, default: 0, doc: "The rows, with their padding."}
  srcK: {type: uint32, default: 0, doc: "The columns, which fill whole blocks."}
  oriSrcM: {type: uint32, default: 0, doc: The rows before padding.}
  oriSrcK: {type: uint32, default: 0, doc: The columns before padding. Only these are summed.}
  sumTensor:
    type: LocalTensor<T>
    python: sum
    access: write
    memory: [UB]
    doc: Takes each row's sum of exponentials.
  maxTensor:
    type: LocalTensor<T>
    python: max
    access: write
    memory: [UB]
    doc: Takes each row's maximum.
  expMaxTensor:
    type: LocalTensor<T>
    python: exp_max
    access: write
    memory: [UB]
    doc: In an update, takes the factor for each row's earlier results.
  inSumTensor:
    type: LocalTensor<T>
    python: in_sum
    access: read
    memory: [UB]
    doc: The sums from an earlier call.
  inMaxTensor:
    type: LocalTensor<T>
    python: in_max
    access: read
    memory: [UB]
    doc: The maxima from an earlier call.
  gradTensor:
    type: LocalTensor<T>
    python: grad
    access: read
    memory: [UB]
    doc: The gradient of the softmax's result.
  tiling:
    type: SoftMaxTiling
    doc: The rounds. If it is empty or does not fit, the call works out its own.
  softmaxShapeInfo:
    type: SoftMaxShapeInfo
    python: shape_info
    default: {}
    doc: The shape. If it is empty, the `ShapeInfo` of `src` counts.
  isUpdate:
    type: bool
    python: update
    default: false
    doc: Whether earlier columns of these rows have been seen.
  isReuseSource: {python: reuse_source, doc: Reserved.}
  isBasicBlock:
    type: bool
    python: basic_block
    default: false
    doc: A promise that the rows are a multiple of 8, and the columns one of 64 below 2,048.
  isDataFormatNZ:
    type: bool
    python: data_format_nz
    default: false
    doc: Whether the matrices lie in strips of 16 columns.
  config: {type: SoftmaxConfig, default: SOFTMAX_DEFAULT_CFG, doc: What is known at compile time.}

forms:
  row_wise:
    pipe: V
    claims: true
    optional: [sharedTmpBuffer]
    dtypes:
      310p a2 950: [floats]
  # Matrices of float16 may have statistics of float32.
  with_statistics:
    like: row_wise
    template: [T, isReuseSource, isBasicBlock, isDataFormatNZ, config]
    overloads:
      same: {}
      mixed:
        like: same
        doc: With matrices of float16, and statistics of float32.
        params:
          T: {python_default: float16}
          dstTensor: {type: LocalTensor<float16>}
          srcTensor: {type: LocalTensor<float16>}
          expMaxTensor: {type: LocalTensor<float16>}
          sumTensor: {type: LocalTensor<float32>}
          maxTensor: {type: LocalTensor<float32>}
          inSumTensor: {type: LocalTensor<float32>}
          inMaxTensor: {type: LocalTensor<float32>}
        dtypes:
          310p a2 950: [float16]

functions:
  SoftMax:
    description: Takes the softmax of each row. It may work in place.
    formula: dst = exp(src - max) / sum
    python: softmax
    form: with_statistics
    args: [dstTensor, sumTensor, maxTensor, srcTensor, sharedTmpBuffer, tiling, softmaxShapeInfo]
    scratch: softmax(adv::padded(srcTensor, softmaxShapeInfo))
    model: >-
      adv::softmax(dstTensor, sumTensor, maxTensor, srcTensor, softmaxShapeInfo, isDataFormatNZ)
    overloads:
      same:
        python:
          [dstTensor, sumTensor, maxTensor, srcTensor, tiling, sharedTmpBuffer, isReuseSource,
           isBasicBlock, isDataFormatNZ, softmaxShapeInfo, config]
      alone:
        doc: Without the statistics.
        template: [T, isReuseSource, isBasicBlock, config]
        args: [dstTensor, srcTensor, sharedTmpBuffer, tiling, softmaxShapeInfo]
        model: adv::softmax(dstTensor, srcTensor, softmaxShapeInfo)
  SimpleSoftMax:
    description: Takes the softmax of each row, whose sum and maximum are known.
    formula: dst = exp(src - in_max) / in_sum
    header: adv_api/activation/simplesoftmax.h
    python: simple_softmax
    form: with_statistics
    args:
      [dstTensor, inSumTensor, inMaxTensor, srcTensor, sharedTmpBuffer, tiling, softmaxShapeInfo]
    scratch: softmax(adv::padded(srcTensor, softmaxShapeInfo))
    model: >-
      adv::simple_softmax(dstTensor, inSumTensor, inMaxTensor, srcTensor, softmaxShapeInfo,
      isDataFormatNZ)
  LogSoftMax:
    description: Takes the logarithm of the softmax of each row. Its base is 10, not e.
    formula: dst = log10(exp(src - max) / sum)
    header: adv_api/activation/logsoftmax.h
    python: log_softmax
    form: row_wise
    params:
      tiling: {type: LogSoftMaxTiling}
    template: [T, isReuseSource, isDataFormatNZ]
    args: [dstTensor, sumTensor, maxTensor, srcTensor, sharedTmpBuffer, tiling, softmaxShapeInfo]
    optional: []
    scratch: softmax(adv::padded(srcTensor, softmaxShapeInfo))
    model: >-
      adv::log_softmax(dstTensor, sumTensor, maxTensor, srcTensor, softmaxShapeInfo, isDataFormatNZ)
  SoftmaxFlash:
    description: Takes the softmax of more columns of each row. CANN prefers `softmax_flash_v2`.
    formula: dst = exp(src - max) / sum; exp_max = exp(in_max - max) * in_sum / sum
    header: adv_api/activation/softmaxflash.h
    form: with_statistics
    template: [T, isReuseSource, isBasicBlock]
    args:
      [dstTensor, sumTensor, maxTensor, srcTensor, expMaxTensor, inSumTensor, inMaxTensor,
       sharedTmpBuffer, tiling, isUpdate, softmaxShapeInfo]
    scratch: flash(adv::padded(srcTensor, softmaxShapeInfo), isUpdate)
    model: >-
      adv::flash(dstTensor, sumTensor, maxTensor, srcTensor, expMaxTensor, inSumTensor, inMaxTensor,
      softmaxShapeInfo, isUpdate)
  SoftmaxFlashV2:
    description: >-
      A step of FlashAttention-2, which leaves the division by the sum to the caller. The sums and
      the maxima may be updated in place.
    formula: dst = exp(src - max); exp_max = exp(in_max - max); sum = exp_max * in_sum + sum(dst)
    header: adv_api/activation/softmaxflashv2.h
    python: softmax_flash_v2
    form: with_statistics
    template: [T, isUpdate, isReuseSource, isBasicBlock, isDataFormatNZ, config]
    args:
      [dstTensor, sumTensor, maxTensor, srcTensor, expMaxTensor, inSumTensor, inMaxTensor,
       sharedTmpBuffer, tiling, softmaxShapeInfo]
    scratch: >-
      flash_v2(adv::padded(srcTensor, softmaxShapeInfo), size_of(T), isUpdate, isBasicBlock,
      adv::is_packed(config))
    model: >-
      adv::flash_v2(dstTensor, sumTensor, maxTensor, srcTensor, expMaxTensor, inSumTensor,
      inMaxTensor, softmaxShapeInfo, isUpdate, isDataFormatNZ, config)
    overloads:
      mixed:
        scratch: >-
          flash_v2(adv::padded(srcTensor, softmaxShapeInfo), 4, isUpdate, isBasicBlock,
          adv::is_packed(config))
      own_max:
        doc: With the maxima of `src` alone. The mode must be `SOFTMAX_OUTPUT_WITHOUT_BRC`.
        params:
          outReduceMax:
            type: LocalTensor<T>
            python: reduce_max
            access: write
            memory: [UB]
            doc: In an update, takes the maximum of each row of `src`.
        args:
          [dstTensor, outReduceMax, sumTensor, maxTensor, srcTensor, expMaxTensor, inSumTensor,
           inMaxTensor, sharedTmpBuffer, tiling, softmaxShapeInfo]
        chips: [a2, 950]
        model: >-
          adv::flash_v2(dstTensor, outReduceMax, sumTensor, maxTensor, srcTensor, expMaxTensor,
          inSumTensor, inMaxTensor, softmaxShapeInfo, isUpdate, config)
  SoftmaxFlashV3:
    description: >-
      A step of flash attention with pseudo-average shifting (PASA). The eight parts of a row had
      `alpha` of their own means taken away to stay within float16, and this makes up for it.
    constraints:
      - There is no padding. The rows are a multiple of 8, and the columns one of 64, from 512 up.
    header: adv_api/activation/softmaxflashv3.h
    python: softmax_flash_v3
    form: row_wise
    params:
      meanTensor:
        type: LocalTensor<U>
        python: mean
        access: write
        memory: [UB]
        doc: Takes each row's mean so far.
      inMeanTensor:
        type: LocalTensor<U>
        python: in_mean
        access: read
        memory: [UB]
        doc: The means from an earlier call.
      sumTensor: {type: LocalTensor<U>}
      maxTensor: {type: LocalTensor<U>}
      inSumTensor: {type: LocalTensor<U>}
      inMaxTensor: {type: LocalTensor<U>}
      params: {type: SoftMaxParams, doc: The shape and the constants.}
    template: [T, U, isUpdate, isReuseSource, isBasicBlock, isDataFormatNZ, config]
    args:
      [dstTensor, meanTensor, sumTensor, maxTensor, srcTensor, expMaxTensor, inMeanTensor,
       inSumTensor, inMaxTensor, sharedTmpBuffer, tiling, params]
    dtypes:
      310p: []
      a2 950: [float16 float32]
    scratch: flash_v3({params.srcM, params.srcK}, size_of(U), isUpdate)
    model: >-
      adv::flash_v3(dstTensor, meanTensor, sumTensor, maxTensor, srcTensor, expMaxTensor,
      inMeanTensor, inSumTensor, inMaxTensor, params, isUpdate)
  SoftmaxGrad:
    description: Takes the gradient of a softmax, whose result `src` is.
    formula: dst = (grad - sum(grad * src)) * src
    header: adv_api/activation/softmaxgrad.h
    form: row_wise
    params:
      isFront:
        type: bool
        python: front
        default: false
        doc: Whether to do no more than `softmax_grad_front`.
    template: [T, isReuseSource, isDataFormatNZ]
    args: [dstTensor, gradTensor, srcTensor, sharedTmpBuffer, tiling, isFront, softmaxShapeInfo]
    scratch: softmax_gradient(adv::padded(srcTensor, softmaxShapeInfo), isFront)
    model: >-
      adv::softmax_gradient(dstTensor, gradTensor, srcTensor, softmaxShapeInfo, isDataFormatNZ,
      isFront)
  SoftmaxGradFront:
    description: Takes the first step of a softmax's gradient, which gives a block for each row.
    formula: dst = sum(grad * src)
    header: adv_api/activation/softmaxgrad.h
    form: row_wise
    template: [T, isBasicBlock, isDataFormatNZ]
    args: [dstTensor, gradTensor, srcTensor, sharedTmpBuffer, tiling, softmaxShapeInfo]
    scratch: softmax_gradient(adv::padded(srcTensor, softmaxShapeInfo), true)
    model: >-
      adv::softmax_gradient_front(dstTensor, gradTensor, srcTensor, softmaxShapeInfo,
      isDataFormatNZ)
  AdjustSoftMaxRes:
    description: Fills each row whose maximum has a given value, such as a row that was all masked.
    python: adjust_softmax_res
    form: row_wise
    params:
      softMaxRes:
        type: LocalTensor<T1>
        python: result
        access: update
        memory: [UB]
        doc: The result of a softmax.
      maxTensor: {type: LocalTensor<T2>, access: read, doc: The maxima of its rows.}
      from: {type: uint32, python: bits, doc: The bits of the maximum to look for.}
      to: {type: T1, python: value, doc: What fills the rows.}
      shape: {type: SoftMaxShapeInfo, python: shape_info, doc: The rows and the columns.}
      stepSizeMode:
        type: uint8
        default: 0
        doc: If it is not 0, each maximum is one element rather than a block.
    template: [T1, T2, isDataFormatNZ, stepSizeMode]
    args: [softMaxRes, maxTensor, from, to, shape]
    optional: []
    returns: {type: bool, doc: Whether there was such a row.}
    dtypes:
      310p a2 950: [floats floats]
    model: adv::adjust_softmax
