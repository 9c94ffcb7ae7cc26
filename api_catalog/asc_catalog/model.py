"""The catalog as the generators see it: checked, with every form and shared parameter filled in."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from asc_catalog.chips import Chips
from asc_catalog.errors import Location
from asc_catalog.kinds import Kind
from asc_catalog.types import Shape, Type, is_variable

if TYPE_CHECKING:
    from asc_catalog.host.families import HostFamily


@dataclass(frozen=True)
class Param:
    """A parameter of a call or of a template, or a field of a struct.

    A type variable is a parameter too, of type `dtype`, whose name is the variable.
    A default is a number, a bool, a string, the name of an enum's member or of a dtype, a tuple
    for an array, `()` for a struct built with its own defaults, or the name of a struct constant.
    """

    name: str
    python_name: str
    type: Type
    kind: Kind
    default: Any
    """The default in C++, or None."""
    python_default: Any
    """The default in Python, or None. It is the C++ default, unless the catalog gives another."""
    range: tuple[int, int] | None
    """The values that an integer may have."""
    access: Literal["read", "write", "update"] | None
    memory: tuple[str, ...]
    reference: bool
    """Whether C++ takes it by a reference that is not const."""
    doc: str
    location: Location
    is_output: bool = False
    """Whether C++ gives it back through a reference, and Python returns it."""
    length_of: str | None = None
    """The array whose length it is. Python works it out."""
    size_of: str | None = None
    """The tensor whose size it is, in an overload that leaves it out."""
    least_length: int | str | None = None
    """The fewest items of an array, or the parameter that says so. None for all of its type's."""
    aliases: tuple[str, ...] = ()
    """The other C++ names of a field, or of the `element` of a template's parameter."""
    pointer: bool = False
    """Whether C++ takes the object's address."""
    keyword: bool = False
    """Whether Python needs it, although it comes after parameters that have defaults."""
    element: str | None = None
    """The type variable by which a class's methods know the dtype of this `as_type` struct."""
    field: str | None = None
    """The field that it sets, if the function `builds` a struct and the names differ."""
    is_updated: bool = False
    """Whether C++ changes the number or the address, so that Python gets it back as a result."""
    is_mutated: bool = False
    """Whether a call changes the object, as if the overload's `mutates` named it."""
    is_copied: bool = False
    """Whether C++ takes a copy of the object, where the model's behaviour takes a reference."""
    cast: str | None = None
    """The C++ type that the argument is cast to, or the template that a type is put in."""

    @property
    def twin_of(self) -> str | None:
        """The type variable that this one is always the same as."""
        return (
            self.default
            if self.type.shape is Shape.DTYPE and is_variable(str(self.default))
            else None
        )


@dataclass(frozen=True)
class Result:
    """What a call returns. `python_type` is narrower than `type` where Python's `int` is meant."""

    type: Type
    python_type: Type
    range: tuple[int, int] | None
    doc: str
    pointer: bool = False
    """Whether C++ returns a pointer to the object."""
    cast: bool = False
    """Whether some build of CANN returns a pointer for the integer, so that a call needs a cast."""
    loops: bool = False
    """Whether `with` takes the call as a loop, as `while` does."""


@dataclass(frozen=True)
class Requirement:
    """A condition on a template's arguments, without which CANN's headers do not compile."""

    condition: str
    cpp: str | None
    """None if it depends on the chip, since one header of the model serves all."""
    cure: str


@dataclass(frozen=True)
class Phrase:
    """A word of the model's vocabulary and its arguments, which are C++ expressions."""

    word: str
    args: tuple[str, ...]
    location: Location


