"""Lowers `dst[:] = a + b`, the operator form of the binary vector instructions.

An operator's result has no memory of its own, so it is computed straight into the slice that it is
assigned to. Anywhere else, an operator on tensors is refused.
"""

import ast

from asc import language
from asc.errors import Refusal
from asc.language.generated.basic_tensor import LocalTensor
from asc.lowering.conversions import describe

_FUNCTIONS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "div",
    ast.BitAnd: "bitwise_and",
    ast.BitOr: "bitwise_or",
}
_RELATIONS: dict[type[ast.AST], str] = {
    ast.Lt: "LT",
    ast.Gt: "GT",
    ast.Eq: "EQ",
    ast.LtE: "LE",
    ast.GtE: "GE",
    ast.NotEq: "NE",
}


def applies(op: ast.AST, lhs: object, rhs: object) -> bool:
    """Whether this is an operator that Ascend C has, on two local tensors."""
    is_known = type(op) in _FUNCTIONS or type(op) in _RELATIONS
    return is_known and all(isinstance(each, LocalTensor) for each in (lhs, rhs))


def destination(container: object, index: object) -> LocalTensor:
    """The tensor that `container[index] = ...` fills."""
    if not isinstance(container, LocalTensor):
        raise Refusal(f"an operator's result goes to a LocalTensor, not {describe(container)}.")
    if not isinstance(index, slice):
        raise Refusal("an operator's result fills a slice. Write dst[:] or dst[start:].")
    is_whole = all(each is None for each in (index.start, index.stop, index.step))
    return container if is_whole else container[index]


def compute(dst: LocalTensor, op: ast.AST, lhs: LocalTensor, rhs: LocalTensor) -> None:
    """Arithmetic covers the whole destination, and a comparison the whole of its left side."""
    if relation := _RELATIONS.get(type(op)):
        language.compare(dst, lhs, rhs, language.CMPMODE[relation], lhs.get_size())
    else:
        getattr(language, _FUNCTIONS[type(op)])(dst, lhs, rhs, dst.get_size())
