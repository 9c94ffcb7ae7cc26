"""Adds the ops that `asc.tile` asks for, once that has checked their shapes and dtypes."""

from collections.abc import Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import IntegerAttr, StringAttr, UnitAttr, i64
from xdsl.ir import Attribute, SSAValue

from asc.errors import Refusal
from asc.language.core.ir_value import IRValue, PlainValue
from asc.lowering import conversions
from asc.lowering.builder import Builder
from asc.lowering.compilation import Compilation
from asc.lowering.layouts import Leaf
from asc_ir.ops import tile


def add_tile_op(
    compilation: Compilation,
    name: str,
    operands: Sequence[Any],
    result: tuple[Any, ...] | None,
    attributes: Mapping[str, Any],
) -> Any:
    """An operand is an integer, a run-time value, or a number with its dtype.

    `result` is the class of a tile, its dtype and its shape.
    """
    architecture, builder = compilation.soc.architecture, compilation.builder
    if architecture.name == "310p":
        raise Refusal("tiles need data_copy_pad, which the 310P lacks. The A2/A3 and the 950 can.")
    if name == "Matmul" and architecture.name != "a2":
        raise Refusal(f"tl.matmul is not lowered for the {architecture.title}. Use asc.adv.Matmul.")
    compilation.require_kind(("aicore",), "asc.tile")
    compilation.note_buffer()
    compilation.has_tiles = True
    leaf = Leaf(result[0], result[1:]) if result else None
    op = builder.add(
        getattr(tile, f"{name}Op"),
        [_operand(builder, each) for each in operands],
        [leaf.ir_type] if leaf else [],
        {key: _attribute(each) for key, each in attributes.items() if each is not False},
    )
    return leaf and leaf.cls._wrap(op.results[0], leaf.arguments)


def _operand(builder: Builder, value: Any) -> SSAValue:
    if isinstance(value, tuple):
        return conversions.element(
            builder, value[0], value[1], f"a number for a tile of {value[1]}"
        )
    if isinstance(value, IRValue) and not isinstance(value, PlainValue):
        return value._ir
    return conversions.integer(builder, value, "a length, a stride or an offset")


def _attribute(value: Any) -> Attribute:
    if value is True:
        return UnitAttr()
    return StringAttr(value) if isinstance(value, str) else IntegerAttr(value, i64)