@dataclass(frozen=True)
class Overload:
    """One C++ declaration."""

    key: str
    op: str
    """The name of its IR op, without the dialect's."""
    template: tuple[Param, ...]
    args: tuple[Param, ...]
    python: tuple[Param, ...]
    """The Python signature. What is in neither `template` nor `args` is accepted and ignored."""
    returns: Result | None
    chips: tuple[str, ...]
    """The architectures that have it."""
    dtype_columns: tuple[str, ...]
    dtypes: Mapping[str, tuple[tuple[str, ...], ...]]
    """For each architecture, the allowed values of `dtype_columns`. Empty if any will do."""
    pipe: str | None
    lanes: Phrase | None
    footprints: Mapping[str, Phrase]
    model: str | None
    """The model's function that does the work. Without one, the model refuses the call."""
    mutates: tuple[str, ...]
    """The handles (not their data) that the call changes: `self`, or parameters."""
    effect: Literal["none", "reads", "writes"]
    needs: tuple[str, ...]
    """What a kernel that calls it must have: a `cube` core, a `vector` core, or `signals`."""
    doc: str
    location: Location
    declared: str | None = None
    """CANN's prototype, where the catalog's types say it in another way."""
    cpp_only: bool = False
    """Whether Python lacks it, because another overload serves the same calls there."""
    scratch: Phrase | None = None
    """The rule for how much scratch space it needs."""
    requirements: tuple[Requirement, ...] = ()
    apart: bool = False
    """Whether no result may share a byte with a source."""
    reserves: tuple[str, ...] = ()
    """The architectures on which it works in the last 8 KiB of UB."""
    model_lacks: frozenset[str] = frozenset()
    """The dtypes that a chip takes and the model does not."""
    optional: tuple[tuple[str, ...], ...] = ()
    """The groups of arguments that shorter overloads leave out."""
    supplied: tuple[str, ...] = ()
    """The arguments that C++ needs, and that Python works out if they are left out."""
    shortens: Overload | None = None
    """The overload that has every optional argument, if this one does not."""
    called_from: tuple[str, ...] = ("aicore",)
    """The kinds of function that may call it: `aicore`, `simd` and `simt`."""
    computes: str | None = None
    """The C++ expression that the model's header has for it, in place of a `model`."""
    overloaded: bool = False
    """Whether CANN has no template, but a declaration for each row of `dtypes`."""
    with_sync: bool = False
    """Whether it also exists with `_sync` after its name."""
    syncs: Overload | None = None
    """The overload that this one is, but for a wait for every pipe after it."""
    twin: str | None = None
    """The basic API whose instruction it is."""
    declared_in: str | None = None
    """The header of CANN's implementation that alone declares it."""
    as_void: tuple[str, ...] = ()
    """The dtypes whose addresses CANN takes as `void*`."""

    @property
    def on_model(self) -> bool:
        return bool(self.model or self.computes)

    @property
    def returned(self) -> tuple[Type, ...]:
        """What a call gives in Python. Outputs take the place of its own result."""
        outputs = tuple(each.type for each in self.args if each.is_output)
        own = (self.returns.python_type,) if self.returns else ()
        return (outputs or own) + tuple(each.type for each in self.args if each.is_updated)

    @property
    def omitted(self) -> tuple[Param, ...]:
        return tuple(p for p in self.shortens.args if p not in self.args) if self.shortens else ()

    @property
    def deduced(self) -> frozenset[str]:
        """The type variables that the arguments' types give."""
        shown = frozenset(filter(None, (param.type.variable for param in self.args)))
        return shown | {each.name for each in self.template if each.twin_of}


@dataclass(frozen=True)
class Function:
    """A function or a method under one name. An alias is a function of its own."""

    name: str
    python_name: str
    owner: str | None
    namespace: str
    header: str
    description: str
    formula: str | None
    constraints: tuple[str, ...]
    overloads: tuple[Overload, ...]
    alias_of: str | None
    location: Location
    scope: str | None = None
    """The class that it is a static member of. `namespace` ends with it."""
    cpu_debug: bool = False
    """Whether CANN has it only in a build for the CPU."""
    expression: str | None = None
    """The C++ that stands for a call, if the name is a macro that no expression may use."""
    macro: bool = False
    """Whether it is a macro that may leave the kernel, which the model defines by hand."""
    builds: tuple[int | str, ...] | None = None
    """The fields of the `compile_time` struct that it gives, before its arguments set theirs."""
    by_hand: bool = False
    """Whether a hand-written header of the model defines it."""

    @property
    def full_name(self) -> str:
        return qualified(self.owner or self.scope or "", self.name)

    @property
    def on_model(self) -> bool:
        return self.is_written_out or any(overload.on_model for overload in self.overloads)

    @property
    def is_written_out(self) -> bool:
        """Whether the model has all its overloads without a `model` or a `computes`."""
        return bool(self.expression or self.macro or self.builds or self.by_hand)


