version: 1
title: Progressions, constants and random numbers
description: Calls that fill a tensor from no source.
header: adv_api/index/arithprogression.h

structs:
  PhiloxRandomParams:
    description: Which part of a random sequence to take.
    plain: true
    fields:
      stride: {type: uint32, doc: From the start of one row to the next in the sequence.}
      row: {type: uint32, doc: The number of rows.}
      column: {type: uint32, doc: The length of a row.}

functions:
  Arange:
    description: Fills a tensor with an arithmetic progression.
    formula: dst[i] = first_value + i * diff_value
    aliases: [ArithProgression]
    params:
      firstValue: {type: T, doc: The first element.}
      diffValue: {type: T, doc: The step. It is not negative.}
      count: {type: int32, range: [1, 2147483647], doc: How many elements to write.}
    pipe: V
    template: [T]
    args: [dstTensor, firstValue, diffValue, count]
    lanes: first(count)
    footprints: {dstTensor: contiguous()}
    model: adv::arange
    dtypes:
      310p a2: [int16, int32, floats]
      950: [int16, int32, int64, floats]
  Fill:
    description: Fills global memory with a number, by way of the UB that the `TPipe` has not handed out.
    constraints:
      - Call it before `init_buffer`. Whatever then writes that UB must wait for MTE3.
      - Other cores must wait for it, as with `sync_all`.
    header: adv_api/utils/init_global_memory.h
    aliases: [InitGlobalMemory]
    params:
      gmWorkspaceAddr:
        type: GlobalTensor<T>
        python: dst
        access: write
        memory: [GM]
        doc: The tensor to fill.
      size: {type: uint64, range: [0, 281474976710655], doc: How many elements to write.}
      value: {type: T, doc: What each element becomes.}
    pipe: MTE3
    needs: [vector]
    template: [T]
    args: [gmWorkspaceAddr, size, value]
    footprints: {gmWorkspaceAddr: elements(size)}
    scratch: staging()
    model: adv::fill_global
    dtypes:
      310p a2: [int16, uint16, int32, uint32, floats]
      950: [integers, all_floats]
  PhiloxRandom:
    description: Fills a tensor with the numbers of the Philox generator. Floats lie in [0, 1).
    header: adv_api/math/philox.h
    params:
      Rounds: {type: uint16, default: 7, doc: "The rounds of the generator, 7 or 10."}
      philoxKey: {type: "uint32[2]", doc: The seed.}
      philoxCounter: {type: "uint32[4]", doc: The place in the sequence.}
      count: {type: uint16, doc: How many elements to write.}
      params: {type: PhiloxRandomParams, doc: The rows to take.}
    pipe: V
    template: [Rounds, T]
    requires:
      Rounds in (7, 10): The generator has 7 or 10 rounds.
    dtypes:
      950: [int32, uint32, float32]
    overloads:
      run:
        args: [dstTensor, philoxKey, philoxCounter, count]
        declared: >-
          template <uint16_t Rounds = 7, typename T> void PhiloxRandom(const LocalTensor<T>& dst,
          const PhiloxKey& key, const PhiloxCounter& counter, uint16_t count)
      rows:
        args: [dstTensor, philoxKey, philoxCounter, params]
        declared: >-
          template <uint16_t Rounds = 7, typename T> void PhiloxRandom(const LocalTensor<T>& dst,
          const PhiloxKey& key, const PhiloxCounter& counter, const PhiloxRandomParams& params)
