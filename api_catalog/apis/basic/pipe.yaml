version: 1
title: Pipes, queues and buffers
description: >-
  The framework that hands out on-chip memory, and orders the pipes that fill and drain it.
header: basic_api/kernel_tpipe.h

params:
  pos:
    type: TPosition
    doc: The position of the buffers.
  depth:
    type: int32
    range: [0, 64]
    doc: >-
      How many tensors can wait in the queue at once. 1 serves double buffering too. 0 selects
      the in-place forms of `alloc_tensor` and `deque`.
  queueMask:
    name: mask
    type: int32
    default: 0
    doc: On the 310P, bit 0 converts ND to NZ on the way in, and bit 1 NZ to ND on the way out.
  tensor:
    type: LocalTensor<T>
    doc: A tensor that this queue gave out.
  srcUserPos:
    type: TPosition
    doc: The position that this one transfer comes from.
  dstUserPos:
    type: TPosition
    doc: The position that this one transfer goes to.
  evt:
    type: HardEvent
    python: event
    python_default: V_S
    doc: The pair of pipes that the id is for.
  copyParams:
    type: DataCopyParams
    doc: The bursts, in blocks of 32 bytes.

forms:
  queue_question:
    requires: {depth != 0: This needs a queue whose depth is 1 or more.}
    effect: reads

functions:
  GetTPipePtr:
    description: The kernel's `TPipe`, for a function that is not given it.
    python: get_tpipe_ptr
    header: basic_api/kernel_common.h
    namespace: ""
    model: pipe::current
    effect: reads
    returns: {type: TPipe, pointer: true, doc: The one that was made last.}

