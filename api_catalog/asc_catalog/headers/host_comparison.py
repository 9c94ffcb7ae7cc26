"""Finds what the catalog and the headers disagree on in the host's tiling API."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from asc_catalog.headers.comparison import Difference, compare_members
from asc_catalog.headers.declarations import Declarations, Prototype, integer, parse_prototype
from asc_catalog.host.families import HostClass, HostEnum, HostFamily
from asc_catalog.model import Catalog

# `optiling` tells a struct with accessors from the plain one. No other namespace tells types apart.
_QUALIFIER = re.compile(r"\b(?:const |enum |(?!optiling\b)\w+::)|^::| ")
_OTHER_NAMES = {"TensorShape": "Shape", "TensorDataType": "DataType", "int": "int32_t"}


def compare_host(catalog: Catalog, folders: Sequence[Path]) -> Iterator[Difference]:
    """Every difference but what the catalog says that it leaves out."""
    paths = [path for folder in folders for path in sorted(folder.rglob("*.h")) if path.is_file()]
    for family in catalog.host:
        names = {Path(each).name for each in family.headers}
        found = Declarations()
        for path in (each for each in paths if each.name in names):
            found.read(path, [0])
        for each in _differences(family, found, catalog):
            if each.kind != "missing" or not catalog.omits(each.name, each.detail):
                yield each


def _differences(family: HostFamily, found: Declarations, catalog: Catalog) -> Iterator[Difference]:
    listed = {each.full_name for other in catalog.host for each in other.callables}
    for name in dict.fromkeys([*(each.full_name for each in family.callables), *found.functions]):
        if name not in listed or any(each.full_name == name for each in family.callables):
            yield from _compare_function(name, family, found)
    for struct in (each for each in family.classes if each.fields):
        yield from _compare_struct(struct, found)
    for enum in family.enums:
        yield from _compare_enum(enum, found)


def _type(cpp: str) -> str:
    return re.sub(r"\w+", lambda word: _OTHER_NAMES.get(word[0], word[0]), _QUALIFIER.sub("", cpp))


def _typed(type_: str, default: str | None) -> str:
    if default is None:
        return _type(type_)
    number = integer(default)
    return f"{_type(type_)} = {_type(default) if number is None else number}"


def _signature(prototype: Prototype) -> str:
    parameters = ", ".join(_typed(each.type, each.default) for each in prototype.args)
    return f"({parameters})" + (f" -> {_type(prototype.result)}" if prototype.result else "")


def _compare_function(name: str, family: HostFamily, found: Declarations) -> Iterator[Difference]:
    owner, _, method = name.rpartition("::")
    classes = {each.name: each for each in family.classes}
    if owner in found.fields and (owner not in classes or classes[owner].fields):
        return  # A struct's constructors take its fields, and the other classes are helpers.

    def claims(full_name: str) -> Mapping[str, Difference]:
        return {
            _signature(parsed): Difference("extra", name, _signature(parsed), function.location)
            for function in family.callables
            if function.full_name == full_name
            for each in function.prototypes
            if (parsed := parse_prototype(each.text))
        }

    ours = claims(name)
    inherited = claims(f"{classes[owner].base}::{method}") if owner in classes else {}
    theirs = {_signature(each): each for each in found.functions.get(name, {}).values()}
    extra = [each for signature, each in ours.items() if signature not in theirs]
    # Our struct with accessors derives from the plain one, so one overload serves both.
    missing = [
        Difference("missing", name, signature, each.location)
        for signature, each in theirs.items()
        if {signature, signature.replace("optiling::", "")}.isdisjoint({*ours, *inherited})
    ]
    if len(extra) == len(missing) == 1:
        detail = f"{extra[0].detail}, but {missing[0].location} says {missing[0].detail}"
        yield extra[0]._replace(kind="different", detail=detail)
    else:
        yield from (*extra, *missing)


def _compare_struct(struct: HostClass, found: Declarations) -> Iterator[Difference]:
    if struct.name not in found.fields:
        yield Difference("extra", struct.name, "the whole type", struct.location)
        return
    ours = {each.name: _type(each.type) for each in struct.fields.values()}
    theirs = {name: _type(each.type) for name, each in found.fields[struct.name].items()}
    yield from compare_members(struct.name, struct.location, ours, theirs, found)


def _compare_enum(enum: HostEnum, found: Declarations) -> Iterator[Difference]:
    """One that the family's headers do not define belongs to another package of CANN."""
    if enum.name in found.enums:
        theirs = found.enums[enum.name]
        yield from compare_members(enum.name, enum.location, enum.values, theirs, found)
