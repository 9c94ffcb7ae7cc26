version: 1
title: Normalisation
description: >-
  Normalises a matrix in UB by its means and variances. A row fills whole blocks of 32 bytes, and
  the statistics of the rows lie side by side.
header: adv_api/normalization/layernorm.h

enums:
  ReducePattern:
    python: NormalizePattern
    description: Which axes are kept (A) and which reduced (R). `normalize` takes only the first.
    members:
      {AR: 0, RA: 1, R: 2, ARA: 3, ARAR: 4, ARARA: 5, ARARAR: 6, ARARARA: 7, ARARARAR: 8,
       ARARARARA: 9, RAR: 10, RARA: 11, RARAR: 12, RARARA: 13, RARARAR: 14, RARARARA: 15}

structs:
  LayerNormConfig:
    description: Which of gamma and beta `layer_norm` uses, and which statistic it gives.
    compile_time: true
    fields:
      isNoBeta: {}
      isNoGamma: {}
      isOnlyOutput: {}
      isOutputRstd:
        type: bool
        default: true
        doc: If it is false, the 950 gives variances in place of `rstd`.
  NormalizeConfig:
    description: Which of gamma and beta `normalize` uses, and what it knows of the shape.
    compile_time: true
    fields:
      reducePattern: {type: ReducePattern, default: AR, doc: Which axis is reduced.}
      aLength: {type: int32, default: -1, doc: "The rows, or -1 if they are not constant."}
      isNoBeta: {}
      isNoGamma: {}
      isOnlyOutput: {}
  LayerNormPara:
    description: The shape of `layer_norm`.
    plain: true
    fields: {aLength: {}, rLength: {}, rLengthWithPadding: {}}
  NormalizePara:
    description: The shape of `normalize`.
    plain: true
    fields: {aLength: {}, rLength: {}, rLengthWithPadding: {}}
  LayerNormGradShapeInfo:
    description: The layout of the operands of `layer_norm_grad`.
    plain: true
    fields:
      dataFormat: {type: DataFormat, default: ND, doc: It must be `ND`.}

constants:
  LNCFG_NORM:
    type: LayerNormConfig
    value: [false, false, false, true]
    description: Has `layer_norm` scale by gamma, add beta, and give `rstd`.
  NLCFG_NORM:
    type: NormalizeConfig
    value: [AR, -1, false, false, false]
    description: Has `normalize` scale by gamma and add beta.
  NLCFG_NOBETA:
    type: NormalizeConfig
    value: [AR, -1, true, false, false]
    description: Has `normalize` scale by gamma, and add no beta.
  NLCFG_NOGAMMA:
    type: NormalizeConfig
    value: [AR, -1, false, true, false]
    description: Has `normalize` add beta, and scale by no gamma.
  NLCFG_NOOPT:
    type: NormalizeConfig
    value: [AR, -1, true, true, false]
    description: Has `normalize` use neither gamma nor beta.

params:
  isNoBeta: {type: bool, default: false, doc: Whether `beta` is ignored.}
  isNoGamma: {type: bool, default: false, doc: Whether `gamma` is ignored.}
  isOnlyOutput: {type: bool, default: false, doc: It must be false.}
  aLength: {type: uint32, doc: The number of rows.}
  rLength: {type: uint32, doc: The columns before padding.}
  rLengthWithPadding: {type: uint32, doc: "The columns after padding, which fill whole blocks."}
  mean: {type: LocalTensor<T>, access: write, memory: [UB], doc: Takes the means.}
  variance: {type: LocalTensor<T>, access: write, memory: [UB], doc: Takes the variances.}
  rstd:
    type: LocalTensor<float32>
    access: write
    memory: [UB]
    doc: Takes 1 / sqrt(variance + epsilon) for each row.
  inMean: {type: LocalTensor<T>, access: read, memory: [UB], doc: The mean of each row.}
  inVariance: {type: LocalTensor<T>, access: read, memory: [UB], doc: The variance of each row.}
  gamma: {type: LocalTensor<T>, access: read, memory: [UB], doc: The factor of each column.}
  beta: {type: LocalTensor<T>, access: read, memory: [UB], doc: What is added to each column.}
  dy:
    type: LocalTensor<T>
    access: read
    memory: [UB]
    doc: The gradient of the normalisation's result.
  epsilon: {type: T, doc: "What is added to a variance, so that it is never 0."}
  tiling: {doc: "The shape and the rounds, from the host's tiler."}
  isReuseSource: {python: reuse_source}
  isBasicBlock:
    type: bool
    python: basic_block
    default: false
    doc: A promise that the rows are a multiple of 8, and the columns one of 64 below 2,048.

