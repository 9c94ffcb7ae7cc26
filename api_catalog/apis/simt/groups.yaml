version: 1
title: Cooperative groups
description: Sets of threads, as objects. The model has the whole block, and no part of it.
header: simt_api/cooperative_groups.h

params:
  g: {type: coalesced_group, python: group, doc: The group to cut.}
  predicate: {type: int32, doc: This thread's vote.}
  var: {type: T, python: value, doc: This thread's value.}
  delta: {type: uint32, doc: The distance in ranks.}

forms:
  count:
    returns: {type: uint64}
  vote:
    args: [predicate]
    effect: writes
    returns: {type: int32, doc: "The group's answer, which every thread gets."}
  shuffle:
    overloaded: false
    template: [T]
    args: [var, delta]
    effect: writes
    returns: {type: T, doc: The value of the thread that was chosen.}

classes:
  thread_block:
    namespace: cooperative_groups
    description: All the threads of a block.
    made_by: this_thread_block
    copyable: true
    static: true
    methods:
      sync:
        description: The same as `syncthreads`.
        effect: writes
        computes: asc_model::simt::wait_for_block(site)
      thread_rank:
        description: The index of this thread, over all three axes.
        returns: {type: uint32, doc: The rank.}
        computes: asc_model::simt::rank(site)
      num_threads:
        description: How many threads the block has.
        aliases: [size]
        returns: {type: uint32}
        computes: asc_model::simt::count_of(blockDim)
      group_index:
        description: The same as `block_idx`.
        returns: {type: dim3}
        computes: blockIdx
      thread_index:
        description: The same as `thread_idx`.
        returns: {type: dim3}
        computes: threadIdx
      dim_threads:
        description: The same as `block_dim`.
        aliases: [group_dim]
        returns: {type: dim3}
        computes: blockDim
  coalesced_group:
    namespace: cooperative_groups
    description: Some threads of one warp.
    made_by: coalesced_threads
    copyable: true
    methods:
      sync: {description: Waits for the group's threads., effect: writes}
      num_threads: {description: How many threads the group has., aliases: [size], form: count}
      thread_rank: {description: The index of this thread in the group., form: count}
      meta_group_size: {description: Into how many groups the parent was cut., form: count}
      meta_group_rank: {description: This group's index within its parent., form: count}
      any: {description: Whether some vote is not zero., form: vote}
      all: {description: Whether every vote is not zero., form: vote}
      ballot:
        description: A bit for each thread whose vote is not zero.
        form: vote
        returns: {type: uint32, doc: "The group's answer, which every thread gets."}
      shfl:
        description: The value of the thread that has a rank.
        form: shuffle
        params:
          src_rank: {type: int32, doc: The thread to read from.}
        args: [var, src_rank]
      shfl_up: {description: The value of the thread `delta` ranks lower., form: shuffle}
      shfl_down: {description: The value of the thread `delta` ranks higher., form: shuffle}

functions:
  this_thread_block:
    namespace: cooperative_groups
    description: The group of all the threads on this core.
    returns: {type: thread_block}
    computes: "{}"
  coalesced_threads:
    namespace: cooperative_groups
    description: The threads of this warp that make the call together.
    effect: writes
    returns: {type: coalesced_group}
  tiled_partition:
    namespace: cooperative_groups
    description: Cuts a group into parts of one size.
    params:
      tilesz: {type: uint32, python: size, doc: "The threads in a part, a power of two."}
    args: [g, tilesz]
    effect: writes
    returns: {type: coalesced_group, doc: The part that has this thread.}
  binary_partition:
    namespace: cooperative_groups
    description: Cuts a group in two.
    params:
      pred: {type: bool, python: side, doc: This thread's side.}
    args: [g, pred]
    effect: writes
    returns: {type: coalesced_group, doc: The part that has this thread.}

handwritten:
  thread_block_tile::thread_block_tile:
    description: A part of a block, whose size is known at compile time.
    declared: ["thread_block_tile(const ParentT& g)"]
