version: 1
title: Welford's algorithm
description: >-
  The mean and the variance of a row that is too long for UB. Each lane keeps its own through the
  pieces of the row, and they are merged at the end.
header: adv_api/normalization/welfordfinalize.h

structs:
  WelfordUpdateConfig:
    description: What `welford_update` does with the lanes that get no element.
    header: adv_api/normalization/layernorm_utils.h
    compile_time: true
    fields:
      isInplace:
        type: bool
        default: false
        doc: Whether the lanes that get no element are copied to the results.
  WelfordUpdateParam:
    description: One piece of a row.
    header: adv_api/normalization/layernorm_utils.h
    plain: true
    fields:
      rnLength: {type: uint32, range: [1, 1], doc: Reserved.}
      abLength: {type: uint32, doc: "The lanes, which fill whole blocks."}
      abComputeLength: {type: uint32, doc: How many of them get an element.}
      nRec: {type: float32, doc: "1 over the number of this piece, counted from 1."}
  WelfordFinalizeConfig:
    description: Whether `welford_finalize` corrects the variance, on the 950.
    compile_time: true
    fields:
      isCorrection:
        type: bool
        default: false
        doc: Whether the variance is scaled by `r_rec_with_correction`.
  WelfordFinalizePara:
    description: How many elements each lane has seen.
    plain: true
    fields:
      rnLength: {type: uint32, doc: The pieces of the row.}
      abLength: {type: uint32, doc: "The lanes, a multiple of 8."}
      headCount: {type: uint32, doc: The elements that each of the first lanes has seen.}
      headCountLength: {type: uint32, doc: How many such lanes there are.}
      tailCount: {type: uint32, doc: The elements that each of the others has seen.}
      tailCountLength: {type: uint32, doc: How many others there are.}
      abRec: {type: float32, doc: 1 over the lanes.}
      rRec: {type: float32, doc: 1 over the length of the row.}
      rRecWithCorrection:
        type: float32
        default: 0
        doc: On the 950, the factor that `is_correction` takes in place of `r_rec`.
    constructors:
      plain:
        args:
          [rnLength, abLength, headCount, headCountLength, tailCount, tailCountLength, abRec, rRec]
      corrected:
        args:
          [rnLength, abLength, headCount, headCountLength, tailCount, tailCountLength, abRec, rRec,
           rRecWithCorrection]
        chips: [950]

constants:
  WFUPDATE_DEFAULT_CFG:
    type: WelfordUpdateConfig
    value: [false]
    description: Lanes that get no element are not written.
  WFFINALIZE_DEFAULT_CFG:
    type: WelfordFinalizeConfig
    value: [false]
    description: The variance is that of the population.

params:
  mean: {type: LocalTensor<U>, access: write, memory: [UB], doc: Takes each lane's mean.}
  variance:
    type: LocalTensor<U>
    access: write
    memory: [UB]
    doc: Takes each lane's sum of squared deviations.
  inMean:
    type: LocalTensor<U>
    access: read
    memory: [UB]
    doc: Each lane's mean so far. At first it is 0.
  inVariance:
    type: LocalTensor<U>
    access: read
    memory: [UB]
    doc: Each lane's sum of squared deviations so far. At first it is 0.
  isReuseSource: {python: reuse_source}

functions:
  WelfordUpdate:
    description: Takes one more element into each lane's running mean and sum of squared deviations.
    formula: >-
      mean = in_mean + (src - in_mean) * n_rec; variance = in_variance + (src - in_mean) * (src -
      mean)
    header: adv_api/normalization/layernorm.h
    form: row_wise
    params:
      para: {type: WelfordUpdateParam, doc: "How many lanes there are, and which piece this is."}
      config:
        type: WelfordUpdateConfig
        default: WFUPDATE_DEFAULT_CFG
        doc: What becomes of lanes that get no element.
    template: [T, U, isReuseSource, config]
    args: [mean, variance, inMean, inVariance, srcTensor, sharedTmpBuffer, para]
    dtypes:
      310p a2: [floats float32]
      950: [all_floats float32]
    scratch: welford_update(para.abLength, isReuseSource)
    model: adv::welford_update
  WelfordFinalize:
    description: >-
      Merges the lanes. Before the 950, it writes a block to each result, with 0 after the first
      element.
    pipe: V
    claims: true
    params:
      mean: {type: LocalTensor<float32>, doc: Takes the mean of the row.}
      variance: {type: LocalTensor<float32>, doc: Takes its variance.}
      inMean: {type: LocalTensor<float32>, doc: Each lane's mean.}
      inVariance: {type: LocalTensor<float32>, doc: Each lane's sum of squared deviations.}
      counts:
        type: LocalTensor<int32>
        access: read
        memory: [UB]
        doc: How many elements each lane has seen.
      para: {type: WelfordFinalizePara, doc: How many elements the lanes have seen.}
      config:
        type: WelfordFinalizeConfig
        default: WFFINALIZE_DEFAULT_CFG
        doc: Whether the variance is corrected.
    template: [isReuseSource]
    optional: [sharedTmpBuffer]
    scratch: welford_finalize(para.abLength)
    model: adv::welford_finalize
    overloads:
      even:
        args: [mean, variance, inMean, inVariance, sharedTmpBuffer, para]
      counted:
        args: [mean, variance, inMean, inVariance, counts, sharedTmpBuffer, para]
      even_config:
        like: even
        template: [isReuseSource, config]
        chips: [950]
      counted_config:
        like: counted
        template: [isReuseSource, config]
        chips: [950]
