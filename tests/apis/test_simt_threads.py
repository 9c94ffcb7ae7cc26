"""Threads: their indices, barriers, atomics and warps, and what the checker finds among them."""

import numpy as np
import pytest
from findings import fault
from kernel_parts import local, order, view

import asc
from asc import HardEvent, simt

pytestmark = pytest.mark.usefixtures("strict")


@asc.jit(vf="simt")
def note_places(out):
    thread, shape, group = simt.thread_idx(), simt.block_dim(), simt.this_thread_block()
    row = out + (simt.block_idx().x * group.num_threads() + group.thread_rank()) * 8
    values = thread.x - 1, thread.y, thread.z, shape.y, simt.grid_dim().x
    for i, value in enumerate((*values, simt.laneid(), simt.lanemask_lt(), simt.warp_size())):
        row[i] = value


@asc.jit(vf="simt", max_threads=2048)
def sum_and_reverse(tile, shared):
    own, count = simt.thread_idx().x, simt.block_dim().x
    shared[own] = kept = tile[own]
    simt.syncthreads()
    tile[count - 1 - own] = kept
    step = count // 2
    while step > 0:
        if own < step:
            shared[own] += shared[own + step]
        simt.syncthreads()
        step //= 2
    tile[own] += shared[0]


@asc.jit(vf="simt")
def change_atomically(words, tickets, total, shared):
    own = simt.thread_idx().x
    rank = simt.block_idx().x * simt.block_dim().x + own
    tickets[simt.atomic_add(words, 1)] = rank
    simt.atomic_sub(words + 1, 2)
    simt.atomic_max(words + 2, rank)
    simt.atomic_min(words + 3, rank + 5)
    simt.atomic_inc(words + 4, 6)
    simt.atomic_dec(words + 5, 6)
    simt.atomic_and(words + 6, 0xFFFF ^ 1 << rank % 8)
    simt.atomic_or(words + 7, 1 << rank % 8)
    simt.atomic_xor(words + 8, rank)
    simt.atomic_add(words + 9, simt.atomic_cas(words + 10, 0, 7))
    simt.atomic_add(words + 11, simt.atomic_exch(words + 12, 1))
    if own == 0:
        shared[0] = 0.0
    simt.syncthreads()
    simt.atomic_add(shared, 0.5)
    simt.this_thread_block().sync()
    if own == 0:
        simt.atomic_add(total, shared[0])


@asc.jit(vf="simt")
def meet_in_warps(out):
    own = simt.thread_idx().x
    if own >= 52:
        return
    results = (
        simt.shfl(own, 19, 16),
        simt.shfl_up(own, 2, 8),
        simt.shfl_down(own, 1, 4),
        simt.shfl_xor(own, 1),
        simt.reduce_add(own),
        simt.reduce_max(own),
        simt.reduce_min(own),
        simt.ballot(own % 3),
        simt.activemask(),
        simt.all(own < 40) + 2 * simt.any(own == 40),
    )
    for i, value in enumerate(results):
        out[i * 52 + own] = value


@asc.jit(soc="950")
def together(places, data, words, tickets, total, warps):
    asc.vf_call(note_places, (5, 4, 3), places)
    asc.vf_call(change_atomically, 50, words, tickets, total, asc.local_array(asc.float32, 1))
    if asc.get_block_idx() == 0:
        asc.vf_call(meet_in_warps, 60, warps)
    data_gm, tile = view(data + asc.get_block_idx() * 2048), local(asc.int32, 0, 2048)
    asc.data_copy(tile, data_gm, 2048)
    order(HardEvent.MTE2_V)
    asc.vf_call(sum_and_reverse, 2048, tile, asc.local_array(asc.int32, 2048))
    order(HardEvent.V_MTE3)
    asc.data_copy(data_gm, tile, 2048)


@pytest.fixture(scope="module")
def results():
    words = np.zeros(13, np.uint32)
    words[[1, 3, 6]] = 1000, 1000, 0xFFF
    arrays = {
        "places": np.zeros((3, 60, 8), np.int64),
        "data": np.arange(3 * 2048, dtype=np.int32).reshape(3, -1),
        "words": words,
        "tickets": np.zeros(150, np.int32),
        "total": np.zeros(1, np.float32),
        "warps": np.zeros((10, 52), np.int64),
    }
    together[3](**arrays, check="error")
    return arrays


