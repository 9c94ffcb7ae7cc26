"""Spells the scalar ops."""

from xdsl.ir import SSAValue

from asc_catalog.scalars import SCALARS, ScalarType
from asc_codegen.ascendc.expression import Expression, Precedence, call, infix, prefix
from asc_codegen.ascendc.prelude import Prelude
from asc_ir import types
from asc_ir.ops.scalar import CompareOp, ConstantOp, ConvertOp, ScalarOp, UnaryOp

_INFIX = {
    "add": ("+", Precedence.ADDITIVE),
    "sub": ("-", Precedence.ADDITIVE),
    "mul": ("*", Precedence.MULTIPLICATIVE),
    "div": ("/", Precedence.MULTIPLICATIVE),
    "mod": ("%", Precedence.MULTIPLICATIVE),
    "and": ("&", Precedence.BITWISE),
    "or": ("|", Precedence.BITWISE),
    "xor": ("^", Precedence.BITWISE),
}
_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_PREFIX = {"neg": "-", "invert": "~", "not": "!"}
_ON_FLOATS = {"floor_div": "float_floor_div", "floor_mod": "float_mod", "pow": "float_pow"}


def constant_of(value: SSAValue) -> object:
    return value.owner.constant if isinstance(value.owner, ConstantOp) else None


def _scalar(value: SSAValue) -> ScalarType:
    scalar = types.scalar_of(value.type)
    assert scalar is not None
    return scalar


def spell_scalar(op: ScalarOp, operands: list[Expression], prelude: Prelude) -> Expression:
    """An expression of exactly the result's type."""
    operator, result = op.OPERATOR, _scalar(op.results[0])
    if isinstance(op, ConvertOp):
        return _convert(operator, operands[0], _scalar(op.operand), result, prelude)
    if isinstance(op, UnaryOp):
        if operator in _PREFIX:
            return prefix(_PREFIX[operator], operands[0])
        return call(prelude.use(operator), operands[0])
    lhs, rhs = operands
    if isinstance(op, CompareOp):
        return _compare(op, lhs, rhs, prelude)
    if result.name == "uint64" and operator in ("add", "sub", "mul"):  # C++ wraps with no word.
        return call(prelude.use(f"unsigned_{operator}"), lhs.loose, rhs.loose)
    if operator in _INFIX:
        symbol, precedence = _INFIX[operator]
        lhs, rhs = _drop_one_cast(lhs, rhs)
        spelled = infix(lhs, symbol, rhs, precedence)
        return _static_cast(spelled, result) if result.bits < 32 else spelled
    count = constant_of(op.operands[1])
    if operator == "shift_right" and isinstance(count, int) and 0 <= count < result.bits:
        return infix(lhs, ">>", rhs.loose, Precedence.BITWISE)
    if result.kind == "float":
        operator = _ON_FLOATS.get(operator, operator)
    return call(prelude.use(operator), lhs, rhs)


def _drop_one_cast(lhs: Expression, rhs: Expression) -> tuple[Expression, Expression]:
    """C++ widens one operand to the type of the other."""
    if rhs.widened:
        return lhs, rhs.loose
    return (lhs.loose, rhs) if lhs.widened else (lhs, rhs)


def _compare(op: CompareOp, lhs: Expression, rhs: Expression, prelude: Prelude) -> Expression:
    if op.lhs.type == op.rhs.type:
        lhs, rhs = _drop_one_cast(lhs, rhs)
    elif _scalar(op.lhs).kind == "signed":
        lhs, rhs = call(prelude.use("compare"), lhs.loose, rhs.loose), Expression("0")
    else:
        lhs, rhs = Expression("0"), call(prelude.use("compare"), rhs.loose, lhs.loose)
    return infix(lhs, _COMPARISONS[op.OPERATOR], rhs, Precedence.COMPARISON)


def _static_cast(operand: Expression, target: ScalarType) -> Expression:
    return call(f"static_cast<{target.cpp}>", operand)


def _convert(
    operator: str, operand: Expression, source: ScalarType, target: ScalarType, prelude: Prelude
) -> Expression:
    if operator == "narrow":
        return call(f"{prelude.use('narrow')}<{target.cpp}>", operand)
    if target.kind == "bool":
        if source.bits == 16 and source.kind == "float":
            operand = _convert(operator, operand, source, SCALARS["float32"], prelude)
        return infix(operand, "!=", Expression("0"), Precedence.COMPARISON)
    if "float" in (source.kind, target.kind):
        return _convert_float(operand, source, target)
    if operator == "wrap":
        return _static_cast(operand, target)
    same_sign = source.kind == target.kind or target.kind == "signed"
    return _static_cast(operand.loose, target)._replace(
        unconverted=operand.loose,
        widened=same_sign
        and source.bits < target.bits
        and operand.widened == bool(operand.unconverted),
    )


def _convert_float(operand: Expression, source: ScalarType, target: ScalarType) -> Expression:
    """The scalar unit converts a float32 only to and from half, bfloat16 and signed integers."""
    float32, int64 = SCALARS["float32"], SCALARS["int64"]
    if source.name == "bfloat16":
        operand = call("AscendC::ToFloat", operand)
    elif source is not float32:
        if source.kind in ("unsigned", "bool"):
            operand = _static_cast(operand, int64)
        operand = _static_cast(operand, float32)
    if target.name == "bfloat16":
        return call("AscendC::ToBfloat16", operand)
    if target.kind == "unsigned":
        operand = _static_cast(operand, int64)
    return operand if target is float32 else _static_cast(operand, target)
