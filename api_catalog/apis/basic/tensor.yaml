version: 1
title: Tensors
description: Views of on-chip memory and of global memory.
header: basic_api/kernel_tensor.h

enums:
  TPosition:
    description: Where a buffer stands in the flow of data. Each position lies in one memory.
    members:
      GM: {value: 0, doc: Global memory.}
      A1: {value: 1, needs: [cube], doc: "The left matrix, in L1."}
      A2: {value: 2, needs: [cube], doc: "The left matrix, in L0A."}
      B1: {value: 3, needs: [cube], doc: "The right matrix, in L1."}
      B2: {value: 4, needs: [cube], doc: "The right matrix, in L0B."}
      C1: {value: 5, needs: [cube], doc: "The bias, on its way in."}
      C2: {value: 6, needs: [cube], doc: "The bias, where the cube unit reads it."}
      CO1: {value: 7, needs: [cube], doc: "The cube unit's result, in L0C."}
      CO2: {value: 8, doc: "The cube unit's result, gathered."}
      VECIN: {value: 9, needs: [vector], doc: "The vector unit's input, in UB."}
      VECOUT: {value: 10, needs: [vector], doc: "The vector unit's output, in UB."}
      VECCALC: {value: 11, needs: [vector], doc: "The vector unit's scratch space, in UB."}
      LCM: {value: 11, needs: [vector], doc: Another name for `VECCALC`.}
      SPM: {value: 12, doc: Space that UB spills to.}
      SHM: {value: 12, doc: Another name for `SPM`.}
      TSCM: {value: 13, needs: [cube], doc: L1 that a vector core fills for a cube core.}
      C2PIPE2GM: {value: 14, needs: [cube], doc: Fixpipe's buffer of quantisation parameters.}
      C2PIPE2LOCAL: {value: 15, doc: Reserved.}
      MAX: {value: 16, doc: No position in particular.}
  CacheMode:
    description: How the L2 cache treats a global tensor.
    members:
      CACHE_MODE_DISABLE: {value: 0, doc: It is not cached. This suits data that is used once.}
      CACHE_MODE_NORMAL: {value: 1, doc: It is cached.}
      CACHE_MODE_LAST: {value: 2, doc: This is its last use.}
      CACHE_MODE_PERSISTENT: {value: 4, doc: It stays in the cache. Reserved.}
  CacheRwMode:
    description: The accesses that a hint for the L2 cache is for.
    members: {READ: 1, WRITE: 2, RW: 3}

params:
  value:
    type: T
    doc: The value to store.

forms:
  shape_setter:
    model: shape::attach
    params:
      shapeInfo: {type: ShapeInfo, doc: The lengths and the layout to keep with the view.}
    args: [shapeInfo]
    mutates: [self]
  shape_getter:
    model: shape::attached
    effect: reads
    returns: {type: ShapeInfo, doc: The shape. It has no dimensions if none was set.}

classes:
  LocalTensor:
    description: >-
      A view of elements in one of a core's own memories. `tensor[n:]` is the view that starts
      `n` elements later.
    model: LocalHandle
    template: [T]
    copyable: true
    python_base: Tensor
    params:
      pos:
        type: TPosition
        python_default: VECIN
        doc: The position, which names the memory.
      addr:
        type: uint32
        python_default: 0
        doc: The offset of the first byte in that memory. A multiple of 32.
      tileSize:
        type: uint32
        python_default: 0
        doc: The number of elements.
      index:
        type: uint32
        doc: The element's index.
      offset:
        type: uint32
        doc: A distance in elements.
    constructors:
      empty:
        doc: A tensor with no memory yet, for a queue to fill in.
        args: []
        effect: none
      placed:
        doc: A tensor at an address that the kernel chooses, with no `TPipe`.
        args: [pos, addr, tileSize]
        python: [T, pos, addr, tileSize]
        model: tensor::place(self, pos, addr, tileSize, T)
    methods:
      operator[]:
        description: The view that starts `offset` elements later.
        python: _advance
        model: tensor::advance(self, offset, T)
        args: [offset]
        effect: reads
        returns: {type: LocalTensor<T>}
        declared: LocalTensor operator[](const uint32_t offset) const
      GetValue:
        description: Reads one element into a scalar. The tensor must be in UB.
        pipe: S
        args: [index]
        footprints: {self: element(index)}
        model: tensor::load
        returns: {type: T}
      SetValue:
        description: Writes one element from a scalar. The tensor must be in UB.
        pipe: S
        args: [index, value]
        footprints: {self: element(index)}
        model: tensor::store
        declared: template <typename S> void SetValue(const uint32_t index, const S value) const
      ReinterpretCast:
        description: Views the same bytes as elements of another type. Nothing is converted.
        model: tensor::reinterpret(self)
        template: [U]
        params:
          U: {doc: The type of the new view's elements.}
        effect: reads
        returns: {type: LocalTensor<U>}
      GetSize:
        description: How many elements the view has.
        model: tensor::size(self, T)
        effect: reads
        returns: {type: uint32, python: int32, range: [0, 2147483647]}
      SetSize:
        description: Changes how many elements the view has. No memory is taken or given back.
        model: tensor::resize(self, size, T)
        params:
          size: {type: uint32, python_default: 0, doc: The new number of elements.}
        args: [size]
        mutates: [self]
      GetPosition:
        description: The position that the tensor was made in.
        model: tensor::position
        effect: reads
        returns: {type: int32, range: [0, 16], doc: The value of a `TPosition`.}
      GetLength:
        description: How many bytes the view has. CANN has deprecated it.
        model: tensor::length
        effect: reads
        returns: {type: uint32, python: int32, range: [0, 2147483647]}
      SetBufferLen:
        description: Changes how many bytes the view has. No memory is taken or given back.
        model: tensor::set_length
        params:
          dataLen: {type: uint32, doc: The new number of bytes.}
        args: [dataLen]
        mutates: [self]
      GetPhyAddr:
        description: The address of an element, counted from the start of its memory.
        effect: reads
        returns:
          type: uint64
          python: int64
          range: [0, 9223372036854775807]
          cast: true
          doc: The address.
        overloads:
          first: {args: [], model: tensor::address}
          at:
            args: [offset]
            model: tensor::address(self, offset, T)
      SetAddrWithOffset:
        description: Points the tensor into another. CANN has deprecated it.
        model: tensor::point_into(self, src, offset, U)
        params:
          source: {name: src, type: LocalTensor<U>, reference: true, doc: The other tensor.}
          offset: {doc: A distance in the other tensor's elements.}
        template: [U]
        args: [source, offset]
        mutates: [self]
      SetUserTag:
        description: Leaves a number with the tensor's buffer. It goes through a queue with it.
        model: buffer::set_tag
        constraints:
          - The tensor comes from a queue or a `TBuf`.
        params:
          tag: {type: int32, python_default: 0, doc: Any number of the author's.}
        args: [tag]
        declared: void SetUserTag(const TTagType tag)
      GetUserTag:
        description: The number that `set_user_tag` left with the tensor's buffer.
        model: buffer::tag
        effect: reads
        returns: {type: int32, doc: "The number, or -1 if none was left."}
        declared: TTagType GetUserTag() const
      SetShapeInfo:
        description: Gives the view a shape. Its slices have it too, but a queue does not keep it.
        form: shape_setter
      GetShapeInfo:
        description: The shape that the view was given.
        form: shape_getter
      Print:
        description: Prints the elements, a block of 32 bytes to a line. It waits for no pipe.
        cpu_debug: true
        constraints:
          - A build for an NPU lacks it. Use `dump_tensor` there.
        params:
          len: {type: uint32, python: data_len, doc: How many elements to print.}
        overloads:
          whole:
            args: []
            model: dump::print(self, T)
          first:
            args: [len]
            model: dump::print(self, len, T)
      ToFile:
        description: Writes the view's bytes to a file of the host's. It waits for no pipe.
        cpu_debug: true
        model: dump::to_file
        constraints:
          - A build for an NPU lacks it.
        params:
          fileName: {type: string, doc: The file's path.}
        args: [fileName]
        returns: {type: int32, doc: "0, or -1 if the file cannot be written."}
        declared: int32_t ToFile(const std::string& fileName) const

  GlobalTensor:
    description: >-
      A view of elements in global memory, which all cores share. It takes its dtype from the
      address given to `set_global_buffer`. `tensor[n:]` is the view that starts `n` elements later.
    model: GlobalHandle
    template: [T]
    copyable: true
    python_base: Tensor
    params:
      offset:
        type: uint64
        doc: A distance in elements.
      buffer:
        type: GlobalAddress<T>
        doc: The address of the first element.
      bufferSize:
        type: uint64
        doc: The number of elements. It is what `get_size` returns.
    constructors:
      empty:
        args: []
        python: []
        effect: none
    methods:
      SetGlobalBuffer:
        description: Points the tensor at an address in global memory.
        mutates: [self]
        overloads:
          unsized: {args: [buffer], model: tensor::point_at}
          sized:
            args: [buffer, bufferSize]
            model: tensor::point_at(self, buffer, bufferSize, T)
      operator[]:
        description: The view that starts `offset` elements later.
        python: _advance
        model: tensor::advance(self, offset, T)
        args: [offset]
        effect: reads
        returns: {type: GlobalTensor<T>}
        declared: GlobalTensor operator[](const uint64_t offset) const
      GetValue:
        description: Reads one element into a scalar, through the core's data cache.
        pipe: S
        args: [offset]
        footprints: {self: element(offset)}
        model: tensor::load
        returns: {type: T}
      SetValue:
        description: Writes one element from a scalar, through the core's data cache.
        constraints:
          - The cache writes back whole lines of 64 bytes, so two cores must not store into one line.
        pipe: S
        args: [offset, value]
        footprints: {self: element(offset)}
        model: tensor::store
      GetSize:
        description: The size that `set_global_buffer` was given, or 0 if it was given none.
        model: tensor::size(self, T)
        effect: reads
        returns: {type: uint64, python: int64, range: [0, 9223372036854775807]}
      GetPhyAddr:
        description: The address of an element.
        params:
          offset: {python_default: 0}
        effect: reads
        returns: {type: GlobalAddress<T>}
        overloads:
          at:
            args: [offset]
            model: tensor::address(self, offset, T)
          first:
            doc: On the chip, it points at const elements.
            args: []
            model: tensor::address
            cpp_only: true
      ReinterpretCast:
        description: Views the same bytes as elements of another type. Nothing is converted.
        model: tensor::reinterpret(self)
        chips: [950]
        template: [U]
        params:
          U: {doc: The type of the new view's elements.}
        effect: reads
        returns: {type: GlobalTensor<U>}
      SetL2CacheHint:
        description: Says how the L2 cache treats the tensor. It changes speed, and no result.
        model: tensor::hint_cache(self, mode)
        chips: [a2, 950]
        params:
          mode:
            type: CacheMode
            python_default: CACHE_MODE_NORMAL
            doc: Whether the cache takes the lines, and how long it keeps them.
          rwMode: {type: CacheRwMode, default: RW, doc: Reserved.}
        template: [rwMode]
        args: [mode]
        mutates: [self]
      SetShapeInfo:
        description: Gives the view a shape. Its slices have it too.
        form: shape_setter
      GetShapeInfo:
        description: The shape that the view was given.
        form: shape_getter

handwritten:
  LocalTensor::operator():
    description: An element, to read as `get_value` does or to assign to as `set_value` does.
    python: tensor(index)
    declared: ["PrimType& operator()(const uint32_t offset) const"]
    model: members/elements.h
  GlobalTensor::operator():
    description: An element, to read as `get_value` does or to assign to as `set_value` does.
    python: tensor(index)
    declared: ["PrimType& operator()(const uint64_t offset) const"]
    chips: [a2, 950]
    model: members/elements.h
  LocalTensor::LocalTensor:
    description: >-
      A tensor at an address, whose position is in its `TensorTrait`, and perhaps its layout too.
    declared:
      - LocalTensor(uint32_t addr)
      - template <typename U> LocalTensor(uint32_t addr, const U& layout)
    chips: [a2, 950]
    model: members/trait_constructors.h
