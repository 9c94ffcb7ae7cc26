"""Arithmetic on scalars, with Python's meaning wherever it differs from C++'s."""

from functools import cache
from typing import ClassVar

from xdsl.dialects.builtin import FloatAttr, IntegerAttr, StringAttr
from xdsl.irdl import (
    attr_def,
    irdl_op_definition,
    operand_def,
    result_def,
    var_operand_def,
)

from asc_ir import types
from asc_ir.ops.base import AscOp, define_op, require
from asc_ir.tables import Effect


@irdl_op_definition
class ConstantOp(AscOp):
    """A number or a string."""

    name = "ascendc.constant"
    EFFECT: ClassVar[Effect] = "none"

    value = attr_def()
    result = result_def()

    @property
    def constant(self) -> bool | int | float | str:
        if isinstance(self.value, IntegerAttr):
            number: int = self.value.value.data
            return bool(number) if self.value.type == types.BOOL else number
        if isinstance(self.value, FloatAttr):
            return self.value.value.data
        assert isinstance(self.value, StringAttr)
        return self.value.data

    def verify_(self) -> None:
        if isinstance(self.value, IntegerAttr | FloatAttr):
            fits = self.value.type == self.result.type and types.scalar_of(self.result.type)
        else:
            fits = isinstance(self.value, StringAttr) and self.result.type == types.StringType()
        require(fits, "the value must be a number or a string, of the result's type")


class ScalarOp(AscOp):
    """`ascendc.scalar.<operator>`."""

    EFFECT: ClassVar[Effect] = "none"
    OPERATOR: ClassVar[str]

    def verify_(self) -> None:
        scalars = map(types.scalar_of, (*self.operand_types, *self.result_types))
        require(all(scalars), "the operands and the result must be scalars")


class BinaryOp(ScalarOp):
    """Arithmetic on two scalars of the result's type. A result that does not fit is a fault.

    `div` and `mod` are C++'s, and round toward zero. `floor_div` and `floor_mod` are Python's.
    The exponent of `pow` is an integer of any type.
    """

    OPERATORS: ClassVar[tuple[str, ...]] = (
        *("add", "sub", "mul", "div", "mod", "floor_div", "floor_mod", "ceil_div", "pow"),
        *("shift_left", "shift_right", "and", "or", "xor", "min", "max"),
    )

    lhs = operand_def()
    rhs = operand_def()
    result = result_def()

    def verify_(self) -> None:
        super().verify_()
        if self.OPERATOR == "pow":
            require(types.is_integer(self.rhs.type), "the exponent must be an integer")
        else:
            require(self.rhs.type == self.result.type, "the operands must have the result's type")
        require(self.lhs.type == self.result.type, "the operands must have the result's type")


class CompareOp(ScalarOp):
    """Compares two scalars of one type, or an i64 with a ui64, by their true values."""

    OPERATORS: ClassVar[tuple[str, ...]] = ("eq", "ne", "lt", "le", "gt", "ge")

    lhs = operand_def()
    rhs = operand_def()
    result = result_def(types.BOOL)

    def verify_(self) -> None:
        super().verify_()
        wide = {types.SCALAR_TYPES["int64"], types.SCALAR_TYPES["uint64"]}
        operands = set(self.operand_types)
        require(len(operands) == 1 or operands == wide, "the operands must have one type")


class UnaryOp(ScalarOp):
    """A function of one scalar, of that scalar's type."""

    OPERATORS: ClassVar[tuple[str, ...]] = ("neg", "invert", "not", "abs", "floor", "sqrt")

    operand = operand_def()
    result = result_def()

    def verify_(self) -> None:
        super().verify_()
        require(self.operand.type == self.result.type, "the operand must have the result's type")


class ConvertOp(ScalarOp):
    """Converts a scalar to another type.

    `cast` keeps an integer's value, which must be known to fit; rounds to a float; and cuts a
    float toward zero. `narrow` checks that an integer fits. `wrap` keeps an integer's low bits.
    """

    OPERATORS: ClassVar[tuple[str, ...]] = ("cast", "narrow", "wrap")

    operand = operand_def()
    result = result_def()


@cache
def scalar_op(operator: str) -> type[ScalarOp]:
    """The op class for an operator, defined on first use. Raises KeyError if there is none."""
    for base in (BinaryOp, CompareOp, UnaryOp, ConvertOp):
        if operator in base.OPERATORS:
            return define_op(base, f"scalar.{operator}", OPERATOR=operator)
    raise KeyError(operator)


@irdl_op_definition
class RequireOp(AscOp):
    """Where CPython would raise: a fault on the model if the condition is false."""

    name = "ascendc.require"

    condition = operand_def(types.BOOL)
    message = attr_def(StringAttr)


@irdl_op_definition
class AssertOp(AscOp):
    """The author's own `assert`. The details are a format and its values, or nothing."""

    name = "ascendc.assert"

    condition = operand_def(types.BOOL)
    details = var_operand_def()
