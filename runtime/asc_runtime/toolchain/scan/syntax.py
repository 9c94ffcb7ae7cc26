"""Parses C++ with tree-sitter, and works out the integer expressions in it."""

import functools
import operator
import re
from collections.abc import Callable
from typing import Any

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

_NUMBER = re.compile(r"(-?)\s*(0[xX][\da-fA-F]+|0[bB][01]+|\d+)[uUlLzZ]*")
_WIDEST = 1 << 64
_DEEPEST = 100


def _divide(left: int, right: int) -> int:
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


_UNARY: dict[str, Callable[[int], Any]] = {
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.invert,
    "!": operator.not_,
}
_BINARY: dict[str, Callable[[int, int], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": lambda left, right: left - right * _divide(left, right),
    "<<": lambda left, right: left << min(right, 64),
    ">>": operator.rshift,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&&": lambda left, right: bool(left and right),
    "||": lambda left, right: bool(left or right),
}


@functools.cache
def _language() -> Language:
    return Language(tree_sitter_cpp.language())


def parse(text: str) -> Node:
    """What it cannot make sense of becomes a node of the type `ERROR`."""
    return Parser(_language()).parse(text.encode(errors="replace")).root_node


def text_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def value_of(node: Node | None, of_other: Callable[[Node], Any], depth: int = 0) -> Any:
    """An expression's value, or None if that is not known. `of_other` gives names and calls."""
    if node is None or depth > _DEEPEST:
        return None

    def part(field: str) -> Any:
        return value_of(node.child_by_field_name(field), of_other, depth + 1)

    symbol = text_of(node.child_by_field_name("operator"))
    match node.type:
        case "number_literal":
            return _number(text_of(node))
        case "true" | "false":
            return int(node.type == "true")
        case "parenthesized_expression":
            return value_of(next(iter(node.named_children), None), of_other, depth + 1)
        case "conditional_expression":
            condition = part("condition")
            if not isinstance(condition, int):
                return None
            return part("consequence" if condition else "alternative")
        case "unary_expression":
            operand = part("argument")
            is_known = isinstance(operand, int) and symbol in _UNARY
            return int(_UNARY[symbol](operand)) if is_known else None
        case "binary_expression":
            return _binary(symbol, part("left"), part("right"))
    return of_other(node)


def _number(text: str) -> int | None:
    found = _NUMBER.fullmatch(text.replace("'", ""))
    if not found:
        return None
    sign, digits = found.groups()
    try:
        return int(sign + digits, 8 if digits.isdigit() and digits[0] == "0" else 0)
    except ValueError:
        return None


def _binary(symbol: str, left: Any, right: Any) -> int | None:
    known = [each for each in (left, right) if isinstance(each, int)]
    if symbol == "&&" and not all(known):
        return 0
    if symbol == "||" and any(known):
        return 1
    if len(known) < 2 or symbol not in _BINARY:
        return None
    try:
        result = int(_BINARY[symbol](left, right))
    except (ZeroDivisionError, ValueError):
        return None
    return result if abs(result) < _WIDEST else None