def test_each_thread_knows_its_place(results):
    expected = [
        [i % 5 - 1, i // 5 % 4, i // 20, 4, 3, i % 32, 2 ** (i % 32) - 1, 32] for i in range(60)
    ]
    assert results["places"].tolist() == [expected] * 3


def test_a_barrier_holds_2048_threads_and_their_variables(results):
    given = np.arange(3 * 2048).reshape(3, -1)
    np.testing.assert_array_equal(results["data"], given[:, ::-1] + given.sum(1, keepdims=True))


def test_atomics_count_every_thread_of_every_block(results):
    parity = np.bitwise_xor.reduce(np.arange(150))
    expected = [150, 700, 149, 5, 150 % 7, -150 % 7, 0xF00, 0xFF, parity, 149 * 7, 7, 149, 1]
    assert results["words"].tolist() == expected
    assert sorted(results["tickets"]) == list(range(150))
    assert results["total"] == 75


def test_the_living_lanes_of_a_warp_meet(results):
    for own, actual in enumerate(results["warps"].T.tolist()):
        warp = range(32) if own < 32 else range(32, 52)
        assert actual == [
            own // 16 * 16 + 3,
            own - 2 if own % 8 >= 2 else own,
            own + 1 if own % 4 < 3 else own,
            own ^ 1,
            sum(warp),
            max(warp),
            min(warp),
            sum(1 << i % 32 for i in warp if i % 3),
            2 ** len(warp) - 1,
            1 if own < 32 else 2,
        ]


@asc.jit(vf="simt", max_threads=64)
def faulty(data, shared, which):
    own = simt.thread_idx().x
    if which == 1:
        data[own] = data[63 - own]
    if which == 2:
        shared[0] = own
    if which == 3:
        data[simt.atomic_add(data + 63, 0) * 0 + own] = 0
    if which == 4:
        data[own + 1] = 1
    if which == 5 and own < 40:
        simt.syncthreads()
    if which == 6:
        data[own] = shared[own]
    if which == 7:
        simt.shfl(own, 0, which)
    if which == 8:
        if own % 2:
            data[own] = simt.any(1)
        else:
            data[own] = simt.all(1)
    if which == 9:
        simt.atomic_add(shared.reinterpret_cast(asc.int64), 1)
    if which == 10:
        data[0] = 7


@asc.jit(soc="950", opt_level=0)
def with_fault(data, which, threads, taken):
    pipe, buffer = asc.TPipe(), asc.TBuf(asc.TPosition.VECCALC)
    pipe.init_buffer(buffer, taken)
    asc.vf_call(faulty, threads, data, buffer.get(asc.int32), which)


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ((1, 64, 256), "race", r"(?s)in thread 32, while thread 31 may be writing.*syncthreads"),
        ((2, 64, 256), "race", "in thread 1, while thread 0 may be writing"),
        ((3, 64, 256), "race", "in thread 63, while thread 0 may be changing"),
        ((4, 64, 256), "out-of-bounds", r"data\[own \+ 1\]"),
        ((5, 64, 256), "deadlock", "waits for thread 40, which has ended"),
        ((6, 64, 256), "uninitialized", r"shared\[own\]"),
        ((7, 64, 256), "parameter", "`width` of 7"),
        ((8, 64, 256), "state", "others of its warp wait at another"),
        ((9, 64, 256), "parameter", "Keep it in global memory"),
        ((0, 65, 256), "parameter", "max_threads=65"),
        ((0, 0, 256), "parameter", "starts 0 x 1 x 1 threads"),
        ((0, 64, 216 * 1024 + 32), "capacity", "cache takes 32 KiB"),
    ],
)
def test_a_fault_is_reported(arguments, kind, words):
    with fault(kind, words):
        with_fault[1](np.zeros(64, np.int32), *arguments)


def test_threads_may_write_one_value_but_two_blocks_may_not():
    with_fault[1](data := np.zeros(64, np.int32), 10, 64, 216 * 1024)
    assert data[:2].tolist() == [7, 0]
    with fault("cross-core-race"):
        with_fault[2](data, 10, 64, 256)


def test_a_thread_has_no_index_outside_a_simt_function():
    @asc.jit(soc="950")
    def kernel():
        simt.thread_idx()

    with pytest.raises(asc.CompileError, match="only from a SIMT vector function"):
        kernel.emit()
