"""Each function of `asc.tile` gives NumPy's numbers, for each dtype and at each kind of edge."""

import numpy as np
import pytest
from tiles_in_numpy import assert_agrees

import asc
import asc.tile as tl

RANDOM = np.random.RandomState()
NUMBERS = [np.int8, np.uint8, np.int16, np.int32, np.int64, np.float16, np.float32]


@pytest.fixture(autouse=True)
def _seeded():
    """A test gets the same numbers whichever ran before it."""
    RANDOM.seed(0)


def numbers(shape, dtype=np.float32, least=0):
    return RANDOM.randint(least, 100, shape).astype(dtype)


@pytest.mark.parametrize("dtype", [*NUMBERS, np.bool_])
def test_a_load_pads_and_a_store_stays_inside(dtype):
    pad = 0 if dtype is np.int64 else 1

    def copy(x, padded, cut, rows, columns):
        source = tl.tensor(x, (rows, columns))
        for at in range(3):
            tile = tl.load(source, (at * 4, at * 19), (5, 35), pad)
            tl.store(tl.tensor(padded, (3, 5, 35)), (at, 0, 0), tile)
            tl.store(tl.tensor(cut, (rows, columns)), (at * 3, at), tile)

    for shape in ((7, 37), (5, 35), (1, 1), (0, 4)):
        x, cut = numbers((2, *shape), dtype)
        assert_agrees(copy, 1, x, numbers((3, 5, 35), dtype), cut, *shape)


def test_any_strides():
    def copy(x, y, a, b, c, d):
        tile = tl.load(tl.tensor(x, (9, 70), (a, b)), (1, 0), (10, 72), -1)
        tl.store(tl.tensor(y, (9, 70), (c, d)), (0, 1), tile)

    for strides in ((80, 1, 75, 1), (1, 9, 1, 10), (0, 1, 140, 2), (3, 1, 70, 1), (2, 0, 70, 1)):
        assert_agrees(copy, 1, numbers(2000), numbers(2000), *strides)


def test_a_column_and_a_single_element():
    def copy(x, y):
        xs, ys = tl.tensor(x, (70, 3)), tl.tensor(y, (70, 3))
        tl.store(ys, (1, 2), tl.load(xs, (0, 1), (72, 1)) + tl.load(xs, (5, 2), ()))
        tl.store(ys, (0, 0), tl.sum(tl.load(xs, (0, 0), (72, 3))))

    assert_agrees(copy, 1, numbers((70, 3)), numbers((70, 3)))


@pytest.mark.parametrize("shape", [(300, 24), (4200, 2), (2, 2100), (1, 9000)])
def test_more_than_one_instruction_can_take(shape):
    is_thin = shape[1] == 2

    def spread(x, y):
        tile = tl.load(tl.tensor(x, shape), (0, 0), shape)
        if not is_thin:
            tile = tile - tl.max(tile, 1, keepdims=True) + tl.min(tile, 0)
        tl.store(tl.tensor(y, shape), (0, 0), tile)

    dtype = np.float16 if is_thin else np.float32
    assert_agrees(spread, 1, numbers(shape, dtype), numbers(shape, dtype))


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float32, 1e-5), (np.float16, 4e-3)])
def test_the_functions_of_floats(dtype, tolerance):
    names = "abs ceil cos erf exp floor log relu round rsqrt sigmoid sin softmax sqrt tanh".split()

    def apply(x, y):
        tile = tl.load(tl.tensor(x, (3, 21)), (0, 0), (3, 21))
        results = [getattr(tl, name)(tile) for name in names]
        results += [tile**5, 2 / tile, tile / 3, -tile, abs(tile), tile - tl.mean(tile, 0)]
        for at, result in enumerate(results):
            tl.store(tl.tensor(y, (21, 3, 21)), (at, 0, 0), result)

    x = np.linspace(-3.5, 3.5, 63 + 8)[:63].reshape(3, 21).astype(dtype) + dtype(2**-7)
    assert_agrees(apply, 1, x, np.zeros((21, 3, 21), dtype), tolerance=tolerance)


@pytest.mark.parametrize("source", NUMBERS)
def test_each_conversion(source):
    def convert(x, a, b, c, d, e, f, g):
        tile = tl.load(tl.tensor(x, (3, 40)), (0, 0), (3, 40))
        for each in (a, b, c, d, e, f, g):
            tl.store(tl.tensor(each, (3, 40)), (0, 0), tile.to(each.dtype))

    x = (numbers((3, 40)) + 0.9999).astype(source)
    assert_agrees(convert, 1, x, *(np.zeros((3, 40), each) for each in NUMBERS))


