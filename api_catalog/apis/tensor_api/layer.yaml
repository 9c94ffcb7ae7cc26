# What the families of the tensor layer share.
version: 1
title: Tensor API
namespace: AscendC::Te
module: asc.te
on_demand: true
include: tensor_api/tensor.h
model_includes: [tensor_api/names.h]

defaults:
  chips: [950]

params:
  layout: {type: Layout, doc: "A shape with its stride, as `make_layout` gives."}
  tensor: {type: Tensor, doc: "What `make_tensor` gave, or a part of that."}
  shape: {type: Tuple, doc: "The extents, from `make_shape`."}
  stride: {type: Tuple, doc: "The elements from one index to the next, from `make_stride`."}
  coord: {type: Tuple, doc: "The first indices, from `make_coord`."}
