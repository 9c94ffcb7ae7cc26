"""Each kind of fault, as a kernel and its mended twin."""

import warnings

import numpy as np
import pytest
from kernel_parts import order, ub_floats, view
from marked_lines import assert_reported_as_marked

import asc
from asc import HardEvent, TPosition

CASES = {}


def case(kind, says, *, raises=False, blocks=1, **options):
    """Registers `kernel(x, y, n, mended)`. `n` is 64, and the arrays have 256 floats."""

    def register(function):
        CASES[function.__name__] = (function, kind, says, raises, blocks, options)
        return function

    return register


@asc.jit
def ones(address, count):
    tile = ub_floats(address, count)
    asc.duplicate(tile, 1.0, count)
    order(HardEvent.V_MTE3)
    return tile


@case(
    "race", "`asc.set_flag(asc.HardEvent.MTE2_V, 0)` and `asc.wait_flag(asc.HardEvent.MTE2_V, 0)`"
)
def copy_not_waited_for(x, y, n, mended):
    tile = ub_floats(0, n)
    asc.data_copy(tile, view(x), n)  # other
    if mended:
        order(HardEvent.MTE2_V)
    asc.adds(ub_floats(256, n), tile, 1.0, n)  # fault


@case("race", "writes `tile` (bytes 0 to 255 of UB)")
def overwritten_while_copied_out(x, y, n, mended):
    tile = ub_floats(0, n)
    for i in range(4):
        asc.duplicate(tile, 1.0, n)  # fault
        order(HardEvent.V_MTE3)
        asc.data_copy(view(y)[i * n :], tile, n)  # other
        if mended:
            order(HardEvent.MTE3_V)


@case("race", "`asc.set_flag(asc.HardEvent.MTE3_MTE2, 0)`")
def loaded_over_a_result_that_is_copied_out(x, y, n, mended):
    tile = ub_floats(0, n)
    for i in range(2):
        asc.data_copy(tile, view(x), n)  # fault
        order(HardEvent.MTE2_V)
        asc.adds(tile, tile, 1.0, n)
        asc.adds(ub_floats(256, n), tile, 1.0, n)
        order(HardEvent.V_MTE3)
        asc.data_copy(view(y)[i * n :], tile, n)  # other
        if mended:
            order(HardEvent.MTE3_MTE2)


@case("race", "still in its queue")
def forgotten_deque(x, y, n, mended):
    pipe = asc.TPipe()
    queue = asc.TQue(TPosition.VECIN, 1)
    pipe.init_buffer(queue, 1, 256)
    tile = queue.alloc_tensor(asc.float32)
    asc.data_copy(tile, view(x), n)  # other
    queue.enque(tile)
    if mended:
        tile = queue.deque(asc.float32)
    asc.abs(tile, tile, n)  # fault
    queue.free_tensor(tile)


@case("race", "HardEvent.V_S", auto_sync=False)
def scalar_read_of_a_reduction(x, y, n, mended):
    tile, total = ones(0, n), ub_floats(256, 8)
    asc.pipe_barrier(asc.PipeID.PIPE_V)
    asc.reduce_sum(total, tile, ub_floats(512, n), n)  # other
    if mended:
        order(HardEvent.V_S)
    view(y).set_value(0, total.get_value(0))  # fault


@case("race", "asc.pipe_barrier(asc.PipeID.PIPE_V)", auto_sync=False)
def vector_after_vector(x, y, n, mended):
    tile = ub_floats(0, n)
    asc.duplicate(tile, 1.0, n)  # other
    if mended:
        asc.pipe_barrier(asc.PipeID.PIPE_V)
    asc.exp(tile, tile, n)  # fault


@case("race", "asc.pipe_barrier(asc.PipeID.PIPE_MTE3)")
def overlapping_copies_on_one_pipe(x, y, n, mended):
    tile = ones(0, n)
    asc.data_copy(view(y), tile, n)  # other
    if mended:
        asc.pipe_barrier(asc.PipeID.PIPE_MTE3)
    asc.data_copy(view(y)[n - 1 :], tile, n)  # fault


@case("cross-core-race", "bytes 252 to 255 of the argument `y`", blocks=2)
def two_cores_write_one_element(x, y, n, mended):
    step = n if mended else n - 1
    asc.data_copy(view(y)[asc.get_block_idx() * step :], ones(0, n), n)  # fault  # other