classes:
  TPipe:
    description: >-
      Owns a core's on-chip memory and its event ids. A kernel makes one, before its queues.
    model: PipeHandle
    methods:
      InitBuffer:
        description: Takes memory for the buffers of a queue, or for a `TBuf`.
        model: pipe::init_buffer
        constraints:
          - Each length is rounded up to a multiple of 32 bytes.
          - A kernel has at most 64 buffers.
        returns: {type: bool, doc: Always true.}
        params:
          que: {type: TQueBind, reference: true, doc: The queue that gets the buffers.}
          buf: {type: TBuf, reference: true, doc: What gets the bytes.}
          num: {type: uint8, range: [1, 64], doc: How many buffers. 2 gives double buffering.}
          len: {type: uint32, doc: The bytes in each buffer.}
          bufferLen: {name: len, python: num, type: uint32, doc: The bytes in the buffer.}
        overloads:
          queue:
            args: [que, num, len]
            declared: template <class T> bool InitBuffer(T& que, uint8_t num, uint32_t len)
          buffer:
            args: [buf, bufferLen]
            declared: template <TPosition pos> bool InitBuffer(TBuf<pos>& buf, uint32_t len)
      InitBufPool:
        description: Takes memory for a pool.
        form: pool_division
      Init:
        description: Starts afresh after `destroy`. A new `TPipe` needs no such call.
        model: pipe::init
      Destroy:
        description: >-
          Waits for all pipes and gives up the memory, as the end of the kernel does. Another
          `TPipe` may then be made.
        model: pipe::destroy
      DestroyWithoutPipeAll:
        description: >-
          Gives up the memory as `destroy` does, but only the producer of each freed buffer waits,
          for its consumer.
        model: pipe::destroy_without_waiting
      Reset:
        description: Waits for all pipes, and takes back every buffer and event id.
        model: pipe::reset
      AllocEventID:
        description: Takes an event id, which stays taken until `release_event_id`.
        model: pipe::alloc_event_id
        template: [evt]
        returns: {type: int8, range: [0, 7]}
      ReleaseEventID:
        description: Gives back an id from `alloc_event_id`.
        model: pipe::release_event_id
        params:
          id: {type: int8, range: [0, 7], doc: What `alloc_event_id` gave.}
        template: [evt]
        args: [id]
      FetchEventID:
        description: Finds a free event id without taking it, for a flag that is waited for at once.
        model: pipe::fetch_event_id
        returns: {type: int8, range: [0, 7]}
        overloads:
          constant: {template: [evt]}
          variable: {args: [evt], cpp_only: true}
      AllocMutexID:
        description: The same as `alloc_mutex_id`.
        form: mutex_id_taken
      ReleaseMutexID:
        description: The same as `release_mutex_id`.
        form: mutex_id_released
      GetBaseAddr:
        description: What to take from `get_phy_addr` for an offset in a position's memory.
        cpu_debug: true
        model: pipe::base_address
        constraints:
          - A build for an NPU lacks it. The model's addresses are offsets already, as the chip's are.
        params:
          logicPos: {type: int8, range: [0, 16], doc: The value of a `TPosition`.}
        args: [logicPos]
        effect: reads
        returns: {type: uint64, python: int64, range: [0, 0], cast: true}
        declared: uint8_t* GetBaseAddr(int8_t logicPos)
      InitSpmBuffer:
        description: Sets aside the space that UB spills to.
        model: spill::init
        params:
          workspace: {type: GlobalTensor<T>, doc: Where it starts. Each core needs its own.}
          bufferSize: {type: int32, range: [0, 2147483647], doc: The bytes to set aside.}
        overloads:
          global:
            template: [T]
            args: [workspace, bufferSize]
          l1:
            doc: In L1.
            args: [bufferSize]
            chips: [310p]
      WriteSpmBuffer:
        description: Copies a tensor to the space that UB spills to.
        constraints:
          - It comes after the vector unit's work and the loads so far, and before those that follow.
        pipe: MTE3
        model: spill::write
        template: [T]
        params:
          writeBuffer: {type: LocalTensor<T>, access: read, memory: [UB], doc: What to spill.}
          writeSize: {type: int32, range: [0, 2147483647], doc: "Its elements, or 0 for its shape's."}
          writeOffset: {type: int32, default: 0, range: [0, 2147483647], doc: Elements to skip there.}
        footprints: {writeBuffer: claimed()}
        overloads:
          count: {args: [writeBuffer, writeSize, writeOffset]}
          bursts: {args: [writeBuffer, copyParams, writeOffset]}
      ReadSpmBuffer:
        description: Copies a tensor back from the space that UB spills to.
        constraints:
          - It comes after the vector unit's work so far, and before its work and the stores that follow.
        pipe: MTE2
        model: spill::read
        template: [T]
        params:
          readBuffer:
            type: LocalTensor<T>
            access: write
            memory: [UB]
            doc: The tensor to restore.
          readSize: {type: int32, range: [0, 2147483647], doc: "Its elements, or 0 for its shape's."}
          readOffset: {type: int32, default: 0, range: [0, 2147483647], doc: Elements to skip there.}
        footprints: {readBuffer: claimed()}
        overloads:
          count: {args: [readBuffer, readSize, readOffset]}
          bursts: {args: [readBuffer, copyParams, readOffset]}

  TQueSync:
    description: The flags from one pipe to another, for code in which the two are parameters.
    header: basic_api/kernel_operator_block_sync_intf.h
    model: FlagsHandle(src, dst)
    template: [setter, waiter]
    params:
      setter: {name: src, type: pipe_t, doc: The pipe that sets the flags.}
      waiter: {name: dst, type: pipe_t, doc: The pipe that waits for them.}
      id: {type: int8, range: [0, 7], doc: Which flag.}
    methods:
      SetFlag:
        description: The same as `set_flag`.
        model: pipe::set_flag
        requires: {src != dst: A flag goes from one pipe to another.}
        args: [id]
      WaitFlag:
        description: The same as `wait_flag`.
        model: pipe::wait_flag
        requires: {src != dst: A flag goes from one pipe to another.}
        args: [id]

  TQueBind:
    description: >-
      A queue of buffers between the pipes of two positions. Enqueuing and dequeuing order the
      consumer after the producer. Freeing and allocating order the producer after the consumer.
    model: QueueHandle(src, dst, depth)
    template: [from, to, depth, queueMask]
    params:
      from:
        name: src
        type: TPosition
        python_default: VECIN
        doc: The position that data comes from.
      to:
        name: dst
        type: TPosition
        python_default: VECIN
        doc: The position that data goes to.
      depth: {python_default: 0}
      target:
        name: tensor
        type: LocalTensor<T>
        reference: true
        doc: The tensor to point at the buffer.
    methods:
      AllocTensor:
        description: Takes a free buffer. It holds whatever was last written there.
        template: [T]
        overloads:
          new:
            model: queue::alloc(self)
            requires:
              depth != 0: A queue of depth 0 returns no tensor, and takes one to point at the buffer.
            returns: {type: LocalTensor<T>, doc: A tensor over the whole buffer.}
          in_place:
            doc: For a queue of depth 0.
            args: [target]
            model: queue::alloc
            requires:
              depth == 0: Only a queue of depth 0 takes a tensor to point at the buffer. Others return one.
            mutates: [tensor]
      EnQue:
        description: Hands a filled buffer to the consumer.
        model: queue::enque
        python: enque
        args: [tensor]
        returns: {type: bool, doc: Whether the queue had room.}
        overloads:
          plain: {template: [T]}
          routed:
            template: [srcUserPos, dstUserPos, T]
            requires:
              depth != 0: A route needs a queue whose depth is 1 or more.
              srcUserPos in ("GM", "VECIN", "VECOUT", "VECCALC"): A route starts in UB or GM.
              dstUserPos in ("GM", "VECIN", "VECOUT", "VECCALC"): A route ends in UB or GM.
              srcUserPos != "GM" or dstUserPos != "GM": A route has an end in UB.
      DeQue:
        description: Takes the oldest enqueued buffer, once its producer has finished with it.
        python: deque
        template: [T]
        overloads:
          new:
            model: queue::deque(self)
            requires:
              depth != 0: A queue of depth 0 returns no tensor, and takes one to point at the buffer.
            returns: {type: LocalTensor<T>, doc: A tensor over the whole buffer.}
          in_place:
            doc: For a queue of depth 0.
            args: [target]
            model: queue::deque
            requires:
              depth == 0: Only a queue of depth 0 takes a tensor to point at the buffer. Others return one.
            mutates: [tensor]
          routed:
            like: new
            template: [srcUserPos, dstUserPos, T]
            python: [T, srcUserPos, dstUserPos]
            model: queue::deque(self, srcUserPos, dstUserPos)
            requires:
              srcUserPos in ("GM", "VECIN", "VECOUT", "VECCALC"): A route starts in UB or GM.
              dstUserPos in ("GM", "VECIN", "VECOUT", "VECCALC"): A route ends in UB or GM.
              srcUserPos != "GM" or dstUserPos != "GM": A route has an end in UB.
      FreeTensor:
        description: Gives a buffer back, once the consumer has finished with it.
        model: queue::free
        params:
          tensor: {reference: true}
        template: [T]
        args: [tensor]
      FreeAllEvent:
        description: Waits for the events of the freed buffers, and gives their ids back.
        model: queue::free_all_events
        requires: {depth != 0: This needs a queue whose depth is 1 or more.}
      VacantInQue:
        description: Whether another tensor can be enqueued.
        model: queue::has_room
        form: queue_question
        returns: {type: bool, doc: True if the queue is not full.}
      HasTensorInQue:
        description: Whether a tensor can be dequeued.
        model: queue::has_tensor
        form: queue_question
        returns: {type: bool, doc: True if the queue is not empty.}
      GetTensorCountInQue:
        description: How many tensors are enqueued.
        model: queue::tensor_count
        form: queue_question
        returns: {type: int32, range: [0, 64]}
      HasIdleBuffer:
        description: Whether a tensor can be allocated.
        model: queue::has_idle_buffer
        form: queue_question
        returns: {type: bool, doc: True if a buffer is free.}

  TQue:
    description: A `TQueBind` whose two ends follow from one position.
    model: TQueBind(asc_model::queue_source(pos), asc_model::queue_target(pos), depth, mask)
    base: TQueBind
    template: [pos, depth, queueMask]
    requires:
      pos not in ("GM", "MAX"): A queue lies in a memory of the core.
    params:
      pos: {python_default: VECIN}
      depth: {python_default: 1}

  TBuf:
    description: One buffer for temporary values. It orders nothing.
    model: BufferHandle(pos)
    template: [pos]
    params:
      pos: {default: VECCALC}
      len: {type: uint32, doc: The number of elements.}
      size: {type: uint32, doc: The number of elements.}
      shape: {type: "int32[]", python_default: [], doc: "Accepted as in pyasc, and not used."}
      bufOffset: {type: uint32, doc: The bytes to skip. A multiple of 32.}
    methods:
      Get:
        description: A tensor over the buffer, or over its start.
        template: [T]
        returns: {type: LocalTensor<T>}
        overloads:
          whole: {python: [T, shape], args: [], model: buffer::get(self)}
          first: {args: [len], python: [T, len, shape], model: buffer::get}
      GetWithOffset:
        description: A tensor over a part of the buffer.
        model: buffer::get
        template: [T]
        args: [size, bufOffset]
        returns: {type: LocalTensor<T>}
      AllocTensor:
        description: The same as `get`, so that a `TBuf` can stand in for a queue.
        model: buffer::get(self)
        template: [T]
        returns: {type: LocalTensor<T>, doc: A tensor over the whole buffer.}
      EnQue:
        description: Has no effect, and orders nothing.
        model: buffer::keep(self)
        python: enque
        template: [T]
        args: [tensor]
      DeQue:
        description: The same as `get`. It orders nothing.
        model: buffer::get(self)
        python: deque
        template: [T]
        returns: {type: LocalTensor<T>, doc: A tensor over the whole buffer.}
      FreeTensor:
        description: Has no effect, and the tensor stays usable.
        model: buffer::keep(self)
        params:
          tensor: {reference: true}
        template: [T]
        args: [tensor]

handwritten:
  TPipe::InitBuffer:
    description: >-
      Gives a queue one buffer for each tuple of an address and a length in bytes. The `TPipe` does
      not keep those bytes from its other buffers.
    declared:
      - >-
        template <class T, class U, class V, class... Addrs> bool InitBuffer(T& que, const
        Std::tuple<U, V>& addr0, const Addrs&... addrs)
    model: members/placed_buffers.h
