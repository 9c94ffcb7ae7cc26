"""Scalars and addresses, in MLIR's `arith` dialect."""

import math

from xdsl.ir import Operation

from asc_codegen.pto.writer import Value, Writer, refuse, type_name
from asc_ir.ops import memory, scalar
from asc_ir.ops.api import ApiOp

_OF_INTEGERS = {
    **{name: f"{name}i" for name in ("add", "sub", "mul", "and", "or", "xor")},
    "div": "divsi",
    "mod": "remsi",
    "floor_div": "floordivsi",
    "ceil_div": "ceildivsi",
    "min": "minsi",
    "max": "maxsi",
    "shift_left": "shli",
    "shift_right": "shrsi",
}
_OF_FLOATS = {
    **{name: f"{name}f" for name in ("add", "sub", "mul", "div", "neg")},
    "min": "minimumf",
    "max": "maximumf",
}


def scalar_of(w: Writer, op: Operation) -> Value:
    """The result of an op that has no tile and no region."""
    if isinstance(op, ApiOp) and op.key in ("get_block_idx", "get_block_num"):
        return w.define(f"pto.{op.key}", "i64", op.key.removeprefix("get_"))
    if not isinstance(op, scalar.ConstantOp | scalar.ScalarOp | memory.OffsetOp):
        refuse(op, f"asc.{op.key}" if isinstance(op, ApiOp) else f"`{op.name.rpartition('.')[2]}`")
    type_, hint = type_name(op.results[0].type, op), op.results[0].name_hint
    operands = [w.values[each] for each in op.operands]
    if isinstance(op, scalar.ConstantOp):
        return constant(w, op.constant, type_)
    if isinstance(op, memory.OffsetOp):
        text = f"pto.addptr {operands[0]}, {w.index(op.operands[1])} : {type_} -> {type_}"
        return w.define(text, type_, hint)
    if isinstance(op, scalar.ConvertOp):
        return _converted(w, operands[0], type_)
    if isinstance(op, scalar.CompareOp):
        return compared(w, op.OPERATOR, *operands)
    return _computed(w, op, operands, hint)


def _is_float(type_: str) -> bool:
    return "f" in type_


def constant(w: Writer, number: object, type_: str) -> Value:
    assert isinstance(number, int | float)
    if type_ == "i1":
        return w.define(f"arith.constant {str(bool(number)).lower()}", type_)
    if not _is_float(type_):
        return w.define(f"arith.constant {number} : {type_}", type_)
    if math.isfinite(number):
        return w.define(f"arith.constant {number:.9e} : {type_}", type_)
    # ptoas would print such a constant as `Inf`, which is no C++. So it is made of a run-time 1.
    bits = 0x7FC00000 if math.isnan(number) else 0x7F800000 - ((number < 0) << 31)
    blocks = _converted(w, w.define("pto.get_block_num", "i64", "block_num"), "i32")
    word = w.arith(
        "muli", w.arith("minsi", blocks, constant(w, 1, "i32")), constant(w, bits, "i32")
    )
    return _converted(w, w.define(f"arith.bitcast {word} : i32 to f32", "f32"), type_)


def compared(w: Writer, relation: str, left: Value, right: Value) -> Value:
    if _is_float(left.type):
        test = "cmpf " + ("une" if relation == "ne" else f"o{relation}")
    else:
        sign = "" if relation in ("eq", "ne") else "u" if left.type == "i1" else "s"
        test = f"cmpi {sign}{relation}"
    return w.define(f"arith.{test}, {left}, {right} : {left.type}", "i1")


def _converted(w: Writer, value: Value, type_: str) -> Value:
    if value.type == type_:
        return value
    if type_ == "i1":
        return compared(w, "ne", value, constant(w, 0, value.type))
    if {value.type, type_} == {"f16", "bf16"}:
        value = _converted(w, value, "f32")
    grows = int(type_.lstrip("bfi")) > int(value.type.lstrip("bfi"))
    sign = "ui" if value.type == "i1" else "si"
    name = {
        (False, False): f"ext{sign}" if grows else "trunci",
        (False, True): f"{sign}tofp",
        (True, False): "fptosi",
        (True, True): "extf" if grows else "truncf",
    }[_is_float(value.type), _is_float(type_)]
    return w.define(f"arith.{name} {value} : {value.type} to {type_}", type_)


def _computed(w: Writer, op: scalar.ScalarOp, operands: list[Value], hint: str | None) -> Value:
    first, name = operands[0], op.OPERATOR
    if found := (_OF_FLOATS if _is_float(first.type) else _OF_INTEGERS).get(name):
        return w.arith(found, *operands, hint=hint)
    if _is_float(first.type) or name not in ("floor_mod", "neg", "not", "invert"):
        refuse(op, f"`{name}` of a scalar")
    if name == "floor_mod":
        whole = w.arith("muli", w.arith("floordivsi", *operands), operands[1])
        return w.arith("subi", first, whole, hint=hint)
    return w.arith(
        "muli" if name == "neg" else "xori", first, constant(w, -1, first.type), hint=hint
    )
