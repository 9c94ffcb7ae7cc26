"""Lowers statements, other than loops."""

import ast
import operator
from typing import Any

from asc.errors import Refusal
from asc.language.bases import Tensor
from asc.language.core.dtype import bool_
from asc.lowering import attributes, choices, python_calls, special_methods, tensor_operators, text
from asc.lowering.assignment import assign, set_item
from asc.lowering.compilation import Rule
from asc.lowering.constructs import Construct, lower_construct
from asc.lowering.conversions import convert
from asc.lowering.expressions import BINARY, apply_binary, condition, get_item, relate
from asc.lowering.frame import Frame
from asc_ir.ops.control import IfOp
from asc_ir.ops.scalar import AssertOp


def _expression(frame: Frame, node: ast.Expr) -> None:
    if isinstance(node.value, ast.BoolOp):
        condition(frame, node.value)
    else:
        frame.evaluate(node.value)


def _assign(frame: Frame, node: ast.Assign) -> None:
    match node:
        case ast.Assign(
            [ast.Subscript() as target],
            ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]),
        ):
            lhs, rhs = frame.evaluate(left), frame.evaluate(right)
            if tensor_operators.applies(op, lhs, rhs):
                place = frame.evaluate(target.value), frame.evaluate(target.slice)
                tensor_operators.compute(tensor_operators.destination(*place), op, lhs, rhs)
            elif isinstance(op, ast.operator):
                assign(frame, target, apply_binary(frame, op, lhs, rhs))
            else:
                assign(frame, target, relate(frame, op, lhs, rhs))
        case _:
            value = frame.evaluate(node.value)
            for each in node.targets:
                assign(frame, each, value)


def _annotated(frame: Frame, node: ast.AnnAssign) -> None:
    if node.value:
        assign(frame, node.target, frame.evaluate(node.value))


def _augmented(frame: Frame, node: ast.AugAssign) -> None:
    def updated(old: Any) -> Any:
        operand = frame.evaluate(node.value)
        if tensor_operators.applies(node.op, old, operand):
            tensor_operators.compute(old, node.op, old, operand)
            return old
        method = f"__i{BINARY[type(node.op)].__name__.rstrip('_')}__"
        if not hasattr(type(old), method):
            return apply_binary(frame, node.op, old, operand)
        # It is changed in place, for every name that it has.
        if special_methods.defines(old, method):
            bound = attributes.get_attribute(frame, old, method)
            return frame.compilation.call(frame, bound, [operand], {})
        frame.compilation.check_can_change(old)
        return python_calls.call_pure(frame, getattr(operator, method), [old, operand], {})

    match target := node.target:
        case ast.Name():
            frame.bind(target.id, updated(frame.read(target.id)))
        case ast.Attribute():
            owner, name = frame.evaluate(target.value), attributes.mangle(frame, target.attr)
            value = updated(attributes.get_attribute(frame, owner, name))
            attributes.set_attribute(frame, owner, name, value)
        case ast.Subscript():
            container, index = frame.evaluate(target.value), frame.evaluate(target.slice)
            value = updated(old := get_item(frame, container, index))
            if not (isinstance(container, Tensor) and value is old):  # A slice changes in place.
                set_item(frame, container, index, value)


def _delete(frame: Frame, node: ast.Delete) -> None:
    for target in node.targets:
        if isinstance(target, ast.Name):
            frame.unbind(target.id)
        elif isinstance(target, ast.Subscript):
            container = frame.evaluate(target.value)
            frame.compilation.check_can_change(container)
            del container[frame.evaluate(target.slice)]
        else:
            raise Refusal("a kernel can delete only a name or an item. Delete them one at a time.")


def _if(frame: Frame, node: ast.If) -> None:
    test, builder = condition(frame, node.test), frame.builder
    if isinstance(test, bool):
        frame.run(node.body if test else node.orelse)
        return

    def lower(construct: Construct) -> None:
        blocks, ends = [], []
        for body in (node.body, node.orelse):
            frame.resume(dict(construct.before))
            with builder.new_block() as block:
                ends.append(frame.run(body))
            blocks.append(block)
        builder.line = node.lineno
        construct.join(ends)
        builder.add(IfOp, [test._ir], blocks=blocks)

    assigned = frame.liveness.assigned(node)
    lower_construct(
        frame, node, assigned, frame.liveness.after(node) if assigned else assigned, lower
    )


def _assert(frame: Frame, node: ast.Assert) -> None:
    test, builder = condition(frame, node.test), frame.builder
    if test is True:
        return

    def message() -> object:
        return frame.evaluate(node.msg) if node.msg else ast.unparse(node.test)

    def check(holds: choices.Condition) -> None:
        details = text.format_operands(frame, text.as_text(frame, message()))
        builder.add(AssertOp, [convert(builder, holds, bool_), *details])

    if test is False and not frame.compilation.is_conditional:
        shown = text.as_text(frame, message())
        if isinstance(shown, str):
            raise Refusal(f"this assertion always fails: {shown}")
    if node.msg is None or isinstance(node.msg, ast.Constant):
        check(test)
    else:  # The message is evaluated only if the test fails.
        choices.choose(frame, test, lambda: None, lambda: check(False))


def _return(frame: Frame, node: ast.Return) -> None:
    assert frame.returns is not None
    frame.returns.jump(frame, frame.evaluate(node.value) if node.value else None)


RULES: dict[type[ast.AST], Rule] = {
    ast.Expr: _expression,
    ast.Assign: _assign,
    ast.AnnAssign: _annotated,
    ast.AugAssign: _augmented,
    ast.Delete: _delete,
    ast.If: _if,
    ast.Assert: _assert,
    ast.Return: _return,
    ast.Pass: lambda frame, node: None,
    ast.Break: lambda frame, node: frame.loops[-1][0].jump(frame),
    ast.Continue: lambda frame, node: frame.loops[-1][1].jump(frame),
}