@pytest.mark.parametrize("dtype", [np.int16, np.int32, np.float16, np.float32])
def test_comparisons_are_exact(dtype):
    def compare(x, y, masks, chosen):
        a, b = tl.load(tl.tensor(x, 7), 0, 7)[:, None], tl.load(tl.tensor(y, 7), 0, 7)
        results = [a < b, a <= b, a > b, a >= b, a == b, a != b, ~(a < b) & (b > 0) | (a < 1)]
        for at, result in enumerate(results):
            tl.store(tl.tensor(masks, (7, 7, 7)), (at, 0, 0), result)
        tl.store(tl.tensor(chosen, (7, 7)), (0, 0), tl.where(results[-1], a, 5))

    if np.issubdtype(dtype, np.integer):
        least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
        x = np.array([least, least + 1, -1, 0, 1, most - 1, most], dtype)
    else:
        x = np.array([-np.inf, -1, -0.0, 0, 1, np.inf, np.nan], dtype)
    assert_agrees(compare, 1, x, x.copy(), np.zeros((7, 7, 7), bool), np.zeros((7, 7), dtype))


@pytest.mark.parametrize("dtype", [np.int16, np.int32, np.float32])
def test_reductions_along_each_axis(dtype):
    def reduce(x, y):
        tile = tl.load(tl.tensor(x, (13, 21)), (0, 0), (13, 21))
        for i, function in enumerate((tl.sum, tl.max, tl.min)):
            for j, axis in enumerate((0, -1, None)):
                tl.store(tl.tensor(y, (3, 3, 21)), (i, j, 0), function(tile, axis=axis).to(x.dtype))

    assert_agrees(reduce, 1, numbers((13, 21), dtype, -100), np.zeros((3, 3, 21), dtype))


def test_blocks_add_to_one_place():
    def count(y):
        tl.atomic_add(tl.tensor(y, 11), 0, tl.arange(2, 18) * asc.get_block_idx())

    assert_agrees(count, 5, numbers(11, np.int32))


@pytest.mark.parametrize("dtype", [np.int8, np.float16, np.float32])
@pytest.mark.parametrize("is_mixed", [False, True])
def test_a_product_with_ragged_edges(dtype, is_mixed):
    def multiply(a, b, c, m, n, k):
        left, right = tl.tensor(a, (m, k)), tl.tensor(b, (k, n))
        for row in range(asc.get_block_idx() * 32, m, asc.get_block_num() * 32):
            total = tl.zeros((32, 100), c.dtype)
            for at in range(0, k, 64):
                part = tl.load(left, (row, at), (32, 64))
                total = tl.matmul(part, tl.load(right, (at, 0), (64, 100)), total)
            tl.store(tl.tensor(c, (m, n)), (row, 0), tl.relu(total) if is_mixed else total)

    for m, n, k in ((101, 99, 150), (32, 100, 64), (3, 2, 0)):
        a, b = (numbers(each, dtype, -100) for each in ((m, k), (k, n)))
        c = numbers((m, n), np.int32 if dtype is np.int8 else np.float32)
        assert_agrees(multiply, 3, a, b, c, m, n, k)


@pytest.mark.parametrize(("dtype", "k"), [(np.float16, 530), (np.float32, 270), (np.int8, 1050)])
def test_operands_that_are_larger_than_l0_pass_through_it_in_pieces(dtype, k):
    def multiply(a, b, turned, c):
        total = tl.zeros((120, 40), c.dtype)
        for at in range(0, 2 * k, k):
            left = tl.load(tl.tensor(a, (119, 2 * k - 3)), (0, at), (120, k))
            right = tl.load(tl.tensor(b, (2 * k - 3, 40)), (at, 0), (k, 40))
            total = tl.matmul(left, right, total)
        tl.store(tl.tensor(c, (2, 120, 120)), (0, 0, 0), total)
        right = tl.load(tl.tensor(turned, (120, k)), (0, 0), (120, k))
        tl.store(tl.tensor(c, (2, 120, 120)), (1, 0, 0), tl.matmul(right, right.T))

    shapes = (119, 2 * k - 3), (2 * k - 3, 40), (120, k)
    c = np.zeros((2, 120, 120), np.int32 if dtype is np.int8 else np.float32)
    assert_agrees(multiply, 1, *(RANDOM.randint(-9, 9, n).astype(dtype) for n in shapes), c)


