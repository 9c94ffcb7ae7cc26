"""Finds the overloads, fields and members that the catalog and the headers disagree on."""

import dataclasses
import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from asc_catalog.errors import Location
from asc_catalog.headers.declarations import Declarations, Parameter, Prototype, parse_prototype
from asc_catalog.headers.respelling import as_in_cann, as_in_catalog
from asc_catalog.headers.spelling import catalog_default, catalog_type
from asc_catalog.model import Catalog, Class, Enum, Function, Handwritten, Overload, Param
from asc_catalog.types import Shape, Type


class Difference(NamedTuple):
    kind: Literal["missing", "extra", "different"]
    """The catalog lacks it, the headers lack it, or both have it and disagree."""
    name: str
    detail: str
    location: Location
    """In the header if it is missing, and otherwise in the catalog."""


def read_headers(catalog: Catalog, folders: Sequence[Path]) -> tuple[Declarations, set[str]]:
    """The declarations, and the functions among them that the catalog ought to have.

    Those are in the folders that hold a header which a family names. The other files are read
    only for names that the catalog has, and that were not found there.
    """
    architectures = [
        int(a.npu_arch.removeprefix("dav-")) for a in catalog.chips.architectures.values()
    ]
    functions = [each for family in catalog.families for each in family.callables]
    named = tuple({f"/{each.header}" for each in functions if "/" in each.header})
    paths = [path for folder in folders for path in sorted(folder.rglob("*.h")) if path.is_file()]
    # The host's headers lie among the device's, and use some of the same names.
    of_host = {Path(header).name for family in catalog.host for header in family.headers}
    of_host -= {Path(each).name for each in named}
    of_host -= {Path(each.header).name for each in catalog.enums.values()}
    paths = [path for path in paths if path.name not in of_host]
    public = {path.parent for path in paths if path.resolve().as_posix().endswith(named)}
    found = Declarations()
    for path in paths:
        if path.parent in public:
            found.read(path, architectures)
            if path.parent.name == "simt_api":
                found.read(path, architectures, __NPU_COMPILER_INTERNAL_PURE_SIMT__=1)
    for owner in catalog.classes.values():
        _gather(owner, found)
    renamed = (each for each in catalog.enums.values() if each.cpp_name != each.name)
    found.aliases |= {each.cpp_name: f"struct {each.name}" for each in renamed}
    found.aliases |= {
        c.other_name: f"struct {c.name}" for c in catalog.classes.values() if c.other_name
    }
    expected = set(found.functions)
    for function in (each for each in functions if each.cpu_debug):
        debug = Declarations()
        for path in (each for each in paths if each.name == Path(function.header).name):
            debug.read(path, architectures, ASCENDC_CPU_DEBUG=1)
        if function.full_name in debug.functions:
            found.functions[function.full_name] = debug.functions[function.full_name]
    for name, header in {(f.name, o.declared_in) for f in functions for o in f.overloads}:
        if header:
            _add_from(name, [p for p in paths if p.match(header)], architectures, found)
    unfound = {each.name for each in functions if each.full_name not in expected and not each.owner}
    unfound |= {
        *(each.spelled or each.name for each in catalog.classes.values()),
        *(e.cpp_name for e in catalog.enums.values()),
        *(each.name for e in catalog.enums.values() if e.tags for each in e.members),
    } - found.places.keys()
    others = Declarations()
    namespaces = {each.namespace.rpartition("::")[2] for each in functions}
    namespaces |= {each.namespace.rpartition("::")[2] for each in catalog.classes.values()}
    namespaces |= {each.namespace.rpartition("::")[2] for each in catalog.enums.values()}
    for path in paths:
        if path.parent not in public and _may_declare(path, unfound):
            others.read(path, architectures, namespaces)
    for table, more in zip(vars(found).values(), vars(others).values(), strict=True):
        table.update(more | table)
    return found, expected


def _add_from(
    name: str, paths: Sequence[Path], architectures: list[int], found: Declarations
) -> None:
    """Adds the overloads of one name that only CANN's implementation declares."""
    more = Declarations()
    for path in paths:
        more.read(path, architectures)
    found.functions[name] = more.functions.get(name, {}) | found.functions.get(name, {})


