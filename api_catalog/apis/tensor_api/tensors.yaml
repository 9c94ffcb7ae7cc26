version: 1
title: Tensors with layouts
description: A tensor of this layer is an address that knows its memory, with a layout.
header: tensor_api/tensor/tensor.h
example: tensor_api_algorithms

params:
  iter: {type: MemPtr, python: pointer, doc: "Where it starts, from `make_mem_ptr`."}

enums:
  Location:
    description: The memory that a tensor lies in.
    tags: true
    namespace: AscendC::Te::Location
    members:
      GM: 0
      UB: {value: 1, needs: [vector]}
      L1: {value: 2, needs: [cube]}
      L0A: {value: 3, needs: [cube]}
      L0B: {value: 4, needs: [cube]}
      L0C: {value: 5, needs: [cube]}
      L0ScaleA: {value: 6, needs: [cube]}
      L0ScaleB: {value: 7, needs: [cube]}
      BIAS: {value: 8, needs: [cube]}
      FIXBUF: {value: 9, needs: [cube]}
  TensorCacheMode:
    description: What the L2 cache does with a tensor's lines.
    header: tensor_api/utils/utils.h
    cpp: CacheMode
    members:
      CACHE_MODE_NORMAL: {value: 0, doc: "It takes them, and evicts them first."}
      CACHE_MODE_DISABLE: {value: 4, doc: It does not take them.}
      CACHE_MODE_LAST: {value: 5, doc: "It takes them, and evicts them last."}
      CACHE_MODE_PERSISTENT: {value: 6, doc: It keeps them.}

classes:
  MemPtr:
    description: An address, with its memory and the type of its elements.
    spelled: auto
    made_by: make_mem_ptr
  Tensor:
    description: Elements in one memory, with their layout.
    spelled: auto
    made_by: make_tensor
    methods:
      Layout:
        description: The tensor's shape with its stride.
        effect: none
        returns: {type: Layout}
      SetL2CacheHint:
        description: Says what the L2 cache does with a tensor in global memory.
        params:
          mode:
            type: TensorCacheMode
            doc: Whether the cache takes the lines, and how long it keeps them.
        args: [mode]
        mutates: [self]

functions:
  MakeMemPtr:
    description: Makes a tensor's start from an address, or from an offset into a memory.
    header: tensor_api/tensor/pointer.h
    effect: none
    params:
      iterator: {python: address, type: EveryAddress<T>, doc: The first element.}
      location: {type: Location, doc: The memory that it lies in.}
      addr: {python: offset, type: uint64, doc: "Its offset there, in bytes."}
    returns: {type: MemPtr, doc: The start.}
    overloads:
      address:
        template: [T]
        args: [iterator]
        declared: >-
          template <typename Iterator, EnableMakePtrByIter<Iterator> Enable> auto MakeMemPtr(Iterator iterator)
      placed:
        template: [location, T]
        args: [iterator]
        declared: >-
          template <typename PtrPattern, typename Iterator, EnableMakeHardwarePtr<PtrPattern, Iterator> Enable>
          auto MakeMemPtr(Iterator iterator)
      offset:
        template: [location, T]
        args: [addr]
        declared: >-
          template <typename PtrPattern, typename DataType, typename Addr,
          EnableMakePtrByTrait<PtrPattern, Addr> Enable> auto MakeMemPtr(Addr addr)
  MakeTensor:
    description: Joins a start with a layout, or with a shape and a stride.
    effect: none
    returns: {type: Tensor}
    declared: >-
      template <typename Iterator, typename... Args> auto MakeTensor(const Iterator& iter, const Args&... args)
    overloads:
      laid_out: {args: [iter, layout]}
      strided: {args: [iter, shape, stride]}