def test_narrow_integers_and_bools_are_reduced_as_in_numpy():
    @asc.jit(check="error", opt_level=0)
    def reduce(shorts, signed, out):
        wide = tl.load(tl.tensor(shorts, 50), 0, 64)
        lows, highs = (tl.load(tl.tensor(signed, 5), 0, 32, pad) for pad in (-np.inf, np.inf))
        tenth = tl.full(8, 0.1, asc.float32).to(asc.bfloat16) == 0.1
        bools = tl.max(wide > 0), tl.min(wide > 0), tl.min(tl.where(tenth, True, False))
        for at, each in enumerate((tl.sum(wide), tl.max(lows), tl.min(highs), *bools)):
            tl.store(tl.tensor(out, 6), at, each.to(asc.int32))

    reduce[1](
        np.full(50, 1000, np.int16), np.arange(-7, -2, dtype=np.int8), out := np.zeros(6, "i")
    )
    assert out.tolist() == [50000, -3, -7, 1, 0, 1]


def test_int8s_are_multiplied_with_a_transposed_operand():
    def multiply(a, b, c, d):
        left = tl.load(tl.tensor(a, (18, 67)), (0, 0), (19, 70))
        right = tl.load(tl.tensor(b, (39, 67)), (0, 0), (40, 70))
        tl.store(tl.tensor(c, (18, 39)), (0, 0), tl.matmul(left, right.T))
        tl.store(tl.tensor(d, (67, 67)), (0, 0), tl.matmul(right.T, right))

    factors = (numbers((rows, 67), np.int8, -100) for rows in (18, 39))
    assert_agrees(multiply, 1, *factors, numbers((18, 39), np.int32), numbers((67, 67), np.int32))


def test_a_mixed_kernel_leaves_a_while_loop_in_every_way():
    def steps(x, y, n):
        block, total, turn = asc.get_block_idx(), tl.zeros((16, 16)), 0
        while turn < n:
            tile = tl.load(tl.tensor(x, (64, 64)), (turn, 0), (16, 16))
            total, turn = tl.minimum(tl.matmul(tile, tile) + total, 50), turn + 1
            if turn == 2:
                continue
            if turn + block == 4:
                tl.store(tl.tensor(y, (3, 16, 16)), (block, 0, 0), tl.matmul(total, tile))
                return
            if turn == 7:
                break
        tl.store(tl.tensor(y, (3, 16, 16)), (block, 0, 0), total)

    for n in (0, 3, 9):
        assert_agrees(steps, 3, numbers((64, 64)) % 9 - 4, numbers((3, 16, 16)), n)


def test_masks_are_counted_and_compared():
    @asc.jit(check="error")
    def count(x, y):
        tile = +tl.load(tl.tensor(x, (5, 7)), (0, 0), (5, 7))
        tl.store(tl.tensor(y, 1), 0, tl.sum((tile > 20) ^ (tile > 70), axis=(0, -1)))

    x, y = numbers((5, 7)), np.zeros(1, np.int32)
    count[1](x, y)
    assert y[0] == ((x > 20) ^ (x > 70)).sum()


def test_tiles_keep_clear_of_a_tensor_that_is_placed_by_hand():
    @asc.jit(check="error")
    def both(x, y):
        tile, out = tl.load(tl.tensor(x, 64), 0, 64), asc.GlobalTensor()
        own = asc.LocalTensor(asc.float32, asc.TPosition.VECCALC, 128, 64)
        asc.duplicate(own, 9.0, 64)
        tl.store(tl.tensor(x, 64), 0, tile + 1)
        out.set_global_buffer(y)
        asc.data_copy(out, own, 64)

    x, y = np.zeros((2, 64), np.float32)
    both[1](x, y)
    assert ({*x}, {*y}) == ({1}, {9})


def test_a_tile_keeps_its_value():
    def keep(x, n):
        xs = tl.tensor(x, (3, 8))
        first = second = tl.load(xs, (0, 0), 8)
        for _ in range(n):
            second += 1
            tl.store(xs, (0, 0), second)
        tl.store(xs, (1, 0), first)
        tl.store(xs, (2, 0), tl.load(xs, (0, 0), 8) * first)

    assert_agrees(keep, 1, numbers((3, 8)), 3)


def test_the_950_runs_vector_tiles():
    def softmax(x):
        xs = tl.tensor(x, (5, 70))
        tl.store(xs, (0, 0), tl.softmax(tl.load(xs, (0, 0), (8, 72), -np.inf)))

    assert_agrees(softmax, 1, numbers((5, 70)), tolerance=1e-6, soc="Ascend950PR_9599")


def test_a_negative_offset_stops_the_kernel():
    @asc.jit(check="error")
    def shift(x, at):
        tl.store(tl.tensor(x, 8), at, tl.zeros(8))

    with pytest.raises(asc.KernelError, match=r"(?s)offset of this tile is negative.*tl\.store"):
        shift[1](numbers(8), -1)
