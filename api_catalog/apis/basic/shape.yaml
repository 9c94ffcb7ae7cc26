version: 1
title: Shapes
description: The shape that a tensor may carry, for the APIs that need more than its length.
header: basic_api/kernel_tensor.h

enums:
  DataFormat:
    description: How the elements of a tensor are laid out.
    members:
      ND: {value: 0, doc: Row-major.}
      NZ: {value: 1, doc: In the cube unit's fractals.}
      NCHW: {value: 2, doc: "Images, a channel at a time."}
      NC1HWC0: {value: 3, doc: "Images, a block of channels at a time."}
      NHWC: {value: 4, doc: "Images, a pixel at a time."}
      NCDHW: {value: 5, doc: "Volumes, a channel at a time."}
      NDC1HWC0: {value: 6, doc: "Volumes, in slices that are `NC1HWC0`."}
      FRACTAL_Z_3D: {value: 7, doc: "A 3D convolution's weights, in fractals."}

classes:
  ShapeInfo:
    description: >-
      A shape of up to 8 dimensions, and the shape before padding. `info.shape(i)` and
      `info.original_shape(i)` read one dimension.
    model: ShapeHandle
    copyable: true
    fields:
      shapeDim: {type: uint8, range: [0, 8], doc: The number of dimensions.}
      originalShapeDim: {type: uint8, range: [0, 8], doc: The number of dimensions before padding.}
      shape: {type: "uint32[8]", doc: The length of each dimension.}
      originalShape: {type: "uint32[8]", doc: The length of each dimension before padding.}
      dataFormat: {type: DataFormat, doc: How the elements are laid out.}
    params:
      inputShapeDim:
        type: uint8
        range: [0, 8]
        length_of: inputShape
        doc: The number of dimensions.
      inputShape: {type: "uint32[]", python: shape, doc: The length of each dimension.}
      inputOriginalShapeDim:
        type: uint8
        range: [0, 8]
        length_of: inputOriginalShape
        doc: The number of dimensions before padding.
      inputOriginalShape:
        type: "uint32[]"
        python: original_shape
        doc: The length of each dimension before padding.
      inputFormat:
        type: DataFormat
        python: data_format
        python_default: ND
        doc: How the elements are laid out.
    constructors:
      empty: {args: [], effect: none}
      plain:
        args: [inputShapeDim, inputShape]
        model: shape::make
      formatted:
        args: [inputShapeDim, inputShape, inputFormat]
        model: shape::make
      padded:
        args: [inputShapeDim, inputShape, inputOriginalShapeDim, inputOriginalShape, inputFormat]
        model: shape::make

functions:
  GetShapeSize:
    description: The number of elements in a shape.
    model: shape::size
    params:
      shapeInfo: {type: ShapeInfo, doc: The shape whose elements are counted.}
    args: [shapeInfo]
    effect: reads
    returns: {type: uint64, python: int32, range: [0, 2147483647], doc: The product of its lengths.}
