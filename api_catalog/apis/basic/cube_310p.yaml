version: 1
title: The cube unit of the 310P
description: >-
  What only the 310P has: a broadcast into L0C, and whole products and convolutions from L1. CANN
  has deprecated those two in favour of `mmad`.
header: basic_api/kernel_operator_gemm_intf.h

params:
  dst: {access: update, memory: [L0C, UB], doc: "The result, in the layout Nz."}
  m: {type: uint32, doc: The rows of the left matrix.}
  k: {type: uint32, doc: The terms of each sum.}
  n: {type: uint32, doc: The columns of the right matrix.}
  conv2dParams:
    type: Conv2dParams
    python: params
    reference: true
    doc: The sizes of the image, the windows and the padding.
  blockSize: {type: uint32, default: 16, doc: The rows of a fractal.}
  loopMode: {type: LoopMode, default: MODE_NM, doc: The order of the loops.}
  c0Size: {type: uint32, default: 32, doc: The elements in 32 bytes.}
  mNum: {type: uint32, default: 0, doc: The size `m`.}
  nNum: {type: uint32, default: 0, doc: The size `n`.}
  kNum: {type: uint32, default: 0, doc: The size `k`.}
  roundM: {type: uint32, default: 0, doc: The size `m` as whole fractals hold it.}
  roundN: {type: uint32, default: 0, doc: The size `n` as whole fractals hold it.}
  roundK: {type: uint32, default: 0, doc: The size `k` as whole fractals hold it.}
  mBlockNum: {type: uint32, default: 0, doc: The fractals along `m`.}
  nBlockNum: {type: uint32, default: 0, doc: The fractals along `n`.}
  kBlockNum: {type: uint32, default: 0, doc: The fractals along `k`.}
  mIterNum: {type: uint32, default: 0, doc: The tiles along `m`.}
  nIterNum: {type: uint32, default: 0, doc: The tiles along `n`.}
  kIterNum: {type: uint32, default: 0, doc: The tiles along `k`.}
  mTileBlock: {type: uint32, default: 0, doc: The fractals of a tile along `m`.}
  nTileBlock: {type: uint32, default: 0, doc: The fractals of a tile along `n`.}
  kTileBlock: {type: uint32, default: 0, doc: The fractals of a tile along `k`.}
  mTailBlock: {type: uint32, default: 0, doc: The fractals of the last tile along `m`.}
  nTailBlock: {type: uint32, default: 0, doc: The fractals of the last tile along `n`.}
  kTailBlock: {type: uint32, default: 0, doc: The fractals of the last tile along `k`.}
  mHasTail: {type: bool, default: false, doc: Whether the last tile along `m` is shorter.}
  nHasTail: {type: bool, default: false, doc: Whether the last tile along `n` is shorter.}
  kHasTail: {type: bool, default: false, doc: Whether the last tile along `k` is shorter.}

enums:
  LoopMode:
    header: basic_api/kernel_struct_conv2d.h
    description: The order in which a product visits its tiles.
    members: {MODE_NM: 0, MODE_MN: 1, MODE_KM: 2, MODE_KN: 3}

