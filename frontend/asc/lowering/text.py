"""f-strings and `print`, which become a format and its values."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import Any

from xdsl.ir import SSAValue

from asc.errors import Refusal
from asc.language.core.dtype import bool_, float32
from asc.language.core.ir_value import IRValue, PlainValue
from asc.lowering import python_calls
from asc.lowering.compilation import Rule
from asc.lowering.conversions import convert, describe, refuse_opaque
from asc.lowering.frame import Frame
from asc_ir import types
from asc_ir.ops.api import api_op
from asc_ir.ops.control import IfOp, YieldOp


@dataclass(frozen=True, eq=False)
class Text:
    """A string that has run-time numbers in it. It can be printed, or be an assertion's message."""

    pieces: tuple[str | PlainValue, ...]

    def _refuse(self, *_: object) -> Any:
        raise Refusal("a string with run-time values in it can only be printed. Use print(...).")

    __str__ = __repr__ = __format__ = __len__ = __eq__ = __add__ = __radd__ = _refuse
    __hash__ = object.__hash__


def _joined(frame: Frame, texts: list[str | Text]) -> str | Text:
    pieces = [p for each in texts for p in (each.pieces if isinstance(each, Text) else [each])]
    constant = [each for each in pieces if isinstance(each, str)]
    if len(constant) == len(pieces):
        return "".join(constant)
    return frame.compilation.born(Text(tuple(pieces)))


def as_text(frame: Frame, value: object, spell: Any = str) -> str | Text:
    """What `str(value)` is, or with another `spell`, `repr(value)`."""
    if isinstance(value, Text):
        return value
    if isinstance(value, PlainValue):
        refuse_opaque(value.dtype)
        return frame.compilation.born(Text((value,)))
    if isinstance(value, IRValue):
        raise Refusal(f"{describe(value)} cannot be printed. Print numbers, as from get_value.")
    if type(value) in (tuple, list) and python_calls.has_run_time(frame.compilation, value):
        assert isinstance(value, tuple | list)
        opening, closing = "[]" if isinstance(value, list) else ("(", ",)"[len(value) > 1 :])
        items = [piece for each in value for piece in (", ", as_text(frame, each, repr))]
        return _joined(frame, [opening, *items[1:], closing])
    return str(python_calls.operate(frame, spell, value))


def _formatted(frame: Frame, node: ast.FormattedValue) -> str | Text:
    value = frame.evaluate(node.value)
    spec = frame.evaluate(node.format_spec) if node.format_spec else ""
    if node.conversion != -1:
        value = as_text(frame, value, {"s": str, "r": repr, "a": ascii}[chr(node.conversion)])
    if not python_calls.has_run_time(frame.compilation, (value, spec)):
        return str(python_calls.operate(frame, format, value, spec))
    if isinstance(value, PlainValue) and spec in ("f", ".6f"):
        value, spec = value.cast(float32), ""
    elif isinstance(value, PlainValue) and spec == "d" and not value.dtype.is_float():
        value, spec = +value, ""
    if spec:
        raise Refusal(
            f"a device's printf has no widths or precisions, so ':{spec}' cannot be applied to a"
            " run-time value. Leave it out."
        )
    return as_text(frame, value)


def format_operands(frame: Frame, text: str | Text) -> list[SSAValue]:
    """A printf format, and then its values."""
    builder, spelled, values = frame.builder, "", []
    for piece in text.pieces if isinstance(text, Text) else [text]:
        if isinstance(piece, str):  # A device's printf does not document "%%".
            spelled += piece.replace("%", "%s")
            values += [builder.string("%")] * piece.count("%")
        elif piece.dtype is bool_:
            spelled += "%s"
            values.append(_true_or_false(frame, piece))
        elif piece.dtype.is_float():
            spelled += "%f"
            values.append(convert(builder, piece, float32))
        else:
            spelled += f"%{'l' * (piece.dtype.bitwidth == 64)}{'du'[piece.dtype.is_unsigned()]}"
            values.append(piece._ir)
    return [builder.string(spelled), *values]


def _true_or_false(frame: Frame, value: PlainValue) -> SSAValue:
    builder, blocks = frame.builder, []
    for word in ("True", "False"):
        with builder.new_block() as block:
            builder.add(YieldOp, [builder.string(word)])
        blocks.append(block)
    return builder.add(IfOp, [value._ir], [types.StringType()], blocks=blocks).results[0]


def print_values(
    frame: Frame,
    *values: object,
    sep: str | None = " ",
    end: str | None = "\n",
    flush: bool = False,
) -> None:
    texts = [
        piece for each in values for piece in (" " if sep is None else sep, as_text(frame, each))
    ]
    whole = _joined(frame, [*texts[1:], "\n" if end is None else end])
    frame.builder.add(api_op("printf"), format_operands(frame, whole))


RULES: dict[type[ast.AST], Rule] = {
    ast.JoinedStr: lambda frame, node: _joined(frame, [frame.evaluate(v) for v in node.values]),
    ast.FormattedValue: _formatted,
}
