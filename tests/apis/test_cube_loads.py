"""The loads of whole fractals into L0A and L0B, and Fill."""

import numpy as np
import pytest
from cube_rig import (
    BITS,
    FRACTALS,
    SLOT,
    LoadRig,
    Rig,
    c0,
    encode,
    nz,
    place,
    slot,
    whole_numbers,
)
from findings import fault
from kernel_parts import drain, view
from numpy.testing import assert_array_equal
from vector_rig import NUMPY

import asc


@asc.jit
def load_2d(dst, src, word):
    params = asc.LoadData2DParams(word(0), word(1), word(2), 0, word(3), word(4) != 0, word(5))
    asc.load_data(dst, src, params)


def walk(rng, items):
    """A start, a count, a stride and a direction, with the items that they visit."""
    count, stride, backwards = rng.integers(4), rng.integers(3), rng.integers(2)
    start = rng.integers(items - 4) + 4 * backwards
    return start, count, stride, backwards, start + (1 - 2 * backwards) * stride * np.arange(count)


@pytest.mark.parametrize(
    ("memory", "dtype"),
    [("L0A", "int4"), ("L0B", "int8"), ("L0A", "float16"), ("L0B", "bfloat16"), ("L0A", "float32")],
)
def test_load_data_moves_fractals(rng, memory, dtype):
    rig = LoadRig(load_2d, memory, dtype)
    for _ in range(20):
        source = whole_numbers(rng, dtype, FRACTALS, 16, c0(dtype))
        start, count, stride, backwards, taken = walk(rng, FRACTALS)
        gap, transposes = rng.integers(4), BITS[dtype] == 16 and rng.integers(2)
        wanted, after = rig.run(rng, source, [start, count, stride, gap, transposes, backwards])
        moved = source[taken].transpose(0, 2, 1) if transposes else source[taken]
        wanted[(gap + 1) * np.arange(count)] = moved
        assert_array_equal(after, wanted)
    if BITS[dtype] != 16:
        with pytest.raises(asc.KernelError, match="load_data_with_transpose"):
            rig.run(rng, source, [0, 1, 0, 0, 1, 0])
    with fault("out-of-bounds"):
        rig.run(rng, source, [0, 2, 1, 0, 0, 1])


def test_load_data_takes_fractals_from_global_memory(rng):
    staged = slot(0, "int16")

    @asc.jit(check="error")
    def kernel(x, y, words):
        asc.data_copy(staged(), view(y), SLOT // 2)
        drain()
        load_2d(staged(), view(x), view(words).get_value)
        drain()
        asc.data_copy(view(y), staged(), SLOT // 2)

    for _ in range(10):
        source, after = rng.integers(1 << 15, size=(2, FRACTALS, 256), dtype=np.int16)
        start, count, stride, backwards, taken = walk(rng, FRACTALS)
        wanted = after.copy()
        wanted[3 * np.arange(count)] = source[taken]
        kernel[1](source, after, np.array([start, count, stride, 2, 0, backwards]))
        assert_array_equal(after, wanted)


@asc.jit
def load_squares(dst, src, word):
    params = asc.LoadData2dTransposeParams(word(0), word(1), word(2), word(3), word(4), word(5))
    asc.load_data_with_transpose(dst, src, params)


@pytest.mark.parametrize(
    ("memory", "dtype"), [("L0B", "int4"), ("L0A", "int8"), ("L0B", "float16"), ("L0A", "float32")]
)
def test_load_data_with_transpose_turns_squares(rng, memory, dtype):
    rig, side = LoadRig(load_squares, memory, dtype), max(16, c0(dtype))
    parts = side * side // (16 * c0(dtype))
    for _ in range(12):
        squares = whole_numbers(rng, dtype, FRACTALS // parts, side, side)
        start, count, stride, backwards, taken = walk(rng, len(squares))
        gap, part_gap = (0, 3) if rng.integers(2) else (parts, 0)
        source = np.concatenate([nz(each, dtype) for each in squares])
        wanted, after = rig.run(rng, source, [start, count, stride, gap, part_gap, backwards])
        for i, square in enumerate(squares[taken]):
            wanted[i * (gap + 1) + (part_gap + 1) * np.arange(parts)] = nz(square.T, dtype)
        assert_array_equal(after, wanted)


@pytest.mark.parametrize("dtype", ["int8", "bfloat16", "float32"])
def test_the_950_loads_a_block_of_a_matrix(rng, dtype):
    @asc.jit
    def load(dst, src, word):
        params = asc.LoadData2DParamsV2(word(0), word(1), 2, word(2), 4, 5, word(3) != 0)
        asc.load_data(dst, src, params)

    rig, columns = LoadRig(load, "L0B", dtype, "950"), c0(dtype)
    for transposes in (False, True):
        matrix = whole_numbers(rng, dtype, 64, 8 * columns)
        top, left = rng.integers(3), rng.integers(7)
        wanted, after = rig.run(rng, nz(matrix, dtype), [top, left, 2, transposes])
        block = matrix[16 * top :, columns * left :][:32, : 2 * columns]
        block = block.T if transposes else block
        for i in range(block.shape[1] // columns):
            strip = nz(block[:, i * columns :][:, :columns], dtype)
            wanted[5 * i :][: len(strip)] = strip
        assert_array_equal(after, wanted)


@pytest.mark.parametrize(("memory", "dtype"), [("L0A", "float16"), ("L0B", "float32")])
def test_fill_writes_whole_fractals_of_l0(rng, memory, dtype):
    @asc.jit
    def fill(dst, _, word):
        asc.fill(dst, asc.InitConstValueParams(word(0), word(1), word(2), -2.5))

    wanted, after = LoadRig(fill, memory, dtype).run(rng, np.zeros(0), [3, 2, 1])
    wanted = wanted.astype(float)
    wanted[[0, 1, 3, 4, 6, 7]] = -2.5
    assert_array_equal(after, wanted)


@pytest.mark.parametrize("dtype", ["uint16", "bfloat16", "int32"])
def test_fill_writes_blocks_of_l1(rng, dtype):
    staged, per_block = place(asc.TPosition.B1, dtype), c0(dtype)

    @asc.jit
    def body(out, word):
        params = asc.InitConstValueParams(repeat_times=2, block_num=3, dst_gap=4)
        params.init_value = word(0)
        asc.init_const_value(staged(), params)
        drain()
        asc.data_copy(out, staged(), 16 * per_block)

    wanted = rng.integers(99, size=(16, per_block)).astype(NUMPY[dtype])
    after = Rig(body).run([encode(wanted, dtype)], np.zeros_like(wanted), [100])
    wanted[[0, 1, 2, 7, 8, 9]] = 100
    assert_array_equal(after, wanted)
