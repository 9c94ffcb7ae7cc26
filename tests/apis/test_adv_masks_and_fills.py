"""The calls of `asc.adv` that select by a mask or fill a tensor, against NumPy."""

import numpy as np
import pytest
from adv_rig import FLOATS, SCRATCH, matrix
from findings import fault
from kernel_parts import order, view
from vector_rig import NUMPY, Image, Rig, assert_same, slot_of, word

import asc


def body(name, dtype):
    dst, src, mask = slot_of(0, dtype), slot_of(1, dtype), slot_of(2, "uint8")

    @asc.jit
    def call(words):
        rows, columns, pitch = word(words, 0), word(words, 1), word(words, 2)
        if name == "keep_zeros":
            shape = asc.adv.SelectWithBytesMaskShapeInfo(rows, columns, pitch)
            asc.adv.select(dst(), src(), 2.5, mask(), shape, SCRATCH())
        elif name == "keep_others":
            shape = asc.adv.SelectWithBytesMaskShapeInfo(rows, columns, pitch)
            asc.adv.select(dst(), 2.5, src(), mask(), shape, SCRATCH())
        elif name == "drop_out":
            shape = asc.adv.DropOutShapeInfo(rows, columns, pitch)
            asc.adv.drop_out(dst(), src(), mask(), 0.8, shape, SCRATCH())
        else:
            asc.adv.arange(dst(), -7, 0.25 if dtype in FLOATS else 3, columns)

    return call


@pytest.fixture(scope="module")
def rig():
    names = "keep_zeros", "keep_others", "drop_out", "arange"
    keys = [(name, dtype) for name in names for dtype in FLOATS]
    return Rig({key: body(*key) for key in [*keys, ("arange", "int16"), ("arange", "int32")]})


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("name", ["keep_zeros", "keep_others"])
def test_a_mask_chooses_between_a_tensor_and_a_number(rig, rng, name, dtype):
    for rows, columns, pitch in [(5, 16, 32), (2, 608, 608)]:
        image = Image(rng, dtype, dtype)
        image[2][:] %= 3
        wanted = image.copy()
        kept = (matrix(image, 2, rows, columns, pitch) == 0) == (name == "keep_zeros")
        matrix(wanted, 0, rows, columns)[:] = np.where(kept, matrix(image, 1, rows, columns), 2.5)
        assert_same(rig.run((name, dtype), image, [rows, columns, pitch]), wanted, name)


def test_a_mask_may_not_be_narrower_than_the_rows(rig, rng):
    with fault("parameter", "64 for the length of a row"):
        rig.run(("keep_zeros", "float32"), Image(rng), [2, 64, 32])


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("pitch", [96, 64, 8, 32], ids=["padded", "bytes", "bits", "padded bits"])
def test_dropout_infers_the_layout_of_its_mask(rig, rng, pitch, dtype):
    image = Image(rng, dtype, dtype)
    mask = matrix(image, 2, 20, pitch, pitch)
    if pitch >= 64:
        mask %= 2
    kept = (mask if pitch >= 64 else np.unpackbits(mask, axis=1, bitorder="little"))[:, :64]
    wanted = image.copy()
    matrix(wanted, 0, 20, 64)[:] = np.where(kept, matrix(image, 1, 20, 64) * NUMPY[dtype](1.25), 0)
    assert_same(rig.run(("drop_out", dtype), image, [20, 64, pitch]), wanted, pitch)


@pytest.mark.parametrize("dtype", [*FLOATS, "int16", "int32"])
def test_arange_gives_a_progression(rig, rng, dtype):
    image = Image(rng, dtype)
    wanted = image.copy()
    wanted[0][:1001] = -7 + (0.25 if dtype in FLOATS else 3) * np.arange(1001)
    assert_same(rig.run(("arange", dtype), image, [1, 1001, 0]), wanted, dtype)


@asc.jit(check="error")
def fill_then_load(data: asc.GlobalAddress, other: asc.GlobalAddress, count: int, waits: bool):
    pipe, buffer = asc.TPipe(), asc.TBuf(asc.TPosition.VECCALC)
    asc.adv.fill(view(data), count, 7)
    if waits:
        order(asc.HardEvent.MTE3_MTE2)
    pipe.init_buffer(buffer, 32)
    asc.data_copy(buffer.get(asc.int32), view(other), 8)


def test_fill_writes_global_memory_by_way_of_ub():
    data, other = np.zeros(3000, np.int32), np.zeros(8, np.int32)
    fill_then_load[1](data, other, 2999, True)
    assert data.tolist() == [7] * 2999 + [0]
    with fault("race", "MTE3_MTE2"):
        fill_then_load[1](data, other, 8, False)
