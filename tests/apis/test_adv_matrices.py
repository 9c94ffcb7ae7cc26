"""The reductions, masks and sequences of `asc.adv`, against NumPy."""

import numpy as np
import pytest
from adv_rig import SCRATCH
from framework_rig import fault
from kernel_parts import drain, local, view
from vector_rig import NUMPY, Image, Rig, assert_same, slot_of, width, word

import asc

FLOATS = ("float16", "float32")
SHAPES = [(1, 1), (3, 5), (7, 70), (16, 64), (2, 300)]
AXES = {"AR": 1, "RA": 0}
REDUCTIONS = {
    ("sum", "float32"): np.sum, ("mean", "float32"): np.mean, ("prod", "float32"): np.prod,
    ("max", "float16"): np.max, ("max", "float32"): np.max,
    ("min", "float16"): np.min, ("min", "float32"): np.min,
    ("any", "uint8"): np.any, ("any", "float32"): np.any,
    ("all", "uint8"): np.all, ("all", "float32"): np.all,
}  # fmt: skip


def padded(columns, dtype):
    return -(-columns * width(dtype) // 32) * 32 // width(dtype)


def matrix(image, slot, rows, columns, pitch=None):
    pitch = pitch or padded(columns, image.dtypes[slot])
    return image[slot][: rows * pitch].reshape(rows, pitch)[:, :columns]


def reduction(name, dtype, pattern):
    function, axis = getattr(asc.adv, f"reduce_{name}"), asc.adv.ReducePattern[pattern]
    dst, src = slot_of(0, dtype), slot_of(1, dtype)

    @asc.jit
    def call(words):
        function(dst(), src(), [word(words, 0), word(words, 1)], True, axis, SCRATCH())

    return call


def other(name, dtype):
    dst, src, third = (slot_of(slot, dtype) for slot in range(3))
    mask = slot_of(2, "uint8")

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
        elif name == "keep_zeros":
            shape = asc.adv.SelectWithBytesMaskShapeInfo(rows, columns, pitch)
            asc.adv.select(dst(), src(), 2.5, mask(), shape, SCRATCH())
        elif name == "keep_others":
            shape = asc.adv.SelectWithBytesMaskShapeInfo(rows, columns, pitch)
            asc.adv.select(dst(), 2.5, src(), mask(), shape, SCRATCH())
        elif name == "drop_out":
            shape = asc.adv.DropOutShapeInfo(rows, columns, pitch)
            asc.adv.drop_out(dst(), src(), mask(), 0.8, shape, SCRATCH())
        elif name == "xor_sum":
            asc.adv.reduce_xor_sum(dst(), src(), third(), columns, SCRATCH())
        else:
            asc.adv.arange(dst(), -7, 0.25 if dtype in FLOATS else 3, columns)

    return call


@pytest.fixture(scope="module")
def rig():
    names = ("sum", "mean", "wide_mean", *AXES, "keep_zeros", "keep_others", "drop_out", "arange")
    keys = [(name, dtype) for name in names for dtype in FLOATS]
    keys += [("xor_sum", "int16"), ("arange", "int16"), ("arange", "int32")]
    bodies = {(*key, axis): reduction(*key, axis) for key in REDUCTIONS for axis in AXES}
    return Rig(bodies | {key: other(*key) for key in keys})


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


def tree(values):
    """The sums of neighbours, each rounded, until one is left in each row."""
    while values.shape[1] > 1:
        even = values.shape[1] // 2 * 2
        values = np.hstack([values[:, 0:even:2] + values[:, 1:even:2], values[:, even:]])
    return values[:, 0]


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("name", ["sum", "mean", "wide_mean"])
def test_rows_are_summed_in_a_tree(rig, rng, name, dtype):
    for rows, columns in SHAPES:
        image = Image(rng, dtype, dtype)
        values = matrix(image, 1, rows, columns)
        values[:] = rng.normal(0, 9, values.shape)
        sums = tree(values.astype(np.float32) if name == "wide_mean" else values)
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


@pytest.mark.parametrize("limit", [8, 32768])
def test_the_sum_of_exclusive_ors_saturates(rig, rng, limit):
    image = Image(rng, "int16", "int16", "int16")
    image[1][:1000], image[2][:1000] = rng.integers(0, limit, (2, 1000))
    wanted = image.copy()
    wanted[0][0] = min((image[1] ^ image[2])[:1000].sum(), 32767)
    assert_same(rig.run(("xor_sum", "int16"), image, [1, 1000, 0]), wanted, limit)


@pytest.mark.parametrize("dtype", [*FLOATS, "int16", "int32"])
def test_a_progression(rig, rng, dtype):
    image = Image(rng, dtype)
    wanted = image.copy()
    wanted[0][:1001] = -7 + (0.25 if dtype in FLOATS else 3) * np.arange(1001)
    assert_same(rig.run(("arange", dtype), image, [1, 1001, 0]), wanted, dtype)


@pytest.mark.parametrize(
    ("name", "words", "kind", "text"),
    [
        ("sum", [2, 5, 5], "misaligned", "5 for `inner`"),
        ("sum", [2, 9, 8], "parameter", "9 for `the length of a row`"),
        ("sum", [0, 8, 8], "parameter", "0 for `the number of rows`"),
        ("sum", [300, 8, 8], "out-of-bounds", "the tensor has only"),
        ("keep_zeros", [2, 64, 32], "parameter", "64 for `the length of a row`"),
    ],
)
def test_a_bad_shape_is_refused(rig, rng, name, words, kind, text):
    with fault(kind, text.replace("`", "`?")):
        rig.run((name, "float32"), Image(rng), words)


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


@asc.jit(check="error")
def fill_then_load(data: asc.GlobalAddress, other: asc.GlobalAddress, count: int, waits: bool):
    pipe, buffer = asc.TPipe(), asc.TBuf(asc.TPosition.VECCALC)
    asc.adv.fill(view(data), count, 7)
    if waits:
        asc.set_flag(asc.HardEvent.MTE3_MTE2, 0)
        asc.wait_flag(asc.HardEvent.MTE3_MTE2, 0)
    pipe.init_buffer(buffer, 32)
    asc.data_copy(buffer.get(asc.int32), view(other), 8)


def test_fill_writes_global_memory_by_way_of_ub():
    data, other = np.zeros(3000, np.int32), np.zeros(8, np.int32)
    fill_then_load[1](data, other, 2999, True)
    assert data.tolist() == [7] * 2999 + [0]
    with fault("race", "MTE3_MTE2"):
        fill_then_load[1](data, other, 8, False)