structs:
  GemmTiling:
    header: basic_api/kernel_struct_conv2d.h
    description: How `gemm` cuts its matrices into tiles.
    fields:
      blockSize: {}
      loopMode: {}
      c0Size: {}
      mNum: {}
      nNum: {}
      kNum: {}
      roundM: {}
      roundN: {}
      roundK: {}
      mBlockNum: {}
      nBlockNum: {}
      kBlockNum: {}
      mIterNum: {}
      nIterNum: {}
      kIterNum: {}
      mTileBlock: {}
      nTileBlock: {}
      kTileBlock: {}
      mTailBlock: {}
      nTailBlock: {}
      kTailBlock: {}
      mHasTail: {}
      nHasTail: {}
      kHasTail: {}
      dtypeSize: {type: uint32, default: 1, doc: The bytes of an element.}
      kHasTailEle: {type: bool, default: false, doc: Whether `k` ends within a fractal.}
      kTailEle: {type: uint32, default: 0, doc: The terms of the last tile.}
    constructors:
      empty: {chips: [310p]}
  Conv2dTilling:
    header: basic_api/kernel_struct_conv2d.h
    description: How `conv2d` cuts its matrices into tiles.
    fields:
      blockSize: {}
      loopMode: {}
      c0Size: {}
      mNum: {}
      nNum: {}
      kNum: {}
      roundM: {}
      roundN: {}
      roundK: {}
      mBlockNum: {}
      nBlockNum: {}
      kBlockNum: {}
      mIterNum: {}
      nIterNum: {}
      kIterNum: {}
      mTileBlock: {}
      nTileBlock: {}
      kTileBlock: {}
      mTailBlock: {}
      nTailBlock: {}
      kTailBlock: {}
      mHasTail: {}
      nHasTail: {}
      kHasTail: {}
      dTypeSize: {type: uint32, default: 1, doc: The bytes of an element.}
      strideH: {type: uint32, default: 0, doc: The step down from window to window.}
      strideW: {type: uint32, default: 0, doc: The step across from window to window.}
      dilationH: {type: uint32, default: 0, doc: The distance between a window's rows.}
      dilationW: {type: uint32, default: 0, doc: The distance between a window's columns.}
      hi: {type: uint32, default: 0, doc: The image's height.}
      wi: {type: uint32, default: 0, doc: The image's width.}
      ho: {type: uint32, default: 0, doc: The result's height.}
      wo: {type: uint32, default: 0, doc: The result's width.}
      height: {type: uint32, default: 0, doc: A window's height.}
      width: {type: uint32, default: 0, doc: A window's width.}
      howo: {type: uint32, default: 0, doc: The result's pixels.}
      mTileNums: {type: uint32, default: 0, doc: The rows of a tile.}
      mTailNums: {type: uint32, default: 0, doc: The rows of the last tile.}
    constructors:
      empty: {chips: [310p]}
  Conv2dParams:
    header: basic_api/kernel_struct_conv2d.h
    description: The shape of a convolution.
    fields:
      imgShape: {type: "uint32[2]", doc: The image's height and width.}
      kernelShape: {type: "uint32[2]", doc: A window's height and width.}
      stride: {type: "uint32[2]", doc: "From window to window, down and across."}
      cin: {type: uint32, doc: The image's channels.}
      cout: {type: uint32, doc: The result's channels.}
      padList: {type: "uint32[4]", doc: "The padding: left, right, top and bottom."}
      dilation: {type: "uint32[2]", doc: "Within a window, from row to row and column to column."}
      initY: {type: uint32, default: 0, doc: "0 adds to `dst`, and 1 overwrites it."}
      partialSum: {type: bool, default: false, doc: Whether a result for UB stays in L0C for now.}

functions:
  BroadCastVecToMM:
    header: basic_api/kernel_operator_mm_intf.h
    description: Makes each 16 elements of UB all the rows of a fractal of L0C.
    python: broad_cast_vec_to_mm
    pipe: V
    template: [T, U]
    args: [dst, src, blockCount, blockLen, srcGap, dstGap]
    params:
      dst: {access: write, memory: [L0C]}
      src: {type: LocalTensor<U>}
      blockCount: {type: int32, range: [1, 255], doc: The number of bursts.}
      blockLen: {type: uint8, range: [1, 255], doc: The fractals in each burst.}
      srcGap: {type: uint8, doc: The blocks of 32 bytes after each burst of the source.}
      dstGap: {type: uint8, doc: The fractals after each burst of the destination.}
    dtypes:
      310p: [float16 float16, float32 float32, int32 int32]
  GetGemmTiling:
    description: Chooses the tiles of a `gemm` whose left matrix has this dtype.
    template: [T]
    args: [m, k, n]
    returns: {type: GemmTiling, doc: The tiles.}
    dtypes:
      310p: [int8, float16]
  Gemm:
    description: Multiplies two matrices in L1, tile by tile.
    pipe: M
    template: [T, U, S]
    args: [dst, src0, src1, m, k, n, tiling, partialsum, initValue]
    params:
      src0: {type: LocalTensor<U>, memory: [L1], doc: The left matrix.}
      src1: {type: LocalTensor<S>, memory: [L1], doc: The right matrix.}
      tiling: {type: GemmTiling, doc: What `get_gemm_tiling` gave.}
      partialsum: {type: bool, default: true, doc: Whether a result for UB stays in L0C for now.}
      initValue: {type: int32, default: 0, doc: "0 adds to `dst`, and 1 overwrites it."}
    dtypes:
      310p: [int32 int8 int8, float16|float32 float16 float16]
  GetConv2dTiling:
    header: basic_api/kernel_operator_conv2d_intf.h
    description: Chooses the tiles of a `conv2d` whose image has this dtype.
    python: get_conv2d_tiling
    template: [T]
    args: [conv2dParams]
    returns: {type: Conv2dTilling, doc: The tiles.}
    dtypes:
      310p: [int8, float16]
  Conv2D:
    header: basic_api/kernel_operator_conv2d_intf.h
    description: Convolves an image in L1 with weights in L1, tile by tile.
    python: conv2d
    pipe: M
    template: [T, U]
    params:
      bias: {type: LocalTensor<T>, access: read, memory: [UB], doc: One for each output channel.}
      featureMap: {type: LocalTensor<U>, access: read, memory: [L1], doc: "The image, C1HWC0."}
      weight: {type: LocalTensor<U>, access: read, memory: [L1], doc: "The weights, C1HWNC0."}
      tilling: {type: Conv2dTilling, reference: true, doc: What `get_conv2d_tiling` gave.}
    dtypes:
      310p: [int32 int8, float16|float32 float16]
    overloads:
      plain: {args: [dst, featureMap, weight, conv2dParams, tilling]}
      biased: {args: [dst, bias, featureMap, weight, conv2dParams, tilling]}