def _may_declare(path: Path, names: set[str]) -> bool:
    """Whether a file is worth parsing, for one of these names or for an integer's alias."""
    text = path.read_text(encoding="latin-1")
    functions = re.findall(r"inline (?:\S+ ){1,2}(\w+)\(", text)
    functions += re.findall(r"#define (\w+)\(", text)
    types = re.findall(r"(?:enum|struct|class|union) (?!class\b)(\w+)\b(?=[^;]*\{)", text)
    has_alias = re.search(r"using \w+ = u?int\d+_t;", text)
    return bool(has_alias) or not names.isdisjoint(functions + types)


def _gather(owner: Class, found: Declarations) -> None:
    """Gives a name that stands for several classes the methods of them all."""
    for name in list(found.functions):
        declarer, _, method = name.rpartition("::")
        if declarer in owner.declared_as:
            gathered = f"{owner.name}::{owner.name if method == declarer else method}"
            found.functions.setdefault(gathered, {}).update(found.functions.pop(name))
            found.fields.setdefault(owner.name, {})


def _within(owner: Class | None, found: Declarations) -> Declarations:
    """The declarations as a class's methods see them, with CANN's names for its elements."""
    template = owner.template if owner else ()
    own = {alias: f"struct {each.element}" for each in template for alias in each.aliases}
    return dataclasses.replace(found, aliases=found.aliases | own) if own else found


def compare(catalog: Catalog, found: Declarations, expected: Iterable[str]) -> Iterator[Difference]:
    """Every difference but what the catalog says that it leaves out."""
    # The utilities are declared among the headers of other layers.
    others = (each for each in (catalog.whole or catalog).layers if each not in catalog.layers)
    theirs = {
        f.name
        for layer in others
        if not layer.namespace
        for family in layer.families
        for f in family.functions
    }
    ours = {each.name for family in catalog.families for each in family.functions}
    for each in _differences(catalog, found, set(expected) - (theirs - ours)):
        if each.kind != "missing" or not catalog.omits(each.name, each.detail):
            yield each


def _differences(
    catalog: Catalog, found: Declarations, expected: Iterable[str]
) -> Iterator[Difference]:
    functions: dict[str, list[Function]] = {}  # Two layers may overload one name.
    for each in (each for family in catalog.families for each in family.callables):
        functions.setdefault(each.full_name, []).append(each)
    handwritten = {each.name: each for each in catalog.handwritten}
    for name, entries in functions.items():
        owner = catalog.classes.get(entries[0].owner or "")
        if owner and owner.is_unnamed:
            continue  # CANN has many types for it, each with methods of its own.
        # An old name may have gone, and macros are not read.
        is_macro = entries[0].expression or entries[0].macro or name in found.macros
        if name in found.functions or not (entries[0].alias_of or is_macro):
            overloads = [overload for entry in entries for overload in entry.overloads]
            seen = _within(owner, found)
            differences = _compare_overloads(name, overloads, seen, handwritten.get(name))
            # Outside the public folders, further overloads of a name are CANN's own business.
            yield from (d for d in differences if d.kind != "missing" or name in expected)
    for owner in catalog.classes.values():
        yield from _compare_class(owner, found)
    for enum in catalog.enums.values():
        yield from _compare_enum(enum, found)
    constructors = {f"{name}::{name}" for name in catalog.classes}
    for name in sorted(set(expected) - functions.keys() - constructors):
        seen = _within(catalog.classes.get(name.rpartition("::")[0]), found)
        yield from _compare_overloads(name, (), seen, handwritten.get(name))


def _numbered(text: str, variables: Sequence[str]) -> str:
    """The names of type variables do not count, so each becomes its number."""
    return re.sub(
        r"\w+", lambda m: f"${variables.index(m[0])}" if m[0] in variables else m[0], text
    )


def _signature(
    template: Sequence[tuple[str, str, object]], args: Sequence[tuple[str, str, object]]
) -> str:
    """Names and types with defaults, as one text in which only the types and defaults count."""
    variables = [name for name, type_, _ in template if type_ == "dtype"]

    def spell(params: Sequence[tuple[str, str, object]]) -> str:
        texts = (
            type_ if default is None else f"{type_} = {default}" for _, type_, default in params
        )
        return _numbered(re.sub(r"\[\d+\]", "[]", ", ".join(texts)), variables)

    return f"<{spell(template)}>({spell(args)})" if template else f"({spell(args)})"


