version: 1
title: The tilings of the normalisations
description: >-
  Each gives a call its shape, and cuts it into rounds that fit the scratch space. Places and sizes
  in that space count floats. `asc.lib.host` fills them in.
header: kernel_tiling/kernel_tiling.h
example: adv_normalization

params:
  bLength: {type: uint32, default: 0, doc: The items of the batch.}
  sLength: {type: uint32, default: 0, doc: The rows of each item of the batch.}
  hLength: {type: uint32, default: 0, doc: "The columns, with their padding."}
  originalHLength: {type: uint32, default: 0, doc: The columns before padding.}
  inputXSize: {type: uint32, default: 0, doc: The elements of the source.}
  meanVarSize: {type: uint32, default: 0, doc: How many means there are.}
  numberOfTmpBuf: {type: uint32, default: 0, doc: How many temporaries a round has.}
  meanTmpTensorPos: {type: uint32, default: 0, doc: Where the means lie.}
  meanTmpTensorSize: {type: uint32, default: 0, doc: The room for the means.}
  varianceTmpTensorPos: {type: uint32, default: 0, doc: Where the variances lie.}
  varianceTmpTensorSize: {type: uint32, default: 0, doc: The room for the variances.}
  tmpBufSize: {type: uint32, default: 0, doc: The size of the scratch space.}
  oneTmpSize: {type: uint32, default: 0, doc: The size of a temporary.}
  firstTmpStartPos: {type: uint32, default: 0, doc: Where the first temporary lies.}
  secondTmpStartPos: {type: uint32, default: 0, doc: Where the second temporary lies.}
  thirdTmpStartPos: {type: uint32, default: 0, doc: Where the third temporary lies.}
  loopRound: {type: uint32, default: 0, doc: How many whole rounds there are.}
  inputRoundSize: {type: uint32, default: 0, doc: The elements of a round.}
  inputTailSize: {type: uint32, default: 0, doc: The elements that the rounds leave.}
  inputTailPos: {type: uint32, default: 0, doc: Where the rounds end in the source.}
  meanVarRoundSize: {type: uint32, default: 0, doc: The means of a round.}
  meanVarTailSize: {type: uint32, default: 0, doc: The means that the rounds leave.}
  meanVarTailPos: {type: uint32, default: 0, doc: Where the rounds end in the means.}
  bshCurLength: {type: uint32, default: 0, doc: The elements of a round.}
  bsCurLength: {type: uint32, default: 0, doc: The rows of a round.}
  lastDimValueBack: {type: float32, default: 0, doc: 1 over the columns before padding.}
  stackBufferSize: {type: uint32, default: 0, doc: The size of the scratch space.}
  oneCalSize: {type: uint32, default: 0, doc: The size of a temporary.}

