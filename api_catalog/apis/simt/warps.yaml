version: 1
title: Warps
description: >-
  Calls that the 32 threads of a warp make together. A thread that has ended, or waits at a barrier,
  takes no part. The model stops if the others wait at two different calls.
header: simt_api/device_warp_functions.h

params:
  predicate: {type: int32, doc: This thread's vote.}
  var: {type: T, python: value, doc: This thread's value.}
  width: {type: int32, default: 32, range: [1, 32], doc: "The lanes in a group, a power of two."}

functions:
  asc_$(vote):
    variants:
      vote:
        all: {does: Whether every vote is not zero, type: int32, cpp: "ballot(site, !predicate) == 0"}
        any: {does: Whether some vote is not zero, type: int32, cpp: "ballot(site, predicate) != 0"}
        ballot: {does: A bit for each lane whose vote is not zero, type: uint32, cpp: "ballot(site, predicate)"}
    description: $(vote.does).
    args: [predicate]
    effect: writes
    returns: {type: $(vote.type), doc: "The warp's answer, which every lane gets."}
    computes: asc_model::simt::$(vote.cpp)
  asc_activemask:
    description: A bit for each lane that takes part.
    effect: writes
    returns: {type: uint32, doc: "The warp's answer, which every lane gets."}
    computes: asc_model::simt::ballot(site, true)
  asc_shfl$(from):
    variants:
      from:
        "": {name: src_lane, type: int32, kind: At, lane: is `src_lane` within its group}
        _up: {name: delta, type: uint32, kind: Up, lane: "is `delta` lower, if its group has one"}
        _down: {name: delta, type: uint32, kind: Down, lane: "is `delta` higher, if its group has one"}
        _xor: {name: lane_mask, type: int32, kind: Xor, lane: differs in the bits of `lane_mask`}
    description: The value of the lane whose index $(from.lane).
    constraints:
      - The value of a lane that takes no part is undefined. The model sets all its bits.
    params:
      which: {name: $(from.name), python: $(from.name), type: $(from.type), doc: Chooses the lane.}
    template: [T]
    args: [var, which, width]
    effect: writes
    returns: {type: T, doc: "The chosen lane's value, or else this thread's."}
    dtypes:
      950: [words|longs|float32|halves|pairs]
    computes: asc_model::simt::shuffle(site, asc_model::simt::Lane::$(from.kind), var, $(from.name), width)
  asc_reduce_$(fold):
    variants:
      fold:
        add: {word: sum, cpp: sum}
        max: {word: maximum, cpp: greater}
        min: {word: minimum, cpp: lesser}
    description: The $(fold.word) of the lanes' values, taken in pairs.
    template: [T]
    args: [var]
    effect: writes
    returns: {type: T, doc: "The warp's answer, which every lane gets."}
    dtypes:
      950: [words|float32|float16]
    computes: asc_model::simt::reduce(site, var, asc_model::simt::$(fold.cpp)<T>)
