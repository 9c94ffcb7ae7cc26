"""Values that depend on a run-time condition."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from asc.errors import Refusal
from asc.language.bases import Tensor
from asc.language.core.dtype import bool_
from asc.language.core.ir_value import Handle, IRValue, PlainValue, TileValue
from asc.lowering import aliasing, arithmetic, layouts, python_calls
from asc.lowering.constructs import conflict, is_constant
from asc.lowering.layouts import Fixed, Layout
from asc_ir.ops.control import IfOp, YieldOp

if TYPE_CHECKING:
    from asc.lowering.compilation import Compilation
    from asc.lowering.frame import Frame

Condition = bool | PlainValue


def truth(frame: Frame, value: object) -> Condition:
    """What `bool(value)` is."""
    if isinstance(value, PlainValue):
        return value if value.dtype is bool_ else arithmetic.cast(frame.builder, value, bool_)
    if isinstance(value, TileValue):
        raise Refusal("a tile has a truth for each element. Use tl.where, or & and |.")
    if isinstance(value, IRValue) and not isinstance(value, Tensor):
        return True
    result = python_calls.operate(frame, bool, value)  # An author's `__bool__` may give either.
    return result if isinstance(result, PlainValue) else bool(result)


def negate(frame: Frame, condition: Condition) -> Condition:
    if isinstance(condition, bool):
        return not condition
    return arithmetic.logical_not(frame.builder, condition)


def merge(compilation: Compilation, values: Sequence[object], what: str) -> Layout:
    """The layout that takes the values which closed regions give to the current block."""

    def is_inner(value: object) -> bool:
        if isinstance(value, Handle):
            return not compilation.builder.is_visible(value._ir)
        return not is_constant(compilation, value)

    merged: Layout | None = layouts.layout_of(values[0])
    for value in values[1:]:
        merged = merged and layouts.join(merged, layouts.layout_of(value))
    if merged:
        merged = layouts.loosen(merged, lambda each: layouts.can_vary(each) and is_inner(each))
    if not merged or any(
        isinstance(p, Fixed) and is_inner(p.value) for p in layouts.flatten(merged)
    ):
        raise Refusal(f"{what} {conflict(values)}.")
    for value in values:
        compilation.freeze(value)
    return merged


def choose(
    frame: Frame, condition: Condition, then: Callable[[], Any], otherwise: Callable[[], Any]
) -> Any:
    """`then() if condition else otherwise()`. Only the chosen one runs."""
    if isinstance(condition, bool):
        return then() if condition else otherwise()
    builder, blocks, values = frame.builder, [], []
    frame.compilation.is_conditional = True
    for compute in (then, otherwise):
        with builder.new_block() as block:
            values.append(compute())
        blocks.append(block)
    if values[0] is True and values[1] is False and all(each.is_empty for each in blocks):
        return condition
    layout = merge(frame.compilation, values, "this value")
    leaves = layouts.leaves(layout)
    sharings = [aliasing.Sharing(builder.loop_depth) for _ in leaves]
    for block, value in zip(blocks, values, strict=True):
        parts = list(layouts.leaf_values(value, layout))
        for part, sharing in zip(parts, sharings, strict=True):
            if isinstance(part, Handle):
                aliasing.copy_into(builder, part, sharing)
        with builder.at_end_of(block):
            pairs = zip(parts, leaves, strict=True)
            builder.add(YieldOp, [layouts.to_ir(builder, *pair) for pair in pairs])
    op = builder.add(IfOp, [condition._ir], [leaf.ir_type for leaf in leaves], blocks=blocks)
    return layouts.rebuild(layout, map(layouts.wrap, leaves, op.results, sharings))


def any_of(frame: Frame, conditions: Iterator[Condition]) -> Condition:
    """Stops at the first that holds. Each is lowered only when the iterator gives it."""
    for condition in conditions:
        if condition is not False:
            found: Condition = choose(
                frame, condition, lambda: True, lambda: any_of(frame, conditions)
            )
            return found
    return False


def all_of(frame: Frame, conditions: Iterator[Condition]) -> Condition:
    for condition in conditions:
        if condition is not True:
            held: Condition = choose(
                frame, condition, lambda: all_of(frame, conditions), lambda: False
            )
            return held
    return True


def pick(frame: Frame, items: Sequence[Any], index: PlainValue) -> Any:
    """`items[index]`, by halving."""
    if not items:
        raise IndexError("index out of range")
    position = arithmetic.checked_index(frame.builder, index, len(items))

    def among(first: int, last: int) -> Any:
        if first == last:
            return items[first]
        middle = (first + last) // 2
        early = position <= middle
        return choose(frame, early, lambda: among(first, middle), lambda: among(middle + 1, last))

    return among(0, len(items) - 1)
