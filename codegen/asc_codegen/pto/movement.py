"""Loads and stores, through views of global memory. A ragged tile has a run-time valid shape."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.ir import SSAValue

from asc_codegen.pto.buffers import Buffer
from asc_codegen.pto.scalars import compared
from asc_codegen.pto.writer import Value, Writer, refuse
from asc_ir.editing import constant_of, number_of
from asc_ir.ops import tile

_PADS = {0: 1, math.inf: 2, -math.inf: 3}


def is_inside(op: tile.WindowOp) -> bool:
    """Whether constants show that all of the tile lies in the matrix."""
    shape = tile.tile_type(tile.tiles_of(op)[0]).shape
    axes = zip((op.rows, op.columns), (op.first_row, op.first_column), shape, strict=True)
    known = [(constant_of(length), constant_of(first), size) for length, first, size in axes]
    return all(n is not None and at is not None and at + size <= n for n, at, size in known)


def _pad_of(op: tile.LoadOp) -> int:
    if (number := number_of(op.pad)) not in _PADS:
        refuse(op, "a pad that is not 0, math.inf or -math.inf")
    return _PADS[number]


@contextmanager
def _view(w: Writer, op: tile.WindowOp, buffer: Buffer) -> Iterator[tuple[Value, list[Value]]]:
    """The part of the matrix that a tile covers, and its sizes. It is never empty in the body."""
    axes: list[tuple[SSAValue, ...]] = [
        (op.rows, op.row_stride, op.first_row),
        (op.columns, op.column_stride, op.first_column),
    ]
    shape = tile.tile_type(tile.tiles_of(op)[0]).shape
    lengths, strides, firsts = ([*map(w.index, each)] for each in zip(*axes, strict=True))
    is_turned = shape != buffer.form.shape
    if is_turned:
        lengths, strides, firsts = lengths[::-1], strides[::-1], firsts[::-1]
    if strides[1] != w.index(1):
        refuse(op, "a tile whose elements are not adjacent")
    if buffer.form.shape[0] == 1:
        strides[0] = lengths[1] if strides[0] == w.index(0) else strides[0]
    sizes, dtype = [*map(w.index, buffer.form.shape)], buffer.form.dtype
    view = w.alias(f"view_{dtype}", f"!pto.tensor_view<?x?x{dtype}>")
    text = "pto.make_tensor_view {}, shape = [{}, {}], strides = [{}, {}] : {}"
    whole = w.define(text.format(w.values[op.address], *lengths, *strides, view), view, "view")

    def part(rows: object, columns: object) -> Value:
        stem = f"part_{rows}x{columns}_{dtype}".replace("?x?_", "")
        type_ = w.alias(stem, f"!pto.partition_tensor_view<{rows}x{columns}x{dtype}>")
        text = "pto.partition_view {}, offsets = [{}, {}], sizes = [{}, {}] : {} -> {}"
        return w.define(text.format(whole, *firsts, *sizes, view, type_), type_, "part")

    if is_inside(op):
        yield part(*buffer.form.shape), sizes
        return
    left = (w.arith("subi", *each) for each in zip(lengths, firsts, strict=True))
    sizes = [w.arith("minsi", *each, hint="size") for each in zip(left, sizes, strict=True)]
    w.line(f"scf.if {compared(w, 'gt', w.arith('minsi', *sizes), w.index(0))} {{")
    with w.indented():
        yield part("?", "?"), sizes
    w.line("}")


@contextmanager
def _cut_to(w: Writer, buffer: Buffer, sizes: list[Value]) -> Iterator[None]:
    whole = [*map(w.index, buffer.form.shape)]
    if sizes != whole:
        buffer.set_valid(w, *sizes)
    yield
    if sizes != whole:
        buffer.set_valid(w, *whole)


def load(w: Writer, op: tile.LoadOp, target: Buffer) -> None:
    target = filled = target.in_rows(w)
    if not is_inside(op):
        pad = _pad_of(op)
        target.fill(w, w.values[op.pad], number_of(op.pad))
        if target.form.location == "vec":  # A copy there spoils the rest of its last block.
            filled = Buffer.allocate(w, target.form._replace(is_dynamic=True), "ragged")
    with _view(w, op, filled) as (part, sizes), _cut_to(w, filled, sizes):
        w.instruction("tload", filled.value, part)
        if filled is not target:
            padded = target.viewed(w, target.form._replace(pad=pad), "padded")
            w.instruction("tfillpad", padded.value, filled.value)


def store(w: Writer, op: tile.StoreOp, source: Buffer) -> None:
    source = source.in_rows(w)
    if not (is_inside(op) or source.form.is_dynamic):
        ragged = Buffer.allocate(w, source.form._replace(is_dynamic=True), "ragged")
        w.instruction("tmov", ragged.value, source.value)
        source = ragged
    element = w.values[op.address].type.removeprefix("!pto.ptr<").removesuffix(">")
    narrowed = source._replace(form=source.form._replace(dtype=element))
    with _view(w, op, narrowed) as (part, sizes), _cut_to(w, source, sizes):
        adds = " {atomicType = #pto<atomic_type atomic_add>}" if op.adds is not None else ""
        w.instruction("tstore", part, source.value, options=adds)
