"""The faults of a cube core, each as a kernel and its mended twin."""

import numpy as np
import pytest
from kernel_parts import order, view
from marked_lines import assert_reported_as_marked

import asc
from asc import HardEvent, TPosition

CASES = {}
AREA = 64 * 64
HALVES = TPosition.A1, TPosition.A2, TPosition.B2


def case(kind, says):
    """Registers `kernel(x, y, mended)`. `x` holds float16 and `y` float32, `AREA` of each."""

    def register(function):
        CASES[function.__name__] = (function, kind, says)
        return function

    return register


@asc.jit
def tensors():
    """In L1, L0A, L0B and L0C."""
    halves = [asc.LocalTensor(asc.float16, at, 0, AREA) for at in HALVES]
    return *halves, asc.LocalTensor(asc.float32, TPosition.CO1, 0, AREA)


@asc.jit
def fractals(count):
    return asc.LoadData2DParams(0, count, 1)


@asc.jit
def loaded(x):
    """The tensors, with both operands ready for a product."""
    staged, a, b, c = tensors()
    asc.data_copy(staged, view(x), AREA)
    order(HardEvent.MTE2_MTE1)
    asc.load_data(a, staged, fractals(16))
    asc.load_data(b, staged, fractals(16))
    order(HardEvent.MTE1_M)
    return staged, a, b, c


@asc.jit
def square(side, first=True, unit_flag=0):
    return asc.MmadParams(side, side, side, cmatrix_init_val=first, unit_flag=unit_flag)


@asc.jit
def block(rows, columns, unit_flag=0):
    return asc.FixpipeParamsV220(columns, rows, 16, columns, unit_flag=unit_flag)


@case("race", "asc.HardEvent.MTE2_MTE1")
def load_before_the_copy_ends(x, y, mended):
    staged, a, _, _ = tensors()
    asc.data_copy(staged, view(x), AREA)  # other
    if mended:
        order(HardEvent.MTE2_MTE1)
    asc.load_data(a, staged, fractals(1))  # fault


@case("race", "asc.HardEvent.MTE1_M")
def product_before_the_load_ends(x, y, mended):
    staged, a, b, c = loaded(x)
    asc.pipe_barrier(asc.PipeID.PIPE_MTE1)
    asc.load_data(b, staged, fractals(1))  # other
    if mended:
        order(HardEvent.MTE1_M)
    asc.mmad(c, a, b, square(16))  # fault


@case("race", "asc.HardEvent.M_MTE1")
def operand_replaced_under_a_product(x, y, mended):
    staged, a, b, c = loaded(x)
    asc.pipe_barrier(asc.PipeID.PIPE_MTE1)
    asc.mmad(c, a, b, square(16))  # other
    if mended:
        order(HardEvent.M_MTE1)
    asc.load_data(a, staged, fractals(1))  # fault


@case("race", "asc.HardEvent.M_FIX")
def result_moved_before_the_product_ends(x, y, mended):
    _, a, b, c = loaded(x)
    asc.mmad(c, a, b, square(16))  # other
    if mended:
        order(HardEvent.M_FIX)
    asc.fixpipe(view(y), c, block(16, 16))  # fault


@case("race", "asc.HardEvent.FIX_M")
def result_replaced_while_it_is_moved(x, y, mended):
    _, a, b, c = loaded(x)
    for i in range(2):
        asc.mmad(c, a, b, square(16))  # fault
        order(HardEvent.M_FIX)
        asc.pipe_barrier(asc.PipeID.PIPE_M)
        asc.fixpipe(view(y)[256 * i :], c, block(16, 16))  # other
        if mended:
            order(HardEvent.FIX_M)


@case("race", "asc.pipe_barrier(asc.PipeID.PIPE_M)")
def small_products_with_no_barrier(x, y, mended):
    _, a, b, c = loaded(x)
    asc.mmad(c, a, b, square(48))  # other
    if mended:
        asc.pipe_barrier(asc.PipeID.PIPE_M)
    asc.mmad(c, a, b, square(48, False))  # fault


@case("race", "asc.pipe_barrier(asc.PipeID.PIPE_M)")
def only_large_products_need_no_barrier(x, y, mended):
    _, a, b, c = loaded(x)
    n = 80 if mended else 79
    asc.mmad(c, a, b, asc.MmadParams(32, n, 16))  # other
    asc.mmad(c, a, b, asc.MmadParams(32, n, 16, cmatrix_init_val=False))  # fault


@case("sync", "which no product has set")
def unit_flag_never_set(x, y, mended):
    _, a, b, c = loaded(x)
    for i in range(2):
        asc.mmad(c, a, b, square(16, unit_flag=3 if mended else 2))
        asc.fixpipe(view(y)[256 * i :], c, block(16, 16, 3))  # fault