@dataclass(frozen=True)
class Class:
    """A class, or a struct: a copyable class whose fields are all that it holds."""

    name: str
    mnemonic: str
    """The name of its IR type."""
    namespace: str
    header: str
    description: str
    aliases: tuple[str, ...]
    is_struct: bool
    compile_time: bool
    """Whether it is a struct that only templates take, and so a plain value in Python."""
    is_tiling: bool
    """Whether it is a struct that the host fills in. It has C's layout, and no constructor."""
    copyable: bool
    static: bool
    """Whether its methods need no object in C++."""
    base: str | None
    python_base: str | None
    """A hand-written class of `asc.language.bases` that gives it Python's protocols."""
    model: str | None
    """The model's handle that it derives from, or the template arguments of its `base`."""
    template: tuple[Param, ...]
    fields: tuple[Param, ...]
    constructors: tuple[Overload, ...]
    methods: tuple[Function, ...]
    location: Location
    as_type: str | None = None
    """If it is a `compile_time` struct that C++ spells as a template of its fields, that name."""
    is_plain: bool = False
    """Whether it is a struct with no constructor in C++, so that each field is assigned."""
    include: str | None = None
    """The header that a kernel needs for it, beyond `kernel_operator.h`."""
    cube_only_macro: str | None = None
    """What a kernel that has only cube cores defines before that header."""
    cpp_template: tuple[str, ...] = ()
    """Last template parameters that only C++ has, as the model declares them."""
    declared_as: tuple[str, ...] = ()
    """CANN's classes that the name stands for, one in each kind of kernel."""
    by_hand: bool = False
    """Whether a hand-written header of the model defines it."""
    made_by: str | None = None
    """The function that gives an object, if a kernel cannot construct one."""
    spelled: str | None = None
    """Its name in C++, if that is another. `auto` if each object has a type of its own."""

    @property
    def is_unnamed(self) -> bool:
        return self.spelled == "auto"

    @property
    def other_name(self) -> str | None:
        return None if self.is_unnamed else self.spelled

    @property
    def elements(self) -> dict[str, str]:
        """The type variables that its template's parameters bring, each with that parameter."""
        return {each.element: each.name for each in self.template if each.element}


@dataclass(frozen=True)
class Member:
    name: str
    value: int
    doc: str
    needs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Enum:
    name: str
    python_name: str
    namespace: str
    scoped: bool
    header: str
    description: str
    members: tuple[Member, ...]
    location: Location
    cpp_name: str
    """Its `name`, unless another layer has an enum that is called the same in C++."""
    prefix: str = ""
    """What C++ starts each member's name with, and Python does not."""
    tags: bool = False
    """Whether C++ has no enum, but an empty struct for each member."""

    @property
    def cpp_prefix(self) -> str:
        """What stands before a member's name in C++."""
        is_scoped = self.scoped and not self.tags
        return qualified(self.namespace, f"{self.cpp_name}::" if is_scoped else "") + self.prefix


@dataclass(frozen=True)
class Constant:
    name: str
    type: Type
    value: int | tuple[int | str, ...]
    """A number, or the items of an array, or the fields of a struct."""
    description: str
    location: Location


@dataclass(frozen=True)
class Handwritten:
    """A macro, an operator or a template that only C++ can spell, so that nothing is generated."""

    name: str
    description: str
    declared: tuple[str, ...]
    python: str | None
    """What a Python kernel writes for it."""
    chips: tuple[str, ...]
    model: str | None
    """The model's header that defines it. One in `members/` is included in its class."""
    location: Location


@dataclass(frozen=True)
class Family:
    """One YAML file."""

    layer: str
    name: str
    title: str
    description: str
    functions: tuple[Function, ...]
    classes: tuple[Class, ...]
    """The structs, then the classes."""
    enums: tuple[Enum, ...]
    constants: tuple[Constant, ...]
    handwritten: tuple[Handwritten, ...]
    example: tuple[str, Location] | None = None
    """The slug of the family whose example it shows, and the line that says so."""

    @property
    def slug(self) -> str:
        return f"{self.layer}_{self.name}"

    @property
    def callables(self) -> Iterator[Function]:
        """The functions, then the methods."""
        yield from self.functions
        for owner in self.classes:
            yield from owner.methods


@dataclass(frozen=True)
class Layer:
    """One folder of families."""

    name: str
    title: str
    namespace: str
    module: str
    families: tuple[Family, ...]
    on_demand: bool = False
    """Whether it has headers and tables of its own, which only its users load."""
    include: str | None = None
    """The header that kernels include for all of it. Otherwise they include each entry's own."""
    model_includes: tuple[str, ...] = ()
    library_includes: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    """The other `on_demand` layers whose types it names."""

    @cached_property
    def joined_families(self) -> tuple[Family, ...]:
        """The families, where the functions that several have under one name are made one.

        That stands in the family of the form which a kernel itself can call.
        """
        namesakes: dict[str, list[tuple[Family, Function]]] = {}
        for family in self.families:
            for each in family.functions:
                namesakes.setdefault(each.full_name, []).append((family, each))
        functions: dict[str, list[Function]] = {each.name: [] for each in self.families}
        for group in namesakes.values():
            group.sort(key=lambda each: "aicore" not in each[1].overloads[0].called_from)
            functions[group[0][0].name].append(_joined(group))
        return tuple(replace(each, functions=tuple(functions[each.name])) for each in self.families)

    def include_for(self, entry: Function | Class) -> str | None:
        """The header that a kernel needs for an entry, beyond `kernel_operator.h`."""
        return (self.include or entry.header) if self.on_demand else None

    def listed_name(self, entry: Function | Class | Handwritten) -> str:
        """A name as lists show it, such as `Reg::Add`."""
        name = entry.full_name if isinstance(entry, Function) else entry.name
        if not self.on_demand or isinstance(entry, Handwritten):
            return name
        is_scoped = isinstance(entry, Function) and entry.scope
        namespace = entry.namespace.rpartition("::")[0] if is_scoped else entry.namespace
        return qualified(re.sub(r"^AscendC(::|$)", "", namespace), name)


