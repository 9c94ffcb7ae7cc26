version: 1
title: Tensor lists
description: >-
  Reads an argument that stands for any number of tensors. A launch makes one from a Python list of
  arrays.
header: basic_api/kernel_operator_list_tensor_intf.h

params:
  data: {type: GlobalAddress<uint8>, doc: The list's address.}
  length:
    type: uint32
    default: 4294967295
    doc: The bytes that the list must have. It is checked only if `shape_size` is given too.
  shapeSize: {type: uint32, default: 4294967295, doc: The number of tensors that it must have.}
  index: {type: uint32, doc: Which tensor.}

classes:
  TensorDesc:
    description: The address and the shape of one tensor of a list.
    include: kernel_operator_list_tensor_intf.h
    model: ListEntryHandle
    python_base: ListEntry
    template: [T]
    params:
      T: {python_default: float32}
    methods:
      SetShapeAddr:
        description: Gives it the array that `get_desc` writes the shape to.
        python: _set_shape_addr
        model: list::keep_shape_in
        constraints:
          - In Python it is an `asc.array` of at least 8 uint64, or 0 for a new one.
          - The array must live as long as the description, so make both in the same block.
        params:
          shapePtr: {type: "uint64[]", reference: true, doc: The array.}
        args: [shapePtr]
        mutates: [shapePtr]
        declared: void SetShapeAddr(uint64_t* shapePtr)
      GetDim:
        description: The number of dimensions.
        model: list::rank
        effect: reads
        returns: {type: uint64, python: int32, range: [0, 2147483647]}
      GetIndex:
        description: The tensor's place in its list.
        model: list::index_of
        effect: reads
        returns: {type: uint64, python: int32, range: [0, 2147483647]}
      GetShape:
        description: The length of one dimension.
        model: list::extent
        params:
          offset: {type: uint32, doc: Which dimension.}
        args: [offset]
        effect: reads
        returns: {type: uint64, python: int64, range: [0, 9223372036854775807], doc: The length.}
      GetDataPtr:
        description: The address of the tensor's first element.
        model: list::address_of
        effect: reads
        returns: {type: GlobalAddress<T>}
      GetDataObj:
        description: The tensor itself.
        model: list::tensor_of(self, T)
        constraints:
          - Its `get_size` gives the number of bytes, and not of elements, as on the chip.
        effect: reads
        returns: {type: GlobalTensor<T>}

  ListTensorDesc:
    description: A list of tensors in global memory, which all have the same number of dimensions.
    include: kernel_operator_list_tensor_intf.h
    model: ListHandle
    copyable: true
    constructors:
      empty: {args: [], effect: none}
      opened: {args: [data, length, shapeSize], model: list::open}
    methods:
      Init:
        description: Reads the list at an address.
        model: list::open
        args: [data, length, shapeSize]
        mutates: [self]
      GetSize:
        description: The number of tensors.
        model: list::size
        effect: reads
        returns: {type: uint32, python: int32, range: [0, 2147483647]}
      GetDataPtr:
        description: The address of one tensor.
        model: list::address_at(self, index)
        template: [T]
        args: [index]
        effect: reads
        returns: {type: GlobalAddress<T>}
      GetDesc:
        description: Fills in the description of one tensor.
        model: list::describe
        params:
          desc: {type: TensorDesc<T>, reference: true, doc: One that has had `set_shape_addr`.}
        template: [T]
        args: [desc, index]
