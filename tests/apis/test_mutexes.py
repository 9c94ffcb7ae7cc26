"""Mutexes and TQueSync, which order the pipes of one core as flags do."""

import numpy as np
import pytest
from findings import fault
from kernel_parts import local, view

import asc
from asc import PipeID

NONE, UNLOCKED_LOAD, LOCKS_TWICE, WRONG_PIPE, LEFT_LOCKED, SAME_PIPE, TOO_MANY = range(7)


@asc.jit(check="error", soc="Ascend950PR_9599")
def double_buffered(x, y, mistake):
    ids = asc.alloc_mutex_id(), asc.TPipe().alloc_mutex_id()
    for turn in range(4):
        mutex, tile = ids[turn % 2], local(asc.float32, turn % 2 * 256, 64)
        if mistake == UNLOCKED_LOAD:
            asc.data_copy(tile, view(x + turn * 64), 64)
        else:
            asc.mutex_lock(mutex, PipeID.PIPE_MTE2)
            asc.data_copy(tile, view(x + turn * 64), 64)
            asc.mutex_unlock(mutex, PipeID.PIPE_MTE2)
        if mistake == SAME_PIPE:
            asc.mutex_lock(mutex, PipeID.PIPE_MTE2)
            asc.data_copy(tile, view(x), 64)
            asc.mutex_unlock(mutex, PipeID.PIPE_MTE2)
        asc.mutex_lock(mutex, PipeID.PIPE_V)
        asc.adds(tile, tile, 1.0, 64)
        if mistake == WRONG_PIPE:
            asc.mutex_unlock(mutex, PipeID.PIPE_MTE3)
        if mistake != LOCKS_TWICE:
            asc.mutex_unlock(mutex, PipeID.PIPE_V)
        asc.mutex_lock(mutex, PipeID.PIPE_MTE3)
        asc.data_copy(view(y + turn * 64), tile, 64)
        asc.mutex_unlock(mutex, PipeID.PIPE_MTE3)
    if mistake == LEFT_LOCKED:
        asc.mutex_lock(5, PipeID.PIPE_V)
    asc.release_mutex_id(ids[0])
    assert asc.alloc_mutex_id() == ids[0] != ids[1]
    while mistake == TOO_MANY:
        asc.alloc_mutex_id()


def test_pipes_that_take_turns_at_a_mutex_are_ordered(rng):
    x, y = rng.random(256, np.float32), np.zeros(256, np.float32)
    double_buffered[1](x, y, NONE)
    assert (y == x + 1).all()


@pytest.mark.parametrize(
    ("mistake", "kind", "text"),
    [
        (UNLOCKED_LOAD, "race", "pipe V"),
        (LOCKS_TWICE, "sync", "mutex 0, which pipe V still holds"),
        (WRONG_PIPE, "sync", "which pipe MTE3 does not hold"),
        (LEFT_LOCKED, "sync", "mutex 5 is still locked"),
        (SAME_PIPE, "race", "on pipe MTE2 writes"),
        (TOO_MANY, "capacity", "all 28 mutexes"),
    ],
)
def test_a_mutex_that_is_misused_is_reported(mistake, kind, text):
    with fault(kind, text):
        double_buffered[1](np.zeros(256, np.float32), np.zeros(256, np.float32), mistake)


def test_a_que_sync_has_the_flags_of_its_two_pipes():
    @asc.jit(check="error")
    def kernel(x, waiter: asc.ConstExpr):
        tile, flags = local(asc.float32, 0, 8), asc.TQueSync(PipeID.PIPE_MTE2, waiter)
        asc.data_copy(tile, view(x), 8)
        flags.set_flag(1)
        flags.wait_flag(1)
        asc.data_copy(view(x + 8), tile, 8)

    x = np.arange(16, dtype=np.float32)
    kernel[1](x, PipeID.PIPE_MTE3)
    assert (x[8:] == x[:8]).all()
    with fault("race", "pipe MTE3"):
        kernel[1](x, PipeID.PIPE_V)
    with pytest.raises(asc.CompileError, match="from one pipe to another"):
        kernel[1](x, PipeID.PIPE_MTE2)