forms:
  # Gamma and beta are at least as precise as the matrix, and the statistics are float32.
  widely_normalized:
    like: row_wise
    params:
      gamma: {type: LocalTensor<U>}
      beta: {type: LocalTensor<U>}
      inMean: {type: LocalTensor<float32>}
      inVariance: {type: LocalTensor<float32>}
      epsilon: {type: float32}
    template: [U, T, isReuseSource, config]
    dtypes:
      310p a2: [floats float16, float32 float32]
      950: [floats float16, bfloat16 bfloat16, float32 all_floats]

functions:
  LayerNorm:
    description: >-
      Gives each row the mean 0 and the variance 1, and then scales and shifts each column.
    formula: dst = (src - mean) / sqrt(variance + epsilon) * gamma + beta
    form: widely_normalized
    overloads:
      variance:
        doc: With the means and the variances. It may work in place.
        params:
          gamma: {type: LocalTensor<T>}
          beta: {type: LocalTensor<T>}
          epsilon: {type: T}
          tiling: {type: LayerNormTiling}
        template: [T, isReuseSource]
        args: [dstTensor, mean, variance, srcTensor, gamma, beta, sharedTmpBuffer, epsilon, tiling]
        dtypes:
          310p a2 950: [floats]
        scratch: layer_norm(adv::rows_of(tiling), isReuseSource, adv::floats_of(tiling))
        model: adv::layer_norm
      rstd:
        doc: With the means and the reciprocals of the standard deviations.
        params:
          mean: {type: LocalTensor<float32>}
          para: {type: LayerNormPara, doc: The rows and the columns of `src`.}
          tiling: {type: LayerNormSeparateTiling, doc: How the rows are cut into rounds.}
          config:
            type: LayerNormConfig
            default: LNCFG_NORM
            doc: Which of `gamma` and `beta` count.
        args:
          [dstTensor, mean, rstd, srcTensor, gamma, beta, epsilon, sharedTmpBuffer, para, tiling]
        scratch: >-
          separate_layer_norm({para.aLength, para.rLengthWithPadding}, size_of(T),
          config.isOutputRstd)
        model: adv::layer_norm(dstTensor, mean, rstd, srcTensor, gamma, beta, epsilon, para, config)
  Normalize:
    description: Normalises each row, whose mean and variance are known.
    formula: dst = (src - in_mean) * rstd * gamma + beta
    header: adv_api/normalization/normalize.h
    form: widely_normalized
    params:
      para: {type: NormalizePara, doc: The rows and the columns of `src`.}
      config: {type: NormalizeConfig, default: NLCFG_NORM, doc: Which of `gamma` and `beta` count.}
    args:
      [dstTensor, rstd, inMean, inVariance, srcTensor, gamma, beta, sharedTmpBuffer, epsilon, para]
    scratch: normalize({para.aLength, para.rLengthWithPadding})
    model: >-
      adv::normalize(dstTensor, rstd, inMean, inVariance, srcTensor, gamma, beta, epsilon, para,
      config)
  RmsNorm:
    description: Divides each row by its root mean square.
    formula: dst = src / sqrt(mean(src ** 2) + epsilon) * gamma
    header: adv_api/normalization/rmsnorm.h
    python: rmsnorm
    form: row_wise
    params:
      tiling: {type: RmsNormTiling}
    template: [T, isBasicBlock]
    args: [dstTensor, srcTensor, gamma, sharedTmpBuffer, epsilon, tiling]
    scratch: rms_norm(adv::rows_of(tiling))
    model: adv::rms_norm(dstTensor, srcTensor, gamma, epsilon, tiling)
  DeepNorm:
    description: Normalises each row of a weighted residual sum.
    formula: dst = layer_norm(alpha * src + gx)
    constraints:
      - A row has at most 2,040 elements.
    header: adv_api/normalization/deepnorm.h
    form: row_wise
    params:
      variance: {doc: "Takes the variances, though C++ calls it `rstdLocal`."}
      gx: {type: LocalTensor<T>, access: read, memory: [UB], doc: The result of the sublayer.}
      alpha: {type: T, doc: The weight of `src`.}
      tiling: {type: DeepNormTiling}
    template: [T, isReuseSource, isBasicBlock]
    args:
      [dstTensor, mean, variance, srcTensor, gx, beta, gamma, sharedTmpBuffer, alpha, epsilon,
       tiling]
    scratch: layer_norm(adv::rows_of(tiling), isReuseSource, adv::floats_of(tiling))
    model: adv::deep_norm
  BatchNorm:
    description: Normalises each column, over the rows of the batch. It may work in place.
    formula: dst[b] = (src[b] - mean) / sqrt(variance + epsilon) * gamma[b] + beta[b]
    header: adv_api/normalization/batchnorm.h
    form: row_wise
    params:
      gamma: {doc: The factor of each row.}
      beta: {doc: What is added to each row.}
      tiling: {type: BatchNormTiling}
    template: [T, isReuseSource, isBasicBlock]
    args: [dstTensor, mean, variance, srcTensor, gamma, beta, sharedTmpBuffer, epsilon, tiling]
    scratch: batch_norm({tiling.originalBLength, tiling.meanVarSize}, isBasicBlock)
    model: adv::batch_norm(dstTensor, mean, variance, srcTensor, gamma, beta, epsilon, tiling)
  GroupNorm:
    description: Normalises each group of channels of an NCHW tensor. A channel fills whole blocks.
    formula: dst[n, c] = (src[n, c] - mean) / sqrt(variance + epsilon) * gamma[c] + beta[c]
    header: adv_api/normalization/groupnorm.h
    form: row_wise
    params:
      gamma: {doc: The factor of each channel.}
      beta: {doc: What is added to each channel.}
      tiling: {type: GroupNormTiling}
    template: [T, isReuseSource]
    args: [dstTensor, mean, variance, srcTensor, gamma, beta, sharedTmpBuffer, epsilon, tiling]
    chips: [a2, 950]
    scratch: layer_norm(adv::groups_of(tiling), isReuseSource, adv::floats_of(tiling))
    model: adv::group_norm
  LayerNormGrad:
    description: Takes the gradient of `layer_norm` by its source.
    header: adv_api/normalization/layernormgrad.h
    form: row_wise
    params:
      dx: {type: LocalTensor<T>, access: write, memory: [UB], doc: Takes the gradient.}
      normalized:
        type: LocalTensor<T>
        access: write
        memory: [UB]
        doc: Takes the rows before `gamma` and `beta`, for `layer_norm_grad_beta`.
      tiling: {type: LayerNormGradTiling}
      shapeInfo: {type: LayerNormGradShapeInfo, default: {}, doc: The layout.}
    template: [T, isReuseSource]
    args:
      [dx, normalized, dy, srcTensor, inVariance, inMean, gamma, sharedTmpBuffer, epsilon, tiling,
       shapeInfo]
    scratch: layer_norm_gradient(adv::rows_of(tiling), isReuseSource)
    model: adv::layer_norm_gradient
  LayerNormGradBeta:
    description: Takes the gradients of `layer_norm` by gamma and by beta.
    formula: dgamma = sum(dy * normalized); dbeta = sum(dy), over the rows
    header: adv_api/normalization/layernormgradbeta.h
    form: row_wise
    params:
      dgamma: {type: LocalTensor<T>, access: write, memory: [UB], doc: Takes the gradient by gamma.}
      dbeta: {type: LocalTensor<T>, access: write, memory: [UB], doc: Takes the gradient by beta.}
      normalized:
        type: LocalTensor<T>
        access: read
        memory: [UB]
        doc: What `layer_norm_grad` gave.
      tiling: {type: LayerNormGradBetaTiling}
    template: [T, isReuseSource]
    args: [dgamma, dbeta, normalized, dy, sharedTmpBuffer, tiling]
    scratch: weight_gradients(adv::rows_of(tiling))
    model: adv::weight_gradients
