"""DataCopy along each path and in each shape, against NumPy's indexing."""

import itertools

import numpy as np
import pytest
from copy_rig import Rig
from findings import fault
from kernel_parts import drain, local, order, view
from vector_rig import SOCS, word

import asc
from asc import HardEvent, TPosition


@asc.jit
def words_from(words, first, count: asc.ConstExpr[int]):
    return [word(words, first + i) for i in asc.static_range(count)]


@asc.jit
def bursts_of(words):
    return asc.DataCopyParams(*words_from(words, 0, 4))


@asc.jit
def plain(dst, src, words):
    if word(words, 4) == 0:
        asc.data_copy(dst, src, word(words, 0))
    elif word(words, 4) == 1:
        asc.data_copy(dst, src, bursts_of(words))
    else:
        asc.data_copy(dst, src, bursts_of(words), asc.DataCopyEnhancedParams(is_relu_in=True))


@pytest.mark.parametrize(
    ("source", "target", "dtype"),
    [
        ("GM", "UB", "int8"),
        ("UB", "GM", "float64"),
        ("UB", "UB", "bfloat16"),
        ("GM", "L1", "float16"),
        ("L1", "GM", "uint32"),
    ],
)
def test_runs_and_bursts_take_each_path(rng, source, target, dtype):
    rig = Rig(plain, source, target, dtype)
    for form in (0, 1, 1, 1, 2, 2):
        count, length, src_gap, dst_gap = rng.integers(0, 9, 4) if form else (1, 7, 0, 0)
        per_block = 256 // getattr(asc, dtype).bitwidth
        first = count if form else length * per_block
        src, wanted, got = rig.run(rng, first, length, src_gap, dst_gap, form)
        for i in range(count):
            piece = src.reshape(-1, per_block)[i * (length + src_gap) :][:length]
            wanted.reshape(-1, per_block)[i * (length + dst_gap) :][:length] = piece
        np.testing.assert_array_equal(got, wanted)


@asc.jit(check="error")
def there_and_back(x, y, flags: asc.ConstExpr[bool]):
    src, dst = view(x), view(y)
    ub = local(asc.float32, 0, 128)
    l1 = asc.LocalTensor(asc.float32, TPosition.A1, 0, 64)
    asc.data_copy(ub, src, 64)
    drain()
    asc.data_copy(l1, ub, 64)
    if flags:
        order(HardEvent.MTE3_MTE1)
    asc.data_copy(ub[64:], l1, 64)
    drain()
    asc.data_copy(dst, ub[64:], 64)


def test_the_memories_of_a_local_copy_decide_its_pipe():
    x, y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
    there_and_back[1](x, y, True, soc=SOCS["310p"])
    np.testing.assert_array_equal(y, x)
    with pytest.raises(asc.KernelError, match=r"(?s)race.*MTE3_MTE1"):
        there_and_back[1](x, y, False, soc=SOCS["310p"])


@pytest.mark.parametrize(
    ("position", "dtype", "units", "ready"),
    [
        (TPosition.C2, "float16", 8, HardEvent.MTE2_MTE1),
        (TPosition.C2, "float32", 16, HardEvent.MTE2_MTE1),
        (TPosition.C2PIPE2GM, "uint64", 16, HardEvent.MTE2_FIX),
    ],
)
def test_the_cubes_tables_count_in_units_of_their_own(position, dtype, units, ready):
    element = getattr(asc, dtype)
    stored = asc.float32 if dtype == "float16" else element

    @asc.jit(check="error")
    def fill(x, length: int):
        src = view(x)
        l1 = asc.LocalTensor(element, TPosition.C1, 0, 512)
        asc.data_copy(l1, src, 512)
        order(ready)
        table = asc.LocalTensor(stored, position, 0, 256)
        asc.data_copy(table, l1, asc.DataCopyParams(1, length, 0, 0))

    fill[1](np.zeros(512, dtype), units)  # It just fills the table.
    with fault("out-of-bounds"):
        fill[1](np.zeros(512, dtype), units + 1)


@asc.jit
def to_nz(dst, src, words):
    asc.data_copy(dst, src, asc.Nd2NzParams(*words_from(words, 0, 8)))