def _joined(group: Sequence[tuple[Family, Function]]) -> Function:
    if len(group) == 1:
        return group[0][1]
    return replace(
        group[0][1],
        description=" ".join(f"{family.title}: {each.description}" for family, each in group),
        constraints=tuple(rule for _, each in group for rule in each.constraints),
        overloads=tuple(overload for _, each in group for overload in each.overloads),
    )


@dataclass(frozen=True)
class Omission:
    """Declarations that are left out for one reason."""

    names: tuple[str, ...]
    """Each is a name, `Class::*` for all of a class, `Name: signature` for one overload, or
    `*: type` for each overload that has that type."""
    reason: str
    location: Location
    layer: str | None = None
    """The `on_demand` layer whose headers declare them."""

    def covers(self, name: str, signature: str = "") -> bool:
        owner = name.rpartition("::")[0]
        spellings = {name, f"{owner}::*", f"{name}: {signature}"}
        spellings.update(f"*: {word}" for word in re.findall(r"\w+", signature))
        return not spellings.isdisjoint(self.names)


@dataclass(frozen=True)
class Catalog:
    root: Path
    chips: Chips
    layers: tuple[Layer, ...]
    omissions: tuple[Omission, ...] = ()
    host: tuple[HostFamily, ...] = ()
    whole: Catalog | None = None
    """The catalog that this is a part of, and whose types it may name."""

    @cached_property
    def parts(self) -> tuple[Catalog, ...]:
        """The layers that every kernel has, and then each `on_demand` one by itself."""

        def part(name: str | None, *layers: Layer) -> Catalog:
            own = tuple(each for each in self.omissions if each.layer == name)
            host = () if name else self.host
            return replace(self, layers=layers, omissions=own, host=host, whole=self)

        always = part(None, *(each for each in self.layers if not each.on_demand))
        return always, *(part(each.name, each) for each in self.layers if each.on_demand)

    @cached_property
    def families(self) -> tuple[Family, ...]:
        return tuple(family for layer in self.layers for family in layer.families)

    @cached_property
    def classes(self) -> Mapping[str, Class]:
        return {each.name: each for family in self.families for each in family.classes}

    @cached_property
    def enums(self) -> Mapping[str, Enum]:
        return {each.name: each for family in self.families for each in family.enums}

    @cached_property
    def handwritten(self) -> tuple[Handwritten, ...]:
        return tuple(each for family in self.families for each in family.handwritten)

    @cached_property
    def constants(self) -> Mapping[str, Constant]:
        return {each.name: each for family in self.families for each in family.constants}

    def constants_of(self, owner: Class) -> list[Constant]:
        return [each for each in self.constants.values() if self.class_of(each.type) is owner]

    def module_of(self, named: Class | Enum | Function) -> str:
        """The Python module that exports it."""
        return (self.whole or self)._modules[id(named)]

    @cached_property
    def _modules(self) -> Mapping[int, str]:
        return {
            id(each): layer.module
            for layer in self.layers
            for family in (*layer.families, *layer.joined_families)
            for each in (*family.classes, *family.enums, *family.functions)
        }

    def omits(self, name: str, signature: str = "") -> bool:
        return any(each.covers(name, signature) for each in self.omissions)

    def class_of(self, type_: Type) -> Class | None:
        return (self.whole or self).classes.get(type_.name) if type_.shape is Shape.NAMED else None

    def enum_of(self, type_: Type) -> Enum | None:
        return (self.whole or self).enums.get(type_.name) if type_.shape is Shape.NAMED else None


def qualified(namespace: str, name: str) -> str:
    """A C++ name with its namespace, if it has one."""
    return f"{namespace}::{name}" if namespace else name