@case("cross-core-race", "atomic", blocks=8)
def sum_without_atomics(x, y, n, mended):
    if mended:
        asc.set_atomic_add(asc.float32)
    asc.data_copy(view(y), ones(0, n), n)  # fault  # other
    asc.set_atomic_none()


@case("cross-core-race", "on block 0 writes", blocks=2)
def one_core_reads_what_another_writes(x, y, n, mended):
    if asc.get_block_idx() == 0:
        asc.data_copy(view(y), ones(0, n), n)  # other
    else:
        asc.data_copy(ub_floats(0, n), view(y)[n if mended else 0 :], n)  # fault


@case("cross-core-race", "cache line", blocks=4)
def scalar_stores_into_one_line(x, y, n, mended):
    view(y).set_value(asc.get_block_idx() * (16 if mended else 1), 1.0)  # fault  # other


@case("cross-core-race", "cache line", blocks=2)
def scalar_store_beside_another_cores_copy(x, y, n, mended):
    if asc.get_block_idx() == 0:
        view(y).set_value(16 if mended else 8, 2.0)  # other
    else:
        asc.data_copy(view(y), ones(0, 8), 8)  # fault


@case("cross-core-race", "written back over the copy")
def scalar_store_beside_its_own_copy(x, y, n, mended):
    view(y).set_value(16 if mended else 8, 2.0)  # other
    asc.data_copy(view(y), ones(0, 8), 8)  # fault


@case("out-of-bounds", "bytes 800 to 1055 of the argument `x`")
def past_an_argument(x, y, n, mended):
    asc.data_copy(ub_floats(0, n), view(x)[192 if mended else 200 :], n)  # fault


@case("out-of-bounds", "of the argument `y`")
def far_before_an_argument(x, y, n, mended):
    asc.data_copy(view(y + (0 if mended else -n * 2**24)), ones(0, n), n)  # fault


@case("out-of-bounds", "only the 512 bytes")
def past_a_tensor_by_stride(x, y, n, mended):
    asc.duplicate(ub_floats(0, 128), 0.0, n, 2, 1, 8 if mended else 9)  # fault


@case("out-of-bounds", "only the 224 bytes")
def past_a_queue_buffer(x, y, n, mended):
    pipe = asc.TPipe()
    queue = asc.TQue(TPosition.VECOUT, 1)
    pipe.init_buffer(queue, 2, 256 if mended else 224)  # other
    tile = queue.alloc_tensor(asc.float32)
    asc.duplicate(tile, 0.0, n)  # fault
    queue.free_tensor(tile)


@case("out-of-bounds", "UB has 196608 bytes", raises=True)
def past_ub(x, y, n, mended):
    asc.duplicate(ub_floats(196608 - 256, n), 0.0, n if mended else n + 1)  # fault


@case("out-of-bounds", "after its buffer was freed")
def use_after_free(x, y, n, mended):
    pipe = asc.TPipe()
    queue = asc.TQue(TPosition.VECOUT, 1)
    pipe.init_buffer(queue, 1, 256)
    tile = queue.alloc_tensor(asc.float32)
    if not mended:
        queue.free_tensor(tile)  # other
    asc.duplicate(tile, 0.0, n)  # fault
    if mended:
        queue.free_tensor(tile)


@case("misaligned", "multiple of 8 elements", raises=True)
def copy_into_an_odd_offset(x, y, n, mended):
    asc.data_copy(ub_floats(0, 128)[8 if mended else n - 63 :], view(x), n)  # fault


@case("misaligned", "data_copy_pad")
def copy_that_loses_its_tail(x, y, n, mended):
    asc.data_copy(view(y), ones(0, n), n if mended else n - 3)  # fault


@case("uninitialized", "bytes 240 to 255 of UB) to global memory")
def computed_padding_is_stored(x, y, n, mended):
    tile, result = ub_floats(0, n), ub_floats(256, n)
    asc.duplicate(tile, 1.0, n - 4)
    asc.exp(result, tile, n)  # other
    asc.adds(tile, result, 1.0, n)
    order(HardEvent.V_MTE3)
    asc.data_copy_pad(view(y), tile, asc.DataCopyExtParams(1, 240 if mended else 256))  # fault


@case("uninitialized", "to a scalar")
def padding_is_reduced(x, y, n, mended):
    tile, total = ub_floats(0, n), ub_floats(256, 8)
    asc.duplicate(tile, 1.0, n - 1)
    asc.reduce_sum(total, tile, ub_floats(512, n), n - 1 if mended else n)  # other
    view(y).set_value(0, total.get_value(0))  # fault


