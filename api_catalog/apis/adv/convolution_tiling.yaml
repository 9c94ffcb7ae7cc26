version: 1
title: The tilings of convolutions
description: Only CANN's host library fills these in. Their fields are not for an author to choose.
header: kernel_tiling/kernel_tiling.h
example: adv_convolution

params:
  strideH: {type: uint32, default: 0, doc: The window's step along the height.}
  strideW: {type: uint32, default: 0, doc: The window's step along the width.}
  strideD: {type: uint32, default: 0, doc: The window's step along the depth.}
  dilationH: {type: uint32, default: 0, doc: From row to row of a window.}
  dilationW: {type: uint32, default: 0, doc: From column to column of a window.}
  dilationD: {type: uint32, default: 0, doc: From slice to slice of a window.}
  padUp: {type: uint32, default: 0, doc: The zeros above the image.}
  padDown: {type: uint32, default: 0, doc: The zeros below the image.}
  padLeft: {type: uint32, default: 0, doc: The zeros to the image's left.}
  padRight: {type: uint32, default: 0, doc: The zeros to the image's right.}
  batch: {type: uint32, default: 0, doc: The samples.}
  cin: {type: uint32, default: 0, doc: The image's channels.}
  cout: {type: uint32, default: 0, doc: The result's channels.}
  cout1G: {type: uint32, default: 0, doc: Reserved.}
  cin1G: {type: uint32, default: 0, doc: Reserved.}
  dout: {type: uint32, default: 0, doc: The result's depth.}
  ho: {type: uint32, default: 0, doc: The result's height.}
  wo: {type: uint32, default: 0, doc: The result's width.}
  di: {type: uint32, default: 0, doc: The image's depth.}
  hi: {type: uint32, default: 0, doc: The image's height.}
  wi: {type: uint32, default: 0, doc: The image's width.}
  dk: {type: uint32, default: 0, doc: The window's depth.}
  hk: {type: uint32, default: 0, doc: The window's height.}
  wk: {type: uint32, default: 0, doc: The window's width.}
  group: {type: uint32, default: 0, doc: Reserved.}
  padFront: {type: uint32, default: 0, doc: The zeros in front of the image.}
  padBack: {type: uint32, default: 0, doc: The zeros behind it.}
  al0Pbuffer: {type: uint32, default: 0, doc: "The buffers of L0A, 1 or 2."}
  bl0Pbuffer: {type: uint32, default: 0, doc: "The buffers of L0B, 1 or 2."}
  cl0Pbuffer: {type: uint32, default: 0, doc: "The buffers of L0C, 1 or 2."}
  al1Pbuffer: {type: uint32, default: 0, doc: "The buffers of the left operand in L1, 1 or 2."}
  bl1Pbuffer: {type: uint32, default: 0, doc: "The buffers of the right operand in L1, 1 or 2."}
  singleCoreGroup: {type: uint32, default: 0, doc: Reserved.}
  singleCoreCout: {type: uint32, default: 0, doc: The result's channels on one core.}
  singleCoreHo: {type: uint32, default: 0, doc: The result's height on one core.}
  baseM: {type: uint32, default: 0, doc: The rows of a tile in L0.}
  baseK: {type: uint32, default: 0, doc: The terms that it sums at once.}
  baseN: {type: uint32, default: 0, doc: Its columns.}
  stepM: {type: uint32, default: 0, doc: The tiles along M that L1 holds.}
  stepN: {type: uint32, default: 0, doc: The tiles along N that L1 holds.}
  stepKa: {type: uint32, default: 0, doc: The tiles of the left operand along K that L1 holds.}
  stepKb: {type: uint32, default: 0, doc: The tiles of the right operand along K that L1 holds.}
  iterateOrder: {type: uint32, default: 0, doc: Reserved.}
  singleCoreBatch: {type: uint64, default: 0, doc: The samples on one core.}
  singleCoreCin: {type: uint64, default: 0, doc: The image's channels on one core.}

structs:
  TConv3DApiTiling:
    description: The shapes and tiles that `Conv3D.init` takes. CANN's host library fills them in.
    tiling: true
    fields:
      orgDo: {type: uint64, default: 0, doc: The result's depth.}
      orgCo: {type: uint32, default: 0, doc: The result's channels.}
      orgHo: {type: uint64, default: 0, doc: The result's height.}
      orgWo: {type: uint64, default: 0, doc: The result's width.}
      orgDi: {type: uint64, default: 0, doc: The image's depth.}
      orgCi: {type: uint32, default: 0, doc: The image's channels.}
      orgHi: {type: uint64, default: 0, doc: The image's height.}
      orgWi: {type: uint64, default: 0, doc: The image's width.}
      kernelD: {type: uint32, default: 0, doc: The window's depth.}
      kernelH: {type: uint32, default: 0, doc: The window's height.}
      kernelW: {type: uint32, default: 0, doc: The window's width.}
      singleCoreDo: {type: uint64, default: 0, doc: The depth of one core's share.}
      singleCoreCo: {type: uint32, default: 0, doc: The channels of one core's share.}
      singleCoreM: {type: uint64, default: 0, doc: The rows of one core's product.}
      singleCoreGroupOpt: {type: uint32, default: 0, doc: Reserved.}
      groups: {type: uint32, default: 0, doc: Only 1 works.}
      strideH: {}
      strideW: {}
      strideD: {}
      dilationH: {}
      dilationW: {}
      dilationD: {}
      padHead: {type: uint32, default: 0, doc: The zeros in front of the image.}
      padTail: {type: uint32, default: 0, doc: The zeros behind it.}
      padUp: {}
      padDown: {}
      padLeft: {}
      padRight: {}
      mL0: {type: uint32, default: 0, doc: The rows of a tile in L0.}
      kL0: {type: uint32, default: 0, doc: The terms that it sums at once.}
      nL0: {type: uint32, default: 0, doc: Its columns.}
      kAL1: {type: uint32, default: 0, doc: The terms of the image that L1 holds.}
      kAL1Tail: {type: uint32, default: 0, doc: Reserved.}
      kBL1: {type: uint32, default: 0, doc: The terms of the weights that L1 holds.}
      kBL1Tail: {type: uint32, default: 0, doc: Reserved.}
      nBL1: {type: uint32, default: 0, doc: The weights' channels that L1 holds.}
      mAL1: {type: uint32, default: 0, doc: The image's rows that L1 holds.}
      kBL1DivK0: {type: uint32, default: 0, doc: Reserved.}
      kBL1TailDivK0: {type: uint32, default: 0, doc: Reserved.}
      nBL1DivnL0: {type: uint32, default: 0, doc: Reserved.}
      mAL1DivmL0: {type: uint32, default: 0, doc: Reserved.}
      cin1InAL1: {type: uint32, default: 0, doc: Reserved.}
      cin1InAL1Tail: {type: uint32, default: 0, doc: Reserved.}
      nL0xk0: {type: uint32, default: 0, doc: Reserved.}
      kL0xorgCoAlignN0: {type: uint64, default: 0, doc: Reserved.}
      kernelHxkernelW: {type: uint64, default: 0, doc: Reserved.}
      cin1xOriHixOriWixk0: {type: uint64, default: 0, doc: Reserved.}
      oriHixOriWixk0: {type: uint64, default: 0, doc: Reserved.}
      oriWixk0: {type: uint64, default: 0, doc: Reserved.}
      orgHixWi: {type: uint64, default: 0, doc: Reserved.}
      orgHoxWo: {type: uint64, default: 0, doc: Reserved.}
      pBufferFlag: {type: uint32, default: 0, doc: Reserved.}
      groupOpt: {type: uint32, default: 0, doc: Reserved.}
      cinOpt: {type: uint32, default: 0, doc: Reserved.}
      coutOpt: {type: uint32, default: 0, doc: Reserved.}
      offsetx: {type: int8, default: 0, doc: Reserved.}
      bl1FullLoad: {type: uint8, default: 0, doc: 1 if L1 holds all of the weights.}
      al1FullLoad: {type: uint8, default: 0, doc: 1 if L1 holds all of the image.}
      bl1BypassFlag: {type: uint8, default: 0, doc: Reserved.}
      iterateMNOrder: {type: uint8, default: 0, doc: "0 if tiles follow each other along M first, and 1 along N."}
      biasFullLoadFlag: {type: uint8, default: 0, doc: 1 if L1 holds all of the bias.}
      fixpParamsFullLoadFlag: {type: uint8, default: 0, doc: Reserved.}
      hf32Enable: {type: uint8, default: 0, doc: Reserved.}
      hf32TransMode: {type: uint8, default: 0, doc: Reserved.}
      resvered1: {type: uint8, default: 0, doc: Reserved.}
      resvered2: {type: uint16, default: 0, doc: Reserved.}
      resvered3: {type: uint32, default: 0, doc: Reserved.}
  TConv3DBackpropInputTiling:
    description: >-
      The shapes and tiles that `Conv3DBackpropInput.init` takes. CANN's host library fills them in.
    tiling: true
    fields:
      batch: {}
      cin: {}
      cout: {}
      cout1: {type: uint32, default: 0, doc: The result's groups of `c0` channels.}
      cin1: {type: uint32, default: 0, doc: The image's groups of `c0` channels.}
      cout1G: {}
      cin1G: {}
      c0: {type: uint32, default: 0, doc: "The channels of a group, which are 16."}
      c0Bits: {type: uint32, default: 0, doc: The binary logarithm of `c0`.}
      dout: {}
      ho: {}
      wo: {}
      di: {}
      hi: {}
      wi: {}
      dk: {}
      hk: {}
      wk: {}
      group: {}
      strideD: {}
      strideH: {}
      strideW: {}
      padFront: {}
      padBack: {}
      padUp: {}
      padDown: {}
      padLeft: {}
      padRight: {}
      backpropPadTail: {type: uint32, default: 0, doc: Reserved.}
      backpropPadUp: {type: uint32, default: 0, doc: The zeros above the result's gradient.}
      backpropPadDown: {type: uint32, default: 0, doc: The zeros below it.}
      backpropPadLeft: {type: uint32, default: 0, doc: The zeros to its left.}
      backpropPadRight: {type: uint32, default: 0, doc: The zeros to its right.}
      dilationD: {}
      dilationH: {}
      dilationW: {}
      al0Pbuffer: {}
      bl0Pbuffer: {}
      cl0Pbuffer: {}
      al1Pbuffer: {}
      bl1Pbuffer: {}
      singleCoreGroup: {}
      singleCoreCout: {}
      singleCoreCout1: {type: uint32, default: 0, doc: The result's groups of channels on one core.}
      singleCoreCin1: {type: uint32, default: 0, doc: The image's groups of channels on one core.}
      singleCoreDin: {type: uint32, default: 0, doc: The image's depth on one core.}
      singleCoreHo: {}
      baseM: {}
      baseK: {}
      baseN: {}
      baseD: {type: uint32, default: 0, doc: Reserved.}
      baseBatch: {type: uint32, default: 0, doc: Reserved.}
      baseGroup: {type: uint32, default: 0, doc: Reserved.}
      stepM: {}
      stepN: {}
      stepKa: {}
      stepKb: {}
      stepBatch: {type: uint32, default: 0, doc: Reserved.}
      stepGroup: {type: uint32, default: 0, doc: Reserved.}
      iterateOrder: {}
      hf32Flag: {type: int32, default: 0, doc: Reserved.}
      initOutputFlag: {type: int32, default: 0, doc: Reserved.}
      reserved: {type: int32, default: 0, doc: Reserved.}
      singleCoreBatch: {}
      singleCoreM: {type: uint64, default: 0, doc: The rows of one core's product.}
      singleCoreCin: {}
  Conv3DBackpropInputTilingData:
    description: What the host's tiler gives for a `Conv3DBackpropInput`.
    tiling: true
    fields:
      conv3DDxTiling: {type: TConv3DBackpropInputTiling, doc: What `init` takes.}
  TConv3DBpFilterTiling:
    description: >-
      The shapes and tiles that `Conv3DBackpropFilter.init` takes. CANN's host library fills them
      in.
    tiling: true
    fields:
      batch: {}
      cin: {}
      cout: {}
      cin1G: {}
      cout1G: {}
      dout: {}
      ho: {}
      wo: {}
      di: {}
      hi: {}
      wi: {}
      dk: {}
      hk: {}
      wk: {}
      group: {}
      strideD: {}
      strideH: {}
      strideW: {}
      padFront: {}
      padBack: {}
      padUp: {}
      padDown: {}
      padLeft: {}
      padRight: {}
      dilationD: {}
      dilationH: {}
      dilationW: {}
      channelSize: {type: uint32, default: 0, doc: "The channels of a group, which are 16."}
      al0Pbuffer: {}
      bl0Pbuffer: {}
      cl0Pbuffer: {}
      al1Pbuffer: {}
      bl1Pbuffer: {}
      baseM: {}
      baseK: {}
      baseN: {}
      m0: {type: uint32, default: 0, doc: The rows of a fractal.}
      k0: {type: uint32, default: 0, doc: Its terms.}
      n0: {type: uint32, default: 0, doc: Its columns.}
      stepM: {}
      stepN: {}
      stepKa: {}
      stepKb: {}
      iterateOrder: {}
      bl1Bound: {type: uint32, default: 0, doc: The most of the gradient that L1 holds.}
      hf32Flag: {type: uint32, default: 0, doc: Reserved.}
      singleCoreDk: {type: uint32, default: 0, doc: Reserved.}
      singleCoreGroup: {}
      singleCoreCout: {}
      singleCoreHo: {}
      singleCoreBatch: {}
      singleCoreCin: {}
  Conv3DBpFilterParams:
    description: What the tiling of a `Conv3DBackpropFilter` assumes of the chip.
    tiling: true
    fields:
      totalL1Size: {type: uint32, default: 0, doc: The size of L1.}
  TConv3DBpFilterBasicBlockTiling:
    description: How the product of a `Conv3DBackpropFilter` is shared among cores.
    tiling: true
    fields:
      singleCoreM: {type: uint32, default: 0, doc: The rows of one core's product.}
      singleCoreN: {type: uint32, default: 0, doc: Its columns.}
      singleCoreK: {type: uint32, default: 0, doc: The terms of its sums.}
  Conv3DBackpropFilterTilingData:
    description: What the host's tiler gives for a `Conv3DBackpropFilter`.
    tiling: true
    fields:
      params: {type: Conv3DBpFilterParams, doc: The chip.}
      dwTiling: {type: TConv3DBpFilterTiling, doc: What `init` takes.}
      basicBlockTiling: {type: TConv3DBpFilterBasicBlockTiling, doc: One core's share.}
