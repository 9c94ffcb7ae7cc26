"""Assigns a value to a target: a name, a field, an item, or a pattern of those."""

import ast
import operator
from typing import Any

from asc.errors import Refusal
from asc.language.core.ir_value import IRValue, PlainValue
from asc.lowering import aliasing, attributes, python_calls, special_methods
from asc.lowering.frame import Frame, plain


def assign(frame: Frame, target: ast.expr, value: object) -> None:
    match target:
        case ast.Name():
            frame.bind(target.id, value)
        case ast.Tuple() | ast.List():
            _unpack(frame, target.elts, value)
        case ast.Attribute():
            owner = frame.evaluate(target.value)
            attributes.set_attribute(frame, owner, attributes.mangle(frame, target.attr), value)
        case ast.Subscript():
            set_item(frame, frame.evaluate(target.value), frame.evaluate(target.slice), value)


def set_item(frame: Frame, container: Any, index: object, value: object) -> None:
    if special_methods.defines(container, "__setitem__"):
        python_calls.call_pure(frame, operator.setitem, [container, index, value], {})
        return
    if not isinstance(container, IRValue | tuple):
        frame.compilation.check_can_change(container)
        if isinstance(index, PlainValue):
            raise Refusal("a list cannot be assigned to at a run-time index. Use asc.array.")
        aliasing.claim(frame.builder, value, aliasing.IN_CONTAINER)
    operator.setitem(container, index, value)


def _unpack(frame: Frame, targets: list[ast.expr], value: object) -> None:
    items = [plain(each) for each in python_calls.iterate(frame, value)]
    star = next((i for i, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
    if star is not None and len(items) >= len(targets) - 1:
        end = star + len(items) - len(targets) + 1
        items[star:end] = [frame.compilation.born(items[star:end])]
    if len(items) != len(targets):
        raise Refusal(f"{len(items)} values cannot be unpacked into {len(targets)} targets.")
    for target, item in zip(targets, items, strict=True):
        assign(frame, target.value if isinstance(target, ast.Starred) else target, item)
