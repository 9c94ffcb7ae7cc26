"""Loads `host_tiling/<family>.yaml`. `docs/catalog.md` says what each key means."""

# ruff: noqa: RUF012 - pydantic copies a default

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from asc_catalog.errors import CatalogError, Location, unknown
from asc_catalog.host.prototypes import Declaration, Prototype, parse_declaration, parse_prototype
from asc_catalog.model import Enum
from asc_catalog.naming import python_name
from asc_catalog.schema import Identifier, Namespace, Spec, Text

LAYER = "host-tiling"
_SIZES = {
    "most least": "The most bytes of scratch space that {} gains by, and the fewest that it needs.",
    "most": "The most bytes of scratch space that {} gains by.",
    "least": "The fewest bytes of scratch space that {} needs.",
    "copies extra": "The scratch space of {}: so many times its source's bytes, and so many more.",
}
_QualifiedName = Annotated[str, Field(pattern=r"^(\w+::)+\w+$")]


class HostFunctionSpec(Spec):
    description: Text
    declared: Text | Annotated[list[Text], Field(min_length=1)]
    python_names: dict[Identifier, Identifier] = {}
    provided: bool = True


class HostClassSpec(Spec):
    description: Text
    base: Identifier | None = None
    abstract: bool = False
    state: Text | None = None
    fields: list[Text] = []
    constructor: bool = False
    methods: dict[Identifier, HostFunctionSpec] = {}
    python_names: dict[Identifier, Identifier] = {}


class HostEnumSpec(Spec):
    description: Text
    namespace: Namespace | None = None
    members: list[Annotated[str, Field(pattern=r"^\w+( = \d+)?$")]]


class SizesSpec(Spec):
    apis: list[Identifier] | dict[Identifier, Identifier]
    declared: Annotated[list[Text], Field(min_length=1)]
    rule: Text | None = None
    elements: Text | None = None
    width: Text | None = None
    widths: list[int] = [1, 2, 4, 8]


class HostFamilySpec(Spec):
    version: int
    title: Text
    description: Text
    namespace: Namespace
    headers: list[Annotated[str, Field(pattern=r"^(\w+/)*\w+\.h$")]]
    example: Identifier | None = None
    provided: bool = True
    aliases: dict[_QualifiedName, _QualifiedName] = {}
    shares: list[Identifier] = []
    enums: dict[Identifier, HostEnumSpec] = {}
    classes: dict[Identifier, HostClassSpec] = {}
    functions: dict[Identifier, HostFunctionSpec] = {}
    forms: dict[Identifier, Text] = {}
    sizes: list[SizesSpec] = []


@dataclass(frozen=True)
class Sizing:
    """A function of the host as an API's scratch rule. The texts are C++."""

    api: str
    rule: str | None
    """The rule in terms of the host's parameters, if the API's own speaks of a kernel's."""
    elements: str | None
    width: str | None
    widths: tuple[int, ...]
    """The sizes of an element that the API has."""
    location: Location


@dataclass(frozen=True)
class HostFunction:
    name: str
    description: str
    prototypes: tuple[Prototype, ...]
    location: Location
    owner: str | None = None
    python_names: tuple[tuple[str, str], ...] = ()
    """The parameters whose Python names are not their snake case."""
    provided: bool = True
    """Whether the SDK's own library computes it. If not, it refuses the call by name."""
    sizing: Sizing | None = None
    """What a generator makes its definition from, if it gives the size of scratch space."""

    @property
    def full_name(self) -> str:
        return f"{self.owner}::{self.name}" if self.owner else self.name

    @property
    def python_name(self) -> str:
        return "__init__" if self.name == self.owner else python_name(self.name)

    def python_name_of(self, param: Declaration) -> str:
        return dict(self.python_names).get(param.name) or python_name(param.name)


@dataclass(frozen=True)
class HostClass:
    """A class with methods, or a struct with fields."""

    name: str
    description: str
    base: str | None
    state: str | None
    """The hand-written type of its one member, `state_`."""
    fields: Mapping[str, Declaration]
    """By their Python names."""
    methods: tuple[HostFunction, ...]
    abstract: bool
    has_constructor: bool
    """Whether a struct has one, which takes its fields in order."""
    location: Location

    @property
    def is_static(self) -> bool:
        """Whether it only holds functions, so that no object of it is ever made or destroyed."""
        prototypes = [each for method in self.methods for each in method.prototypes]
        return bool(prototypes) and all(each.is_static for each in prototypes)


@dataclass(frozen=True)
class HostEnum:
    name: str
    namespace: str
    description: str
    members: tuple[str, ...]
    """Each as C++ declares it."""
    location: Location

    @property
    def values(self) -> dict[str, int]:
        values, last = {}, -1
        for name, _, given in (each.partition(" = ") for each in self.members):
            values[name] = last = int(given) if given else last + 1
        return values


