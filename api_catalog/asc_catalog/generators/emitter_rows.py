"""Makes the rows that drive the one emitter of API calls."""

from collections.abc import Iterator

from asc_catalog.kinds import Kind
from asc_catalog.model import Catalog, Class, Layer, Param, qualified
from asc_catalog.rendering import GeneratedFile, render
from asc_catalog.signatures import Call, calls_of, cpp_type, wrapping

_FOLDER = "codegen/asc_codegen/generated"


def generate(catalog: Catalog) -> Iterator[GeneratedFile]:
    yield render(f"{_FOLDER}/__init__.py", "layers.py.j2", layers=catalog.layers)
    for layer in catalog.layers:
        calls = (call for family in layer.families for call in calls_of(family))
        tables = {
            "ROWS": {call.overload.op: _row(call, catalog, layer) for call in calls},
            "CLASSES": {
                each.name: (
                    _class_name(each),
                    tuple(
                        (_enum_prefix(param, catalog), _default(param, catalog))
                        for param in (each.fields if each.as_type else each.template)
                    ),
                    {field.name: _enum_prefix(field, catalog) for field in each.fields},
                    {
                        c.value: qualified(each.namespace, c.name)
                        for c in catalog.constants_of(each)
                    },
                    bool(each.as_type),
                    each.include or layer.include_for(each),
                    each.cube_only_macro,
                )
                for family in layer.families
                for each in family.classes
            },
        }
        yield render(f"{_FOLDER}/{layer.name}.py", "tables.py.j2", layer=layer, tables=tables)


def _class_name(owner: Class) -> str:
    name = owner.as_type or owner.spelled or owner.name
    return name if owner.is_unnamed else qualified(owner.namespace, name)


def _enum_prefix(param: Param, catalog: Catalog) -> str:
    enum = catalog.enum_of(param.type)
    return enum.cpp_prefix if enum else ""


def _default(param: Param, catalog: Catalog) -> object:
    is_named = catalog.class_of(param.type) and param.default in catalog.constants
    return catalog.constants[param.default].value if is_named else param.default


def _row(call: Call, catalog: Catalog, layer: Layer) -> tuple[object, ...]:
    """The fields of `asc_codegen.ascendc.rows.Row`."""
    overload, params = call.overload, call.ir_params
    names = ["self"] * call.is_method + [each.name for each in params]
    # A type that C++ deduces is given by the first argument that shows it.
    givers = {each.type.variable: each.name for each in reversed(overload.args)}
    template = overload.template if call.function else ()
    givers |= {each.name: givers[each.twin_of] for each in template if each.twin_of}
    changed = {*overload.mutates, *(each.name for each in params if each.reference or each.pointer)}
    return (
        *_style(call),
        tuple(names),
        tuple([Kind.VALUE.value] * call.is_method + [each.kind.value for each in params]),
        tuple(names.index(givers.get(each.name, each.name)) for each in template),
        tuple(names.index(each.name) for each in overload.args),
        {each.name: _default(each, catalog) for each in template if each.default is not None},
        {each.name: _enum_prefix(each, catalog) for each in params if catalog.enum_of(each.type)},
        tuple(name for name in names if name in changed),
        dict(_ambiguous_zeros(call)),
        tuple(each.name for each in params if each.pointer),
        bool(overload.returns and overload.returns.cast),
        layer.include_for(call.function) if call.function else None,
        {p.name: around for p in params if any(around := wrapping(p, catalog))},
    )


def _style(call: Call) -> tuple[str, str]:
    if call.function is None:
        return "constructor", ""
    if call.function.expression:
        return "expression", call.function.expression
    if call.function.name == "operator[]":
        return "subscript", ""
    if call.owner:
        return "method", call.function.name
    returns = call.overload.returns
    style = "pointee" if returns and returns.pointer else "function"
    return style, qualified(call.function.namespace, call.function.name)


def _ambiguous_zeros(call: Call) -> Iterator[tuple[str, str]]:
    """A literal 0 is also a null pointer, so it matches an array in another overload."""
    for sibling in call.function.overloads if call.function else ():
        for mine, theirs in zip(call.overload.args, sibling.args, strict=False):
            if mine.range and theirs.kind is Kind.ARRAY:
                yield mine.name, cpp_type(mine.type)
