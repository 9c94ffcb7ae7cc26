"""The types of the dialect: MLIR's own for scalars, and one for each class of the catalog."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from xdsl.dialects import builtin
from xdsl.dialects.builtin import ArrayAttr, IntAttr, IntegerType, NoneType, Signedness, StringAttr
from xdsl.ir import Attribute, BuiltinAttribute, ParametrizedAttribute, TypeAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from asc_catalog.scalars import SCALARS, ScalarType
from asc_catalog.types import QUALIFIERS
from asc_ir.tables import ClassSpec, find_class, find_enum, find_mnemonic

TemplateArgument = str | int | Attribute | None
"""A dtype's name, an enum member's name, a number, or a struct's fields. None is an open dtype."""

_FLOATS = {"f16": builtin.f16, "bf16": builtin.bf16, "f32": builtin.f32, "f64": builtin.f64}


@irdl_attr_definition
class OpaqueType(ParametrizedAttribute, TypeAttribute):
    """An element that scalar ops cannot compute with, by its dtype's name."""

    name = "ascendc.opaque"

    dtype: StringAttr


def _mlir_type(scalar: ScalarType) -> Attribute:
    if scalar.kind == "opaque":
        return OpaqueType(StringAttr(scalar.name))
    if scalar.kind == "float":
        return _FLOATS[scalar.mlir]
    sign = Signedness.UNSIGNED if scalar.kind == "unsigned" else Signedness.SIGNLESS
    return IntegerType(1 if scalar.kind == "bool" else scalar.bits, sign)


SCALAR_TYPES = {name: _mlir_type(scalar) for name, scalar in SCALARS.items()}
BOOL = SCALAR_TYPES["bool"]
_SCALAR_OF = {type_: SCALARS[name] for name, type_ in SCALAR_TYPES.items()}
_SCALAR_OF_SHARED = {id(type_): scalar for type_, scalar in _SCALAR_OF.items()}


def scalar_of(type_: Attribute) -> ScalarType | None:
    """The scalar type that an IR type stands for, if it is one."""
    # Hashing an attribute is slow, and all but parsed IR uses the shared instances.
    if shared := _SCALAR_OF_SHARED.get(id(type_)):
        return shared
    return _SCALAR_OF.get(type_) if isinstance(type_, BuiltinAttribute | OpaqueType) else None


def is_integer(type_: Attribute) -> bool:
    scalar = scalar_of(type_)
    return scalar is not None and scalar.is_integer


@irdl_attr_definition
class AddressType(ParametrizedAttribute, TypeAttribute):
    """A pointer into global memory."""

    name = "ascendc.address"

    element: Attribute


@irdl_attr_definition
class LocalAddressType(ParametrizedAttribute, TypeAttribute):
    """A pointer into one of a core's own memories: `!ascendc.local_address<f32, "UB">`."""

    name = "ascendc.local_address"

    element: Attribute
    memory: StringAttr

    def verify(self) -> None:
        if self.memory.data == "GM" or self.memory.data not in QUALIFIERS:
            raise VerifyException(f"no local address points into '{self.memory.data}'")


AnyAddressType = AddressType | LocalAddressType


def memory_of(address: AnyAddressType) -> str:
    return address.memory.data if isinstance(address, LocalAddressType) else "GM"


@irdl_attr_definition
class VariableType(ParametrizedAttribute, TypeAttribute):
    """A place that values are stored to and loaded from."""

    name = "ascendc.variable"

    element: Attribute


@irdl_attr_definition
class StringType(ParametrizedAttribute, TypeAttribute):
    """A string literal."""

    name = "ascendc.string"


@irdl_attr_definition
class ArrayType(ParametrizedAttribute, TypeAttribute):
    """A C array: `!ascendc.array<2xui64>`."""

    name = "ascendc.array"

    length: IntAttr
    element: Attribute

    @classmethod
    def parse_parameters(cls, parser: AttrParser) -> Sequence[Attribute]:
        with parser.in_angle_brackets():
            shape, element = parser.parse_ranked_shape()
        if len(shape) != 1 or shape[0] < 1:
            parser.raise_error("an array has one length, of 1 or more")
        return IntAttr(shape[0]), element

    def print_parameters(self, printer: Printer) -> None:
        with printer.in_angle_brackets():
            printer.print_string(f"{self.length.data}x")
            printer.print_attribute(self.element)


@irdl_attr_definition
class TileType(ParametrizedAttribute, TypeAttribute):
    """A matrix as a value, in one of a core's memories: `!ascendc.tile<16x64xf32, UB>`."""

    name = "ascendc.tile"

    height: IntAttr
    width: IntAttr
    element: Attribute
    place: StringAttr

    @classmethod
    def of(cls, rows: int, columns: int, dtype: str, memory: str = "UB") -> TileType:
        return cls(IntAttr(rows), IntAttr(columns), SCALAR_TYPES[dtype], StringAttr(memory))

    @property
    def shape(self) -> tuple[int, int]:
        return self.height.data, self.width.data

    @property
    def scalar(self) -> ScalarType:
        found = scalar_of(self.element)
        assert found is not None
        return found

    @property
    def memory(self) -> str:
        """`UB`, `L0C`, `L1`, or `L1Z` for L1 with each 16 rows as a matrix of their own."""
        return self.place.data

    def moved_to(self, memory: str) -> TileType:
        return TileType(self.height, self.width, self.element, StringAttr(memory))

    @classmethod
    def parse_parameters(cls, parser: AttrParser) -> Sequence[Attribute]:
        with parser.in_angle_brackets():
            shape, element = parser.parse_ranked_shape()
            parser.parse_punctuation(",")
            memory = parser.parse_identifier()
        if len(shape) != 2 or min(shape) < 1 or scalar_of(element) is None:
            parser.raise_error("a tile has rows and columns of scalars")
        if memory not in ("UB", "L1", "L1Z", "L0C"):
            parser.raise_error("a tile is in UB, L1, L1Z or L0C")
        return *map(IntAttr, shape), element, StringAttr(memory)

    def print_parameters(self, printer: Printer) -> None:
        with printer.in_angle_brackets():
            printer.print_string("{}x{}x{}, {}".format(*self.shape, self.element, self.memory))


