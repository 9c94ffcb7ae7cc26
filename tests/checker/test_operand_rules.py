"""Rules of single instructions that the model's results would hide, each with a mended twin."""

import contextlib

import numpy as np
import pytest
from kernel_parts import drain, local, view

import asc

# The cases are chosen at run time, so that one kernel serves them all.
SELECT, GATHER, BRCB, MRG_SORT, SORT32, ATOMIC = range(6)


@asc.jit(check="error")
def kernel(data, case: int, faulty: bool):
    gm, pipe, buffer = view(data), asc.TPipe(), asc.TBuf(asc.TPosition.VECCALC)
    pipe.init_buffer(buffer, 184 * 1024 + 32 * (case == SELECT and faulty))
    x, y, zeros = (
        local(asc.float32, 0, 256),
        local(asc.float32, 1024, 256),
        local(asc.uint32, 2048, 256),
    )
    asc.duplicate(x, 1, 256)
    asc.duplicate(zeros, 0, 256)
    drain()
    result = local(asc.float32, 0 if faulty else 1024, 256)
    if case == SELECT:
        asc.select(y, zeros, x, x, asc.SelMode.VSEL_TENSOR_TENSOR_MODE, 256)
    elif case == GATHER:
        asc.gather(result, x, zeros, 0, 64)
    elif case == BRCB:
        asc.brcb(result, x, 1, asc.BrcbRepeatParams(1, 8))
    elif case == MRG_SORT:
        lists = asc.MrgSortSrcList(asc.float32, x, x[64:], x[128:], x[192:])
        asc.mrg_sort(result, lists, asc.MrgSort4Info([32, 32, 32, 32], False, 15, 1))
    elif case == SORT32:
        asc.sort32(y[8 * faulty :], x, zeros, 1)
    else:
        if faulty:
            asc.set_atomic_add(asc.float16)
        else:
            asc.set_atomic_add(asc.float32)
        asc.data_copy(gm, x, 8)
        asc.set_atomic_none()


MESSAGES = {
    SELECT: "(?s)capacity: `select` works in the bytes of UB from 188416.*last 8 KiB",
    GATHER: "parameter: `gather`.*cannot work in place",
    BRCB: "parameter: `brcb`.*cannot work in place",
    MRG_SORT: "parameter: `mrg_sort`.*cannot work in place",
    SORT32: "misaligned: `sort32`.*multiple of 256",
    ATOMIC: "parameter: `data_copy` writes float32.*combines float16",
}


@pytest.mark.parametrize(("case", "message"), MESSAGES.items())
def test_the_fault_is_reported_and_its_twin_is_not(case, message):
    data = np.zeros(8, np.float32)
    kernel[1](data, case, False)
    with pytest.raises(asc.KernelError, match=message):
        kernel[1](data, case, True)


@asc.jit(check="error")
def changes_layout(data, to_nz: bool, row_stride, strip_stride, matrix_stride, source_stride):
    """Two matrices of 4 by 32 elements."""
    tile = local(asc.float16, 0, 2048)
    if to_nz:
        strides = source_stride, strip_stride, row_stride, matrix_stride
        asc.data_copy(tile, view(data), asc.Nd2NzParams(2, 4, 32, 128, *strides))
    else:
        asc.duplicate(tile, 1, 2048)
        drain()
        strides = source_stride, strip_stride, row_stride, matrix_stride
        asc.data_copy(view(data), tile, asc.Nz2NdParamsFull(2, 4, 32, *strides))


@pytest.mark.parametrize(
    ("to_nz", "strides", "message"),
    [
        (True, (1, 4, 128, 32), None),
        (True, (2, 3, 256, 32), None),  # The strips' rows take turns.
        (True, (4, 2, 16, 32), None),
        (True, (0, 4, 128, 32), "rows that overlap.*Raise `dst_nz_n_stride`"),
        (True, (1, 3, 128, 32), "rows that overlap.*Raise `dst_nz_c0_stride`"),
        (True, (2, 6, 256, 32), "rows that overlap"),
        (True, (1, 4, 112, 32), "matrices that overlap.*Raise `dst_nz_matrix_stride`"),
        (True, (1, 4, 0, 32), "matrices that overlap"),
        (True, (1, 4, 128, 0), "is given 0 for `src_d_value`"),
        (False, (32, 4, 128, 1), None),
        (False, (64, 4, 32, 1), None),
        (False, (31, 4, 128, 1), "rows that overlap.*Raise `dst_d_stride`"),
        (False, (0, 4, 128, 1), "rows that overlap"),
        (False, (64, 4, 48, 1), "matrices that overlap.*Raise `dst_nd_matrix_stride`"),
        (False, (32, 4, 128, 0), "is given 0 for `src_nd_matrix_stride`"),
    ],
)
def test_a_copy_between_layouts_gives_each_piece_bytes_of_its_own(to_nz, strides, message):
    with expecting(message and f"(?s)^parameter: .*{message}"):
        changes_layout[1](np.zeros(512, np.float16), to_nz, *strides)


def expecting(message):
    return pytest.raises(asc.KernelError, match=message) if message else contextlib.nullcontext()


@asc.jit(check="error")
def works_in_the_reserve(data, name: asc.ConstExpr[str], last_tensor):
    halves, words = local(asc.float16, last_tensor, 128), local(asc.int32, 0, 64)
    asc.duplicate(words, 1, 64)
    drain()
    if name == "brcb":
        asc.brcb(halves, words.reinterpret_cast(asc.float16), 1, asc.BrcbRepeatParams(1, 8))
    elif name == "data_copy":
        asc.data_copy(halves, view(data), asc.Nd2NzParams(1, 8, 16, 0, 16, 8, 1, 0))
    else:
        asc.set_deq_scale(asc.number(1.0, asc.float16))
        asc.add_deq_relu(halves[64:], words, words, 64)


@pytest.mark.parametrize(
    ("name", "soc", "kib", "reserves"),
    [
        ("brcb", "Ascend310P3", 256, True),
        ("brcb", "Ascend910B1", 192, False),
        ("data_copy", "Ascend310P3", 256, True),
        ("add_deq_relu", "Ascend910B1", 192, True),
    ],
)
def test_some_calls_need_the_last_8_kib_of_ub(name, soc, kib, reserves):
    data, last_free = np.zeros(128, np.float16), (kib - 8) * 1024 - 256
    works_in_the_reserve[1](data, name, last_free, soc=soc)
    with expecting(reserves and f"(?s)^capacity: `{name}`.*last 8 KiB"):
        works_in_the_reserve[1](data, name, last_free + 32, soc=soc)
