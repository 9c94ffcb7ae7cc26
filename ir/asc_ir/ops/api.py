"""The ops of the catalog: one for each overload, defined when it is first used."""

from functools import cache
from typing import ClassVar

from xdsl.dialects.builtin import ArrayAttr, IntegerAttr, StringAttr
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import var_operand_def, var_result_def

from asc_catalog.types import Shape, Type, parse_type
from asc_ir import types
from asc_ir.ops.base import AscOp, define_op, require
from asc_ir.tables import OpSpec, find_enum, find_needs, find_op


class ApiOp(AscOp):
    """A call of an Ascend C API. What C++ must know at compile time is in its attributes."""

    SPEC: ClassVar[OpSpec]

    arguments = var_operand_def()
    outputs = var_result_def()

    @property
    def key(self) -> str:
        """Its name in the catalog's tables."""
        return self.name.removeprefix("ascendc.")

    @property
    def named_operands(self) -> dict[str, SSAValue]:
        return dict(zip((name for name, _ in self.SPEC.operands), self.operands, strict=False))

    @property
    def needs(self) -> set[str]:
        """What it asks of the kernel's type, by itself and by the enums' members that it names."""
        constants = [(type_, self.attributes[name]) for name, type_ in self.SPEC.attributes]
        for made in self.result_types:
            if isinstance(made, types.ObjectType):
                constants += zip(
                    (each for _, each in made.SPEC.template), made.arguments, strict=True
                )
        keys = (f"{enum}::{each.data}" for enum, each in constants if isinstance(each, StringAttr))
        return {need for key in (self.key, *keys) for need in find_needs(key)}

    @classmethod
    def takes_operands(cls) -> bool:
        return bool(cls.SPEC.operands)

    def verify_(self) -> None:
        spec = self.SPEC
        bound: dict[str, Attribute] = {}
        names = [name for name, _ in spec.attributes]
        require(set(self.attributes) == set(names), f"expected the attributes {names}")
        for name, type_name in spec.attributes:
            fits = _fits_attribute(self.attributes[name], name, type_name, bound)
            require(fits, f"the attribute {name} must be a {type_name}")
        operands = [(name, parse_type(type_name)) for name, type_name in spec.operands]
        count = len(self.operands)
        if operands and operands[-1][1].shape is Shape.VARIADIC:
            operands.pop()
            count = min(count, len(operands))
        require(count == len(operands), f"expected the operands {[name for name, _ in operands]}")
        for (name, expected), actual in zip(operands, self.operand_types, strict=False):
            require(_fits(actual, expected, bound), f"{name} must be a {expected}, not {actual}")
        fits = len(self.results) == bool(spec.result) and all(
            _fits(actual, parse_type(spec.result or ""), bound) for actual in self.result_types
        )
        require(fits, f"the result must be {spec.result or 'absent'}")


def _fits_attribute(value: Attribute, name: str, type_: str, bound: dict[str, Attribute]) -> bool:
    if type_ == "dtype":
        bound[name] = value
        return types.scalar_of(value) is not None
    if members := find_enum(type_):
        return isinstance(value, StringAttr) and value.data in members
    if type_ not in types.SCALAR_TYPES:  # The fields of a struct.
        return isinstance(value, ArrayAttr) and all(
            isinstance(each, IntegerAttr | StringAttr) for each in value
        )
    return isinstance(value, IntegerAttr) and (value.type == types.BOOL) == (type_ == "bool")


def _fits(actual: Attribute | None, expected: Type, bound: dict[str, Attribute]) -> bool:
    """Whether a type is of the expected form, given what the type variables are bound to."""
    if actual is None:
        return False
    if isinstance(actual, types.VariableType):  # An output.
        return _fits(actual.element, expected, bound)
    if expected.shape is Shape.VARIABLE:
        return bound.setdefault(expected.name, actual) == actual
    if expected.shape is Shape.SCALAR:
        # An integer argument is never narrowed, so any integer type will do.
        wanted = types.SCALAR_TYPES[expected.name]
        return actual == wanted or (types.is_integer(actual) and types.is_integer(wanted))
    if expected.shape is Shape.STRING:
        return isinstance(actual, types.StringType)
    if isinstance(actual, types.RecordType):
        return actual.title.data.endswith(f"::{expected.name}")
    if isinstance(actual, types.ObjectType):
        outer_fits = actual.is_a(expected.name)
    elif isinstance(actual, types.ArrayType):
        outer_fits = expected.shape is Shape.ARRAY and expected.length in (None, actual.length.data)
    elif isinstance(actual, types.AnyAddressType):
        outer_fits = types.memory_of(actual) in expected.memories
    else:
        return False
    return outer_fits and (not expected.element or _fits(actual.element, expected.element, bound))


@cache
def api_op(name: str) -> type[ApiOp]:
    """The op class for a name such as `add_l2`. Raises KeyError if the catalog lacks it."""
    spec = find_op(name)
    if spec is None:
        raise KeyError(name)
    return define_op(ApiOp, name, SPEC=spec, EFFECT=spec.effect)
