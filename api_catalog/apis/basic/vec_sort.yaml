version: 1
title: Sorting and merging
description: >-
  Stable sorts by descending score. On A2 and the 950 they work on records of 8 bytes: the score
  first, and a uint32 index in the last four. On the 310P they work on region proposals of eight
  elements: x1, y1, x2, y2, the score, a label, and two spare.
header: basic_api/kernel_operator_proposal_intf.h

structs:
  MrgSort4Info:
    header: basic_api/kernel_struct_proposal.h
    description: Which lists a merge takes, and how long they are.
    fields:
      elementLengths: {type: "uint16[4]", doc: "The records of each list, at most 4095."}
      ifExhaustedSuspension:
        type: bool
        default: false
        doc: Whether to stop as soon as one list runs out.
      validBit:
        type: uint16
        default: 0
        python_default: 15
        doc: "3, 7 or 15: the first two, three or four lists."
      repeatTimes:
        type: uint8
        default: 1
        doc: >-
          How many merges to run, each on the records after those of the last. More than one needs
          four adjoining lists of one length, and no stop.
  MrgSortSrcList:
    header: basic_api/kernel_struct_proposal.h
    description: The sorted lists of a merge. Each starts at a multiple of its records' size.
    template: [T]
    fields:
      src1: {type: LocalTensor<T>, doc: The first list.}
      src2: {type: LocalTensor<T>, doc: The second list.}
      src3: {type: LocalTensor<T>, python_default: {}, doc: The third list.}
      src4: {type: LocalTensor<T>, python_default: {}, doc: The fourth list.}
    constructors:
      lists:
        args: [src1, src2, src3, src4]
        python: [T, src1, src2, src3, src4]
        effect: none

params:
  repeatTime: {type: int32, range: [0, 255], python: repeat_time, doc: How many repeats to run.}
  lists: {name: src, type: MrgSortSrcList<T>, doc: The sorted lists.}
  params: {type: MrgSort4Info, doc: Which lists count and how long they are.}
  modeNumber:
    type: int32
    range: [0, 5]
    doc: "The field: 0 to 3 for the corners, 4 for the score and 5 for the label."
  tmp: {type: LocalTensor<T>, access: write, memory: [UB], doc: Working space.}
  index: {type: LocalTensor<uint32>, access: read, memory: [UB], doc: The index of each score.}

forms:
  sorting:
    pipe: V
    template: [T]
    dtypes:
      310p a2 950: [float16, float32]
  proposals:
    like: sorting
    chips: [310p]

