"""What vector cores copy into their cube core's L1."""

import numpy as np
import pytest

import asc
from asc import HardEvent, PipeID, TPosition

ROWS, COLUMNS = 8, 32
HALF = ROWS // 2 * COLUMNS
RUN, BURSTS, STRIPS, PADDED_STRIPS = range(4)


@asc.jit
def view(address):
    tensor = asc.GlobalTensor()
    tensor.set_global_buffer(address)
    return tensor


@asc.jit
def halves_meet(x, y, form: int, waits_first: bool):
    l1 = asc.LocalTensor(asc.int16, TPosition.A1, 0, 2 * HALF)
    if asc.ascend_is_aiv():
        part, ub = asc.get_sub_block_idx(), asc.LocalTensor(asc.int16, TPosition.VECCALC, 0, HALF)
        asc.data_copy(ub, view(x)[part * HALF :], HALF)
        asc.set_flag(HardEvent.MTE2_MTE3, 0)
        asc.wait_flag(HardEvent.MTE2_MTE3, 0)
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
    with pytest.raises(asc.KernelError, match="uninitialized"):
        halves_meet[1](x, np.zeros_like(x), RUN, False, check="error")
