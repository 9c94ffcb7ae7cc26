"""Resolves one parameter from its definitions."""

from typing import Any

from asc_catalog.errors import CatalogError, Location, unknown
from asc_catalog.kinds import Kind
from asc_catalog.model import Param
from asc_catalog.naming import python_name
from asc_catalog.resolve.scope import Merged, Scope
from asc_catalog.scalars import SCALARS
from asc_catalog.schema import ParamSpec
from asc_catalog.types import Shape, Type, is_variable, parse_type

_KINDS = {kind.name.lower(): kind for kind in Kind}


def resolve_param(param_id: str, scope: Scope, used_at: Location, *, template: bool) -> Param:
    """The parameter that an id names in a list of arguments, or of template parameters."""
    definitions = scope.definitions(param_id)
    if is_variable(param_id) and not any(each.type for each in definitions):
        return _type_variable(param_id, Merged(definitions), used_at)
    if not definitions:
        known = {each for level in scope.params for each in level}
        raise unknown(used_at, "parameter", param_id, sorted(known))
    # A default may name another parameter, and so depend on what else is in the scope.
    if any(isinstance(each.default, str) for each in definitions):
        return _resolve(param_id, definitions, scope, template=template)
    key = param_id, template, *map(id, definitions)
    if key not in scope.resolved:
        scope.resolved[key] = _resolve(param_id, definitions, scope, template=template)
    return scope.resolved[key]


def _resolve(param_id: str, definitions: list[ParamSpec], scope: Scope, *, template: bool) -> Param:
    spec = Merged(definitions)
    for key in ("type", "doc"):
        if spec.get(key) is None:
            raise CatalogError(spec.at(key), f"the parameter '{param_id}' needs the key '{key}'.")
    name = spec.get("name") or param_id
    type_ = scope.type(spec.get("type"), spec.at("type"))
    if spec.get("access") and not (spec.get("memory") or type_.memories):
        raise CatalogError(spec.at("access"), f"say in which `memory` '{param_id}' may live.")
    default = _default(spec, "default", type_, scope)
    python_default = _default(spec, "python_default", type_, scope)
    is_reference = bool(spec.get("reference") or spec.get("output"))
    is_number = type_.shape in (Shape.SCALAR, Shape.VARIABLE)
    is_mutated = bool(spec.get("mutated"))
    return Param(
        name=name,
        python_name=spec.get("python") or python_name(name),
        type=type_,
        kind=_kind(spec, type_, scope, template=template),
        default=default,
        python_default=default if python_default is None else python_default,
        range=_range(spec, type_),
        access=spec.get("access"),
        memory=tuple(spec.get("memory") or type_.memories),
        reference=is_reference or is_mutated,
        doc=spec.get("doc"),
        location=definitions[-1].location,
        is_output=bool(spec.get("output")) or (is_reference and is_number),
        length_of=spec.get("length_of"),
        size_of=spec.get("size_of"),
        least_length=spec.get("least_length"),
        aliases=tuple(spec.get("aliases") or ()),
        pointer=bool(spec.get("pointer")),
        keyword=bool(spec.get("keyword")),
        element=spec.get("element"),
        field=spec.get("field"),
        is_updated=bool(spec.get("updated")),
        is_mutated=is_mutated,
        is_copied=bool(spec.get("copied")) and not is_mutated,
        cast=spec.get("cast"),
    )


def _type_variable(name: str, spec: Merged, used_at: Location) -> Param:
    default = spec.get("default")
    if default is not None and default not in SCALARS and not is_variable(str(default)):
        raise unknown(spec.at("default"), "dtype", str(default), SCALARS)
    return Param(
        name=name,
        python_name=spec.get("python") or "dtype",
        type=parse_type("dtype"),
        kind=Kind.TEMPLATE_TYPE,
        default=default,
        python_default=spec.get("python_default") or default,
        range=None,
        access=None,
        memory=(),
        reference=False,
        doc=spec.get("doc") or "The type of the elements.",
        location=used_at,
        cast=spec.get("cast"),
    )


def _kind(spec: Merged, type_: Type, scope: Scope, *, template: bool) -> Kind:
    """The kind that the type and the place imply. Only `address` has to be written out."""
    is_enum = type_.name in scope.enums
    if template:
        is_config = type_.name in scope.classes and scope.classes[type_.name].compile_time
        if not (is_enum or is_config or type_.shape is Shape.SCALAR):
            cause = (
                "a template value must be a scalar or an enum, or a `compile_time` struct,"
                f" not {type_}."
            )
            raise CatalogError(spec.at("type"), cause)
        implied = Kind.TEMPLATE_ENUM if is_enum else Kind.TEMPLATE_VALUE
    elif is_enum:
        implied = Kind.ENUM
    else:
        implied = {Shape.ARRAY: Kind.ARRAY, Shape.ADDRESS: Kind.POINTER}.get(
            type_.shape, Kind.VALUE
        )
    word = spec.get("kind")
    if word is None:
        return implied
    if word not in _KINDS:
        raise unknown(spec.at("kind"), "kind", word, _KINDS)
    if _KINDS[word] is not implied and (_KINDS[word], implied) != (Kind.ADDRESS, Kind.POINTER):
        cause = f"here a parameter of type {type_} is of kind '{implied.name.lower()}'."
        raise CatalogError(spec.at("kind"), f"{cause} Leave `kind` out.")
    return _KINDS[word]


def _range(spec: Merged, type_: Type) -> tuple[int, int] | None:
    given = spec.get("range")
    if type_.shape is not Shape.SCALAR or not SCALARS[type_.name].is_integer:
        return None
    least, greatest = SCALARS[type_.name].limits
    if given is None:
        return least, greatest
    if not least <= given[0] <= given[1] <= greatest:
        raise CatalogError(spec.at("range"), f"{given} is not a range of {type_} values.")
    return given[0], given[1]


def _default(spec: Merged, key: str, type_: Type, scope: Scope) -> Any:
    value = spec.get(key)
    if value is None:
        return None
    if enum := scope.enums.get(type_.name):
        if not isinstance(value, str) or value not in enum.members:
            raise unknown(spec.at(key), f"member of {type_} called", str(value), enum.members)
        return value
    if type_.name in scope.classes and value == {}:
        return ()
    if type_.name in scope.classes and isinstance(value, str):
        named = [name for name, each in scope.constants.items() if each.type == type_.name]
        if scope.classes[type_.name].as_type:  # Its default is another parameter.
            named = [name for level in scope.params for name in level]
        if value not in named:
            raise unknown(spec.at(key), f"constant of type {type_} called", value, named)
        return value
    if _fits(value, type_):
        return tuple(value) if isinstance(value, list) else value
    raise CatalogError(spec.at(key), f"{value!r} is not a value of type {type_}.")


def _fits(value: object, type_: Type) -> bool:
    if type_.shape is Shape.ARRAY and type_.element and isinstance(value, list):
        element = type_.element
        return type_.length in (None, len(value)) and all(_fits(each, element) for each in value)
    if type_.shape is Shape.SCALAR and SCALARS[type_.name].kind != "float":
        least, greatest = SCALARS[type_.name].limits
        wanted = bool if type_.name == "bool" else int
        return isinstance(value, int) and type(value) is wanted and least <= value <= greatest
    if type_.shape in (Shape.SCALAR, Shape.VARIABLE):
        return type(value) in (int, float)
    return type_.shape is Shape.STRING and isinstance(value, str)
