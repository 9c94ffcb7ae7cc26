"""Makes a header plain C++ for one chip, keeping its lines where they are.

Nothing is included and no macro is expanded, so a header is read without the rest of CANN.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

_COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w*)((?:\\\n|.)*)", re.MULTILINE)
# The device compiler's qualifiers, such as `__aicore__` and `__inout_pipe__(V)`.
_QUALIFIER = re.compile(r"\b__\w+__\b(?:\((?:[^()]|\([^()]*\))*\))?|\[\[.*?\]\]", re.DOTALL)
# A macro that brings its own brackets, as in `if ASCEND_IS_AIC {`.
_BARE_CONDITION = re.compile(r"\bif ([A-Z_]+)\b")
_OPERATORS: Mapping[type, Callable[..., Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def _blank(text: str) -> str:
    return "\n" * text.count("\n") or " "


def preprocess(text: str, macros: Mapping[str, int]) -> str:
    """Drops comments, qualifiers, directives, and the branches that these macros rule out."""
    text = _COMMENT_OR_STRING.sub(lambda m: '""' if m[0][0] == '"' else _blank(m[0]), text)
    kept: list[str] = []
    position = 0
    # For each open conditional: whether this branch is taken, and whether one has been.
    branches: list[tuple[bool, bool]] = []
    for directive in _DIRECTIVE.finditer(text):
        between = text[position : directive.start()]
        kept += between if all(on for on, _ in branches) else _blank(between), _blank(directive[0])
        position = directive.end()
        word, rest = directive[1], directive[2].replace("\\\n", " ").strip()
        if word in ("if", "ifdef", "ifndef"):
            test = {"if": rest, "ifdef": f"defined {rest}", "ifndef": f"!defined {rest}"}[word]
            branches.append((holds := _holds(test, macros), holds))
        elif word in ("elif", "else") and branches:
            done = branches[-1][1]
            holds = not done and (word == "else" or _holds(rest, macros))
            branches[-1] = holds, done or holds
        elif word == "endif" and branches:
            branches.pop()
    text = _BARE_CONDITION.sub(r"if (\1)", "".join(kept) + text[position:])
    return _QUALIFIER.sub(lambda match: _blank(match[0]), text)


def _holds(test: str, macros: Mapping[str, int]) -> bool:
    """An unknown macro is 0, as in C. A test that cannot be read is false."""
    test = re.sub(
        r"defined\s*(?:\(\s*(\w+)\s*\)|(\w+))", lambda m: str(int((m[1] or m[2]) in macros)), test
    )
    test = re.sub(r"\b[A-Za-z_]\w*", lambda match: str(macros.get(match[0], 0)), test)
    test = re.sub(r"!(?!=)", " not ", test).replace("&&", " and ").replace("||", " or ")
    try:
        return bool(_value(ast.parse(test.strip(), mode="eval").body))
    except (SyntaxError, KeyError, RecursionError, MemoryError):
        return False


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant():
            return node.value
        case ast.UnaryOp(op=ast.Not()):
            return not _value(node.operand)
        case ast.BoolOp():
            return (all if isinstance(node.op, ast.And) else any)(map(_value, node.values))
        case ast.Compare(ops=[op], comparators=[right]):
            return _OPERATORS[type(op)](_value(node.left), _value(right))
    raise KeyError(node)