@irdl_attr_definition
class RecordType(ParametrizedAttribute, TypeAttribute):
    """A struct with C's layout, in which no field is aligned to more than `pack`.

    The kernel's author declared it, unless its title has a namespace.
    """

    name = "ascendc.record"

    title: StringAttr
    field_names: ArrayAttr[StringAttr]
    field_types: ArrayAttr[Attribute]
    pack: builtin.IntegerAttr

    @property
    def fields(self) -> dict[str, Attribute]:
        return {n.data: t for n, t in zip(self.field_names, self.field_types, strict=True)}

    def verify(self) -> None:
        if len(self.field_names) != len(self.field_types):
            raise VerifyException("a record needs one type for each field")


@dataclass(frozen=True)
class ObjectType(ParametrizedAttribute, TypeAttribute):
    """An instance of a catalog class: `!ascendc.tque<VECIN, 2, 0>`, `!ascendc.local_tensor<f32>`.

    A tensor may have a shape before its element type, which is kept but means nothing to C++.
    """

    SPEC: ClassVar[ClassSpec]

    shape: ArrayAttr[IntAttr]
    arguments: ArrayAttr[Attribute]

    @property
    def element(self) -> Attribute | None:
        """The first template argument that is a type."""
        return next((each for each in self.arguments if isinstance(each, TypeAttribute)), None)

    def is_a(self, class_name: str) -> bool:
        spec: ClassSpec | None = self.SPEC
        while spec and spec.name != class_name:
            spec = find_class(find_mnemonic(spec.base) or "") if spec.base else None
        return spec is not None

    @classmethod
    def parse_parameters(cls, parser: AttrParser) -> Sequence[Attribute]:
        shape: list[int] = []
        arguments: list[Attribute] = []
        for index, (_, type_name) in enumerate(cls.SPEC.template):
            parser.parse_punctuation("," if index else "<")
            if type_name == "dtype":
                if parser.parse_optional_punctuation("*"):
                    parser.parse_shape_delimiter()
                shape, element = parser.parse_ranked_shape()
                arguments.append(element)
            elif members := find_enum(type_name):
                if (member := parser.parse_identifier()) not in members:
                    parser.raise_error(f"{member} is not a member of {type_name}")
                arguments.append(StringAttr(member))
            elif type_name not in SCALARS:
                if not isinstance(fields := parser.parse_attribute(), ArrayAttr):
                    parser.raise_error(f"expected the fields of a {type_name}")
                arguments.append(fields)
            else:
                arguments.append(IntAttr(int(parser.parse_integer())))
        if arguments:
            parser.parse_punctuation(">")
        return ArrayAttr(map(IntAttr, shape)), ArrayAttr(arguments)

    def print_parameters(self, printer: Printer) -> None:
        def print_argument(argument: Attribute) -> None:
            if isinstance(argument, StringAttr | IntAttr):
                printer.print_string(str(argument.data))
                return
            for size in self.shape:
                printer.print_string(f"{size.data}x" if size.data >= 0 else "?x")
            printer.print_attribute(argument)

        if self.arguments:
            with printer.in_angle_brackets():
                printer.print_list(self.arguments, print_argument)


@cache
def object_type_class(mnemonic: str) -> type[ObjectType] | None:
    """The IR type of a catalog class. It is defined on first use, since most are never needed."""
    spec = find_class(mnemonic)
    if spec is None:
        return None
    members = {"name": f"ascendc.{mnemonic}", "SPEC": spec}
    return irdl_attr_definition(type(f"{spec.name}Type", (ObjectType,), members))


@cache
def object_type(class_name: str, *arguments: TemplateArgument) -> ObjectType:
    """The type of a catalog class with these template arguments."""
    type_class = object_type_class(find_mnemonic(class_name) or "")
    if type_class is None:
        raise KeyError(class_name)
    attributes: list[Attribute] = []
    for (_, type_name), argument in zip(type_class.SPEC.template, arguments, strict=True):
        if argument is None:
            attributes.append(NoneType())
        elif isinstance(argument, Attribute):
            attributes.append(argument)
        elif isinstance(argument, int):
            attributes.append(IntAttr(int(argument)))
        else:
            attributes.append(
                SCALAR_TYPES[argument] if type_name == "dtype" else StringAttr(argument)
            )
    return type_class.new((ArrayAttr(()), ArrayAttr(attributes)))


def is_copyable(type_: Attribute) -> bool:
    """Whether C++ may pass and assign it by value."""
    if isinstance(type_, ObjectType):
        return type_.SPEC.copyable
    return not isinstance(type_, ArrayType | VariableType)
