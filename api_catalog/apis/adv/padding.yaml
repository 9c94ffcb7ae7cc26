version: 1
title: Padding and broadcasting
description: Widens or narrows the rows of a matrix in UB, or repeats a row or a column.
header: adv_api/pad/pad.h

params:
  srcHeight: {type: uint32, default: 0, doc: The rows of the source.}
  srcWidth: {type: uint32, default: 0, doc: The columns of the source.}
  tmpBuffer1BlockNum:
    type: uint32
    default: 0
    doc: How many times 16 blocks fit in half of the scratch space.
  tmpBuffer1RowNum: {type: uint32, default: 0, doc: The blocks of that half.}
  tmpBuffer2Offset: {type: uint32, default: 0, doc: Where the other half starts.}
  widthTiling: {type: uint32, default: 0, doc: The columns of a round.}
  widthFractal: {type: uint32, default: 0, doc: How many such rounds there are.}
  widthFractalTail: {type: uint32, default: 0, doc: The columns that the rounds leave.}

structs:
  PadParams:
    description: What `pad` adds to each row.
    fields:
      leftPad:
        type: uint16
        default: 0
        doc: The columns on the left, if the source's rows do not fill blocks.
      rightPad: {type: uint16, default: 0, doc: The columns on the right.}
      padValue:
        type: int32
        default: 0
        doc: Their value, which is converted to the tensor's type.
  UnPadParams:
    description: What `unpad` takes from each row.
    fields:
      leftPad: {type: uint16, default: 0, doc: Reserved.}
      rightPad: {type: uint16, default: 0, doc: The columns on the right.}
  PadTiling:
    description: The shape of `pad`, and its rounds.
    header: kernel_tiling/kernel_tiling.h
    tiling: true
    fields:
      srcHeight: {}
      srcWidth: {}
      srcOriWidth: {type: uint32, default: 0, doc: The columns of the source that hold data.}
      widthWithoutLastBlock: {type: uint32, default: 0, doc: The columns before a row's last block.}
      blocksPerRow: {type: uint32, default: 0, doc: The whole blocks of a row.}
      heightTiling: {type: uint32, default: 0, doc: The rows of one instruction.}
      heightFractal: {type: uint32, default: 0, doc: How many such rounds there are.}
      heightFractalTail: {type: uint32, default: 0, doc: The rows that the rounds leave.}
      mainLoopOffset: {type: uint32, default: 0, doc: The elements of a round of rows.}
      tailBlockOffset:
        type: uint32
        default: 0
        doc: Where the last block of the first row after those rounds lies.
      tmpBuffer1BlockNum: {}
      tmpBuffer1RowNum: {}
      tmpBuffer2Offset: {}
      widthTiling: {}
      widthFractal: {}
      widthFractalTail: {}
      widthFractalTailAlingned:
        type: uint32
        default: 0
        doc: The columns that the rounds leave, rounded up to blocks.
      brcbTiling: {type: uint32, default: 0, doc: The elements that a round spreads to blocks.}
      brcbFractal: {type: uint32, default: 0, doc: How many such rounds there are.}
      brcbFractalTail: {type: uint32, default: 0, doc: The elements that the rounds leave.}
      maxRepeatTimes: {type: uint32, default: 0, doc: The repeats of one instruction that spreads.}
      brcbTilingRepeatTimes:
        type: uint32
        default: 0
        doc: How many such instructions a round has.
      brcbTilingRepeatTimesTail: {type: uint32, default: 0, doc: The repeats that they leave.}
      brcbFractalTailRepeatTimes: {type: uint32, default: 0, doc: How many the last round has.}
      brcbFractalTailRepeatTimesTail: {type: uint32, default: 0, doc: The repeats that they leave.}
      reserved: {type: uint32, default: 0, doc: Reserved.}
  UnPadTiling:
    description: The shape of `unpad`, and its rounds.
    header: kernel_tiling/kernel_tiling.h
    tiling: true
    fields:
      srcHeight: {}
      srcWidth: {}
      tmpBuffer1BlockNum: {}
      tmpBuffer1RowNum: {}
      tmpBuffer2Offset: {}
      widthTiling: {}
      widthFractal: {}
      widthFractalTail: {}

functions:
  Pad:
    description: >-
      Pads each row to whole blocks. If the source's rows fill blocks already, it overwrites the
      columns that follow their data.
    form: row_wise
    params:
      padParams: {type: PadParams, python: params, doc: What to add to each row.}
      tiling: {type: PadTiling, doc: "The shape and the rounds, from the host's tiler."}
    template: [T]
    args: [dstTensor, srcTensor, padParams, sharedTmpBuffer, tiling]
    dtypes:
      310p a2 950: [int16|uint16|int32|uint32|floats]
    scratch: padding({tiling.srcHeight, tiling.srcWidth})
    model: adv::pad
  UnPad:
    description: Drops the last columns of rows that fill whole blocks, and closes the gaps.
    python: unpad
    form: row_wise
    params:
      unPadParams: {type: UnPadParams, python: params, doc: What to cut from each row.}
      tiling: {type: UnPadTiling, doc: "The shape and the rounds, from the host's tiler."}
    template: [T]
    args: [dstTensor, srcTensor, unPadParams, sharedTmpBuffer, tiling]
    dtypes:
      310p a2 950: [int16|uint16|int32|uint32|floats]
    scratch: unpadding({tiling.srcHeight, tiling.srcWidth})
    model: adv::unpad
  Broadcast:
    description: Repeats a tensor of one or two dimensions along an axis whose length is 1.
    constraints:
      - Before the 950, a row that is repeated fills whole blocks.
      - On the 310P, so does a column.
    header: adv_api/pad/broadcast.h
    aliases: [BroadCast]
    form: row_wise
    params:
      dstShape: {type: "uint32[]", least_length: dim, doc: The shape of the result.}
      srcShape: {type: "uint32[]", least_length: dim, doc: The shape of the source.}
      dim: {type: int32, range: [1, 2], doc: The length of both shapes.}
      axis: {type: int32, range: [0, 1], doc: The axis along which the source is repeated.}
    template: [T, dim, axis, isReuseSource]
    args: [dstTensor, srcTensor, dstShape, srcShape, sharedTmpBuffer]
    dtypes:
      310p a2: [int8|uint8|floats]
      950: [integers|all_floats]
    scratch: broadcasting(adv::flattened(dstShape, dim), adv::flattened(srcShape, dim))
    model: adv::broadcast(dstTensor, srcTensor, dstShape, srcShape, dim, axis)

handwritten:
  GetBroadcastTilingInfo:
    description: Prepares a `Broadcast` of up to nine dimensions. Before the 950, CANN's does nothing.
    declared:
      - >-
        template <typename T, int constRank = -1, uint32_t* constDstShape = nullptr, uint32_t*
        constSrcShape = nullptr> void GetBroadcastTilingInfo(uint32_t rank, const uint32_t*
        dstShape, const uint32_t* srcShape, bool srcInnerPad, BroadcastTiling& tiling)
    chips: [950]
    model: broadcast.h
  Broadcast:
    description: Repeats a tensor of up to nine dimensions along each axis whose length is 1.
    declared:
      - >-
        template <typename T, int constRank = -1, uint32_t* constDstShape = nullptr, uint32_t*
        constSrcShape = nullptr, bool constSrcInnerPad = false> void Broadcast(const LocalTensor<T>&
        dst, const LocalTensor<T>& src, const uint32_t* dstShape, const uint32_t* srcShape,
        BroadcastTiling* tiling)
    chips: [950]
    model: broadcast.h
