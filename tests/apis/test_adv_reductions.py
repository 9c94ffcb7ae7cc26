"""The reductions and running sums of `asc.adv`, against NumPy."""

import numpy as np
import pytest
from adv_rig import FLOATS, SCRATCH, matrix, padded
from findings import fault
from kernel_parts import drain, local, view
from vector_reference import tree
from vector_rig import Image, Rig, assert_same, slot_of, word

import asc

SHAPES = [(1, 1), (3, 5), (7, 70), (16, 64), (2, 300)]
AXES = {"AR": 1, "RA": 0}
REDUCTIONS = {
    ("sum", "float32"): np.sum, ("mean", "float32"): np.mean, ("prod", "float32"): np.prod,
    ("max", "float16"): np.max, ("max", "float32"): np.max,
    ("min", "float16"): np.min, ("min", "float32"): np.min,
    ("any", "uint8"): np.any, ("any", "float32"): np.any,
    ("all", "uint8"): np.all, ("all", "float32"): np.all,
}  # fmt: skip


def reduction(name, dtype, pattern):
    function, axis = getattr(asc.adv, f"reduce_{name}"), asc.adv.ReducePattern[pattern]
    dst, src = slot_of(0, dtype), slot_of(1, dtype)

    @asc.jit
    def call(words):
        function(dst(), src(), [word(words, 0), word(words, 1)], True, axis, SCRATCH())

    return call


def summing(name, dtype):
    dst, src, third = (slot_of(slot, dtype) for slot in range(3))

    @asc.jit
    def call(words):
        rows, columns, pitch = word(words, 0), word(words, 1), word(words, 2)
        if name == "sum":
            asc.adv.sum(dst(), src(), asc.adv.SumParams(rows, pitch, columns), SCRATCH())
        elif name == "mean":
            asc.adv.mean(dst(), src(), asc.adv.MeanParams(rows, pitch, columns), SCRATCH())
        elif name == "wide_mean":
            shape = asc.adv.MeanParams(rows, pitch, columns)
            asc.adv.mean(dst(), src(), shape, asc.float32, SCRATCH())
        elif name in AXES:
            config = asc.adv.CumSumConfig(name == "AR", False, True)
            shape = asc.adv.CumSumInfo(rows, columns)
            asc.adv.cum_sum(dst(), third(), src(), shape, SCRATCH(), config)
        else:
            asc.adv.reduce_xor_sum(dst(), src(), third(), columns, SCRATCH())

    return call


@pytest.fixture(scope="module")
def rig():
    keys = [(name, dtype) for name in ("sum", "mean", "wide_mean", *AXES) for dtype in FLOATS]
    bodies = {(*key, axis): reduction(*key, axis) for key in REDUCTIONS for axis in AXES}
    return Rig(bodies | {key: summing(*key) for key in [*keys, ("xor_sum", "int16")]})


@pytest.mark.parametrize("pattern", AXES)
@pytest.mark.parametrize(("name", "dtype"), REDUCTIONS)
def test_a_reduction_leaves_out_the_padding(rig, rng, name, dtype, pattern):
    choices = {"any": [0] * 9 + [1], "all": [1] * 9 + [0], "prod": [1, 1, 1, -1, 2, 0.5]}
    for shape in SHAPES:
        image = Image(rng, dtype, dtype)
        values = rng.choice(choices.get(name, range(-99, 99)), shape)
        matrix(image, 1, *shape)[:] = values
        wanted, results = image.copy(), REDUCTIONS[name, dtype](values, AXES[pattern])
        wanted[0][: results.size] = results
        assert_same(rig.run((name, dtype, pattern), image, shape), wanted, shape)


def test_the_950_takes_rows_with_no_padding(rng):
    image = Image(rng, "int64", "int64")
    rig = Rig({axis: reduction("max", "int64", axis) for axis in AXES}, "950")
    for pattern, axis in AXES.items():
        wanted, results = image.copy(), matrix(image, 1, 6, 11, 11).max(axis)
        wanted[0][: results.size] = results
        assert_same(rig.run(pattern, image, (6, 11)), wanted, pattern)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("name", ["sum", "mean", "wide_mean"])
def test_rows_are_summed_in_a_tree(rig, rng, name, dtype):
    for rows, columns in SHAPES:
        image = Image(rng, dtype, dtype)
        values = matrix(image, 1, rows, columns)
        values[:] = rng.normal(0, 9, values.shape)
        sums = tree(np.add, values.astype(np.float32) if name == "wide_mean" else values)
        wanted = image.copy()
        wanted[0][:rows] = sums if name == "sum" else sums.astype(np.float32) / np.float32(columns)
        result = rig.run((name, dtype), image, [rows, columns, padded(columns, dtype)])
        assert_same(result, wanted, (rows, columns))


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("pattern", AXES)
def test_running_sums_are_kept_in_float32(rig, rng, pattern, dtype):
    image = Image(rng, dtype, dtype, dtype)
    values = matrix(image, 1, 9, 48)
    values[:] = rng.normal(0, 9, values.shape)
    wanted = image.copy()
    matrix(wanted, 0, 9, 48)[:] = np.cumsum(values, AXES[pattern], np.float32)
    wanted[2][:48] = matrix(wanted, 0, 9, 48)[-1]
    assert_same(rig.run((pattern, dtype), image, [9, 48, 0]), wanted, pattern)


@pytest.mark.parametrize("limit", [8, 32768])
def test_the_sum_of_exclusive_ors_saturates(rig, rng, limit):
    image = Image(rng, "int16", "int16", "int16")
    image[1][:1000], image[2][:1000] = rng.integers(0, limit, (2, 1000))
    wanted = image.copy()
    wanted[0][0] = min((image[1] ^ image[2])[:1000].sum(), 32767)
    assert_same(rig.run(("xor_sum", "int16"), image, [1, 1000, 0]), wanted, limit)


@pytest.mark.parametrize(
    ("words", "kind", "text"),
    [
        ([2, 5, 5], "misaligned", "5 for `inner`"),
        ([2, 9, 8], "parameter", "9 for the length of a row"),
        ([0, 8, 8], "parameter", "0 for the number of rows"),
        ([300, 8, 8], "out-of-bounds", "the tensor has only"),
    ],
)
def test_a_bad_shape_is_refused(rig, rng, words, kind, text):
    with fault(kind, text):
        rig.run(("sum", "float32"), Image(rng), words)


@asc.jit(check="error")
def sum_two_rows_of_four(data: asc.GlobalAddress, stored: int):
    src, dst = local(asc.float32, 0, 64), local(asc.float32, 256, 8)
    asc.data_copy(src, view(data), 32)
    drain()
    asc.adv.sum(dst, src, asc.adv.SumParams(4, 16, 16), local(asc.uint8, 512, 32))
    drain()
    asc.data_copy_pad(view(data), dst, asc.DataCopyExtParams(1, 4 * stored, 0, 0, 0))


def test_an_unwritten_row_spoils_its_own_result_only():
    data = np.ones(32, np.float32)
    sum_two_rows_of_four[1](data, 2)
    assert data[:3].tolist() == [16, 16, 1]
    with fault("uninitialized", "read unwritten bytes of `src`"):
        sum_two_rows_of_four[1](data, 3)