@case("capacity", "`queue`             VECIN     2 x 192000    384000", raises=True)
def too_much_double_buffered(x, y, n, mended):
    pipe = asc.TPipe()
    queue = asc.TQue(TPosition.VECIN, 1)
    pipe.init_buffer(queue, 1 if mended else 2, 750 * n * 4)  # fault


@case("capacity", "9 live buffers in VECIN", raises=True)
def nine_live_buffers(x, y, n, mended):
    pipe = asc.TPipe()
    queue = asc.TQue(TPosition.VECIN, 9)
    pipe.init_buffer(queue, 9, 32)
    for _ in range(8 if mended else 9):
        queue.enque(queue.alloc_tensor(asc.float32))  # fault
    while queue.has_tensor_in_que():
        queue.free_tensor(queue.deque(asc.float32))


@case("queue", "finds `queue` empty", raises=True)
def deque_on_an_empty_queue(x, y, n, mended):
    pipe = asc.TPipe()
    queue = asc.TQue(TPosition.VECIN, 1)
    pipe.init_buffer(queue, 1, 32)
    if mended:
        queue.enque(queue.alloc_tensor(asc.float32))
    queue.free_tensor(queue.deque(asc.float32))  # fault


@case("queue", "no free buffer", raises=True)
def no_free_buffer(x, y, n, mended):
    pipe = asc.TPipe()
    queue = asc.TQue(TPosition.VECIN, 1)
    pipe.init_buffer(queue, 2 if mended else 1, 32)
    first = queue.alloc_tensor(asc.float32)  # other
    second = queue.alloc_tensor(asc.float32)  # fault
    queue.free_tensor(first)
    queue.free_tensor(second)


@case("queue", "full, at its depth of 1", raises=True)
def enque_on_a_full_queue(x, y, n, mended):
    pipe = asc.TPipe()
    queue = asc.TQue(TPosition.VECIN, 2 if mended else 1)
    pipe.init_buffer(queue, 2, 32)
    queue.enque(queue.alloc_tensor(asc.float32))  # other
    queue.enque(queue.alloc_tensor(asc.float32))  # fault
    for _ in range(2):
        queue.free_tensor(queue.deque(asc.float32))


@case("parameter", "needs more values", raises=True)
def format_with_a_value_missing(x, y, n, mended):
    asc.printf("%d\n" if mended else "%d %d\n", n)  # fault


@case("queue", "freed already", raises=True)
def double_free(x, y, n, mended):
    pipe = asc.TPipe()
    queue = asc.TQue(TPosition.VECIN, 1)
    pipe.init_buffer(queue, 1, 32)
    tile = queue.alloc_tensor(asc.float32)
    queue.free_tensor(tile)  # other
    if not mended:
        queue.free_tensor(tile)  # fault


@case("queue", "of `queue` is never freed")
def leak(x, y, n, mended):
    pipe = asc.TPipe()
    queue = asc.TQue(TPosition.VECIN, 1)
    pipe.init_buffer(queue, 1, 32)
    tile = queue.alloc_tensor(asc.float32)  # fault
    if mended:
        queue.free_tensor(tile)


@case("sync", "flag 1 of MTE2_V, which is not set", raises=True)
def wait_with_no_set(x, y, n, mended):
    asc.set_flag(HardEvent.MTE2_V, 0)  # other
    asc.wait_flag(HardEvent.MTE2_V, 0 if mended else 1)  # fault


@case("sync", "set already")
def flag_set_twice(x, y, n, mended):
    asc.set_flag(HardEvent.V_MTE3, 0)  # other
    asc.set_flag(HardEvent.V_MTE3, 1 if mended else 0)  # fault
    asc.wait_flag(HardEvent.V_MTE3, 0)
    asc.wait_flag(HardEvent.V_MTE3, 1 if mended else 0)


@case("sync", "still set when the kernel ends")
def flag_left_set(x, y, n, mended):
    asc.set_flag(HardEvent.V_MTE2, 0)  # fault
    if mended:
        asc.wait_flag(HardEvent.V_MTE2, 0)


@case("parameter", "256 for `repeat_times`", raises=True)
def too_many_repeats(x, y, n, mended):
    asc.duplicate(ub_floats(0, 256 * n), 0.0, n, 4 * n - (1 if mended else 0), 1, 8)  # fault