def _ours(overload: Overload) -> str:
    """A scalar whose type variable has a twin is of that twin in C++."""
    twins = {each.twin_of: each.name for each in overload.template if each.twin_of}

    def described(param: Param) -> tuple[str, str, object]:
        type_ = f"GlobalAddress<{param.type}>" if param.pointer else _our_type(param.type)
        if param.cast and param.type.shape is not Shape.DTYPE:
            type_ = catalog_type(re.sub(r"__\w+__", "", param.cast), {})
        return param.name, twins.get(type_, type_), None if param.twin_of else param.default

    return _signature([*map(described, overload.template)], [*map(described, overload.args)])


def _our_type(type_: Type) -> str:
    """The headers are read without their address spaces."""
    if type_.shape is Shape.ARRAY and type_.element:
        return f"{_our_type(type_.element)}[]"
    return f"GlobalAddress<{type_.element}>" if type_.memories else str(type_)


def _theirs(prototype: Prototype, aliases: Mapping[str, str]) -> str:
    prototype = as_in_catalog(prototype)
    aliases = {**aliases, **{each.name: "" for each in prototype.template}}  # Its own names win.

    def described(params: Iterable[Parameter]) -> list[tuple[str, str, object]]:
        return [
            (p.name, catalog_type(p.type, aliases), catalog_default(p, aliases)) for p in params
        ]

    # `typename U = PrimT<T>` is another name for T, by which the header checks a type.
    same = {
        each.name: found[1]
        for each in prototype.template
        if (found := re.fullmatch(r"PrimT<(\w+)>", each.default or ""))
    }
    template = [each for each in prototype.template if each.name not in same]
    args = [
        each._replace(type=re.sub(r"\w+", lambda word: same.get(word[0], word[0]), each.type))
        for each in prototype.args
    ]
    return _signature(described(template), described(args))


def _their_result(prototype: Prototype, aliases: Mapping[str, str]) -> str:
    variables = [each.name for each in prototype.template if each.type == "typename"]
    aliases = {**aliases, **dict.fromkeys(variables, "")}
    return _numbered(catalog_type(prototype.result, aliases), variables)


class _Claim(NamedTuple):
    """What the catalog says of one declaration."""

    signature: str
    result: str
    arguments: int
    location: Location


def _claim_declared(text: str, location: Location, aliases: Mapping[str, str]) -> _Claim:
    if (prototype := parse_prototype(text)) is None:
        return _Claim(text, "void", -1, location)
    result = _their_result(prototype, aliases)
    return _Claim(_theirs(prototype, aliases), result, len(prototype.args), location)


def _claim(overload: Overload, aliases: Mapping[str, str]) -> _Claim:
    if overload.declared:
        return _claim_declared(overload.declared, overload.location, aliases)
    result = _our_type(overload.returns.type) if overload.returns else "void"
    if overload.returns and overload.returns.pointer:
        result = catalog_type(f"{result}*", aliases)
    variables = [each.name for each in overload.template if str(each.type) == "dtype"]
    return _Claim(
        _ours(overload), _numbered(result, variables), len(overload.args), overload.location
    )


def _compare_overloads(
    name: str, overloads: Sequence[Overload], found: Declarations, more: Handwritten | None = None
) -> Iterator[Difference]:
    theirs = {_theirs(each, found.aliases): each for each in found.functions.get(name, {}).values()}
    claims = [_claim(each, found.aliases) for whole in overloads for each in as_in_cann(whole)]
    if more:
        claims += (_claim_declared(each, more.location, found.aliases) for each in more.declared)
    ours = {each.signature: each for each in claims}
    unmatched = [each for each in theirs if each not in ours]
    for signature, overload in ours.items():
        if signature in theirs:
            declared = _their_result(theirs[signature], found.aliases)
            if declared != overload.result:
                detail = (
                    f"returns {overload.result}, but {theirs[signature].location} says {declared}"
                )
                yield Difference("different", name, detail, overload.location)
            continue
        alike = [each for each in unmatched if len(theirs[each].args) == overload.arguments]
        if close := difflib.get_close_matches(signature, alike, n=1, cutoff=0.5):
            unmatched.remove(close[0])
            detail = f"{signature}, but {theirs[close[0]].location} says {close[0]}"
            yield Difference("different", name, detail, overload.location)
        else:
            yield Difference("extra", name, signature, overload.location)
    yield from (Difference("missing", name, each, theirs[each].location) for each in unmatched)


