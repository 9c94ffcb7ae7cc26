version: 1
title: Pools and allocators
description: Other ways to divide on-chip memory than one buffer after another from a `TPipe`.
header: basic_api/kernel_tpipe.h

enums:
  Hardware:
    description: The memory that a `LocalMemAllocator` divides.
    members:
      GM: {value: 0, doc: "Global memory, which no allocator divides."}
      UB: {value: 1, needs: [vector], doc: The vector unit's buffer.}
      L1: {value: 2, needs: [cube], doc: The cube core's staging buffer.}
      L0A: {value: 3, needs: [cube], doc: The left matrix of a product.}
      L0B: {value: 4, needs: [cube], doc: The right matrix of a product.}
      L0C: {value: 5, needs: [cube], doc: The result of a product.}
      BIAS: {value: 6, needs: [cube], doc: The bias table.}
      FIXBUF: {value: 7, needs: [cube], doc: Fixpipe's buffer.}
      MAX: {value: 8, doc: No memory in particular.}

forms:
  pool_division:
    params:
      bufPool: {type: TBufPool, reference: true, doc: The pool that takes the memory.}
      len: {type: uint32, doc: Its bytes. They are rounded up to a multiple of 32.}
      shareBuf:
        type: TBufPool
        reference: true
        doc: A pool of at least that size, whose memory it takes instead of its own.
    model: pool::divide
    returns: {type: bool, doc: Always true.}
    overloads:
      own:
        params: {len: {python_default: 0}}
        args: [bufPool, len]
        declared: template <class T> bool InitBufPool(T& bufPool, uint32_t len)
      shared:
        args: [bufPool, len, shareBuf]
        declared: template <class T, class U> bool InitBufPool(T& bufPool, uint32_t len, U& shareBuf)

classes:
  TBufPool:
    description: >-
      A part of UB or L1 that hands out buffers as a `TPipe` does. Pools may share their bytes, so
      that the stages of a kernel use the same memory in turn.
    model: PoolHandle(pos, bufIDSize)
    template: [pos, bufIDSize]
    requires:
      pos not in ("GM", "A2", "B2", "C2", "CO1", "C2PIPE2GM", "MAX"): A pool lies in UB or L1.
    params:
      pos: {type: TPosition, doc: A position in UB or L1.}
      bufIDSize: {type: uint32, default: 4, range: [1, 16], doc: How many buffers it may hand out.}
    methods:
      InitBuffer:
        description: Takes memory from the pool for the buffers of a queue, or for a `TBuf`.
        model: pool::init_buffer
        constraints:
          - The queue or the buffer lies in the same memory as the pool.
        returns: {type: bool, doc: Always true.}
        params:
          que: {type: TQueBind, reference: true, doc: The queue that gets the buffers.}
          buf: {type: TBuf, reference: true, doc: What gets the bytes.}
          num: {type: uint8, range: [1, 64], doc: How many buffers.}
          len: {type: uint32, doc: The bytes in each. They are rounded up to a multiple of 32.}
        overloads:
          queue:
            args: [que, num, len]
            declared: template <class T> bool InitBuffer(T& que, uint8_t num, uint32_t len)
          buffer:
            args: [buf, len]
            declared: template <TPosition bufPos> bool InitBuffer(TBuf<bufPos>& buf, uint32_t len)
      InitBufPool:
        description: Gives a part of this pool to another.
        form: pool_division
      Reset:
        description: >-
          Ends a stage: the producer of each freed buffer waits for its consumer. The buffers stay
          usable, but the pool hands out no more until `init_buf_pool` gives it memory again.
        model: pool::reset

  LocalMemAllocator:
    description: >-
      Places tensors one after another in a memory, for a kernel that has no `TPipe` and orders its
      pipes itself.
    header: basic_api/kernel_tensor.h
    model: AllocatorHandle(hard)
    template: [hard]
    requires:
      hard not in ("GM", "MAX"): An allocator divides a memory of the core.
    params:
      hard: {type: Hardware, default: UB, doc: The memory. A kernel has one allocator for each.}
      pos: {type: TPosition, doc: A position in that memory.}
      T: {python: data_type}
      tileSize: {type: uint32, doc: The number of elements.}
    methods:
      GetCurAddr:
        description: Where the next tensor will start.
        model: allocator::next
        effect: reads
        returns: {type: uint32, python: int32, range: [0, 2147483647], doc: The offset in bytes.}
      Alloc:
        description: The next tensor.
        constraints:
          - Nothing is rounded, so give each tensor a multiple of its memory's alignment.
        returns: {type: LocalTensor<T>}
        overloads:
          placed:
            template: [pos, T]
            args: [tileSize]
            python: [pos, T, tileSize]
            model: allocator::take(self, tileSize, T, pos)
          plain:
            template: [T]
            args: [tileSize]
            python: [T, tileSize]
            model: allocator::take(self, tileSize, T)
          placed_constant:
            template: [pos, T, tileSize]
            model: allocator::take(self, tileSize, T, pos)
            cpp_only: true
          plain_constant:
            template: [T, tileSize]
            model: allocator::take(self, tileSize, T)
            cpp_only: true

functions:
  PopStackBuffer:
    description: A tensor over all the UB that the `TPipe` has not handed out.
    header: kernel_operator.h
    model: pipe::pop_stack_buffer(popLocal, pos)
    constraints:
      - Every call gives the same bytes, and the high-level APIs work in them too.
    params:
      popLocal: {type: LocalTensor<T>, output: true, doc: The tensor.}
      pos: {type: TPosition, python: position, python_default: VECCALC, doc: A position in UB.}
    template: [T, pos]
    args: [popLocal]
    returns: {type: bool, doc: C++ returns true.}

handwritten:
  EXTERN_IMPL_BUFPOOL:
    description: >-
      Makes the class that it stands in a pool, which places its buffers as it likes. It gives the
      class `Init`, `Reset`, `GetBufHandle`, `GetCurAddr`, `SetCurAddr`, `GetCurBufSize` and
      `SetCurBufSize`.
    declared: ["EXTERN_IMPL_BUFPOOL(name, position, buffers)"]
    model: custom_pool.h
  TQueBind::InitStartBufHandle:
    description: Gives a queue `num` of a custom pool's buffers, from the one that a handle names.
    declared: ["void InitStartBufHandle(TBufHandle start, uint8_t num, uint32_t len)"]
    model: members/custom_buffers.h
  TBuf::InitStartBufHandle:
    description: Gives a `TBuf` the buffer of a custom pool that a handle names. `num` is 1.
    declared: ["void InitStartBufHandle(TBufHandle start, uint8_t num, uint32_t len)"]
    model: members/custom_buffers.h
  TQueBind::InitBufHandle:
    description: Places the buffer that is `index` after the one that a handle names.
    declared:
      - >-
        template <typename T>
        void InitBufHandle(T* pool, uint32_t index, TBufHandle start, uint32_t address, uint32_t len)
    model: members/custom_buffers.h
  LocalMemAllocator::Alloc:
    description: >-
      The next tensor, whose position is in its `TensorTrait`, and perhaps its layout too.
    declared:
      - template <class T> LocalTensor<T> Alloc()
      - >-
        template <class T, class L> typename Std::enable_if<is_layout_v<L>, LocalTensor<T>>::type
        Alloc(const L& layout)
    chips: [a2, 950]
    model: members/trait_allocation.h
