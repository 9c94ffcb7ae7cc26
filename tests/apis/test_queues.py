"""What queues and buffers tell of their state."""

import numpy as np
import pytest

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
        data, pipe, buffer = asc.GlobalTensor(), asc.TPipe(), asc.TBuf(TPosition.VECCALC)
        data.set_global_buffer(x)
        pipe.init_buffer(buffer, 32)
        tile = buffer.alloc_tensor(asc.float32)
        asc.duplicate(tile, 2.0, 8)
        buffer.enque(tile)
        buffer.free_tensor(tile)
        if waits:
            asc.pipe_barrier(asc.PipeID.PIPE_ALL)
        asc.data_copy(data, buffer.deque(asc.float32), 8)

    x = np.zeros(8, np.float32)
    kernel[1](x, True)
    assert (x == 2).all()
    with pytest.raises(asc.KernelError, match="race"):
        kernel[1](x, False)