@pytest.mark.parametrize(
    ("target", "dtype", "strip"),
    [
        ("L1", "int8", 32),
        ("L1", "bfloat16", 16),
        ("L1", "float32", 8),
        ("UB", "float16", 16),
        ("UB", "int32", 8),
        ("UB", "float32", 16),
    ],
)
def test_rows_become_strips_that_zeros_fill_up(rng, target, dtype, strip):
    rig, block = Rig(to_nz, "GM", target, dtype), 256 // getattr(asc, dtype).bitwidth
    for _ in range(12):
        matrices, rows, columns = rng.integers(1, 3), rng.integers(1, 9), rng.integers(1, 50)
        pitch, strips = columns + rng.integers(0, 9), -(-columns // strip)
        row_stride = strip // block + rng.integers(0, 2)
        strip_stride = rows * row_stride + rng.integers(0, 3)
        apart, dst_apart = rows * pitch + rng.integers(0, 9), strips * strip_stride * block
        src, wanted, got = rig.run(
            rng, matrices, rows, columns, apart, pitch, strip_stride, row_stride, dst_apart
        )
        for m, r, c in itertools.product(range(matrices), range(rows), range(strips * strip)):
            start = m * dst_apart + (c // strip * strip_stride + r * row_stride) * block
            wanted[start + c % strip] = src[m * apart + r * pitch + c] if c < columns else 0
        np.testing.assert_array_equal(got, wanted)


def test_a_row_pitch_of_more_than_16_bits_is_refused_before_the_950(rng):
    words = (1, 1, 16, 0, 70000, 1, 1, 0)
    with pytest.raises(asc.KernelError, match=r"70000 for `src_d_value`"):
        Rig(to_nz, "GM", "UB", "float16").run(rng, *words)
    src, _, got = Rig(to_nz, "GM", "UB", "float16", "950").run(rng, *words)
    np.testing.assert_array_equal(got[:16], src[:16])


@asc.jit
def to_nd(dst, src, words):
    asc.data_copy(dst, src, asc.Nz2NdParamsFull(*words_from(words, 0, 7)))


@pytest.mark.parametrize("dtype", ["float16", "int32"])
def test_strips_become_rows(rng, dtype):
    rig = Rig(to_nd, "UB", "GM", dtype)
    for _ in range(8):
        matrices, rows, strips = rng.integers(1, 4), rng.integers(1, 9), rng.integers(1, 4)
        columns, strip_stride = strips * 16, rows + rng.integers(0, 3)
        pitch = columns + rng.integers(0, 20)
        apart = rows * pitch + rng.integers(0, 9)
        src, wanted, got = rig.run(rng, matrices, rows, columns, 2, strip_stride, pitch, apart)
        for m, r, c in itertools.product(range(matrices), range(rows), range(columns)):
            place = m * 512 + (c // 16 * strip_stride + r) * 16 + c % 16
            wanted[m * apart + r * pitch + c] = src[place]
        np.testing.assert_array_equal(got, wanted)
    with pytest.raises(asc.KernelError, match="multiple of 16"):
        rig.run(rng, 1, 1, 8, 1, 1, 8, 1)


@asc.jit
def slice_at(words, first):
    return asc.SliceInfo(*words_from(words, first, 5))


@asc.jit
def sliced(dst, src, words):
    to = [slice_at(words, 0), slice_at(words, 5), slice_at(words, 10)]
    asc.data_copy(dst, src, to, [slice_at(words, 15), slice_at(words, 20), slice_at(words, 25)], 3)


# Of 4 x 5 x 87 floats: two planes, three rows of each, and two pieces of 24 in each row.
SPARSE = (16, 70, 7, 3, 87, 0, 4, 1, 1, 5, 1, 3, 1, 1, 4)
DENSE = (8, 55, 0, 3, 64, 0, 2, 0, 1, 3, 0, 1, 0, 1, 2)
IN_SPARSE = np.arange(4 * 5 * 87).reshape(4, 5, 87)[1::2, ::2, np.r_[16:40, 47:71]]
IN_DENSE = np.arange(2 * 3 * 64).reshape(2, 3, 64)[:, :, 8:56]


def test_a_slice_comes_in(rng):
    rig = Rig(sliced, "GM", "UB", "float32")
    src, wanted, got = rig.run(rng, *DENSE, *SPARSE)
    wanted[IN_DENSE] = src[IN_SPARSE]
    np.testing.assert_array_equal(got, wanted)
    for to, source, message in (
        (SPARSE, DENSE, "not a multiple of 32"),
        ((8, 31, *DENSE[2:]), SPARSE, "reads 12 pieces of 96 bytes, 2 to a row, but writes 6"),
        ((8, 50, *DENSE[2:]), SPARSE, "do not fill"),
    ):
        with pytest.raises(asc.KernelError, match=message):
            rig.run(rng, *to, *source)


def test_a_slice_goes_out(rng):
    src, wanted, got = Rig(sliced, "UB", "GM", "float32").run(rng, *SPARSE, *DENSE)
    wanted[IN_SPARSE] = src[IN_DENSE]
    np.testing.assert_array_equal(got, wanted)


def test_a_slice_takes_its_lengths_from_the_shape(rng):
    @asc.jit
    def shaped(dst, src, words):
        dst.set_shape_info(asc.ShapeInfo(asc.array(asc.uint32, [64, 3, 2])))
        src.set_shape_info(asc.ShapeInfo(asc.array(asc.uint32, [87, 5, 4])))
        sliced(dst, src, words)

    words = np.array([*DENSE, *SPARSE])
    words[4::5] = 0
    src, wanted, got = Rig(shaped, "GM", "UB", "float32").run(rng, *words)
    wanted[IN_DENSE] = src[IN_SPARSE]
    np.testing.assert_array_equal(got, wanted)
    with pytest.raises(asc.KernelError, match="0 for `shape_value`"):
        Rig(sliced, "GM", "UB", "float32").run(rng, *words)