def _compare_class(owner: Class, found: Declarations) -> Iterator[Difference]:
    if owner.is_unnamed:
        return
    owner = dataclasses.replace(owner, name=owner.spelled or owner.name)
    if (owner.by_hand or owner.name in found.aliases) and owner.name not in found.fields:
        return  # It is built into the compiler, perhaps under another name.
    if (owner.as_type or owner.name) not in found.fields:
        yield Difference("extra", owner.name, "the whole type", owner.location)
    elif owner.is_struct and not owner.as_type:
        theirs = found.fields[owner.name]
        ours = {
            name: re.sub(r"\[\d+\]", "[]", str(each.type))
            for each in owner.fields
            for name in (each.name, *each.aliases)
        }
        aliases = found.aliases | {each.name: "" for each in owner.template}
        types = {name: catalog_type(each.type, aliases) for name, each in theirs.items()}
        for name in types.keys() & ours.keys():  # The catalog has the type of one of the chips.
            spelled = found.field_types[owner.name, name]
            is_chosen = types[name].startswith("typename")  # By the struct's template arguments.
            if is_chosen or ours[name] in (catalog_type(each, found.aliases) for each in spelled):
                types[name] = ours[name]
        yield from compare_members(owner.name, owner.location, ours, types, found)
        yield from _compare_constructors(owner, found)
        for each in owner.fields:
            default = catalog_default(theirs[each.name], {}) if each.name in theirs else None
            if isinstance(default, int) and each.default not in (None, default):
                detail = f"its default is {each.default}, but the header's is {default}"
                yield Difference("different", f"{owner.name}::{each.name}", detail, each.location)


def _compare_constructors(struct: Class, found: Declarations) -> Iterator[Difference]:
    """C++17 makes a struct from parentheses only if it has a constructor that is long enough."""
    declared = found.functions.get(f"{struct.name}::{struct.name}", {}).values()
    longest = max((len(each.args) for each in declared), default=0)
    for each in () if struct.compile_time else struct.constructors:
        if len(each.args) > longest:
            detail = f"a constructor of {len(each.args)} arguments. If it has none, say `plain`"
            yield Difference("extra", struct.name, detail, struct.location)


def _compare_enum(enum: Enum, found: Declarations) -> Iterator[Difference]:
    if enum.tags:
        lacking = (each.name for each in enum.members if each.name not in found.fields)
        yield from (Difference("extra", name, "the whole type", enum.location) for name in lacking)
    elif enum.cpp_name in found.enums:
        theirs = found.enums[enum.cpp_name]
        ours: dict[str, int] = {}
        for each in enum.members:  # One that repeats a value is an alias, which may have gone.
            if enum.prefix + each.name in theirs or each.value not in ours.values():
                ours[enum.prefix + each.name] = each.value
        yield from compare_members(enum.cpp_name, enum.location, ours, theirs, found)
    elif all(each.name in found.fields for each in enum.members):
        return  # C++ has a tag type for each member, which a call spells in the same way.
    elif enum.namespace:  # One with no namespace is the compiler's own.
        yield Difference("extra", enum.name, "the whole type", enum.location)


def compare_members(
    owner: str,
    location: Location,
    ours: Mapping[str, object],
    theirs: Mapping[str, object],
    found: Declarations,
) -> Iterator[Difference]:
    """Of the struct or the enum `owner`, which the catalog has at `location`."""
    for member in {**ours, **theirs}:
        name, mine, declared = f"{owner}::{member}", ours.get(member), theirs.get(member)
        if member not in ours:
            yield Difference("missing", name, str(declared), found.places[owner])
        elif member not in theirs:
            yield Difference("extra", name, str(mine), location)
        elif declared not in (None, mine):
            yield Difference("different", name, f"{mine}, but the header says {declared}", location)
