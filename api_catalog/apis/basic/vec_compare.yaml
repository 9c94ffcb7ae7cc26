version: 1
title: Comparison and selection
description: >-
  A comparison gives one bit for each element, from the low end of each byte. A selection takes such
  bits. No comparison with a NaN holds, not even `NE`.
header: basic_api/kernel_operator_vec_cmpsel_intf.h

enums:
  CMPMODE:
    description: The relation that a comparison tests.
    members: {LT: 0, GT: 1, EQ: 2, LE: 3, GE: 4, NE: 5}
  SELMODE:
    python: SelMode
    description: Where a selection finds its bits and its second operand.
    members:
      VSEL_CMPMASK_SPR: {value: 0, doc: Two tensors. Every repeat uses the first repeat's bits.}
      VSEL_TENSOR_SCALAR_MODE: {value: 1, doc: A tensor and a value. Each element has its bit.}
      VSEL_TENSOR_TENSOR_MODE: {value: 2, doc: Two tensors. Each element has its bit.}

params:
  count: {type: uint32}
  cmpMode: {type: CMPMODE, doc: The relation that sets a bit.}
  selMode: {type: SELMODE, doc: Where the bits and the second operand come from.}
  selMask:
    type: LocalTensor<U>
    access: read
    memory: [UB]
    doc: A set bit takes the element from `src0`, and a clear bit from `src1`.
  repeatParams: {type: BinaryRepeatParams, doc: The block and repeat strides of the tensors.}

forms:
  comparison:
    pipe: V
    params:
      dst: {type: LocalTensor<U>, doc: Takes the bits. They are contiguous whatever the strides.}
      count: {doc: "How many elements to compare. Before the 950, only whole repeats of them are."}
      mask: {doc: "How many leading elements of each repeat to compare. Only the 950 heeds it."}
      maskBits: {doc: "Which elements of each repeat to compare. Only the 950 heeds it."}
    dtype_columns: [T, U, cmpMode]
    dtypes:
      310p: [float16|float32 int8|uint8 relations]
      a2: [float16|float32 int8|uint8 relations, int32 int8|uint8 EQ]
      950: [lane_integers|floats int8|uint8 relations]
    overloads:
      l2:
        template: [T, U]
        lanes: compared(count)
        footprints:
          dst: bits()
          src0: contiguous()
        dtypes:
          950: [integers|floats int8|uint8 relations]
      l0:
        template: [T, U, isSetMask]
        lanes: compared(mask, repeatTime, isSetMask)
        footprints:
          dst: bits()
      l1: {like: l0}

functions:
  Compare:
    description: Compares two tensors element by element.
    form: comparison
    model: vector::compare
    overloads:
      l2:
        args: [dst, src0, src1, cmpMode, count]
        footprints:
          src1: contiguous()
      l0:
        args: [dst, src0, src1, cmpMode, mask, repeatTime, repeatParams]
        footprints:
          src0: strided(repeatParams.src0BlkStride, repeatParams.src0RepStride)
          src1: strided(repeatParams.src1BlkStride, repeatParams.src1RepStride)
      l1:
        args: [dst, src0, src1, cmpMode, maskBits, repeatTime, repeatParams]
      register_l0:
        doc: One repeat, into the register that `get_cmp_mask` and `select` read.
        params:
          mask: {doc: How many leading elements to compare.}
          maskBits: {doc: Which elements to compare.}
        template: [T, isSetMask]
        args: [src0, src1, cmpMode, mask, repeatParams]
        lanes: masked(mask, 1, isSetMask)
        footprints:
          src0: strided(repeatParams.src0BlkStride, repeatParams.src0RepStride)
          src1: strided(repeatParams.src1BlkStride, repeatParams.src1RepStride)
        model: vector::compare_to_register
        dtype_columns: [T]
        dtypes:
          310p a2 950: [float16, float32]
      register_l1:
        like: register_l0
        args: [src0, src1, cmpMode, maskBits, repeatParams]
  Compares:
    aliases: [CompareScalar]
    description: Compares each element with one value.
    form: comparison
    params:
      src1Scalar: {type: T, doc: The right side of every comparison.}
      repeatParams: {type: UnaryRepeatParams}
    model: vector::compare_scalar
    dtypes:
      950: [lane_integers|floats uint8 relations]
    overloads:
      l2:
        args: [dst, src0, src1Scalar, cmpMode, count]
        dtypes:
          950: [integers|floats uint8 relations]
      l0:
        args: [dst, src0, src1Scalar, cmpMode, mask, repeatTime, repeatParams]
        footprints:
          src0: strided(repeatParams.srcBlkStride, repeatParams.srcRepStride)
      l1:
        args: [dst, src0, src1Scalar, cmpMode, maskBits, repeatTime, repeatParams]
      reversed_l2:
        like: l2
        doc: With the scalar on the left.
        chips: [950]
        args: [dst, src1Scalar, src0, cmpMode, count]
        model: null
        declared: >-
          template <class T0 = BinaryDefaultType, class T1 = BinaryDefaultType, bool isSetMask =
          true, const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class T2, class T3, class T4>
          void Compares(T2 dst, T3 src0, T4 src1, CMPMODE cmpMode, uint32_t count)
      reversed_l0:
        like: l0
        doc: With the scalar on the left.
        chips: [950]
        args: [dst, src1Scalar, src0, cmpMode, mask, repeatTime, repeatParams]
        model: null
        declared: >-
          template <class T0 = BinaryDefaultType, class T1 = BinaryDefaultType, bool isSetMask =
          true, const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class T2, class T3, class T4>
          void Compares(T2 dst, T3 src0, T4 src1, CMPMODE cmpMode, uint64_t mask, uint8_t
          repeatTime, UnaryRepeatParams repeatParams)
      reversed_l1:
        like: l1
        doc: With the scalar on the left.
        chips: [950]
        args: [dst, src1Scalar, src0, cmpMode, maskBits, repeatTime, repeatParams]
        model: null
        declared: >-
          template <class T0 = BinaryDefaultType, class T1 = BinaryDefaultType, bool isSetMask =
          true, const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class T2, class T3, class T4>
          void Compares(T2 dst, T3 src0, T4 src1, CMPMODE cmpMode, uint64_t mask[], uint8_t
          repeatTime, UnaryRepeatParams repeatParams)
      element_l2:
        like: reversed_l2
        doc: With the first element of either tensor as the scalar.
        template: [T, U, isSetMask, binaryConfig]
        args: [dst, src0, src1, cmpMode, count]
      element_l0:
        like: reversed_l0
        doc: With the first element of either tensor as the scalar.
        template: [T, U, isSetMask, binaryConfig]
        args: [dst, src0, src1, cmpMode, mask, repeatTime, repeatParams]
      element_l1:
        like: reversed_l1
        doc: With the first element of either tensor as the scalar.
        template: [T, U, isSetMask, binaryConfig]
        args: [dst, src0, src1, cmpMode, maskBits, repeatTime, repeatParams]
  Select:
    description: Takes each element from one of two sources, as a bit says.
    formula: dst[i] = src0[i] if bit i of sel_mask else src1[i]
    pipe: V
    params:
      src1Value: {name: src1, type: T, doc: The value that a clear bit takes.}
    model: vector::select(dst, selMask, src0, src1, selMode)
    dtypes:
      310p a2: [float16|float32 unsigned]
      950: [lane_integers|floats unsigned]
    overloads:
      scalar_l2:
        template: [T, U]
        args: [dst, selMask, src0, src1Value, selMode, count]
        lanes: first(count)
        footprints:
          dst: contiguous()
          selMask: selection(selMode)
          src0: contiguous()
        dtypes:
          950: [integers|floats|complexes unsigned]
      scalar_l0:
        template: [T, U, isSetMask]
        args: [dst, selMask, src0, src1Value, selMode, mask, repeatTime, repeatParams]
        lanes: masked(mask, repeatTime)
        footprints:
          dst: strided(repeatParams.dstBlkStride, repeatParams.dstRepStride)
          selMask: selection(selMode)
          src0: strided(repeatParams.src0BlkStride, repeatParams.src0RepStride)
      scalar_l1:
        like: scalar_l0
        args: [dst, selMask, src0, src1Value, selMode, maskBits, repeatTime, repeatParams]
      l2:
        like: scalar_l2
        args: [dst, selMask, src0, src1, selMode, count]
        footprints:
          src1: contiguous()
      l0:
        like: scalar_l0
        args: [dst, selMask, src0, src1, selMode, mask, repeatTime, repeatParams]
        footprints:
          src1: strided(repeatParams.src1BlkStride, repeatParams.src1RepStride)
      l1:
        like: l0
        args: [dst, selMask, src0, src1, selMode, maskBits, repeatTime, repeatParams]
      reversed_l2:
        like: scalar_l2
        doc: With the scalar on the left.
        chips: [950]
        args: [dst, selMask, src1Value, src0, selMode, count]
        model: null
        declared: >-
          template <class T0 = BinaryDefaultType, class T1 = BinaryDefaultType, const BinaryConfig&
          config = DEFAULT_BINARY_CONFIG, class T2, class T3, class T4> void Select(T2 dst,
          LocalTensor<T1> selMask, T3 src0, T4 src1, SELMODE selMode, uint32_t count)
      reversed_l0:
        like: scalar_l0
        doc: With the scalar on the left.
        chips: [950]
        args: [dst, selMask, src1Value, src0, selMode, mask, repeatTime, repeatParams]
        model: null
        declared: >-
          template <class T0 = BinaryDefaultType, class T1 = BinaryDefaultType, bool isSetMask =
          true, const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class T2, class T3, class T4>
          void Select(T2 dst, LocalTensor<T1> selMask, T3 src0, T4 src1, SELMODE selMode, uint64_t
          mask, uint8_t repeatTime, BinaryRepeatParams repeatParams)
      reversed_l1:
        like: scalar_l1
        doc: With the scalar on the left.
        chips: [950]
        args: [dst, selMask, src1Value, src0, selMode, maskBits, repeatTime, repeatParams]
        model: null
        declared: >-
          template <class T0 = BinaryDefaultType, class T1 = BinaryDefaultType, bool isSetMask =
          true, const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class T2, class T3, class T4>
          void Select(T2 dst, LocalTensor<T1> selMask, T3 src0, T4 src1, SELMODE selMode, uint64_t
          mask[], uint8_t repeatTime, BinaryRepeatParams repeatParams)
      element_l2:
        like: reversed_l2
        doc: With the first element of either tensor as the scalar.
        template: [T, U, binaryConfig]
        args: [dst, selMask, src0, src1, selMode, count]
      element_l0:
        like: reversed_l0
        doc: With the first element of either tensor as the scalar.
        template: [T, U, isSetMask, binaryConfig]
        args: [dst, selMask, src0, src1, selMode, mask, repeatTime, repeatParams]
      element_l1:
        like: reversed_l1
        doc: With the first element of either tensor as the scalar.
        template: [T, U, isSetMask, binaryConfig]
        args: [dst, selMask, src0, src1, selMode, maskBits, repeatTime, repeatParams]
      scalar_register:
        doc: Under the mask of `set_vector_mask`, with the value that `set_cmp_mask` loaded.
        template: [T, U]
        args: [dst, selMask, src0, repeatTime, repeatParams]
        lanes: masked(uint64_t(0), repeatTime, false)
        footprints:
          dst: strided(repeatParams.dstBlkStride, repeatParams.dstRepStride)
          selMask: bits()
          src0: strided(repeatParams.src0BlkStride, repeatParams.src0RepStride)
        model: vector::select_register_value
      register:
        doc: >-
          Under the mask of `set_vector_mask`. The compare register holds the bits, or for
          `VSEL_TENSOR_TENSOR_MODE` their address.
        template: [T, selMode]
        args: [dst, src0, src1, repeatTime, repeatParams]
        lanes: masked(uint64_t(0), repeatTime, false)
        footprints:
          dst: strided(repeatParams.dstBlkStride, repeatParams.dstRepStride)
          src0: strided(repeatParams.src0BlkStride, repeatParams.src0RepStride)
          src1: strided(repeatParams.src1BlkStride, repeatParams.src1RepStride)
        model: vector::select_by_register
        dtypes:
          310p a2: [float16, float32]
          950: [lane_integers, floats]
  GetCmpMask:
    description: Stores the 128 bits of the compare register.
    pipe: V
    template: [T]
    args: [dst]
    footprints:
      dst: compare_register()
    model: vector::get_cmp_mask
  SetCmpMask:
    description: Loads the 128 bits of the compare register, for a `select` that takes no mask.
    pipe: V
    template: [T]
    args: [src]
    footprints:
      src: compare_register()
    model: vector::set_cmp_mask