@case("parameter", "65 for `mask`", raises=True)
def mask_too_long(x, y, n, mended):
    asc.duplicate(ub_floats(0, 128), 0.0, n if mended else n + 1, 1, 1, 8)  # fault


@case("parameter", "overlap in part", raises=True)
def operands_overlap(x, y, n, mended):
    tile = ones(0, 128)
    asc.abs(tile[n if mended else 8 :], tile, n)  # fault


@case("parameter", "needs `tile` in UB, but it is in L1", raises=True)
def wrong_position(x, y, n, mended):
    tile = asc.LocalTensor(asc.float32, TPosition.VECIN if mended else TPosition.A1, 0, n)
    asc.duplicate(tile, 0.0, n)  # fault


@case("state", "asc.set_mask_norm()")
def count_mode_left_on(x, y, n, mended):
    asc.set_mask_count()  # fault
    if mended:
        asc.set_mask_norm()


@case("state", "asc.set_atomic_none()")
def atomics_left_on(x, y, n, mended):
    asc.set_atomic_add(asc.float32)  # fault
    if mended:
        asc.set_atomic_none()


@case("arithmetic", "zero", raises=True)
def division_by_zero(x, y, n, mended):
    view(y).set_value(0, 100 // (n - (63 if mended else 64)))  # fault


@case("arithmetic", "overflows")
def overflowing_offset(x, y, n, mended):
    view(y).set_value(n * (2**24 if mended else 2**26) % 16, 1.0)  # fault


@case("assert", "n is 64", raises=True)
def failed_assertion(x, y, n, mended):
    assert n < (65 if mended else 64), f"n is {n}"  # fault


def launch(name, *, mended, check):
    function, _, _, _, blocks, options = CASES[name]
    arrays = np.ones(256, np.float32), np.zeros(256, np.float32)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        asc.jit(check=check, **options)(function)[blocks](*arrays, 64, asc.ConstExpr(mended))
    return [warning.message for warning in caught]


@pytest.mark.parametrize("name", CASES)
def test_a_fault_is_reported_on_its_lines(name):
    function, kind, says, raises, *_ = CASES[name]
    with pytest.raises(asc.KernelError) as caught:
        launch(name, mended=False, check="error")
    fault = caught.value
    assert_reported_as_marked(fault, function, kind, says)

    if raises:
        with pytest.raises(asc.KernelError) as unchecked:
            launch(name, mended=False, check="off")
        assert str(unchecked.value) == str(fault)
    else:
        found = launch(name, mended=False, check="warn")
        assert [str(each) for each in found if each.kind == kind] == [str(fault)]
        assert launch(name, mended=False, check="off") == []


@pytest.mark.parametrize("name", CASES)
def test_the_mended_twin_is_silent(name):
    assert launch(name, mended=True, check="warn") == []


def test_one_array_passed_twice_is_the_same_memory():
    @asc.jit(check="error")
    def shift(x, y):
        block = asc.get_block_idx()
        tile = ub_floats(0, 8)
        asc.data_copy(tile, view(x)[block * 8 :], 8)
        order(HardEvent.MTE2_MTE3)
        asc.data_copy(view(y)[block * 8 :], tile, 8)

    array = np.zeros(24, np.float32)
    shift[2](array, array)
    with pytest.raises(asc.KernelError, match="cross-core-race"):
        shift[2](array, array[8:])


def test_the_environment_sets_the_level(monkeypatch):
    kernel = asc.jit(flag_left_set)
    arguments = np.zeros(1, np.float32), np.zeros(1, np.float32), 64, asc.ConstExpr(False)
    monkeypatch.setenv("ASC_CHECK", "error")
    with pytest.raises(asc.KernelError):
        kernel[1](*arguments)
    monkeypatch.setenv("ASC_CHECK", "strict")
    with pytest.raises(ValueError, match="ASC_CHECK is 'strict'"):
        kernel[1](*arguments)


def test_a_buffer_has_its_python_name_where_cpp_needs_another():
    @asc.jit(check="error")
    def kernel(x):
        new = ub_floats(0, 8)
        asc.data_copy(new, view(x), 8)
        new = new[0:]
        asc.exp(new, new, 8)

    x = np.zeros(8, np.float32)
    assert "Exp(new_1" in kernel.emit(x)
    with pytest.raises(asc.KernelError, match=r"(?s)reads `new` .* writes `new` here"):
        kernel[1](x)