@case("sync", "which an earlier result still holds")
def unit_flag_set_before_the_last_product(x, y, mended):
    _, a, b, c = loaded(x)
    asc.mmad(c, a, b, square(16, unit_flag=2 if mended else 3))  # other
    asc.pipe_barrier(asc.PipeID.PIPE_M)
    asc.mmad(c, a, b, square(16, False, 3))  # fault
    asc.fixpipe(view(y), c, block(16, 16, 3))


@case("race", "asc.HardEvent.M_FIX")
def unit_flag_on_the_product_alone(x, y, mended):
    _, a, b, c = loaded(x)
    asc.mmad(c, a, b, square(16, unit_flag=3))  # other
    asc.fixpipe(view(y), c, block(16, 16, 3 if mended else 0))  # fault


@case("sync", "still set when the kernel ends")
def part_of_a_flagged_result_left_behind(x, y, mended):
    _, a, b, c = loaded(x)
    asc.mmad(c, a, b, asc.MmadParams(16, 32, 16, unit_flag=3))  # fault
    asc.fixpipe(view(y), c, block(16, 16, 3))
    if mended:
        asc.set_fix_pipe_config(c, True)


@asc.jit
def ten_rows(x):
    """The tensors, with a fractal in L1 whose last six rows were never written."""
    staged, a, b, c = tensors()
    asc.data_copy(staged, view(x), 10 * 16)
    order(HardEvent.MTE2_MTE1)
    return staged, a, b, c


@case("uninitialized", "come from undefined ones")
def product_over_dirty_padding(x, y, mended):
    staged, a, b, c = ten_rows(x)
    turned = asc.LoadData2DParams(if_transpose=True)
    asc.load_data(a, staged, fractals(1))
    asc.load_data(b, staged, turned)  # other
    order(HardEvent.MTE1_M)
    asc.mmad(c, a, b, asc.MmadParams(10, 16, 10 if mended else 16))
    order(HardEvent.M_FIX)
    asc.fixpipe(view(y), c, block(10, 16))  # fault


@case("uninitialized", "come from undefined ones")
def padding_of_a_result_stored(x, y, mended):
    staged, a, b, c = ten_rows(x)
    asc.load_data(a, staged, fractals(1))
    asc.load_data(b, staged, asc.LoadData3DParamsV2([0, 0, 0, 0], 1, 10, 16, 16, 10))
    asc.load_data(b[256:], staged, fractals(1))  # other
    order(HardEvent.MTE1_M)
    asc.mmad(c, a, b, asc.MmadParams(10, 32, 16))
    order(HardEvent.M_FIX)
    asc.fixpipe(view(y), c, block(10, 26 if mended else 27))  # fault


@case("uninitialized", "come from undefined ones")
def sum_that_starts_from_nothing(x, y, mended):
    staged, a, b, c = loaded(x)
    asc.mmad(c, a, b, square(16, mended))  # other
    order(HardEvent.M_FIX)
    rounded = asc.FixpipeParamsV220(16, 16, 16, 16, asc.QuantModes.F322F16)
    asc.fixpipe(staged, c, rounded, asc.CFG_NZ)
    asc.pipe_barrier(asc.PipeID.PIPE_ALL)
    asc.data_copy(view(x), staged, 256)  # fault


@case("parameter", "ignores its bias")
def bias_on_a_result_that_starts_as_zero(x, y, mended):
    _, a, b, c = loaded(x)
    bias = asc.LocalTensor(asc.float32, TPosition.C2, 0, 16)
    asc.mmad(c, a, b, bias, square(16, not mended))  # fault


@case("state", "asc.set_fixpipe_nz2nd_flag")
def copy_with_an_unset_register(x, y, mended):
    _, a, b, c = loaded(x)
    asc.mmad(c, a, b, square(16))
    order(HardEvent.M_FIX)
    if mended:
        asc.set_fixpipe_nz2nd_flag(1, 0, 0)
    asc.data_copy(view(y), c, asc.DataCopyCO12DstParams(16, 16, 16, 16, nz2nd_en=True))  # fault


def launch(name, *, mended):
    arrays = np.ones(AREA, np.float16), np.zeros(AREA, np.float32)
    asc.jit(check="error")(CASES[name][0])[1](*arrays, asc.ConstExpr(mended))


@pytest.mark.parametrize("name", CASES)
def test_a_fault_is_reported_on_its_lines_and_its_twin_is_silent(name):
    function, kind, says = CASES[name]
    with pytest.raises(asc.KernelError) as caught:
        launch(name, mended=False)
    assert_reported_as_marked(caught.value, function, kind, says)
    launch(name, mended=True)
