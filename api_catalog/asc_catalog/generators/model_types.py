"""Spells the catalog's types for the model: as its header takes them, and as its library does.

Integers are 64 bits wide on both sides, so that a value that does not fit reaches the check.
"""

import re
from typing import Any

from asc_catalog.errors import CatalogError, Location
from asc_catalog.model import Catalog, Class, Enum, Param, qualified
from asc_catalog.scalars import SCALARS
from asc_catalog.types import Shape, Type

MEMORIES = ("UB", "L1", "L0A", "L0B", "L0C", "BT", "FB")
"""A core's own memories, in the order of the model's `Memory`."""


def split_call(text: str) -> tuple[str, list[str] | None]:
    """Splits `name(a, b)` into its name and its arguments. A bare name has None for those."""
    name, bracket, rest = text.partition("(")
    return name, re.findall(r"[^,\s][^,]*", rest.removesuffix(")")) if bracket else None


def dtype_constant(name: str) -> str:
    """The model's `DType` for a scalar type."""
    return "DType::" + re.sub(r"^(u(?=int)|b(?=float))?.", lambda start: start[0].upper(), name)


def constant_of(catalog: Catalog, text: str) -> tuple[str, ...]:
    """The type and the value of a behaviour's argument that is a constant, or else nothing."""
    whole, (scope, _, member) = catalog.whole or catalog, text.rpartition("::")
    if text.isdigit():
        return "int64_t", text
    if text in ("true", "false"):
        return "bool", text
    if text in SCALARS:
        return "asc_model::DType", dtype_constant(text)
    if (named := whole.constants.get(text)) and whole.class_of(named.type):
        return f"const {exact_type(whole, named.type)}&", literal(whole, named.type, text)
    if (enum := whole.enums.get(scope)) and any(each.name == member for each in enum.members):
        return qualified(enum.namespace, enum.cpp_name), enum.cpp_prefix + member
    return ()


def handle_of(catalog: Catalog, owner: Class) -> str | None:
    """The struct that holds the state of a class's objects, if the model has one."""
    if owner.base:
        return handle_of(catalog, catalog.classes[owner.base])
    return split_call(owner.model)[0] if owner.model else None


def fields_struct(struct: Class) -> str:
    """The name of the struct that has the fields, which is never a template."""
    return f"{struct.name}Fields" if struct.template or struct.as_type else struct.name


def exact_type(catalog: Catalog, type_: Type) -> str:
    """The type as Ascend C declares it."""
    if type_.shape is Shape.SCALAR:
        return SCALARS[type_.name].cpp
    if type_.shape is Shape.STRING:
        return "const char*"
    if type_.shape is Shape.ADDRESS and type_.element:
        return f"{exact_type(catalog, type_.element)}*"
    if named := catalog.class_of(type_) or catalog.enum_of(type_):
        element = f"<{exact_type(catalog, type_.element)}>" if type_.element else ""
        name = named.cpp_name if isinstance(named, Enum) else named.name
        return qualified(named.namespace, name) + element
    return type_.name


def wide_type(catalog: Catalog, type_: Type) -> str:
    """The type in which a value reaches the model."""
    if type_.shape is Shape.VARIABLE:
        return "asc_model::Scalar"
    if type_.is_bytes:
        return "const void*"
    if type_.shape is Shape.SCALAR and SCALARS[type_.name].is_integer:
        return "uint64_t" if type_.name == "uint64" else "int64_t"
    return exact_type(catalog, type_)


def library_value(catalog: Catalog, type_: Type, location: Location) -> str:
    """The type of a value within the library, which has no templates."""
    if owner := catalog.class_of(type_):
        if owner.is_struct:
            return qualified(owner.namespace, fields_struct(owner))
        if handle := handle_of(catalog, owner):
            return f"asc_model::{handle}"
        raise CatalogError(location, f"the model has no {owner.name}. Give that class a 'model'.")
    if type_.shape is Shape.ARRAY and type_.element:
        if type_.element.memories:
            return "const void* const*"
        named = type_.element.shape is Shape.NAMED
        element = type_.element
        item = library_value(catalog, element, location) if named else exact_type(catalog, element)
        return f"const {item}*"
    special = {
        Shape.ADDRESS: "const void*",
        Shape.DTYPE: "asc_model::DType",
        Shape.VARIADIC: "asc_model::PrintList",
    }
    return special.get(type_.shape) or wide_type(catalog, type_)


def library_parameter(catalog: Catalog, param: Param) -> str:
    """The type of a parameter within the library."""
    if param.is_updated:
        is_address = param.type.shape is Shape.ADDRESS
        return f"{'const void*' if is_address else exact_type(catalog, param.type)}&"
    if param.is_output and not catalog.class_of(param.type):
        is_variable = param.type.shape is Shape.VARIABLE
        return "asc_model::Output" if is_variable else f"{exact_type(catalog, param.type)}&"
    if param.cast and catalog.enum_of(param.type):
        return "asc_model::Scalar"  # It takes a member, and also its number.
    value = library_value(catalog, param.type, param.location)
    if param.reference and param.type.shape is Shape.ARRAY:
        return value.removeprefix("const ")
    if not catalog.class_of(param.type):
        return value
    is_const = not (param.reference or param.is_copied)
    return f"{'const ' * is_const}{value}{'*' if param.pointer else '&'}"


def literal(catalog: Catalog, type_: Type, value: Any) -> str:
    """A default or a constant, in C++."""
    if enum := catalog.enum_of(type_):
        return f"{enum.cpp_prefix}{value}"
    if type_.shape is Shape.DTYPE:
        return SCALARS[value].cpp if value in SCALARS else str(value)
    if (owner := catalog.class_of(type_)) and isinstance(value, str):
        return value if owner.as_type else qualified(owner.namespace, value)
    if isinstance(value, tuple):
        return "{" + ", ".join(literal(catalog, type_.innermost, each) for each in value) + "}"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return '"' + "".join(f"\\{byte:03o}" for byte in value.encode()) + '"'
    return f"{value}u" if isinstance(value, int) and value >= 2**63 else repr(value)
