"""What queues and buffers tell of their state, and where their buffers lie."""

import numpy as np
import pytest
from cpp_rig import handwritten
from findings import fault
from kernel_parts import drain, view

import asc
from asc import TPosition


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_queue_has_room_up_to_its_depth(capsys, depth):
    @asc.jit(check="error")
    def kernel():
        pipe = asc.TPipe()
        queue = asc.TQue(TPosition.VECIN, depth)
        pipe.init_buffer(queue, 3, 32)
        while queue.vacant_in_que():
            queue.enque(queue.alloc_tensor(asc.float32))
        print(queue.get_tensor_count_in_que(), queue.has_idle_buffer())
        while queue.has_tensor_in_que():
            queue.free_tensor(queue.deque(asc.float32))
        print(queue.get_tensor_count_in_que(), queue.has_idle_buffer())

    kernel[1]()
    assert capsys.readouterr().out == f"{depth} {depth < 3}\n0 True\n"


def test_a_buffer_stands_in_for_a_queue_and_orders_nothing():
    @asc.jit(check="error")
    def kernel(x, waits: asc.ConstExpr[bool]):
        data, pipe, buffer = view(x), asc.TPipe(), asc.TBuf(TPosition.VECCALC)
        pipe.init_buffer(buffer, 32)
        tile = buffer.alloc_tensor(asc.float32)
        asc.duplicate(tile, 2.0, 8)
        buffer.enque(tile)
        buffer.free_tensor(tile)
        if waits:
            drain()
        asc.data_copy(data, buffer.deque(asc.float32), 8)

    x = np.zeros(8, np.float32)
    kernel[1](x, True)
    assert (x == 2).all()
    with fault("race"):
        kernel[1](x, False)


def test_a_queue_may_have_its_buffers_at_given_addresses(capsys):
    launch = handwritten("""
        TPipe pipe;
        TQue<TPosition::VECIN, 2> queue;
        pipe.InitBuffer(queue, Std::make_tuple(4096, 64), Std::make_tuple(256u, which));
        auto a = queue.AllocTensor<float>(), b = queue.AllocTensor<float>();
        const auto id = static_cast<event_t>(GetTPipePtr()->FetchEventID(HardEvent::V_S));
        printf("%d %d %d %d %d", a.GetPhyAddr(), a.GetSize(), b.GetPhyAddr(), b.GetSize(), id);
        queue.FreeTensor(a);
        queue.FreeTensor(b);
    """)
    launch(np.zeros(1, np.uint8), 100)
    assert capsys.readouterr().out == "4096 16 256 32 0"
    with fault("parameter", "196608 for `len`"):
        launch(np.zeros(1, np.uint8), 196608)
