version: 1
title: The tiling of a softmax
description: How many rows of a softmax are worked on at once, in the scratch space that it has.
header: kernel_tiling/kernel_tiling.h
example: adv_softmax

structs:
  $(call)Tiling:
    variants:
      call:
        SoftMax: {words: a softmax, aliases: [SoftmaxTiling]}
        LogSoftMax: {words: "`log_softmax`", aliases: []}
    description: >-
      The rounds of $(call.words). It may be left empty: a call whose shape it does not fit works
      out another.
    aliases: $(call.aliases)
    tiling: true
    fields:
      srcM: {type: uint32, default: 0, doc: The rows of the source.}
      srcK: {type: uint32, default: 0, doc: The columns of the source.}
      srcSize: {type: uint32, default: 0, doc: The elements of the source.}
      outMaxM: {type: uint32, default: 0, doc: The rows of the maxima.}
      outMaxK: {type: uint32, default: 0, doc: How many times each maximum is repeated.}
      outMaxSize: {type: uint32, default: 0, doc: The elements of the maxima.}
      splitM: {type: uint32, default: 0, doc: The rows of one round.}
      splitK: {type: uint32, default: 0, doc: The columns of one round.}
      splitSize: {type: uint32, default: 0, doc: The elements of one round.}
      reduceM: {type: uint32, default: 0, doc: The rows of one round's maxima.}
      reduceK: {type: uint32, default: 0, doc: Their columns.}
      reduceSize: {type: uint32, default: 0, doc: Their elements.}
      rangeM: {type: uint32, default: 0, doc: How many whole rounds there are.}
      tailM: {type: uint32, default: 0, doc: The rows that are left after them.}
      tailSplitSize: {type: uint32, default: 0, doc: The elements of those rows.}
      tailReduceSize: {type: uint32, default: 0, doc: The elements of their maxima.}

handwritten:
  SoftMaxFlashV2TilingFunc:
    description: Works out the tiling of `SoftmaxFlashV2` in a kernel, at compile time if need be.
    declared:
      - >-
        SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shapeInfo, uint32_t
        dataTypeSize1, uint32_t dataTypeSize2, uint32_t localWorkSpaceSize, bool isUpdate = false,
        bool isBasicBlock = false, bool isDataFormatNZ = false, bool isFlashOutputBrc = false)
    python: asc.lib.host.soft_max_flash_v2_tiling_func(...)
    model: flash_tiling.h
