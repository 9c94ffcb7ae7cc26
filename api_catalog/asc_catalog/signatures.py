"""The signatures that follow from an overload: in Python, in the IR, and in C++."""

from collections.abc import Iterator
from typing import NamedTuple

from asc_catalog.kinds import Kind
from asc_catalog.model import Catalog, Class, Family, Function, Overload, Param, qualified
from asc_catalog.scalars import SCALARS
from asc_catalog.types import QUALIFIERS, Shape, Type, parse_type


class Call(NamedTuple):
    """An overload, with the function or the class that it belongs to."""

    overload: Overload
    function: Function | None
    """None for a constructor."""
    owner: Class | None

    @property
    def instance_type(self) -> Type:
        """The owner's type, in terms of its own type variable."""
        assert self.owner is not None
        variables = [each.name for each in self.owner.template if each.type.shape is Shape.DTYPE]
        return parse_type(self.owner.name + (f"<{variables[0]}>" if len(variables) == 1 else ""))

    @property
    def is_method(self) -> bool:
        return bool(self.owner and self.function)

    @property
    def ir_params(self) -> list[Param]:
        """What the op carries, in the order of `paramTypeLists`, without `self`.

        The arguments give the types that C++ deduces, and a constructor's result gives its whole
        template, so the op carries neither.
        """
        overload = self.overload
        template = overload.template if self.function else ()
        params = [*overload.args, *(each for each in template if each.name not in overload.deduced)]
        return sorted(params, key=lambda each: each.default is not None)

    @property
    def assigned(self) -> list[Param]:
        """The fields that Python's constructor takes, and C++ must assign after its own."""
        fields = {each.name for each in self.owner.fields} if self.owner else set()
        fields -= {each.name for each in self.overload.args}
        return [] if self.function else [p for p in self.overload.python if p.name in fields]

    @property
    def result(self) -> Type | None:
        if self.function is None:
            return self.instance_type
        return self.overload.returns.type if self.overload.returns else None


def calls_of(family: Family) -> Iterator[Call]:
    """The overloads that Python has."""
    calls = [Call(each, f, None) for f in family.functions if not f.builds for each in f.overloads]
    for owner in (each for each in family.classes if not each.compile_time):
        calls += (Call(each, None, owner) for each in owner.constructors)
        calls += (Call(each, m, owner) for m in owner.methods for each in m.overloads)
    calls = [call for call in calls if call.function or not (call.owner and call.owner.made_by)]
    return (call for call in calls if not call.overload.cpp_only)


def python_type(type_: Type, catalog: Catalog, *, result: bool = False) -> str:
    """The annotation that a kernel's author sees. Scalars are Python's own numbers."""
    match type_.shape:
        case Shape.SCALAR:
            kind = SCALARS[type_.name].kind
            return kind if kind in ("bool", "float") else "int"
        case Shape.VARIABLE:
            return "Any" if result else "float"
        case Shape.ARRAY:
            return f"Sequence[{python_type(type_.element or type_, catalog)}]"
        case Shape.NAMED:
            enum = catalog.enum_of(type_)
            return enum.python_name if enum else type_.name
        case Shape.ADDRESS:
            if type_.memories == ("GM",):
                return "GlobalAddress"
            return "Address" if "GM" in type_.memories else "LocalAddress"
    names = {Shape.STRING: "str", Shape.DTYPE: "DataType"}
    return names.get(type_.shape, "object")


def _is_integer(param: Param, overload: Overload) -> bool:
    """Whether it has a type variable that only integer types may stand for."""
    if param.type.shape is not Shape.VARIABLE or param.type.name not in overload.dtype_columns:
        return False
    column = overload.dtype_columns.index(param.type.name)
    dtypes = {row[column] for rows in overload.dtypes.values() for row in rows}
    return bool(dtypes) and all(SCALARS[each].is_integer for each in dtypes)


def python_default(param: Param, catalog: Catalog) -> str:
    if enum := catalog.enum_of(param.type):
        return f"{enum.python_name}.{param.python_default}"
    if param.type.shape is Shape.DTYPE:
        return f"DataType({param.python_default!r})"
    return "..." if catalog.class_of(param.type) else repr(param.python_default)


