"""The cube core's instructions for a product: global memory to L1, L0A and L0B, L0C, and back."""

from xdsl.dialects.builtin import ArrayAttr, IntegerAttr, StringAttr
from xdsl.ir import SSAValue

from asc_ir import types
from asc_ir.emitter import INT32, Emitter
from asc_ir.ops import tile
from asc_ir.tiles.layout import BLOCK, FRACTAL, SIDE, padded, size_of, terms_at_once, unit_of
from asc_ir.tiles.windows import Window
from asc_ir.types import TileType

_MAX_STRIDE = 65535
_ROW_MAJOR = ArrayAttr([StringAttr("ROW_MAJOR"), IntegerAttr.from_bool(False)])
_NARROWINGS = {"float16": "F322F16", "bfloat16": "F322BF16"}


def _clear(e: Emitter, tensor: SSAValue, units: int) -> None:
    """A unit is a block in L1, and a fractal in L0."""
    type_ = types.object_type("InitConstValueParams", "float16")
    params = e.call("init_const_value_params_of_runs", 1, units, 0, 0, result=type_)
    e.call("init_const_value", e.viewed(tensor, "float16"), params)


def load(e: Emitter, target: SSAValue, type_: TileType, window: Window) -> None:
    """Into L1, as columns of fractals, with zeros wherever the matrix ends."""
    rows, columns = padded(type_)
    for is_whole in e.cases(
        window.covers((rows, columns)) if type_.shape == (rows, columns) else False
    ):
        if is_whole:
            _copy_in(e, target, type_, window._replace(rows=rows, columns=columns))
            continue
        _clear(e, target, rows * columns * size_of(type_) // BLOCK)
        for _ in e.when(window.has_elements):
            _copy_in(e, target, type_, window)


def _copy_in(e: Emitter, target: SSAValue, type_: TileType, window: Window) -> None:
    rows, columns = padded(type_)
    band, per_block = SIDE if type_.memory == "L1Z" else rows, BLOCK // size_of(type_)
    stride = window.row_stride
    with e.together():
        for is_near in e.cases((stride > 0) & (stride <= _MAX_STRIDE)):
            run = band if is_near else 1
            for row in (0,) if run == rows else e.turns(window.rows, run):
                count = window.rows if run == rows else e.compute("min", window.rows - row, run)
                step = e.convert(stride, INT32) if is_near else 1
                params = e.call("nd2_nz_params", 1, count, window.columns, 0, step, band, 1, 0)
                at = (
                    row * per_block
                    if band == rows
                    else row // band * band * columns + row % band * per_block
                )
                e.call("data_copy_in_nd2nz", e.at(target, at), window.tensor(e, row), params)


def store(e: Emitter, source: SSAValue, type_: TileType, window: Window) -> None:
    assert isinstance(window.address.type, types.AddressType)
    scalar = types.scalar_of(window.address.type.element)
    assert scalar is not None
    with e.together():
        for _ in e.when(window.has_elements):
            params = e.call(
                "fixpipe_params_v220_of_fields",
                *(window.columns, window.rows, padded(type_)[0], window.row_stride),
                *(False, 0, 1, 0, 0, 0, False),
                quantPre=_NARROWINGS.get(scalar.name, "NoQuant"),
            )
            e.call("fixpipe_out", window.tensor(e), source, params, config=_ROW_MAJOR)


def zeros(e: Emitter, target: SSAValue, type_: TileType) -> None:
    """Only a product writes L0C, so this is one of zeros."""
    m, n = padded(type_)
    dtype, k = ("int8", BLOCK) if type_.scalar.is_integer else ("float16", SIDE)
    left, right = e.buffer(dtype, m * k, "L0A", "zeros"), e.buffer(dtype, k * n, "L0B", "zeros")
    _clear(e, left, m // SIDE)
    _clear(e, right, n // SIDE)
    e.call(
        "mmad_plain", target, left, right, e.call("mmad_params_of_sizes", m, n, k, 0, False, True)
    )


def multiply(
    e: Emitter, op: tile.MatmulOp, target: SSAValue, staged: list[SSAValue], near: list[SSAValue]
) -> None:
    """`staged` are the operands in L1. They pass through `near`, in L0A and L0B, in pieces."""
    left = tile.tile_type(op.lhs)
    (m, n), (height, k) = padded(op.result.type), padded(left)
    fractal, most = FRACTAL // size_of(left), terms_at_once(left, op.result.type)
    for first in range(0, k, most):
        terms = min(most, k - first)
        with e.together():
            across = terms * SIDE // fractal
            for row in e.turns(m // SIDE):
                params = e.call("load_data2_d_params", 0, across, height // SIDE, 0, 0, False, 0)
                to = e.at(near[0], row * across * fractal)
                origin = e.at(staged[0], row * fractal + first * height)
                e.call("load_data_fractals", to, origin, params)
            _load_right(e, op, near[1], staged[1], first, terms)
        is_new = op.addend is None and not first
        params = e.call("mmad_params_of_sizes", m, n, terms, 0, False, is_new)
        e.call("mmad_plain", target, *near, params)


def _load_right(
    e: Emitter, op: tile.MatmulOp, target: SSAValue, source: SSAValue, first: int, terms: int
) -> None:
    """L0B holds the columns of fractals of the transposed matrix."""
    type_ = tile.tile_type(op.rhs)
    (rows, columns), size, side = padded(type_), size_of(type_), unit_of(type_)
    if op.transposed:
        params = e.call("load_data2_d_params", 0, rows * terms * size // FRACTAL, 1, 0, 0, False, 0)
        e.call("load_data_fractals", target, e.at(source, first * rows), params)
        return
    squares, high, pitch = columns // side, rows // side, columns if size == 4 else side
    for row in e.turns(terms // side):
        to = e.at(target, row * side * columns)
        origin = e.at(source, (row * side + first) * pitch)
        if size == 2:
            params = e.call("load_data2_d_params", 0, squares, high, 0, 0, True, 0)
            e.call("load_data_fractals", to, origin, params)
            continue
        # A square's two fractals go side by side for 8 bits, and a whole row apart for 32.
        steps = (high, 1, 0) if size == 1 else (1, 0, squares - 1)
        params = e.call("load_data2d_transpose_params_of_fields", 0, squares, *steps, 0)
        e.call("load_data_with_transpose_squares", to, origin, params)
