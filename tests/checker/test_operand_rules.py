"""Rules of single instructions that the model's results would hide, each with a mended twin."""

import numpy as np
import pytest

import asc


@asc.jit
def local(dtype: asc.ConstExpr[asc.DataType], start):
    return asc.LocalTensor(dtype, asc.TPosition.VECCALC, start, 256)


@asc.jit(check="error")
def kernel(data, case: int, faulty: bool):
    gm, pipe, buffer = asc.GlobalTensor(), asc.TPipe(), asc.TBuf(asc.TPosition.VECCALC)
    gm.set_global_buffer(data)
    pipe.init_buffer(buffer, 184 * 1024 + 32 * (case == 0 and faulty))
    x, y, zeros = local(asc.float32, 0), local(asc.float32, 1024), local(asc.uint32, 2048)
    asc.duplicate(x, 1, 256)
    asc.duplicate(zeros, 0, 256)
    asc.pipe_barrier(asc.PipeID.PIPE_ALL)
    result = local(asc.float32, 0 if faulty else 1024)
    if case == 0:
        asc.select(y, zeros, x, x, asc.SelMode.VSEL_TENSOR_TENSOR_MODE, 256)
    elif case == 1:
        asc.gather(result, x, zeros, 0, 64)
    elif case == 2:
        asc.brcb(result, x, 1, asc.BrcbRepeatParams(1, 8))
    elif case == 3:
        lists = asc.MrgSortSrcList(asc.float32, x, x[64:], x[128:], x[192:])
        asc.mrg_sort(result, lists, asc.MrgSort4Info([32, 32, 32, 32], False, 15, 1))
    elif case == 4:
        asc.sort32(y[8 * faulty :], x, zeros, 1)
    else:
        if faulty:
            asc.set_atomic_add(asc.float16)
        else:
            asc.set_atomic_add(asc.float32)
        asc.data_copy(gm, x, 8)
        asc.set_atomic_none()


MESSAGES = [
    "(?s)capacity: `select` works in the bytes of UB from 188416.*last 8 KiB",
    "parameter: `gather`.*cannot work in place",
    "parameter: `brcb`.*cannot work in place",
    "parameter: `mrg_sort`.*cannot work in place",
    "misaligned: `sort32`.*multiple of 256",
    "parameter: `data_copy` writes float32.*combines float16",
]


@pytest.mark.parametrize(("case", "message"), list(enumerate(MESSAGES)))
def test_the_fault_is_reported_and_its_twin_is_not(case, message):
    data = np.zeros(8, np.float32)
    kernel[1](data, case, False)
    with pytest.raises(asc.KernelError, match=message):
        kernel[1](data, case, True)


def test_a_long_table_of_dtypes_is_cut_to_its_closest_rows():
    @asc.jit
    def narrow():
        asc.cast(local(asc.uint8, 0), local(asc.float32, 1024), asc.RoundMode.CAST_RINT, 8)

    with pytest.raises(asc.CompileError, match=r"uint8, float16, CAST_RINT.*and more") as caught:
        narrow.emit()
    assert max(map(len, str(caught.value).splitlines())) < 600
