"""The vector unit's instructions for each op on tiles in UB."""

from collections.abc import Iterator, Sequence
from typing import Any

from xdsl.dialects.builtin import IntAttr
from xdsl.ir import SSAValue

from asc_ir import types
from asc_ir.emitter import Emitter, Int
from asc_ir.ops.memory import AggregateOp
from asc_ir.tiles.layout import BLOCK, MAX_REPEATS, REPEAT, SIDE, Rows, align

_BLOCKS_OF_A_REPEAT = REPEAT // BLOCK
_ALIGNED_REPEATS = 240
"""The most of an instruction that writes one element for each, if the next is to be aligned."""
_WITH_SCALAR = ("add", "mul", "max", "min")
_FLOAT_OF_SIZE = {2: "float16", 4: "float32"}


def scratch(e: Emitter, like: Rows, count: int, width: int, name: str) -> Rows:
    pitch = align(width, like.per_block)
    tensor = e.buffer(like.dtype, align(count * pitch, like.lanes), name=name)
    return Rows(tensor, like.dtype, like.size, count, width, pitch)


def part(e: Emitter, rows: Rows, row: Int = 0, column: Int = 0, **changes: int) -> Rows:
    offset = row * rows.pitch + (0 if rows.repeats_a_block else column)
    return rows._replace(tensor=e.at(rows.tensor, offset), **changes)  # type: ignore[arg-type]


def copy(e: Emitter, target: Rows, source: Rows) -> None:
    if target.tensor is not source.tensor:
        e.call(
            "data_copy_local", target.tensor, source.tensor, align(source.span, source.per_block)
        )


