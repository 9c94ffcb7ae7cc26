"""A `TPipe` gives its memory up when it is destroyed, and can start again."""

import numpy as np
import pytest
from findings import fault
from kernel_parts import view

import asc
from asc import TPosition


@asc.jit(check="error")
def fill_twice(x: asc.GlobalAddress, frees: int, ends: int):
    out = view(x)
    pipe = asc.TPipe()
    for phase in range(2):
        queue = asc.TQue(asc.TPosition.VECOUT, 1)
        pipe.init_buffer(queue, 1, 150_000)
        tile = queue.alloc_tensor(asc.int32)
        asc.duplicate(tile, phase + 1, 8)
        queue.enque(tile)
        tile = queue.deque(asc.int32)
        asc.data_copy(out[phase * 8 :], tile, 8)
        if frees:
            queue.free_tensor(tile)
        if ends:
            pipe.destroy()
            pipe.init()


def test_each_phase_has_all_of_ub():
    x = np.zeros(16, np.int32)
    fill_twice[1](x, 1, 1)
    assert x.tolist() == [1] * 8 + [2] * 8


@pytest.mark.parametrize(("frees", "ends", "kind"), [(1, 0, "capacity"), (0, 1, "queue")])
def test_a_phase_that_does_not_end_or_that_leaks_is_reported(frees, ends, kind):
    with fault(kind):
        fill_twice[1](np.zeros(16, np.int32), frees, ends)


def test_there_is_no_pipe_to_get_before_one_is_made():
    @asc.jit
    def kernel():
        asc.get_tpipe_ptr().reset()

    with fault("parameter", "finds no TPipe"):
        kernel[1]()


@asc.jit(check="error")
def renewed(x, waits):
    pipe, queue = asc.TPipe(), asc.TQue(TPosition.VECOUT, 1)
    pipe.init_buffer(queue, 1, 32)
    tile = queue.alloc_tensor(asc.float32)
    asc.duplicate(tile, 1.0, 8)
    queue.enque(tile)
    tile = queue.deque(asc.float32)
    asc.data_copy(view(x), tile, 8)
    queue.free_tensor(tile)
    pipe.destroy_without_pipe_all()
    again, buffer = asc.TPipe(), asc.TBuf(TPosition.VECCALC)
    again.init_buffer(buffer, 32)
    if waits:
        asc.duplicate(buffer.get(asc.float32), 2.0, 8)
    else:
        asc.data_copy(buffer.get(asc.float32), view(x + 8), 8)


def test_destroying_without_a_barrier_orders_only_the_queues_own_pipes():
    x = np.zeros(16, np.float32)
    renewed[1](x, True)
    assert x.tolist() == [1] * 8 + [0] * 8
    with fault("race", "pipe MTE2 writes"):
        renewed[1](x, False)