functions:
  Sort32:
    description: Pairs scores with indices, and sorts each 32 of them into records.
    form: sorting
    chips: [a2, 950]
    params:
      src0: {doc: The scores.}
      src1: {type: LocalTensor<uint32>, doc: The index of each score.}
    args: [dst, src0, src1, repeatTime]
    footprints:
      dst: records(repeatTime)
      src0: scores(repeatTime)
      src1: scores(repeatTime)
    model: vector::sort32
  MrgSort:
    description: Merges up to four sorted lists of records into one.
    form: sorting
    params:
      lists: {python: sort_list}
    footprints:
      dst: claimed()
    apart: true
    model: vector::merge_sort
    overloads:
      info:
        args: [dst, lists, params]
        chips: [a2, 950]
      lengths:
        doc: With the fields of `MrgSort4Info` as arguments. The 310P has this form too.
        params:
          lists: {name: sortList}
          elementCountList: {type: "uint16[4]", doc: The records of each list.}
          sortedNum:
            type: uint32[4]
            reference: true
            doc: After a merge that may stop, takes how many records of each list were merged.
          validBit: {type: uint16, doc: "3, 7 or 15: the first two, three or four lists."}
          isExhaustedSuspension:
            type: bool
            default: false
            doc: Whether to stop as soon as one list runs out.
        template: [T, isExhaustedSuspension]
        args: [dst, lists, elementCountList, sortedNum, validBit, repeatTime]
  GetMrgSortResult:
    description: Tells how many records of each list the last merge took before it stopped.
    pipe: S
    params:
      mrgSortList1: {type: uint16, reference: true, doc: The records taken from the first list.}
      mrgSortList2: {type: uint16, reference: true, doc: The records taken from the second list.}
      mrgSortList3: {type: uint16, reference: true, doc: The records taken from the third list.}
      mrgSortList4: {type: uint16, reference: true, doc: The records taken from the fourth list.}
    args: [mrgSortList1, mrgSortList2, mrgSortList3, mrgSortList4]
    model: vector::last_merged

  Concat:
    description: >-
      Prepares scores for `sort`. On the 310P it puts each 16 of them into proposals in `tmp`.
      Elsewhere it only makes `concat` name `src`.
    form: sorting
    params:
      concat: {type: LocalTensor<T>, python: dst, reference: true, doc: Becomes the tensor to sort.}
      src: {doc: The scores.}
    args: [concat, src, tmp, repeatTime]
    mutates: [concat]
    footprints:
      src: claimed()
      tmp: claimed()
    model: vector::concat_scores
  Sort:
    description: >-
      Sorts scores and their indices into records. A repeat is 32 of them, or on the 310P 16.
    form: sorting
    params:
      concat: {type: LocalTensor<T>, access: read, memory: [UB], doc: What `concat` gave.}
      tmp: {doc: "For a full sort, working space as large as the result."}
      isFullSort:
        type: bool
        python_default: false
        doc: Whether to sort all the repeats together, rather than each alone.
    template: [T, isFullSort]
    args: [dst, concat, index, tmp, repeatTime]
    footprints:
      dst: records(repeatTime)
      concat: concatenated(repeatTime)
      index: scores(repeatTime)
      tmp: sort_scratch(repeatTime, isFullSort)
    model: vector::sort(dst, concat, index, isFullSort)
  Extract:
    description: >-
      Splits the records of `sort` into scores and indices. A repeat is 32 of them, or on the 310P
      16.
    form: sorting
    params:
      dstValue: {type: LocalTensor<T>, access: write, memory: [UB], doc: Takes the scores.}
      dstIndex: {type: LocalTensor<uint32>, access: write, memory: [UB], doc: Takes the indices.}
      sorted: {type: LocalTensor<T>, python: src, access: read, memory: [UB], doc: The records.}
    args: [dstValue, dstIndex, sorted, repeatTime]
    footprints:
      dstValue: scores(repeatTime)
      dstIndex: scores(repeatTime)
      sorted: records(repeatTime)
    model: vector::extract
  GetSortLen:
    description: Tells how many elements of a tensor a number of records take up.
    form: sorting
    pipe: S
    params:
      T: {python_default: float32}
      elemCount: {type: uint32, doc: The number of records.}
    args: [elemCount]
    returns: {type: uint32, doc: The number of elements.}
    effect: none
    model: vector::elements_in_records
  GetSortOffset:
    description: Tells at which element of a tensor a record starts.
    form: sorting
    pipe: S
    params:
      T: {python_default: float32}
      elemOffset: {type: uint32, doc: The record's place in its list.}
    args: [elemOffset]
    returns: {type: uint32, doc: The index of its first element.}
    effect: none
    model: vector::elements_in_records

  ProposalConcat:
    description: Writes consecutive elements to one field of consecutive proposals, 16 to a repeat.
    form: proposals
    args: [dst, src, repeatTime, modeNumber]
    footprints:
      dst: proposal_field(repeatTime, modeNumber)
      src: scores(repeatTime)
    model: vector::proposal_concat
  ProposalExtract:
    description: Reads one field of consecutive proposals into consecutive elements, 16 to a repeat.
    form: proposals
    args: [dst, src, repeatTime, modeNumber]
    footprints:
      dst: scores(repeatTime)
      src: proposal_field(repeatTime, modeNumber)
    model: vector::proposal_extract
  RpSort16:
    description: Sorts each 16 proposals.
    form: proposals
    args: [dst, src, repeatTime]
    footprints:
      dst: records(repeatTime)
      src: records(repeatTime)
    model: vector::sort_proposals
  MrgSort4:
    description: Merges up to four sorted lists of proposals into one.
    form: proposals
    args: [dst, lists, params]
    footprints:
      dst: claimed()
    apart: true
    model: vector::merge_sort
