"""Functions of each row of a matrix. A row that is wider than the tile is read more than once."""

import math

import asc
import asc.tile as tl

Address = asc.GlobalAddress
Shape = asc.ConstExpr[tuple[int, int]]


@asc.jit
def softmax_kernel(x: Address, y: Address, rows: int, columns: int, tile: Shape) -> None:
    """The tile is as wide as a row, or wider."""
    xs, ys = tl.tensor(x, (rows, columns)), tl.tensor(y, (rows, columns))
    for row in range(asc.get_block_idx() * tile[0], rows, asc.get_block_num() * tile[0]):
        tl.store(ys, (row, 0), tl.softmax(tl.load(xs, (row, 0), tile, pad=-math.inf)))


@asc.jit
def long_softmax_kernel(x: Address, y: Address, rows: int, columns: int, tile: Shape) -> None:
    xs, ys = tl.tensor(x, (rows, columns)), tl.tensor(y, (rows, columns))
    for row in range(asc.get_block_idx() * tile[0], rows, asc.get_block_num() * tile[0]):
        # It is finite, since a masked row may begin with a whole tile of -inf.
        peak, total = tl.full((tile[0], 1), -3e38), tl.zeros((tile[0], 1))
        for at in range(0, columns, tile[1]):
            values = tl.load(xs, (row, at), tile, pad=-math.inf).to(asc.float32)
            higher = tl.maximum(peak, tl.max(values, 1, keepdims=True))
            total = total * tl.exp(peak - higher) + _sums(tl.exp(values - higher))
            peak = higher
        for at in range(0, columns, tile[1]):
            powers = tl.exp(_floats(xs, row, at, tile) - peak)
            tl.store(ys, (row, at), (powers / total).to(y.dtype))


@asc.jit
def rms_norm_kernel(
    x: Address, weight: Address, y: Address, rows: int, columns: int, eps: float, tile: Shape
) -> None:
    xs, ys = tl.tensor(x, (rows, columns)), tl.tensor(y, (rows, columns))
    for row in range(asc.get_block_idx() * tile[0], rows, asc.get_block_num() * tile[0]):
        squares = tl.zeros((tile[0], 1))
        for at in range(0, columns, tile[1]):
            squares += _sums(_floats(xs, row, at, tile) ** 2)
        scale = tl.rsqrt(squares / columns + eps)
        for at in range(0, columns, tile[1]):
            result = _floats(xs, row, at, tile) * scale * _along(weight, columns, at, tile)
            tl.store(ys, (row, at), result.to(y.dtype))


@asc.jit
def layer_norm_kernel(
    x: Address,
    weight: Address,
    bias: Address,
    y: Address,
    rows: int,
    columns: int,
    eps: float,
    tile: Shape,
) -> None:
    """The variance is taken around the mean, so a large mean costs no digits."""
    xs, ys = tl.tensor(x, (rows, columns)), tl.tensor(y, (rows, columns))
    for row in range(asc.get_block_idx() * tile[0], rows, asc.get_block_num() * tile[0]):
        total, squares = tl.zeros((tile[0], 1)), tl.zeros((tile[0], 1))
        for at in range(0, columns, tile[1]):
            total += _sums(_floats(xs, row, at, tile))
        mean = total / columns
        for at in range(0, columns, tile[1]):
            is_inside = (tl.arange(tile[1]) < columns - at).to(asc.float32)
            squares += _sums(((_floats(xs, row, at, tile) - mean) * is_inside) ** 2)
        scale = tl.rsqrt(squares / columns + eps)
        for at in range(0, columns, tile[1]):
            normal = (_floats(xs, row, at, tile) - mean) * scale
            result = normal * _along(weight, columns, at, tile) + _along(bias, columns, at, tile)
            tl.store(ys, (row, at), result.to(y.dtype))


@asc.jit
def quantize_kernel(
    x: Address, y: Address, scale: Address, rows: int, columns: int, tile: Shape
) -> None:
    """Each row becomes int8s and one scale, so that its largest magnitude is 127."""
    xs, ys = tl.tensor(x, (rows, columns)), tl.tensor(y, (rows, columns))
    for row in range(asc.get_block_idx() * tile[0], rows, asc.get_block_num() * tile[0]):
        peak = tl.zeros((tile[0], 1))
        for at in range(0, columns, tile[1]):
            peak = tl.maximum(peak, tl.max(abs(_floats(xs, row, at, tile)), 1, keepdims=True))
        step = tl.where(peak > 0, peak / 127, 1.0)
        tl.store(tl.tensor(scale, (rows, 1)), (row, 0), step)
        for at in range(0, columns, tile[1]):
            tl.store(ys, (row, at), tl.round(_floats(xs, row, at, tile) / step).to(asc.int8))


@asc.jit
def _floats(matrix: tl.Tensor, row: int, column: int, tile: Shape) -> tl.Tile:
    return tl.load(matrix, (row, column), tile).to(asc.float32)


@asc.jit
def _along(vector: Address, length: int, at: int, tile: Shape) -> tl.Tile:
    return tl.load(tl.tensor(vector, length), at, tile[1]).to(asc.float32)


@asc.jit
def _sums(values: tl.Tile) -> tl.Tile:
    return tl.sum(values, 1, keepdims=True)
