version: 1
title: Top-k and sorting
description: Orders values in UB. Equal values keep their order, and a NaN comes first.
header: adv_api/sort/topk.h

enums:
  TopKMode:
    description: How `top_k` lays out its operands.
    header: adv_api/sort/topk_utils_constants.h
    members:
      TOPK_NORMAL: {value: 0, doc: Each row of a result fills whole blocks.}
      TOPK_NSMALL: {value: 1, doc: "Rows have 32 elements and their own indices, and results have no gaps."}
  TopKAlgo:
    description: The algorithm by which the 950 selects. Only `RADIX_SELECT` takes integers.
    members: {RADIX_SELECT: 0, MERGE_SORT: 1}
  TopKOrder:
    description: Which values the 950 selects.
    members:
      UNSET: {value: 0, doc: The call's argument `largest` decides.}
      LARGEST: {value: 1, doc: The greatest.}
      SMALLEST: {value: 2, doc: The least.}
  SortType:
    description: The algorithm by which the 950 sorts. Only `RADIX_SORT` takes integers.
    header: adv_api/sort/sort_utils_constants.h
    members: {RADIX_SORT: 0, MERGE_SORT: 1}

structs:
  TopKInfo:
    description: The shape of the source of `top_k`.
    plain: true
    fields:
      outter: {type: int32, default: 1, doc: The number of rows.}
      inner: {type: int32, python_default: 0, doc: "The columns after padding, a multiple of 32."}
      n: {type: int32, python_default: 0, doc: The columns before padding.}
  TopKConfig:
    description: The algorithm of `top_k` on the 950, and the order of its result.
    compile_time: true
    fields:
      algo: {type: TopKAlgo, default: MERGE_SORT, doc: How the values are sorted.}
      order: {type: TopKOrder, default: UNSET, doc: Which values are selected.}
      sorted: {type: bool, default: true, doc: Whether they must come in order.}
  SortConfig:
    description: The algorithm and the direction of `sort`.
    header: adv_api/sort/sort.h
    compile_time: true
    fields:
      type: {type: SortType, default: RADIX_SORT, doc: "Radix sort, or merge sort."}
      isDescend: {type: bool, default: false, doc: Whether the greatest value comes first.}
  TopkTiling:
    description: How `top_k` uses its scratch space.
    header: kernel_tiling/kernel_tiling.h
    tiling: true
    fields:
      tmpLocalSize: {type: int32, default: 0, doc: "The scratch space, in elements."}
      allDataSize: {type: int32, default: 0, doc: The elements of the source.}
      innerDataSize: {type: int32, default: 0, doc: The elements that the sorted records fill.}
      sortRepeat: {type: uint32, default: 0, doc: The repeats of the first sort.}
      mrgSortRepeat: {type: int32, default: 0, doc: A quarter of a row.}
      kAlignFourBytes: {type: int32, default: 0, doc: "k, rounded up to 8."}
      kAlignTwoBytes: {type: int32, default: 0, doc: "k, rounded up to 16."}
      maskOffset: {type: int32, default: 0, doc: The elements of the result's values.}
      maskVreducev2FourBytes: {type: int32, default: 0, doc: The words of k records.}
      maskVreducev2TwoBytes: {type: int32, default: 0, doc: Their half-words.}
      mrgSortSrc1offset:
        type: int32
        default: 0
        doc: Where a merge's second list lies, for each record of a list.
      mrgSortSrc2offset:
        type: int32
        default: 0
        doc: Where a merge's third list lies, for each record of a list.
      mrgSortSrc3offset:
        type: int32
        default: 0
        doc: Where a merge's fourth list lies, for each record of a list.
      mrgSortTwoQueueSrc1Offset:
        type: int32
        default: 0
        doc: Where the second of two lists lies, for each record of a list.
      mrgFourQueueTailPara1: {type: int32, default: 0, doc: The words of a row's records.}
      mrgFourQueueTailPara2: {type: int32, default: 0, doc: The elements in a word.}
      srcIndexOffset: {type: int32, default: 0, doc: Where the indices that the call makes lie.}
      copyUbToUbBlockCount: {type: uint32, default: 0, doc: The blocks of a row's records.}
      topkMrgSrc1MaskSizeOffset:
        type: int32
        default: 0
        doc: In the small mode, where the masks lie.
      topkNSmallSrcIndexOffset:
        type: int32
        default: 0
        doc: In the small mode, where the indices lie.
      vreduceValMask0: {type: uint32, default: 0, doc: A word of the mask that picks the values.}
      vreduceValMask1: {type: uint32, default: 0, doc: A word of the mask that picks the values.}
      vreduceIdxMask0: {type: uint32, default: 0, doc: A word of the mask that picks the indices.}
      vreduceIdxMask1: {type: uint32, default: 0, doc: A word of the mask that picks the indices.}
      vreducehalfValMask0: {type: uint16, default: 0, doc: A part of the mask for float16.}
      vreducehalfValMask1: {type: uint16, default: 0, doc: A part of the mask for float16.}
      vreducehalfValMask2: {type: uint16, default: 0, doc: A part of the mask for float16.}
      vreducehalfValMask3: {type: uint16, default: 0, doc: A part of the mask for float16.}
      vreducehalfValMask4: {type: uint16, default: 0, doc: A part of the mask for float16.}
      vreducehalfValMask5: {type: uint16, default: 0, doc: A part of the mask for float16.}
      vreducehalfValMask6: {type: uint16, default: 0, doc: A part of the mask for float16.}
      vreducehalfValMask7: {type: uint16, default: 0, doc: A part of the mask for float16.}

constants:
  defaultTopKConfig:
    type: TopKConfig
    value: [MERGE_SORT, UNSET, true]
    description: Has `top_k` merge and give its values in order, as the chips before the 950 do.
  DEFAULT_SORT_CONFIG:
    type: SortConfig
    value: [RADIX_SORT, false]
    description: Has `sort` use a radix sort, with the least value first.

functions:
  TopK:
    description: Selects the k greatest or least values of each row, in order, with their indices.
    python: top_k
    form: row_wise
    params:
      dstIndex: {type: LocalTensor<int32>, access: write, memory: [UB], doc: Takes the indices.}
      srcIndex:
        type: LocalTensor<int32>
        access: read
        memory: [UB]
        doc: With `init_index`, the index of each column.
      finish:
        type: LocalTensor<bool>
        access: read
        memory: [UB]
        doc: With `has_finish`, the rows whose indices are all to be `n`.
      k: {type: int32, doc: How many values to select.}
      tiling: {type: TopkTiling, doc: How the scratch space is used.}
      info: {type: TopKInfo, doc: The rows and the columns of `src`.}
      isLargest: {type: bool, python: largest, default: true, doc: Whether to select the greatest.}
      isInitIndex:
        type: bool
        python: init_index
        default: false
        doc: Whether `src_index` is read.
      isHasfinish: {type: bool, python: has_finish, default: false, doc: Whether `finish` is read.}
      mode: {type: TopKMode, default: TOPK_NORMAL, doc: How the rows of the operands lie.}
      config:
        type: TopKConfig
        default: defaultTopKConfig
        doc: The algorithm, and the order of the result.
    template: [T, isInitIndex, isHasfinish, isReuseSource, mode]
    args:
      [dstTensor, dstIndex, srcTensor, srcIndex, finish, sharedTmpBuffer, k, tiling, info,
       isLargest]
    scratch: top_k({info.outter, info.inner}, adv::is_small(mode), isInitIndex, isLargest)
    model: adv::top_k
    overloads:
      plain: {}
      config:
        template: [T, isInitIndex, isHasfinish, isReuseSource, mode, config]
        chips: [950]
        dtypes:
          950: [integers|all_floats]
        scratch: >-
          configured_top_k({info.outter, info.inner}, k, adv::is_small(mode), isInitIndex,
          isLargest, adv::selection_of(config, T, isReuseSource))
  Sort:
    description: Sorts the first elements of a tensor. The sort of records is `asc.sort`.
    header: adv_api/sort/sort.h
    form: row_wise
    params:
      dstIndex:
        type: LocalTensor<U>
        access: write
        memory: [UB]
        doc: Takes the index of each value.
      srcIndex:
        type: LocalTensor<U>
        access: read
        memory: [UB]
        doc: The index of each value of `src`.
      config:
        type: SortConfig
        default: DEFAULT_SORT_CONFIG
        doc: The algorithm, and the order of the result.
    template: [T, isReuseSource, config]
    chips: [950]
    dtypes:
      950: [integers|all_floats]
    model: adv::sort_values
    overloads:
      values:
        args: [dstTensor, srcTensor, sharedTmpBuffer, calCount]
        scratch: sorting(calCount, adv::is_merged(config), isReuseSource, 0, false)
      places:
        params:
          dstIndex: {type: LocalTensor<uint32>, doc: Takes the place that each value had.}
        args: [dstTensor, dstIndex, srcTensor, sharedTmpBuffer, calCount]
        scratch: sorting(calCount, adv::is_merged(config), isReuseSource, 4, false)
      indices:
        template: [T, U, isReuseSource, config]
        args: [dstTensor, dstIndex, srcTensor, srcIndex, sharedTmpBuffer, calCount]
        dtypes:
          310p a2: []
          950: [integers|all_floats int32|uint32|int64|uint64]
        scratch: sorting(calCount, adv::is_merged(config), isReuseSource, size_of(U), true)