@dataclass(frozen=True)
class HostFamily:
    name: str
    title: str
    description: str
    namespace: str
    headers: tuple[str, ...]
    """The names that programs include it by."""
    functions: tuple[HostFunction, ...]
    classes: tuple[HostClass, ...] = ()
    enums: tuple[HostEnum, ...] = ()
    example: tuple[str, Location] | None = None
    """The slug of the family whose example it shows, and the line that says so."""
    provided: bool = True
    """If not, the SDK's own library refuses all of it, and Python has none of it."""
    aliases: tuple[tuple[str, str], ...] = ()
    """Each further name of a type, and that type, both with their namespaces."""

    @property
    def slug(self) -> str:
        return f"host_{self.name}"

    @property
    def callables(self) -> Iterator[HostFunction]:
        yield from self.functions
        for owner in self.classes:
            yield from owner.methods


def load_host_families(folder: Path, of_kernels: Mapping[str, Enum]) -> tuple[HostFamily, ...]:
    paths = sorted(folder.glob("*.yaml"))
    return tuple(_family(path.stem, HostFamilySpec.read(path), of_kernels) for path in paths)


def _family(name: str, spec: HostFamilySpec, of_kernels: Mapping[str, Enum]) -> HostFamily:
    return HostFamily(
        name=name,
        title=spec.title,
        description=spec.description,
        namespace=spec.namespace,
        headers=tuple(spec.headers),
        example=(spec.example, spec.at("example")) if spec.example else None,
        provided=spec.provided,
        aliases=tuple(spec.aliases.items()),
        functions=(
            *(_function(*item, None, spec.provided) for item in spec.functions.items()),
            *(function for each in spec.sizes for function in _size_functions(each, spec.forms)),
        ),
        classes=tuple(_class(*item, spec.provided) for item in spec.classes.items()),
        enums=tuple(_enums(spec, of_kernels)),
    )


def _enums(spec: HostFamilySpec, of_kernels: Mapping[str, Enum]) -> Iterator[HostEnum]:
    for name, own in spec.enums.items():
        namespace = spec.namespace if own.namespace is None else own.namespace
        yield HostEnum(name, namespace, own.description, tuple(own.members), own.location)
    for name in spec.shares:
        if name not in of_kernels:
            raise unknown(spec.at("shares"), "enum", name, of_kernels)
        shared = of_kernels[name]
        members = tuple(f"{each.name} = {each.value}" for each in shared.members)
        yield HostEnum(name, shared.namespace, shared.description, members, shared.location)


def _size_functions(spec: SizesSpec, forms: Mapping[str, str]) -> Iterator[HostFunction]:
    """Each prototype for each API, whose name stands for the `*`."""
    apis = spec.apis if isinstance(spec.apis, dict) else {each: each for each in spec.apis}
    for stem, api in apis.items():
        sizing = Sizing(
            api, spec.rule, spec.elements, spec.width, tuple(spec.widths), spec.at("apis")
        )
        for text in spec.declared:
            if text.isidentifier() and text not in forms:
                raise unknown(spec.at("declared"), "form", text, forms)
            declared = forms.get(text, text).replace("*", stem)
            prototype = parse_prototype(declared, spec.at("declared"))
            description = _SIZES[size_kind(prototype)].format(f"`{api}`")
            yield HostFunction(
                prototype.name, description, (prototype,), spec.location, sizing=sizing
            )


def size_kind(prototype: Prototype) -> str:
    """Which fields of the model's `scratch::Need` a function gives."""
    if prototype.name.endswith("FactorSize"):
        return "copies extra"
    if prototype.result == "uint32_t":
        return "least" if prototype.name.endswith("MinTmpSize") else "most"
    return "most least"


def _class(name: str, spec: HostClassSpec, provided: bool) -> HostClass:
    fields = (parse_declaration(each, spec.at("fields")) for each in spec.fields)
    return HostClass(
        name=name,
        description=spec.description,
        base=spec.base,
        state=spec.state,
        fields={
            spec.python_names.get(each.name) or python_name(each.name): each for each in fields
        },
        methods=tuple(_function(*item, name, provided) for item in spec.methods.items()),
        abstract=spec.abstract,
        has_constructor=spec.constructor,
        location=spec.location,
    )


def _function(name: str, spec: HostFunctionSpec, owner: str | None, provided: bool) -> HostFunction:
    texts = [spec.declared] if isinstance(spec.declared, str) else spec.declared
    prototypes = tuple(parse_prototype(each, spec.at("declared")) for each in texts)
    for each in prototypes:
        if each.name != name:
            raise CatalogError(spec.at("declared"), f"this declares {each.name}, and not {name}.")
    names = tuple(spec.python_names.items())
    return HostFunction(
        name, spec.description, prototypes, spec.location, owner, names, provided and spec.provided
    )
