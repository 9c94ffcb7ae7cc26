version: 1
title: Blocks and cores
description: Tells a running kernel which part of the launch it is.
header: basic_api/kernel_operator_sys_var_intf.h

functions:
  GetBlockIdx:
    description: >-
      The index of the block that this core runs. In a kernel with two vector cores to a block,
      each vector core has an index of its own.
    model: identity::block_index
    effect: none
    returns: {type: int64, python: int32, range: [0, 131069]}
  GetBlockNum:
    description: The number of blocks that the kernel was launched with.
    model: identity::block_count
    effect: none
    returns: {type: int64, python: int32, range: [1, 65535]}
  GetSubBlockIdx:
    description: Which of its block's vector cores this one is.
    model: identity::sub_block_index
    chips: [a2, 950]
    effect: none
    returns: {type: int64, python: int32, range: [0, 1], doc: 0 or 1.}
  GetSubBlockNum:
    description: How many cores of this core's kind each block has.
    model: identity::sub_block_count
    chips: [a2, 950]
    effect: none
    returns: {type: int64, python: int32, range: [1, 2], doc: 1 or 2.}
  GetTaskRatio:
    aliases: [GetTaskRation]
    description: The number of started cores of this core's kind, over the number of blocks.
    model: identity::sub_block_count
    effect: none
    returns: {type: int64, python: int32, range: [1, 2], doc: 1 or 2.}
