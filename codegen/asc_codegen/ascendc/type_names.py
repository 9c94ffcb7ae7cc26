"""Spells IR types in C++, and declares the author's structs."""

import re
from collections.abc import Sequence

from xdsl.dialects.builtin import ArrayAttr, IntAttr, IntegerAttr, NoneType, StringAttr
from xdsl.ir import Attribute, TypeAttribute

from asc_catalog.types import QUALIFIERS
from asc_codegen.ascendc.identifiers import Identifiers, identifier
from asc_codegen.ascendc.rows import find_class_row
from asc_codegen.errors import EmitError
from asc_ir import types

_NATURAL_PACK = 8
_QUALIFIED = re.compile(r"\w+(::\w+)+", re.ASCII)


def value_of(attribute: Attribute) -> object:
    """A constant as the rows have it."""
    if isinstance(attribute, IntegerAttr):
        return bool(attribute.value.data) if attribute.type == types.BOOL else attribute.value.data
    if isinstance(attribute, StringAttr | IntAttr):
        return attribute.data
    if isinstance(attribute, ArrayAttr):
        return tuple(map(value_of, attribute))
    scalar = types.scalar_of(attribute)
    return scalar.name if scalar else None


def _is_default(argument: Attribute, default: object) -> bool:
    is_type = isinstance(argument, TypeAttribute)
    return not is_type and default is not None and value_of(argument) == default


class TypeNames:
    """The types of one module."""

    def __init__(self, global_names: Identifiers) -> None:
        self._global_names = global_names
        self._names: dict[Attribute, str] = {}
        self._constants: dict[str, str] = {}
        self.includes: dict[str, str | None] = {}
        """The further headers that the types met so far need, each with its `cube_only_macro`."""
        self.in_vector_function = False
        self.declarations: list[str] = []
        """The structs and constants met so far, each after those that it holds."""

    def of(self, type_: Attribute) -> str:
        if scalar := types.scalar_of(type_):
            return scalar.cpp
        if (name := self._names.get(type_)) is None:
            name = self._names[type_] = self._spell(type_)
        return name

    def of_constant(self, class_name: str, fields: tuple[object, ...]) -> str:
        """The name of a struct's value, for a template, which takes it by reference."""
        row = find_class_row(class_name)
        if fields in row.constants:
            return row.constants[fields]
        spelled = (
            f"{enum}{each}" if isinstance(each, str) else str(each).lower()
            for enum, each in zip(row.fields.values(), fields, strict=True)
        )
        return self._declared(f"constexpr {row.name} %s{{{', '.join(spelled)}}};", "config")

    def of_choice(self, member: str) -> str:
        """The name of a constant that holds an enum's member, for a template's reference."""
        return self._declared(f"constexpr auto %s = {member};", "choice")

    def _declared(self, template: str, stem: str) -> str:
        """The name that a declaration gives, which stands in it as `%s`."""
        if template not in self._constants:
            self._constants[template] = self._global_names.new(stem)
            self.declarations.append(template % self._constants[template])
        return self._constants[template]

    def declare(self, type_: Attribute, name: str, *, reference: bool = False) -> str:
        """A declarator, such as `int32_t n` or `uint64_t mask[2]`."""
        if isinstance(type_, types.ArrayType):
            name = f"(&{name})" if reference else name
            return f"{self.of(type_.element)} {name}[{type_.length.data}]"
        return f"{self.of(type_)}{'&' if reference else ''} {name}"

    def _spell(self, type_: Attribute) -> str:
        match type_:
            case types.ObjectType():
                return self._instance(type_)
            case types.AddressType() | types.LocalAddressType():
                return f"{QUALIFIERS[types.memory_of(type_)]} {self.of(type_.element)}*"
            case types.StringType():
                return "__gm__ const char*"
            case types.RecordType():
                return self._record(type_)
            case NoneType():  # The element of a tensor that was never given an address.
                return "uint8_t"
        raise EmitError(f"Ascend C has no type for {type_}")

    def _instance(self, type_: types.ObjectType) -> str:
        declared = [type_name for _, type_name in type_.SPEC.template]
        return self._template(type_.SPEC.name, type_.arguments.data, declared)

    def _template(self, name: str, given: Sequence[Attribute], declared: Sequence[str]) -> str:
        """A class with its arguments, but for the last ones that C++ assumes."""
        row = find_class_row(name)
        if row.include:
            self.includes[row.include] = self.includes.get(row.include) or row.cube_only_macro
        arguments = list(zip(given, declared, row.template, strict=True))
        while len(arguments) > 1 and _is_default(arguments[-1][0], arguments[-1][2][1]):
            arguments.pop()
        spelled = [self._argument(each, type_, enum) for each, type_, (enum, _) in arguments]
        return f"{row.name}<{', '.join(spelled)}>" if spelled else row.name

    def _argument(self, argument: Attribute, declared: str, enum: str) -> str:
        if isinstance(argument, ArrayAttr):
            if not find_class_row(declared).as_type:
                return self.of_constant(declared, tuple(map(value_of, argument)))
            spelled = self._template(declared, argument.data, [""] * len(argument))
            return self._declared(f"using %s = {spelled};", "Matrix")
        if isinstance(argument, IntegerAttr):
            return str(value_of(argument)).lower()
        is_plain = isinstance(argument, StringAttr | IntAttr)
        return f"{enum}{value_of(argument)}" if is_plain else self.of(argument)

    def _record(self, record: types.RecordType) -> str:
        if _QUALIFIED.fullmatch(record.title.data):
            return record.title.data
        fields = [self.declare(type_, identifier(name)) for name, type_ in record.fields.items()]
        name = self._global_names.new(record.title.data)
        text = "\n".join((f"struct {name} {{", *(f"    {field};" for field in fields), "};"))
        if (pack := record.pack.value.data) < _NATURAL_PACK:
            text = f"#pragma pack(push, {pack})\n{text}\n#pragma pack(pop)"
        self.declarations.append(text)
        return name
