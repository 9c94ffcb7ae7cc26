version: 1
title: Layouts and tensor traits
description: >-
  Types that carry a tensor's position and layout, for C++ templates. A `LocalTensor` or
  `GlobalTensor` of a `TensorTrait` serves wherever one of its element type does.
header: kernel_operator.h

handwritten:
  MakeShape:
    description: >-
      Makes a shape: a tuple of numbers, of `Std::Int` constants, or of such tuples.
    declared: ["template <typename... Ts> Shape<Ts...> MakeShape(const Ts&... items)"]
    chips: [a2, 950]
    model: layout.h
  MakeStride:
    description: >-
      Makes a stride: a tuple of numbers, of `Std::Int` constants, or of such tuples.
    declared: ["template <typename... Ts> Stride<Ts...> MakeStride(const Ts&... items)"]
    chips: [a2, 950]
    model: layout.h
  MakeCoord:
    description: >-
      Makes a coordinate: a tuple of numbers, of `Std::Int` constants, or of such tuples.
    declared: ["template <typename... Ts> Coord<Ts...> MakeCoord(const Ts&... items)"]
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
