"""What vector cores copy into their cube core's L1, and the 950's layouts there."""

import numpy as np
import pytest
from findings import fault
from kernel_parts import drain, local, order, view
from vector_rig import SOCS

import asc
from asc import HardEvent, PipeID, TPosition

ROWS, COLUMNS = 8, 32
HALF = ROWS // 2 * COLUMNS
RUN, BURSTS, STRIPS, PADDED_STRIPS = range(4)


@asc.jit
def halves_meet(x, y, form: int, waits_first: bool):
    l1 = asc.LocalTensor(asc.int16, TPosition.A1, 0, 2 * HALF)
    if asc.ascend_is_aiv():
        part, ub = asc.get_sub_block_idx(), local(asc.int16, 0, HALF)
        asc.data_copy(ub, view(x)[part * HALF :], HALF)
        order(HardEvent.MTE2_MTE3)
        matrix = asc.Nd2NzParams(1, ROWS // 2, COLUMNS, 0, COLUMNS, ROWS, 1, 0)
        if form == RUN:
            asc.data_copy(l1[part * HALF :], ub, HALF)
        elif form == BURSTS:
            asc.data_copy(l1[part * COLUMNS :], ub, asc.DataCopyParams(ROWS // 2, 2, 0, 2))
        elif form == STRIPS:
            asc.data_copy(l1[part * 64 :], ub, matrix)
        else:
            matrix.src_d_value = COLUMNS + 5
            bursts = asc.DataCopyExtParams(ROWS // 2, 2 * COLUMNS, 0, 10)
            asc.data_copy_pad(l1[part * 64 :], ub, bursts, matrix)
        asc.cross_core_set_flag(flag_id=0, mode_id=2, pipe=PipeID.PIPE_MTE3)
    else:
        if not waits_first:
            asc.data_copy(view(y), l1, 2 * HALF)
        asc.cross_core_wait_flag(flag_id=0, mode_id=2, pipe=PipeID.PIPE_S)
        if waits_first:
            asc.data_copy(view(y), l1, 2 * HALF)


@pytest.mark.parametrize("check", ["error", "off"])
@pytest.mark.parametrize("form", [RUN, BURSTS, STRIPS, PADDED_STRIPS])
def test_two_vector_cores_fill_one_l1(rng, form, check):
    x = rng.integers(-999, 999, (ROWS, COLUMNS), np.int16)
    y = np.zeros(x.size, np.int16)
    halves_meet[1](x, y, form, True, check=check)
    wanted = x
    if form == BURSTS:
        wanted = x.reshape(2, -1, COLUMNS).swapaxes(0, 1)
    elif form != RUN:
        wanted = x.reshape(ROWS, -1, 16).swapaxes(0, 1)
    np.testing.assert_array_equal(y, wanted.ravel())


def test_the_copy_arrives_with_the_flag():
    x = np.ones((ROWS, COLUMNS), np.int16)
    with fault("uninitialized"):
        halves_meet[1](x, np.zeros_like(x), RUN, False, check="error")


@asc.jit(check="error", soc=SOCS["950"])
def through_the_cube(x, eye, y, columns: int, transposed: bool, narrow: asc.ConstExpr[bool]):
    """The 950 cannot copy out of L1, so this multiplies 256 elements by the identity."""
    l1 = asc.LocalTensor(asc.float16, TPosition.A1, 0, 512)
    asc.data_copy(l1, view(eye), 512)
    drain()
    if transposed:
        asc.data_copy(l1, view(x), asc.Dn2NzParams(1, 14, columns, 0, 20, 16, 1, 0), narrow)
    else:
        asc.data_copy(l1, view(x), asc.Nd2NzParams(1, 14, columns, 0, 20, 16, 1, 0), narrow)
    drain()
    a = asc.LocalTensor(asc.float16, TPosition.A2, 0, 256)
    b = asc.LocalTensor(asc.float16, TPosition.B2, 0, 256)
    c = asc.LocalTensor(asc.float32, TPosition.CO1, 0, 256)
    asc.load_data(a, l1, asc.LoadData2DParams(0, 1, 1, 0, 0, False, 0))
    asc.load_data(b, l1[256:], asc.LoadData2DParams(0, 1, 1, 0, 0, False, 0))
    drain()
    asc.mmad(c, a, b, asc.MmadParams(16, 16, 16))
    drain()
    asc.fixpipe(view(y), c, asc.FixpipeParamsV220(16, 16, 16, 16))


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize(("narrow", "columns"), [(False, 11), (True, 3)])
def test_the_950_packs_rows_or_columns(rng, transposed, narrow, columns):
    x, y = rng.integers(1, 99, (20, 20)).astype(np.float16), np.zeros(256, np.float32)
    eye = np.stack([np.full((16, 16), -1), np.eye(16)]).astype(np.float16)
    through_the_cube[1](x, eye, y, columns, transposed, narrow)
    strip = np.zeros((16, 4) if narrow else (14, 16))
    strip[:14, :columns] = (x.T if transposed else x)[:14, :columns]
    assert y.tolist() == [*strip.flat, *[-1] * (256 - strip.size)]
