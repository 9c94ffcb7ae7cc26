version: 1
title: Layouts and tensor traits
description: >-
  Types that carry a tensor's position and layout, for C++ templates. A `LocalTensor` or
  `GlobalTensor` of a `TensorTrait` serves wherever one of its element type does.
header: kernel_operator.h

handwritten:
  Make$(tuple):
    variants:
      tuple:
        Shape: the extent of each dimension
        Stride: the elements from one index of each dimension to the next
        Coord: an index into each dimension
    description: >-
      Makes a tuple of $(tuple.text). Its items are numbers, `Std::Int` constants, or such tuples.
    declared: ["template <typename... Ts> $(tuple)<Ts...> Make$(tuple)(const Ts&... items)"]
    chips: [a2, 950]
    model: layout.h
  MakeLayout:
    description: Pairs a shape with a stride.
    declared:
      - template <typename T, typename U> auto MakeLayout(const T& shape, const U& stride)
    chips: [a2, 950]
    model: layout.h
  Crd2Idx:
    description: The offset of a coordinate, in elements.
    declared:
      - template <class C, class S, class D> auto Crd2Idx(const C&, const S& shape, const D& stride)
      - template <class C, class S, class D> auto Crd2Idx(const C&, const Layout<S, D>& layout)
    chips: [a2, 950]
    model: layout.h
  MakeTensorTrait:
    description: Joins an element type, a position and a layout.
    declared:
      - template <typename T, TPosition pos, typename L> auto MakeTensorTrait(const L& layout)
    chips: [a2, 950]
    model: layout.h