structs:
  $(call)Tiling:
    variants:
      call:
        LayerNorm: the `layer_norm` that gives variances
        DeepNorm: "`deep_norm`"
    description: The shape and the rounds of $(call.text). The host fills it in.
    tiling: true
    fields:
      bLength: {}
      sLength: {}
      hLength: {}
      originalHLength: {}
      inputXSize: {}
      meanVarSize: {}
      numberOfTmpBuf: {}
      meanTmpTensorPos: {}
      meanTmpTensorSize: {}
      varianceTmpTensorPos: {}
      varianceTmpTensorSize: {}
      tmpBufSize: {}
      oneTmpSize: {}
      firstTmpStartPos: {}
      secondTmpStartPos: {}
      thirdTmpStartPos: {}
      loopRound: {}
      inputRoundSize: {}
      inputTailSize: {}
      inputTailPos: {}
      meanVarRoundSize: {}
      meanVarTailSize: {}
      meanVarTailPos: {}
      bshCurLength: {}
      bsCurLength: {}
      lastDimValueBack: {}
  LayerNormSeparateTiling:
    description: The rounds of the `layer_norm` that takes a `LayerNormPara`. The host fills it in.
    tiling: true
    fields:
      aLength: {type: uint32, default: 0, doc: The rows.}
      rLength: {type: uint32, default: 0, doc: The columns before padding.}
      halfAddRepeatTimes: {type: uint32, default: 0, doc: Reserved.}
      rHeadLength:
        type: uint32
        default: 0
        doc: On the 950, the power of two that a row is folded to.
      k2Rec:
        type: float32
        default: 0
        doc: On the 950, 1 over the least power of two that holds a row.
      k2RRec: {type: float32, default: 0, doc: "On the 950, that power over the columns."}
      inputXSize: {}
      meanVarSize: {}
      numberOfTmpBuf: {}
      varianceTmpTensorPos: {}
      varianceTmpTensorSize: {}
      tmpBufSize: {}
      oneTmpSize: {}
      firstTmpStartPos: {}
      secondTmpStartPos: {}
      thirdTmpStartPos: {}
      loopRound: {}
      inputRoundSize: {}
      inputTailSize: {}
      inputTailPos: {}
      meanVarRoundSize: {}
      meanVarTailSize: {}
      meanVarTailPos: {}
      arCurLength: {type: uint32, default: 0, doc: The elements of a round.}
      aCurLength: {type: uint32, default: 0, doc: The rows of a round.}
      rValueBack: {type: float32, default: 0, doc: 1 over the columns before padding.}
  RmsNormTiling:
    description: The shape that `rmsnorm` works on, and its rounds. The host fills it in.
    tiling: true
    fields:
      bLength: {}
      sLength: {}
      hLength: {}
      originalHLength: {}
      reciprocalOfHLength: {type: float32, default: 0, doc: 1 over the columns before padding.}
      mainBshLength: {type: uint32, default: 0, doc: The elements of a round.}
      mainBsLength: {type: uint32, default: 0, doc: The rows of a round.}
      mainBsLengthAlign: {type: uint32, default: 0, doc: "The rows of a round, rounded up to 8."}
      loopRound: {}
      inputTailPos: {}
      tailBshLength: {type: uint32, default: 0, doc: The elements that the rounds leave.}
      tailBsLength: {type: uint32, default: 0, doc: The rows that the rounds leave.}
  BatchNormTiling:
    description: >-
      The shape that `batch_norm` works on, and its rounds, which are of columns. The host fills it
      in.
    tiling: true
    fields:
      originalBLength: {type: uint32, default: 0, doc: The batch before padding.}
      meanVarSize: {}
      meanTmpTensorPos: {}
      varianceTmpTensorPos: {}
      tmpBufSize: {}
      oneTmpSize: {}
      firstTmpStartPos: {}
      secondTmpStartPos: {}
      thirdTmpStartPos: {}
      loopRound: {}
      inputTailSize: {}
      inputTailPos: {}
      meanVarTailSize: {}
      meanVarTailPos: {}
      bshCurLength: {}
      shCurLength: {type: uint32, default: 0, doc: The columns of a round.}
      firstDimValueBack: {type: float32, default: 0, doc: 1 over the batch.}
      castHalfRepStride:
        type: uint32
        default: 0
        doc: The blocks that a repeat of floats fills as float16.
      shCurLengthBlockNum:
        type: uint32
        default: 0
        doc: The blocks that the columns of a round fill as floats.
      castHalfOutRepStride: {type: uint32, default: 0, doc: The blocks of a row of float16.}
  GroupNormTiling:
    description: >-
      The shape that `group_norm` works on, and its rounds, whose rows are groups. The host fills it
      in.
    tiling: true
    fields:
      n: {type: uint32, default: 0, doc: The items of the batch.}
      c: {type: uint32, default: 0, doc: The channels of an item.}
      hw: {type: uint32, default: 0, doc: The elements of a channel.}
      g: {type: uint32, default: 0, doc: The groups of an item.}
      d: {type: uint32, default: 0, doc: The channels of a group.}
      hwAlignSize: {type: uint32, default: 0, doc: "The elements of a channel, with their padding."}
      dhwAlignSize: {type: uint32, default: 0, doc: "The elements of a group, with their padding."}
      inputXSize: {}
      meanVarSize: {}
      numberOfTmpBuf: {}
      meanTmpTensorPos: {}
      meanTmpTensorSize: {}
      varianceTmpTensorPos: {}
      varianceTmpTensorSize: {}
      tmpBufSize: {}
      oneTmpSize: {}
      firstTmpStartPos: {}
      secondTmpStartPos: {}
      thirdTmpStartPos: {}
      loopRound: {}
      inputRoundSize: {}
      inputTailSize: {}
      inputTailPos: {}
      meanVarRoundSize: {}
      meanVarTailSize: {}
      meanVarTailPos: {}
      bshCurLength: {}
      bsCurLength: {}
      factor: {type: float32, default: 0, doc: 1 over the elements of a group.}
      smallShape: {type: bool, default: false, doc: Whether two reductions sum a group.}
  LayerNormGradTiling:
    description: The shape that `layer_norm_grad` works on, and its rounds. The host fills it in.
    tiling: true
    fields:
      stackBufferSize: {}
      bLength: {}
      sLength: {}
      hLength: {}
      originalHLength: {}
      oneCalSize: {}
      nohCalSize: {type: uint32, default: 0, doc: The rows of a round.}
      loopNum: {type: uint32, default: 0, doc: How many whole rounds there are.}
      tailSize: {type: uint32, default: 0, doc: The elements that the rounds leave.}
      nohTailSize: {type: uint32, default: 0, doc: The rows that the rounds leave.}
      tmpTensorBSHPos: {type: uint32, default: 0, doc: Where a temporary lies.}
      tmpTensorBSHSize: {type: uint32, default: 0, doc: Its size.}
      pdVarTensorPos: {type: uint32, default: 0, doc: Where the variances' gradient lies.}
      pdVarTensorSize: {type: uint32, default: 0, doc: Its size.}
      pdMeanTensorPos: {type: uint32, default: 0, doc: Where the means' gradient lies.}
      pdMeanTensorSize: {type: uint32, default: 0, doc: Its size.}
      x1TensorPos: {type: uint32, default: 0, doc: Where the first temporary lies.}
      x1TensorSize: {type: uint32, default: 0, doc: Its size.}
      x2TensorPos: {type: uint32, default: 0, doc: Where the second temporary lies.}
      x2TensorSize: {type: uint32, default: 0, doc: Its size.}
      x3TensorPos: {type: uint32, default: 0, doc: Where the third temporary lies.}
      x3TensorSize: {type: uint32, default: 0, doc: Its size.}
      tmpTensorPos: {type: uint32, default: 0, doc: Where a widened operand lies.}
      tmpTensorSize: {type: uint32, default: 0, doc: Its size.}
      tmpTensor1Pos: {type: uint32, default: 0, doc: Where a widened operand lies.}
      tmpTensor1Size: {type: uint32, default: 0, doc: Its size.}
      tmpTensor2Pos: {type: uint32, default: 0, doc: Where a widened operand lies.}
      tmpTensor2Size: {type: uint32, default: 0, doc: Its size.}
      lastDimValueBack: {type: uint32, default: 0, doc: The bits of the float 1 / originalHLength.}
      lastDimValueBackMulTwo:
        type: uint32
        default: 0
        doc: The bits of the float that is twice that.
  LayerNormGradBetaTiling:
    description: >-
      The shape that `layer_norm_grad_beta` works on, and its rounds. The host fills it in.
    tiling: true
    fields:
      stackBufferSize: {}
      bLength: {}
      sLength: {}
      hLength: {}
      originalHLength: {}
      bshLength: {type: uint32, default: 0, doc: The elements of the source.}
      bsLength: {type: uint32, default: 0, doc: The rows of the source.}
      oneCalSize: {}
      numberOfTmpBuf: {}
      loopRound: {}
      inputTailSize: {}
      inputTailPos: {}
      bsTailSize: {type: uint32, default: 0, doc: The rows that the rounds leave.}
      bshCurLength: {}
      bsCurLength: {}
      gammaTempTensorPos: {type: uint32, default: 0, doc: Where the sums for gamma lie.}
      betaTempTensorPos: {type: uint32, default: 0, doc: Where those for beta lie.}
      inputDyTmpTensorPos: {type: uint32, default: 0, doc: Where the widened gradient lies.}
      resForGammaTmpTensorPos: {type: uint32, default: 0, doc: Where the widened source lies.}
      reserved: {type: uint32, default: 0, doc: Reserved.}