def elementwise(e: Emitter, name: str, *operands: Rows, **constants: Any) -> None:
    """One instruction for all of the first operand, or as few as the others' pitches allow."""
    target = operands[0]
    has_blocks = any(each.repeats_a_block for each in operands)
    is_whole = target.pitch - target.width < max(SIDE, target.per_block)
    if not has_blocks and (
        target.height == 1 or (is_whole and len({o.pitch for o in operands}) == 1)
    ):
        e.call(f"{name}_l2", *(each.tensor for each in operands), target.span, **constants)
        return
    lanes = min(each.lanes for each in operands)
    steps = [each.pitch // each.per_block for each in operands]

    def call(row: Int, column: Int, mask: int, repeats: int, repeat_steps: Sequence[int]) -> None:
        kind = "binary" if len(operands) == 3 else "unary"
        block_steps = (int(not each.repeats_a_block) for each in operands)
        params = e.call(f"{kind}_repeat_params", *block_steps, *repeat_steps)
        tensors = [part(e, each, row, column).tensor for each in operands]
        e.call(f"{name}_l0", *tensors, mask, repeats, params, **constants)

    with e.together():
        if max(steps) <= MAX_REPEATS and target.width <= lanes * target.height:
            for row, count in e.pieces(target.height, MAX_REPEATS):
                for column, mask in e.pieces(target.width, lanes):
                    call(row, column, mask, count, steps)
            return
        along = [0 if each.repeats_a_block else lanes // each.per_block for each in operands]
        whole, rest = divmod(target.width, lanes)
        for row in e.turns(target.height):
            for first, count in e.pieces(whole, MAX_REPEATS):
                call(row, first * lanes, lanes, count, along)
            if rest:
                call(row, whole * lanes, rest, 1, along)


def spread(e: Emitter, column: Rows) -> Rows:
    """A block for each element, filled with it."""
    repeats = -(-column.width // _BLOCKS_OF_A_REPEAT)
    blocks = scratch(e, column, repeats * _BLOCKS_OF_A_REPEAT, column.per_block, "spread")
    with e.together():
        for first, count in e.pieces(repeats, _ALIGNED_REPEATS):
            at = first * _BLOCKS_OF_A_REPEAT
            params = e.call("brcb_repeat_params", 1, _BLOCKS_OF_A_REPEAT)
            e.call("brcb", part(e, blocks, at).tensor, e.at(column.tensor, at), count, params)
    return blocks._replace(pitch=blocks.pitch * (column.width > 1), repeats_a_block=True)


def binary(
    e: Emitter, name: str, target: Rows, left: Rows | SSAValue, right: Rows | SSAValue
) -> None:
    if name in _WITH_SCALAR and not (isinstance(left, Rows) and isinstance(right, Rows)):
        rows, value = (left, right) if isinstance(left, Rows) else (right, left)
        assert isinstance(rows, Rows)
        e.call(f"{name}s_l2", target.tensor, rows.tensor, value, target.span)
        return

    def as_rows(operand: Rows | SSAValue) -> Rows:
        if isinstance(operand, Rows):
            return operand
        block = scratch(e, target, 1, target.per_block, "scalar")
        e.call("duplicate_l2", block.tensor, operand, block.width)
        return block._replace(pitch=0, repeats_a_block=True)

    elementwise(e, name, target, as_rows(left), as_rows(right))


def select(e: Emitter, relation: str, target: Rows, *operands: Any) -> None:
    """Elements that are no floats are chosen as the floats with their bits."""
    left, right, then, otherwise = operands
    count = align(target.span, left.lanes)
    mask = e.buffer("uint8", align(count // 8, BLOCK), name="mask")
    key = "compare_l2" if isinstance(right, Rows) else "compare_scalar_l2"
    e.call(key, mask, left.tensor, getattr(right, "tensor", right), count, cmpMode=relation)
    result, first = (e.viewed(each.tensor, _FLOAT_OF_SIZE[each.size]) for each in (target, then))
    if isinstance(otherwise, Rows):
        second = e.viewed(otherwise.tensor, _FLOAT_OF_SIZE[otherwise.size])
        key, mode = "select_l2", "VSEL_TENSOR_TENSOR_MODE"
    else:
        second, key, mode = otherwise, "select_scalar_l2", "VSEL_TENSOR_SCALAR_MODE"
    e.call(key, result, mask, first, second, target.span, selMode=mode)


def reduce_across(e: Emitter, name: str, target: Rows, source: Rows) -> None:
    """Each row to one element. Long rows are halved first, which also keeps a sum accurate."""
    if not source.dtype.startswith("float"):
        _reduce_integers(e, name, target, source)
        return
    held = source
    while held.pitch == held.width and held.width % (2 * held.lanes) == 0:
        held = _fold_neighbours(e, name, held)
    while held.width > held.lanes:
        half = align(-(-held.width // 2), held.lanes)
        paired = held.width - half
        folded = held._replace(width=half)
        if held is source:
            folded = scratch(e, source, source.height, half, "halves")
            if paired < half:
                alone = paired - paired % source.per_block
                rest = part(e, source, 0, alone)
                elementwise(e, "max", part(e, folded, 0, alone, width=half - alone), rest, rest)
        elementwise(e, name, folded._replace(width=paired), held, part(e, held, 0, half))
        held = folded
    key = f"whole_reduce_{'sum' if name == 'add' else name}_l0"
    with e.together():
        for row, count in e.pieces(held.height, _ALIGNED_REPEATS):
            tensors = e.at(target.tensor, row), part(e, held, row).tensor
            step = held.pitch // held.per_block
            e.call(key, *tensors, held.width, count, 1, 1, step, order="ORDER_ONLY_VALUE")


def _fold_neighbours(e: Emitter, name: str, source: Rows) -> Rows:
    """Joins each repeat with the next. With no gap between the rows, one instruction does all."""
    lanes = source.lanes
    pairs = source._replace(height=source.span // (2 * lanes), width=lanes, pitch=2 * lanes)
    folded = scratch(e, source, pairs.height, lanes, "halves")
    elementwise(e, name, folded, pairs, part(e, pairs, 0, lanes))
    return folded._replace(height=source.height, width=source.width // 2, pitch=source.width // 2)


def _reduce_integers(e: Emitter, name: str, target: Rows, row: Rows) -> None:
    """No instruction does this, so each element of the one row gets a row of its own."""
    blocks = spread(e, row)._replace(height=row.width, repeats_a_block=False)
    reduce_down(e, name, target._replace(width=row.per_block, pitch=row.per_block), blocks)


def reduce_down(e: Emitter, name: str, target: Rows, source: Rows) -> None:
    """All rows to one, by halves."""
    held = source
    while held.height > 1:
        half = -(-held.height // 2)
        folded = target if half == 1 else held._replace(height=half)
        if held is source and half > 1:
            folded = scratch(e, source, half, source.pitch, "halves")._replace(width=source.width)
            if held.height % 2:
                copy(e, part(e, folded, half - 1), part(e, source, half - 1, height=1))
        elementwise(e, name, folded._replace(height=held.height - half), held, part(e, held, half))
        held = folded


def transpose(e: Emitter, target: Rows, source: Rows) -> None:
    """Each repeat turns one block of each of 16 rows."""
    dtype, halves = _FLOAT_OF_SIZE[source.size], source.size // 2
    target, source = (
        each._replace(tensor=e.viewed(each.tensor, dtype)) for each in (target, source)
    )

    def listed(tensors: Iterator[SSAValue]) -> SSAValue:
        return e.make(AggregateOp, [*tensors], types.ArrayType(IntAttr(SIDE), source.tensor.type))

    with e.together():
        for top, rows in e.pieces(source.height, SIDE):
            for block, repeats in e.pieces(-(-source.width // source.per_block), MAX_REPEATS):
                left = block * source.per_block
                to, origin = part(e, target, left, top), part(e, source, top, left)
                steps = (target.pitch, 1) if repeats > 1 else (0, 0)  # One repeat would add them.
                e.call(
                    "trans_data_to_5hd_tensors",
                    listed(
                        part(e, to, i // halves, i % halves * to.per_block).tensor
                        for i in range(SIDE)
                    ),
                    listed(part(e, origin, min(i, rows - 1)).tensor for i in range(SIDE)),
                    e.call("trans_data_to5_hd_params", False, False, repeats, *steps),
                )
