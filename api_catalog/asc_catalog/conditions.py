"""Conditions on a template's arguments, as the catalog's `requires` writes them.

A condition is a Python expression of comparisons, `and` and `or`. Its names are template
parameters, or `chip`. A member of an enum, like an architecture, is its name in quotes.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from types import CodeType

CHIP = "chip"

_SYMBOLS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.In: "==",
    ast.NotIn: "!=",
}

Operand = int | str | ast.Name
Spell = Callable[[Operand, Operand], str]
"""Spells the first operand of a comparison, given the other."""


def holds(condition: str, values: Mapping[str, object]) -> bool:
    return bool(eval(_compiled(condition), {"__builtins__": {}}, values))


def names_in(condition: str) -> tuple[str, ...]:
    return _compiled(condition).co_names


def to_cpp(condition: str, spell: Spell) -> str:
    """Raises ValueError if it is not a condition."""
    try:
        return _translate(ast.parse(condition, mode="eval").body, spell)
    except SyntaxError as error:
        raise ValueError(error.msg) from None


@cache
def _compiled(condition: str) -> CodeType:
    return compile(condition, "<requires>", "eval")


def _translate(node: ast.expr, spell: Spell) -> str:
    match node:
        case ast.BoolOp(op=op, values=parts):
            joint = " && " if isinstance(op, ast.And) else " || "
            return joint.join(f"({_translate(each, spell)})" for each in parts)
        case ast.Compare(ops=ops) if all(type(op) in _SYMBOLS for op in ops):
            return " && ".join(_comparisons(node, spell))
    raise ValueError(f"'{ast.unparse(node)}' is no comparison by ==, !=, <, <=, in or not in")


def _comparisons(chain: ast.Compare, spell: Spell) -> Iterator[str]:
    for left, op, right in zip(
        [chain.left, *chain.comparators], chain.ops, chain.comparators, strict=False
    ):
        choices = [right]
        if isinstance(op, ast.In | ast.NotIn):
            if not isinstance(right, ast.Tuple):
                raise ValueError(f"'{ast.unparse(right)}' is no tuple")
            choices = right.elts
        pairs = [(_operand(left), _operand(each)) for each in choices]
        tests = [f"{spell(a, b)} {_SYMBOLS[type(op)]} {spell(b, a)}" for a, b in pairs]
        yield f"({' || '.join(tests)})" if isinstance(op, ast.In) else " && ".join(tests)


def _operand(node: ast.expr) -> Operand:
    match node:
        case ast.Name():
            return node
        case ast.Constant(value=int(value) | str(value)):
            return value
    raise ValueError(f"'{ast.unparse(node)}' is no name, integer or string")
