"""A rearrangement takes undefined elements to the very places that it takes their values."""

import numpy as np
import pytest
from kernel_parts import drain, local, view

import asc

COUNT = 256
MARK = -1.0


@asc.jit(check="error", soc="Ascend950PR_9599")
def kernel(values, words, name: asc.ConstExpr[str], undefined, asked):
    """Leaves one element of the source unwritten. Stores element `asked`, or all if that is -1."""
    dst, src = local(asc.float16, 0, COUNT), local(asc.float16, 1024, COUNT)
    steering = local(asc.uint32, 2048, COUNT)
    asc.data_copy(steering, view(words), COUNT)
    asc.duplicate(dst, 0, COUNT)
    for i in range(COUNT):
        if i != undefined:
            src.set_value(i, view(values).get_value(i))
    drain()
    if name == "gather":
        asc.gather(dst, src, steering, 0, COUNT)
    elif name == "scatter":
        asc.scatter(dst, src, steering, 0, COUNT)
    elif name == "gather_mask":
        bits = steering.reinterpret_cast(asc.uint16)
        asc.gather_mask(dst, src, bits, True, COUNT, asc.GatherMaskParams(1, 1, 8, 8))
    elif name == "transpose":
        asc.transpose(dst, src)
    elif name == "trans_data_to_5hd":
        lists = [dst[16 * (15 - i) :] for i in range(16)], [src[16 * i :] for i in range(16)]
        asc.trans_data_to_5hd(*lists, asc.TransDataTo5HDParams(False, False, 1, 0, 0))
    elif name == "interleave":
        asc.interleave(dst, dst[COUNT // 2 :], src, src[COUNT // 2 :], COUNT // 2)
    else:
        asc.de_interleave(dst, dst[COUNT // 2 :], src, COUNT)
    drain()
    if asked < 0:
        asc.data_copy(view(values), dst, COUNT)
    else:
        view(values).set_value(0, dst.get_value(asked))


def is_undefined(*arguments):
    try:
        kernel[1](*arguments)
    except asc.KernelError as fault:
        if fault.kind != "uninitialized":
            raise
        return True
    return False


@pytest.mark.parametrize(
    "name",
    [
        "gather",
        "scatter",
        "gather_mask",
        "transpose",
        "trans_data_to_5hd",
        "interleave",
        "de_interleave",
    ],
)
def test_only_what_came_from_the_undefined_element_is_undefined(name):
    rng = np.random.default_rng(0)
    words = 2 * rng.permutation(COUNT).astype(np.uint32)
    if name == "gather":
        words[::2] = words[1::2]  # Half of the elements are taken twice, and the others never.
    elif name == "gather_mask":
        words = rng.integers(2**32, size=COUNT, dtype=np.uint32)
    counts = set()
    for undefined in map(int, rng.choice(COUNT, 6, replace=False)):
        values = np.ones(COUNT, np.float16)
        values[undefined] = MARK
        kernel[1](values, words, name, -1, -1)
        found = [i for i in range(COUNT) if is_undefined(values.copy(), words, name, undefined, i)]
        assert found == np.flatnonzero(values == MARK).tolist()
        counts.add(len(found))
    assert counts == {"gather": {0, 2}, "gather_mask": {0, 1}}.get(name, {1})
