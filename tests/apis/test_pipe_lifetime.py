"""A `TPipe` gives its memory up when it is destroyed, and can start again."""

import numpy as np
import pytest

import asc


@asc.jit(check="error")
def fill_twice(x: asc.GlobalAddress, frees: int, ends: int):
    out = asc.GlobalTensor()
    out.set_global_buffer(x)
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
def test_a_phase_that_does_not_end_or_that_leaks(frees, ends, kind):
    with pytest.raises(asc.KernelError) as raised:
        fill_twice[1](np.zeros(16, np.int32), frees, ends)
    assert raised.value.kind == kind