def python_signature(call: Call, catalog: Catalog, *, with_self: bool = False) -> str:
    """`(parameters) -> result`."""
    parameters = ["self"] if with_self and call.owner else []
    optional = set(call.overload.supplied).union(*call.overload.optional)
    for param in (call.overload.shortens or call.overload).python:
        parameters += ["*"] * param.keyword
        star = "*" if param.type.shape is Shape.VARIADIC else ""
        default = "" if param.python_default is None else f" = {python_default(param, catalog)}"
        default = " | None = None" if param.name in optional else default
        type_ = "int" if _is_integer(param, call.overload) else python_type(param.type, catalog)
        parameters.append(f"{star}{param.python_name}: {type_}{default}")
    types = call.overload.returned
    names = ", ".join(python_type(each, catalog, result=True) for each in types)
    if call.overload.returns and call.overload.returns.loops:
        names = "Iteration"
    result = f"tuple[{names}]" if len(types) > 1 else names or "None"
    return f"({', '.join(parameters)}) -> {result}"


def cpp_type(type_: Type) -> str:
    """The type as CANN's headers spell it, inside their namespace."""
    match type_.shape:
        case Shape.SCALAR:
            return SCALARS[type_.name].cpp.removeprefix("AscendC::")
        case Shape.ADDRESS if type_.element:
            qualifier = "|".join(QUALIFIERS[each] for each in type_.memories)
            return f"{qualifier} {cpp_type(type_.element)}*"
        case Shape.ARRAY if type_.element:
            return cpp_type(type_.element)
        case Shape.NAMED if type_.element:
            return f"{type_.name}<{cpp_type(type_.element)}>"
    names = {Shape.STRING: "__gm__ const char*", Shape.DTYPE: "typename", Shape.VARIADIC: "Args..."}
    return names.get(type_.shape, type_.name)


def wrapping(param: Param, catalog: Catalog) -> tuple[str, str]:
    """What C++ needs before and after an argument."""
    if param.cast and param.type.shape is Shape.DTYPE:
        return f"{param.cast}<", ">"
    if param.cast:  # No named cast leads from one address space to another.
        return f"({param.cast})(" if "*" in param.cast else f"static_cast<{param.cast}>(", ")"
    enum = catalog.enum_of(param.type)
    return "", "{}" if enum and enum.tags and param.kind is Kind.ENUM else ""


def _cpp_parameter(param: Param, catalog: Catalog) -> str:
    type_ = cpp_type(param.type)
    owner = catalog.class_of(param.type)
    enum = catalog.enum_of(param.type)
    if param.cast and param.type.shape is not Shape.DTYPE:
        type_ = param.cast
    elif (owner and owner.as_type) or (enum and enum.tags and param.kind.is_template):
        type_ = "class"
    elif owner or param.is_output:
        type_ = f"{'' if param.reference else 'const '}{type_}{'*' if param.pointer else '&'}"
    elif enum:
        type_ = enum.cpp_name
    text = f"{type_}{'&' * param.is_updated} {param.name}{'[]' if param.kind is Kind.ARRAY else ''}"
    if param.default is None:
        return text
    if enum:
        return f"{text} = {enum.cpp_prefix.removeprefix('AscendC::')}{param.default}"
    if param.type.shape is Shape.DTYPE:
        return f"{text} = {param.twin_of or SCALARS[param.default].cpp}"
    if catalog.class_of(param.type) and param.default:
        return f"{text} = {param.default}"
    return f"{text} = {'{}' if param.default == () else str(param.default).lower()}"


def cpp_prototype(call: Call, catalog: Catalog) -> str:
    overload = call.overload
    template = ", ".join(_cpp_parameter(each, catalog) for each in overload.template)
    parameters = ", ".join(_cpp_parameter(each, catalog) for each in overload.args)
    if call.function is None:
        assert call.owner is not None
        head = qualified(call.owner.namespace, call.owner.name)
    else:
        returns = cpp_type(overload.returns.type) if overload.returns else "void"
        returns += "*" if overload.returns and overload.returns.pointer else ""
        name = qualified(call.function.owner or "", call.function.name)
        head = f"{returns} {qualified(call.function.namespace, name)}"
    if overload.overloaded and template:
        variables = " and ".join(each.name for each in overload.template)
        return f"// One overload for each {variables}.\n{head}({parameters});"
    return (f"template <{template}>\n" if template else "") + f"{head}({parameters});"
