"""Makes the Python functions, classes and enums, with their stubs and docstrings."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from asc_catalog.descriptions import Description, describe_class, describe_function
from asc_catalog.generators import host_tiling
from asc_catalog.model import Catalog, Class, Constant, Family, Function, Layer, Param
from asc_catalog.rendering import GeneratedFile, render
from asc_catalog.signatures import Call, calls_of, python_default, python_signature, python_type
from asc_catalog.types import Shape

_FOLDER = "frontend/asc/language/generated"


class Stub(NamedTuple):
    """One Python function, and the rows that its calls are matched against."""

    name: str
    title: str
    signatures: list[str]
    docstring: str
    rows: list[tuple[object, ...]]


def generate(catalog: Catalog) -> Iterator[GeneratedFile]:
    yield render(f"{_FOLDER}/__init__.py", "package.py.j2")
    homes = {each.name: family.slug for family in catalog.families for each in family.classes}
    for family in catalog.families:
        homes |= {c.name: family.slug for c in family.constants if catalog.class_of(c.type)}
    for layer in catalog.layers:
        enums = [each for family in layer.families for each in family.enums]
        homes |= {each.python_name: f"{layer.name}_enums" for each in enums}
        yield render(f"{_FOLDER}/{layer.name}_enums.py", "enums.py.j2", enums=enums)
    for layer in catalog.layers:
        exports = _exports(layer)
        yield render(f"{_FOLDER}/{layer.name}.py", "exports.py.j2", layer=layer, exports=exports)
    yield from host_tiling.stubs(catalog)
    yield render(f"{_FOLDER}/homes.py", "homes.py.j2", homes=homes)
    for family in (each for layer in catalog.layers for each in layer.joined_families):
        yield _family(family, catalog, homes)


def _in_python(family: Family) -> list[Function]:
    return [f for f in family.functions if not all(each.cpp_only for each in f.overloads)]


def _exports(layer: Layer) -> dict[str, str]:
    """The module that defines each public name of a layer."""
    exports: dict[str, str] = {}
    for family in layer.joined_families:
        exports |= {each.python_name: family.slug for each in _in_python(family)}
        exports |= {each.name: family.slug for each in family.classes}
        exports |= {each.other_name: family.slug for each in family.classes if each.other_name}
        exports |= {
            name: family.slug
            for each in family.classes
            if each.is_tiling or each.compile_time
            for name in each.aliases
        }
        exports |= {each.name: family.slug for each in family.constants}
        exports |= {each.python_name: f"{layer.name}_enums" for each in family.enums}
    return exports


def _family(family: Family, catalog: Catalog, homes: dict[str, str]) -> GeneratedFile:
    types = [param.type for call in calls_of(family) for param in call.overload.python]
    types += (call.result for call in calls_of(family) if call.result)
    types += (arg.type for call in calls_of(family) for arg in call.overload.args if arg.is_output)
    builders = [each for each in family.functions if each.builds]
    types += (param.type for each in builders for param in each.overloads[0].python)
    types += (field.type for owner in family.classes for field in owner.fields)
    enums = {enum.python_name for each in types if (enum := catalog.enum_of(each.innermost))}
    named = {part.name for each in types for part in (each, each.element or each)}
    bases = {owner.base for owner in family.classes if owner.base}

    def imports(names: set[str]) -> list[tuple[str, str]]:
        return sorted((homes[name], name) for name in names if homes[name] != family.slug)

    return render(
        f"{_FOLDER}/{family.slug}.py",
        "stubs.py.j2",
        family=family,
        imports=imports(enums | bases),
        annotation_imports=imports((named & catalog.classes.keys()) - bases),
        functions=[_function(each, catalog) for each in _in_python(family) if not each.builds],
        builders=[_builder(each, catalog) for each in builders],
        constants={each.name: (_constant(each, catalog), each) for each in family.constants},
        configs=[_config(each, catalog) for each in family.classes if each.compile_time],
        tilings=[
            (each, _docstring(describe_class(each, catalog)), [*map(_tiling_field, each.fields)])
            for each in family.classes
            if each.is_tiling
        ],
        classes=[
            {
                "class": owner,
                "docstring": _docstring(describe_class(owner, catalog)),
                "template": tuple(param.name for param in owner.template),
                "fields": {each.python_name: _param(each, catalog) for each in owner.fields},
                "constructor": None if owner.made_by else _constructor(owner, catalog),
                "methods": [_function(each, catalog) for each in owner.methods],
            }
            for owner in family.classes
            if not (owner.compile_time or owner.is_tiling)
        ],
    )


def _constant(constant: Constant, catalog: Catalog) -> str:
    owner = catalog.class_of(constant.type)
    if owner is None or isinstance(constant.value, int):
        return repr(constant.value)
    fields = zip(owner.fields, constant.value, strict=True)
    values = (python_default(replace(f, python_default=value), catalog) for f, value in fields)
    return f"{owner.name}({', '.join(values)})"


def _builder(function: Function, catalog: Catalog) -> tuple[Stub, str]:
    """A function that gives a `compile_time` struct, and the expression that it returns."""
    (overload,) = function.overloads
    assert overload.returns is not None
    assert function.builds is not None
    struct = catalog.classes[overload.returns.type.name]
    fixed = dict(zip((each.name for each in struct.fields), function.builds, strict=True))
    fixed |= {each.field or each.name: each.default for each in overload.args}
    given = {each.field or each.name: each.python_name for each in overload.python}
    values = (
        given.get(f.name) or python_default(replace(f, python_default=fixed[f.name]), catalog)
        for f in struct.fields
    )
    return _function(function, catalog), f"{struct.name}({', '.join(values)})"


def _config(owner: Class, catalog: Catalog) -> dict[str, object]:
    """A struct that only templates take."""
    return {
        "name": owner.name,
        "docstring": _docstring(describe_class(owner, catalog)),
        "fields": [
            f"{each.python_name}: {python_type(each.type, catalog)}"
            + ("" if each.python_default is None else f" = {python_default(each, catalog)}")
            for each in owner.fields
        ],
        "constants": catalog.constants_of(owner),
        "aliases": owner.aliases,
    }


def _tiling_field(field: Param) -> str:
    if field.type.shape is Shape.NAMED:
        declared = f"_struct.StructField({field.type}"
    elif field.type.shape is Shape.ARRAY:
        declared = (
            f"_struct.ArrayField(DataType({field.type.innermost.name!r}), {field.type.length}"
        )
    else:
        declared = f"_struct.Field(DataType({field.type.name!r}), {field.python_default or 0!r}"
    return f"{field.python_name} = {declared}, name={field.name!r})"


def _function(function: Function, catalog: Catalog) -> Stub:
    owner = catalog.classes[function.owner] if function.owner else None
    description = describe_function(function, catalog)
    calls = [Call(overload, function, owner) for overload in function.overloads]
    title = description.name if owner else f"{catalog.module_of(function)}.{description.name}"
    return _stub(function.python_name, title, _docstring(description), calls, catalog)


def _constructor(owner: Class, catalog: Catalog) -> Stub:
    calls = [Call(overload, None, owner) for overload in owner.constructors]
    title = f"{catalog.module_of(owner)}.{owner.name}"
    return _stub("__init__", title, f"Makes a {owner.name}.", calls, catalog)


def _stub(name: str, title: str, doc: str, calls: Sequence[Call], catalog: Catalog) -> Stub:
    calls = [call for call in calls if not call.overload.cpp_only]
    signatures = (python_signature(call, catalog, with_self=True) for call in calls)
    rows = [_row(call, catalog) for call in calls]
    return Stub(name, title, list(dict.fromkeys(signatures)), doc, rows)


def _param(param: Param, catalog: Catalog) -> tuple[object, ...]:
    """The fields of `asc.language.api.Parameter`."""
    enum = catalog.enum_of(param.type)
    return (
        param.python_name,
        param.name,
        enum.python_name if enum else str(param.type),
        param.kind.value,
        param.python_default,
        param.range,
        param.length_of,
        param.least_length,
    )


def _row(call: Call, catalog: Catalog) -> tuple[object, ...]:
    """The fields of `asc.language.api.Overload`."""
    overload = call.overload
    written = {each.name for each in overload.python}
    unwritten = (each for each in (*overload.args, *overload.template) if each.name not in written)
    returns = overload.returns
    return (
        overload.op,
        python_signature(call, catalog).removesuffix(" -> None"),
        tuple(_param(each, catalog) for each in overload.python),
        tuple(
            _param(each, catalog)
            for each in unwritten
            if (each.python_default is not None and not each.twin_of) or each.length_of
        ),
        str(returns.python_type) if returns else None,
        overload.chips,
        overload.dtype_columns,
        {name: tuple(map(" ".join, rows)) for name, rows in overload.dtypes.items()},
        overload.mutates,
        tuple((each.name, str(each.type)) for each in overload.args if each.is_output),
        tuple(
            (name, each.word, each.args)
            for name, each in [("", overload.lanes), *overload.footprints.items()]
            if each
        ),
        tuple(each.name for each in call.assigned),
        bool(call.owner and call.owner.is_plain),
        {each.name: each.size_of for each in overload.args if each.name in overload.supplied},
        tuple((each.condition, each.cure) for each in overload.requirements),
        tuple(each.name for each in overload.args if each.is_updated),
        overload.called_from,
    )


def _docstring(api: Description) -> str:
    def item(text: str) -> str:
        return textwrap.fill(text, 92, initial_indent="    ", subsequent_indent="        ")

    sections = {
        "Args": [item(f"{name}: {doc}") for name, doc in api.params],
        "Returns": [item(api.returns)] if api.returns else [],
        "Constraints": [item(each) for each in api.constraints],
        "Chips and dtypes": [item(f"{chip}: {dtypes}") for chip, dtypes in api.chips],
    }
    pipes = f" It runs on the pipe {' or '.join(api.pipes)}." if api.pipes else ""
    paragraphs = [
        textwrap.fill(api.summary, 92),
        f"    {api.formula}" if api.formula else "",
        f"In C++ this is `{api.cpp_name}`.{pipes}",
        *("\n".join((f"{title}:", *lines)) for title, lines in sections.items() if lines),
    ]
    return "\n\n".join(filter(None, paragraphs))
