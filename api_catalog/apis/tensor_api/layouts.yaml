version: 1
title: Layouts
description: >-
  A layout leads from indices to an element's place. Its shape and its stride are tuples that may nest,
  as those of a matrix of fractals do.
header: tensor_api/tensor/layout.h
example: tensor_api_algorithms

params:
  pattern: {type: LayoutPattern, doc: The arrangement that the layout describes.}
  index: {type: uint64, doc: "Which dimension, from 0."}
  inner: {type: uint64, doc: Which item within that one.}
  other: {type: uint64, doc: A second dimension.}

enums:
  LayoutPattern:
    description: An arrangement that copies and products know. It chooses their instruction.
    tags: true
    members:
      NDLayoutPtn: {value: 0, doc: Row-major.}
      DNLayoutPtn: {value: 1, doc: Column-major.}
      NDExtLayoutPtn: {value: 2, doc: "Row-major, nested as fractals are."}
      DNExtLayoutPtn: {value: 3, doc: "Column-major, nested as fractals are."}
      NZLayoutPtn: {value: 4, doc: "Columns of fractals, each of which is row-major."}
      ZNLayoutPtn: {value: 5, doc: "Rows of fractals, each of which is column-major."}
      ZZLayoutPtn: {value: 6, doc: "Rows of fractals, each of which is row-major."}
      NNLayoutPtn: {value: 7, doc: "Columns of fractals, each of which is column-major."}
      ScaleANDLayoutPtn: {value: 8, doc: "The scales of a left matrix, row-major."}
      ScaleADNLayoutPtn: {value: 9, doc: "The scales of a left matrix, column-major."}
      ScaleBNDLayoutPtn: {value: 10, doc: "The scales of a right matrix, row-major."}
      ScaleBDNLayoutPtn: {value: 11, doc: "The scales of a right matrix, column-major."}
      NCHWLayoutPtn: {value: 12, doc: "Images, a channel at a time."}
      NHWCLayoutPtn: {value: 13, doc: "Images, a pixel at a time."}
      NC1HWC0LayoutPtn: {value: 14, doc: "Images, a block of channels at a time."}

classes:
  Tuple:
    description: A shape, a stride or a coordinate. Each item is an integer or another tuple.
    spelled: auto
    made_by: make_shape
  Layout:
    description: A shape with its stride.
    spelled: auto
    made_by: make_layout
    methods:
      Shape:
        description: The extent of each of the layout's dimensions.
        effect: none
        returns: {type: Tuple}
      Stride:
        description: The elements from one index of each dimension to the next.
        effect: none
        returns: {type: Tuple}

forms:
  new_layout:
    effect: none
    returns: {type: Layout, doc: The new layout.}

