"""Lowers expressions, other than calls."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from asc.errors import Refusal
from asc.language.bases import Tensor
from asc.language.core.ir_value import Address, Handle, IRValue, PlainValue, TileValue
from asc.lowering import aliasing, attributes, choices, python_calls, special_methods
from asc.lowering.assignment import assign
from asc.lowering.choices import Condition, choose
from asc.lowering.compilation import Rule
from asc.lowering.conversions import describe
from asc.lowering.frame import Frame, plain
from asc.lowering.liveness import assigned_in
from asc.source.descriptions import is_numpy

BINARY: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.MatMult: operator.matmul,
}
_UNARY: dict[type[ast.unaryop], Callable[[Any], Any]] = {
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
}
_ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}


def condition(frame: Frame, node: ast.expr) -> Condition:
    """An expression of which only the truth matters, so that its parts may have any types."""
    if isinstance(node, ast.BoolOp):
        _refuse_assignment(node.values[1:])
        combine = choices.all_of if isinstance(node.op, ast.And) else choices.any_of
        return combine(frame, (condition(frame, each) for each in node.values))
    return choices.truth(frame, frame.evaluate(node))


def _refuse_assignment(nodes: Sequence[ast.AST]) -> None:
    if any(isinstance(each, ast.NamedExpr) for node in nodes for each in ast.walk(node)):
        raise Refusal("`:=` cannot stand where it might be skipped. Assign on a line of its own.")


def apply_binary(frame: Frame, op: ast.operator, lhs: object, rhs: object) -> Any:
    if isinstance(lhs, Tensor) or isinstance(rhs, Tensor):
        raise Refusal(
            "an operator on tensors needs memory for its result. Write dst[:] = a + b, with one"
            " operator on two local tensors, or call an API, such as asc.adds(dst, a, 1, count)."
            " To read an element, call get_value(i)."
        )
    return plain(python_calls.operate(frame, BINARY[type(op)], lhs, rhs))


def _binary(frame: Frame, node: ast.BinOp) -> Any:
    return apply_binary(frame, node.op, frame.evaluate(node.left), frame.evaluate(node.right))


def _unary(frame: Frame, node: ast.UnaryOp) -> Any:
    if isinstance(node.op, ast.Not) and isinstance(node.operand, ast.BoolOp):
        return choices.negate(frame, condition(frame, node.operand))
    operand = frame.evaluate(node.operand)
    if not isinstance(node.op, ast.Not):
        return python_calls.operate(frame, _UNARY[type(node.op)], operand)
    if isinstance(operand, PlainValue) and operand.dtype.is_numeric():
        return operand == 0
    return choices.negate(frame, choices.truth(frame, operand))


def _boolean(frame: Frame, node: ast.BoolOp) -> Any:
    """`a and b` is `a` or `b` itself, and not just its truth."""
    _refuse_assignment(node.values[1:])
    is_and = isinstance(node.op, ast.And)

    def rest(first: int) -> Any:
        value = frame.evaluate(node.values[first])
        if first == len(node.values) - 1:
            return value
        test = choices.truth(frame, value)
        decided = (not is_and) if test is value else value
        sides = (lambda: rest(first + 1)), (lambda: decided)
        return choose(frame, test, *(sides if is_and else sides[::-1]))

    return rest(0)


def _conditional(frame: Frame, node: ast.IfExp) -> Any:
    _refuse_assignment([node.body, node.orelse])
    test = condition(frame, node.test)
    return choose(
        frame, test, lambda: frame.evaluate(node.body), lambda: frame.evaluate(node.orelse)
    )


def _compare(frame: Frame, node: ast.Compare) -> Any:
    if len(node.ops) == 1:
        lhs = frame.evaluate(node.left)
        return relate(frame, node.ops[0], lhs, frame.evaluate(node.comparators[0]))
    _refuse_assignment(node.comparators[1:])

    def links() -> Iterator[Condition]:
        lhs = frame.evaluate(node.left)
        for op, comparator in zip(node.ops, node.comparators, strict=True):
            rhs = frame.evaluate(comparator)
            yield choices.truth(frame, relate(frame, op, lhs, rhs))
            lhs = rhs

    return choices.all_of(frame, links())


def relate(frame: Frame, op: ast.cmpop, lhs: Any, rhs: Any) -> Any:
    if type(op) in _ORDERS:
        return plain(python_calls.operate(frame, _ORDERS[type(op)], lhs, rhs))
    if isinstance(op, ast.Eq | ast.NotEq):
        computes = any(isinstance(each, PlainValue | TileValue) for each in (lhs, rhs))
        if computes or not python_calls.has_run_time(frame.compilation, (lhs, rhs)):
            test = operator.eq if isinstance(op, ast.Eq) else operator.ne
            return plain(python_calls.operate(frame, test, lhs, rhs))
        holds = _equal(frame, lhs, rhs)
    elif isinstance(op, ast.In | ast.NotIn):
        holds = _contains(frame, rhs, lhs)
    else:
        holds = _identical(frame, lhs, rhs)
    return (
        choices.negate(frame, holds) if isinstance(op, ast.NotEq | ast.NotIn | ast.IsNot) else holds
    )


def _equal(frame: Frame, lhs: Any, rhs: Any) -> Condition:
    if type(lhs) is type(rhs) and isinstance(lhs, tuple | list):
        pairs = zip(lhs, rhs, strict=False)
        return len(lhs) == len(rhs) and choices.all_of(frame, (_equal(frame, *p) for p in pairs))
    if isinstance(lhs, Address) and isinstance(rhs, Address):
        raise Refusal("addresses cannot be compared. Compare their offsets.")
    return choices.truth(frame, python_calls.operate(frame, operator.eq, lhs, rhs))


def _contains(frame: Frame, container: Any, item: object) -> Condition:
    if special_methods.defines(container, "__contains__"):
        return choices.truth(frame, python_calls.operate(frame, operator.contains, container, item))
    if not python_calls.has_run_time(frame.compilation, (container, item)):
        return bool(python_calls.operate(frame, operator.contains, container, item))
    is_interval = isinstance(container, range) and container.step == 1
    if is_interval and isinstance(item, PlainValue) and not item.dtype.is_float():
        inside: Condition = (item >= container.start) & (item < container.stop)
        return inside
    items = python_calls.iterate(frame, container)
    return choices.any_of(frame, (_equal(frame, item, each) for each in items))


def _identical(frame: Frame, lhs: object, rhs: object) -> bool:
    if lhs is None or rhs is None or (lhs is rhs and isinstance(lhs, Handle)):
        return lhs is rhs
    if isinstance(lhs, IRValue) or isinstance(rhs, IRValue):
        raise Refusal(f"`is` cannot tell {describe(lhs)} from {describe(rhs)}. Use ==.")
    return bool(python_calls.operate(frame, operator.is_, lhs, rhs))


def get_item(frame: Frame, container: Any, index: object) -> Any:
    if isinstance(container, IRValue):
        return container[index]  # type: ignore[index]
    is_table = is_numpy(container) and getattr(container, "ndim", 0) > 0
    if isinstance(index, PlainValue) and is_table:
        container = container.tolist()
    if isinstance(index, PlainValue) and isinstance(container, tuple | list):
        return choices.pick(frame, [plain(each) for each in container], index)
    return plain(python_calls.operate(frame, operator.getitem, container, index))


def _subscript(frame: Frame, node: ast.Subscript) -> Any:
    return get_item(frame, frame.evaluate(node.value), frame.evaluate(node.slice))


def _slice(frame: Frame, node: ast.Slice) -> slice:
    return slice(*(each and frame.evaluate(each) for each in (node.lower, node.upper, node.step)))


def _attribute(frame: Frame, node: ast.Attribute) -> Any:
    owner = frame.evaluate(node.value)
    return attributes.get_attribute(frame, owner, attributes.mangle(frame, node.attr))


def evaluate_all(frame: Frame, nodes: Sequence[ast.expr]) -> list[Any]:
    """The items of a display, or the arguments of a call, with each `*` spread."""
    values: list[Any] = []
    for node in nodes:
        if isinstance(node, ast.Starred):
            values += map(plain, python_calls.iterate(frame, frame.evaluate(node.value)))
        else:
            values.append(frame.evaluate(node))
    return values


def _container(frame: Frame, container: Any) -> Any:
    aliasing.claim(frame.builder, container, aliasing.IN_CONTAINER)
    return container if isinstance(container, tuple) else frame.compilation.born(container)


def _dict(frame: Frame, node: ast.Dict) -> Any:
    items: dict[Any, Any] = {}
    for key, value in zip(node.keys, node.values, strict=True):
        items.update({frame.evaluate(key): frame.evaluate(value)} if key else frame.evaluate(value))
    return _container(frame, items)


def _comprehend(
    frame: Frame, clauses: Sequence[ast.comprehension], *results: ast.expr
) -> Iterator[Any]:
    """Unrolls a comprehension. As in Python, only its first iterable is evaluated at once."""
    _refuse_assignment([*clauses, *results])
    inner = frame.inner_scope(assigned_in(clause.target for clause in clauses))

    def turns(depth: int, iterable: object) -> Iterator[Any]:
        clause = clauses[depth]
        for item in python_calls.iterate(inner, iterable):
            assign(inner, clause.target, plain(item))
            tests = choices.all_of(inner, (condition(inner, each) for each in clause.ifs))
            if not isinstance(tests, bool):
                raise Refusal(
                    "a comprehension is built at compile time, so it cannot filter on a run-time"
                    " condition. Write `x if condition else 0`, or a loop."
                )
            if tests and depth + 1 < len(clauses):
                yield from turns(depth + 1, inner.evaluate(clauses[depth + 1].iter))
            elif tests:
                values = tuple(map(inner.evaluate, results))
                yield values if len(values) > 1 else values[0]

    return turns(0, frame.evaluate(clauses[0].iter))


def _walrus(frame: Frame, node: ast.NamedExpr) -> Any:
    frame.bind(node.target.id, frame.evaluate(node.value))
    return frame.read(node.target.id)


RULES: dict[type[ast.AST], Rule] = {
    ast.Constant: lambda _, node: node.value,
    ast.Name: lambda frame, node: frame.read(node.id),
    ast.Attribute: _attribute,
    ast.BinOp: _binary,
    ast.UnaryOp: _unary,
    ast.BoolOp: _boolean,
    ast.IfExp: _conditional,
    ast.Compare: _compare,
    ast.Subscript: _subscript,
    ast.Slice: _slice,
    ast.NamedExpr: _walrus,
    ast.Tuple: lambda f, node: _container(f, tuple(evaluate_all(f, node.elts))),
    ast.List: lambda f, node: _container(f, evaluate_all(f, node.elts)),
    ast.Set: lambda f, node: _container(f, set(evaluate_all(f, node.elts))),
    ast.Dict: _dict,
    ast.ListComp: lambda f, n: _container(f, list(_comprehend(f, n.generators, n.elt))),
    ast.SetComp: lambda f, n: _container(f, set(_comprehend(f, n.generators, n.elt))),
    ast.DictComp: lambda f, n: _container(f, dict(_comprehend(f, n.generators, n.key, n.value))),
    ast.GeneratorExp: lambda f, n: f.compilation.born(_comprehend(f, n.generators, n.elt)),
}
