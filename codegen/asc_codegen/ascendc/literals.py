"""Spells constants in C++."""

import math
from ctypes import c_float

from asc_catalog.scalars import ScalarType
from asc_codegen.ascendc.expression import Expression, Precedence

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}


def string_literal(text: str) -> str:
    """A literal that holds exactly this text, whatever is in it."""
    spelled = "".join(
        _ESCAPES.get(character) or (character if character.isprintable() else _octal(character))
        for character in text
    )
    return '"' + spelled.replace("??", "?\\?").replace("??", "?\\?") + '"'


def _octal(character: str) -> str:
    return "".join(f"\\{byte:03o}" for byte in character.encode(errors="replace"))


def number_literal(value: float, scalar: ScalarType) -> Expression:
    """An expression of exactly that type."""
    if scalar.kind == "bool":
        return Expression("true" if value else "false")
    text = float32_literal(value) if scalar.kind == "float" else _integer(int(value))
    bare = Expression(text, Precedence.UNARY if text.startswith("-") else Precedence.POSTFIX)
    if scalar.name in ("int32", "float32"):
        return bare
    if scalar.kind == "float":
        return Expression(f"static_cast<{scalar.cpp}>({text})")
    return Expression(f"{scalar.cpp}{{{text}}}", unconverted=bare, widened=True)


def _integer(value: int) -> str:
    if value in (-(1 << 31), -(1 << 63)):  # Without its sign it would have a wider type.
        return f"({value + 1} - 1)"
    return f"{value:#x}" if value >= 1 << 63 else str(value)


def float32_literal(value: float) -> str:
    value = shortest_float32(value)
    if math.isnan(value):
        return '__builtin_nanf("")'
    if math.isinf(value):
        return "__builtin_inff()" if value > 0 else "-__builtin_inff()"
    return f"{value!r}f"


def shortest_float32(value: float) -> float:
    """The float with the fewest digits that rounds to the same float32, which may be infinite."""
    rounded = c_float(value).value
    candidates = (float(f"{rounded:.{digits}g}") for digits in range(1, 10))
    return next((each for each in candidates if c_float(each).value == rounded), rounded)