functions:
  Make$(tuple):
    variants:
      tuple:
        Shape: the extent of each dimension
        Stride: the elements from one index of each dimension to the next
        Coord: an index into each dimension
    description: Makes a tuple of $(tuple.text).
    effect: none
    params:
      items: {name: t, python: items, type: Tuple..., doc: "Integers, or other such tuples."}
    args: [items]
    returns: {type: Tuple}
    declared: template <typename... Ts> $(tuple)<Ts...> Make$(tuple)(const Ts&... t)
  MakeLayout:
    description: Pairs a shape with a stride. With no stride, the layout is row-major and has no gaps.
    form: new_layout
    overloads:
      compact:
        args: [shape]
        declared: template <typename T> auto MakeLayout(const T& shape)
      strided:
        args: [shape, stride]
        declared: template <typename T, typename U> auto MakeLayout(const T& shape, const U& stride)
  MakePatternLayout:
    description: Pairs a shape with a stride, and says which arrangement they describe.
    form: new_layout
    params:
      T: {cast: AscendC::Te::LayoutTraitDefault, doc: The type whose block sets a fractal's width.}
    template: [pattern, T]
    args: [shape, stride]
    declared: >-
      template <typename LayoutPattern, typename TraitType, typename ShapeType, typename StrideType>
      auto MakePatternLayout(const ShapeType& shape, const StrideType& stride)
  MakeFrameLayout:
    description: Makes the layout of a matrix, of a batch of matrices or of images, in a known arrangement.
    form: new_layout
    params:
      T: {doc: "The type whose block sets a fractal's width. Without it, the arrangement has its own."}
      extents:
        name: args
        python: extents
        type: Tuple...
        doc: The rows and the columns, perhaps after a batch's length. For images, each letter's extent.
      rows: {type: int64, doc: The rows of the matrix.}
      columns: {type: int64, doc: Its columns.}
      c0: {name: C0Element, python: c0, type: uint64, keyword: true, doc: A fractal's width.}
    declared: >-
      template <typename LayoutPattern, typename TraitType, typename... Args>
      decltype(auto) MakeFrameLayout(const Args&... args)
    overloads:
      usual: {template: [pattern], args: [extents], python: [pattern, extents]}
      typed: {template: [pattern, T], args: [extents], python: [pattern, T, extents]}
      wide:
        template: [pattern, c0]
        args: [rows, columns]
        python: [pattern, rows, columns, c0]
        declared: >-
          template <typename LayoutPattern, size_t C0Element, typename... Args>
          decltype(auto) MakeFrameLayout(const Args&... args)

  $(measure):
    variants:
      measure:
        Rank: its dimensions
        Size: its elements
        Cosize: the places from its first element to its last
        Capacity: the places that it takes up, with its gaps
    description: Measures a layout, or one of its dimensions, by $(measure.text).
    effect: none
    args: [layout]
    returns: {type: int64, cast: true}
    declared: >-
      template <size_t... Is, typename LayoutType, typename Enable>
      auto $(measure)(const LayoutType& layout)
    overloads:
      whole: {}
      part: {template: [index]}
  Get:
    description: Takes one dimension of a layout as a layout, or one integer of a tuple.
    effect: none
    params:
      items: {name: t, python: items, type: Tuple, doc: A tuple in which the indices lead to an integer.}
    overloads:
      dimension:
        template: [index]
        args: [layout]
        returns: {type: Layout, doc: The dimension.}
        declared: >-
          template <size_t... Is, typename LayoutType, typename Enable> auto Get(const LayoutType& layout)
      item:
        template: [index]
        args: [items]
        returns: {type: int64, cast: true, doc: The integer.}
        declared: template <size_t I, typename Tuple, typename Enable> auto Get(Tuple&& t)
      inner_item:
        like: item
        template: [index, inner]
        declared: >-
          template <size_t I0, size_t I1, size_t... Is, typename Tuple, typename Enable> auto Get(Tuple&& t)
      same:
        cpp_only: true
        args: [items]
        returns: {type: Tuple, doc: "With no index, the tuple itself."}
        declared: template <typename Tuple, typename Enable> auto Get(Tuple&& t)
  Select:
    description: Makes a layout of one or two of the dimensions of another.
    form: new_layout
    args: [layout]
    declared: >-
      template <size_t... Is, typename LayoutType, typename Enable> auto Select(const LayoutType& layout)
    overloads:
      one: {template: [index]}
      two: {template: [index, other]}
  Squeeze:
    description: Drops a dimension of extent 1 from a layout, or from a tensor's. No element moves.
    form: new_layout
    params:
      layout: {name: x, python: layout}
      tensor: {name: x, python: tensor}
      marks: {name: pattern, type: Tuple, doc: "`_1` for each dimension to drop, and `_` for the others."}
    template: [index]
    declared: template <size_t... SqueezeDims, typename T, typename Enable> auto Squeeze(const T& x)
    overloads:
      layout: {args: [layout]}
      tensor:
        args: [tensor]
        returns: {type: Tensor, doc: The new tensor.}
      marked:
        cpp_only: true
        template: []
        args: [layout, marks]
        declared: >-
          template <typename Pattern, typename T, typename Enable>
          auto Squeeze(const T& x, const Pattern& pattern)
  Slice:
    description: Views a part of a tensor, in the same arrangement.
    effect: none
    params:
      shape: {name: info, python: shape, doc: The rows and columns of the part.}
      layout: {name: info, python: layout, doc: A layout that has the part's shape.}
    returns: {type: Tensor, doc: The part.}
    declared: >-
      template <typename Tensor, typename Coord, typename Info>
      decltype(auto) Slice(Tensor&& tensor, const Coord& coord, const Info& info)
    overloads:
      shaped: {args: [tensor, coord, shape]}
      laid_out: {args: [tensor, coord, layout]}
