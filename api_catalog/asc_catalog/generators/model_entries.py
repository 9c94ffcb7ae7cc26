"""Derives the library function that turns each overload's call into an instruction record.

It checks the arguments, works out the lanes, binds each tensor to its footprint, and calls the
hand-written behaviour that the overload's `model` names.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from asc_catalog.errors import CatalogError, unknown
from asc_catalog.generators.model_types import (
    MEMORIES,
    constant_of,
    dtype_constant,
    handle_of,
    library_parameter,
    library_value,
    split_call,
)
from asc_catalog.kinds import LANE_WORDS
from asc_catalog.model import Catalog, Class, Family, Overload, Param, Phrase
from asc_catalog.scalars import SCALARS
from asc_catalog.types import Shape, Type

_INT64 = SCALARS["int64"].limits
_SCRATCH = "sharedTmpBuffer"
_SYNCS = "syncs"


@dataclass(frozen=True)
class Value:
    """A C++ variable."""

    type: str
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


@dataclass(frozen=True)
class Binding:
    """A tensor that has a footprint."""

    name: str
    parameter: str
    dtype: str
    footprint: Phrase
    unbound_type: str = "Tensor"
    """What a behaviour that binds it is given."""

    @property
    def is_claimed(self) -> bool:
        """Whether the footprint depends on data, so that the behaviour has to bind the tensor."""
        return self.footprint.word in ("claimed", "tensor")


@dataclass(frozen=True)
class Entry:
    """One overload that the model executes."""

    catalog: Catalog
    owner: Class | None
    name: str
    python_name: str
    overload: Overload
    constructs: bool = False

    @property
    def symbol(self) -> str:
        """A `_sync` form has the entry of the plain one."""
        return f"call_{(self.overload.syncs or self.overload).op.replace('.', '__')}"

    @property
    def changes_self(self) -> bool:
        mutable = self.owner is not None and not self.owner.copyable
        return mutable or self.constructs or "self" in self.overload.mutates

    @cached_property
    def type_variables(self) -> tuple[str, ...]:
        template = (*(self.owner.template if self.owner else ()), *self.overload.template)
        names = (
            p.twin_of or p.name if p.type.shape is Shape.DTYPE else p.element for p in template
        )
        return tuple(dict.fromkeys(filter(None, names)))

    @cached_property
    def values(self) -> tuple[Param, ...]:
        """The arguments, then the template's parameters that are not types."""
        template = (p for p in self.overload.template if p.type.shape is not Shape.DTYPE)
        return (*self.overload.args, *template)

    @cached_property
    def parameters(self) -> tuple[Value, ...]:
        """What the header passes, after the site."""
        own = []
        if self.owner and not self.owner.static:
            value = library_value(self.catalog, self._self_type, self.overload.location)
            own.append(Value(f"{value}&" if self.changes_self else f"const {value}&", "self"))
        return (
            *own,
            *(Value(library_parameter(self.catalog, param), param.name) for param in self.values),
            *(Value("asc_model::DType", variable) for variable in self.type_variables),
            *[Value("bool", _SYNCS)] * self.overload.with_sync,
        )

    @property
    def result(self) -> str:
        returns = self.overload.returns
        if returns is None:
            return "void"
        value = library_value(self.catalog, returns.type, self.overload.location)
        return f"{value}*" if returns.pointer else value

    def bits_of(self, architectures: Sequence[str]) -> int:
        names = enumerate(self.catalog.chips.architectures)
        return sum(1 << index for index, name in names if name in architectures)

    @property
    def refusals(self) -> Iterator[tuple[str, list[str]]]:
        """For each type variable, the types that a chip takes there and the model does not."""
        rows = [row for each in self.overload.dtypes.values() for row in each]
        for column, variable in enumerate(self.overload.dtype_columns):
            if refused := {row[column] for row in rows} & self.overload.model_lacks:
                yield variable, sorted(refused)

    @property
    def dtype_sets(self) -> Iterator[tuple[str, list[str]]]:
        """For each type variable, the types that it may be on each architecture."""
        refused = self.overload.model_lacks
        for column, variable in enumerate(self.overload.dtype_columns):
            if self.overload.dtypes and variable in self.type_variables:
                rows = (self.overload.dtypes.get(a, ()) for a in self.catalog.chips.architectures)
                names = (sorted({row[column] for row in each} - refused) for each in rows)
                yield variable, [", ".join(map(dtype_constant, each)) for each in names]

    @property
    def combinations(self) -> dict[int, list[str]]:
        """The rows of `dtypes`, by the architectures that have them, if it has several columns."""
        columns = self.overload.dtype_columns
        if len(columns) < 2:
            return {}
        enums = {each.name: self.catalog.enum_of(each.type) for each in self.values}
        having: dict[tuple[str, ...], int] = {}
        for index, name in enumerate(self.catalog.chips.architectures):
            for row in self.overload.dtypes.get(name, ()):
                having[row] = having.get(row, 0) | 1 << index
        rows: dict[int, list[str]] = {}
        for row, architectures in having.items():
            cells = (
                enum.cpp_prefix + cell if (enum := enums.get(column)) else dtype_constant(cell)
                for column, cell in zip(columns, row, strict=True)
            )
            rows.setdefault(architectures, []).append(", ".join(cells))
        return rows

    @property
    def checks(self) -> Iterator[str]:
        """The statements that check and convert the scalar arguments."""
        for param in self.overload.args:
            if param.is_output or param.is_updated:
                continue
            if param.type.shape is Shape.VARIABLE:
                converted = f"instruction.convert({_name(param)}, {param.name}, {param.type.name})"
                yield f"{param.name} = {converted};"
            yield from self._range_checks(param, param.name)

    @cached_property
    def bindings(self) -> tuple[Binding, ...]:
        footprints = self.overload.footprints
        bound = []
        if "self" in footprints:
            access = "Read" if self.overload.returns else "Write"
            parameter = f'{{"the tensor", "the tensor"}}, Parameter::kSelf, Access::{access}'
            bound.append(Binding("self", parameter, self.type_variables[0], footprints["self"]))
        for position, param in enumerate(self.overload.args):
            if footprint := footprints.get(param.name):
                if param.access is None or param.type.element is None:
                    raise CatalogError(
                        footprint.location,
                        f"'{param.name}' has a footprint, so it must be a tensor with an 'access'.",
                    )
                bits = [i for i, each in enumerate((*MEMORIES, "GM")) if each in param.memory]
                memories = f", {sum(1 << bit for bit in bits):#b}" if param.memory else ""
                parameter = f"{_name(param)}, {position}, Access::{param.access.title()}{memories}"
                unbound = "GmTensor" if param.type.name.startswith("Global") else "Tensor"
                if param.type.memories and footprint.word == "claimed":
                    unbound = "Pointer"
                dtype = _dtype(param.type.element)
                bound.append(Binding(param.name, parameter, dtype, footprint, unbound))
        return tuple(bound)

    @cached_property
    def pointees(self) -> dict[str, str]:
        """For each address with a footprint of its own, the tensor that starts there."""
        handles = {}
        for param in self.overload.args:
            footprint, memories = self.overload.footprints.get(param.name), param.type.memories
            if not (footprint and memories) or footprint.word == "claimed":
                continue
            if len(memories) > 1:
                cause = f"'{param.name}' may point into two memories. Make it `claimed()`."
                raise CatalogError(footprint.location, cause)
            local = f"tensor_at(instruction, {param.name}, Memory::{memories[0]})"
            is_global = memories == ("GM",)
            handles[param.name] = f"global_at(instruction, {param.name})" if is_global else local
        return handles

    def handle(self, name: str) -> str:
        return f"{name}_handle" if name in self.pointees else name

    @cached_property
    def implied(self) -> dict[str, str]:
        """The value of each count that this overload leaves out."""
        dtypes = {p.name: _dtype(p.type.element) for p in self.overload.args if p.type.element}
        counts = [each for each in self.overload.omitted if each.size_of]
        for each in counts:
            if each.size_of not in dtypes:
                raise unknown(each.location, "tensor", str(each.size_of), dtypes)
        return {p.name: f"elements_in({p.size_of}, {dtypes[str(p.size_of)]})" for p in counts}

    @property
    def scratch_tensor(self) -> tuple[str, str] | None:
        """The argument that is the scratch space, and its `Parameter`."""
        for position, param in enumerate(self.overload.args):
            if param.name == _SCRATCH:
                return param.name, f"{_name(param)}, {position}, Access::Write, 0b1"
        return None

    @property
    def local_tensors(self) -> list[str]:
        """The operands whose memories tell which kind of core the call is for."""
        types = {each.name: each.type.name for each in self.overload.args}
        types["self"] = self._self_type.name
        tensors = [each.name for each in self.bindings if types[each.name] == "LocalTensor"]
        tensors += (self.handle(name) for name in self.pointees if types[name] != "GlobalAddress")
        return tensors or (["scratch::somewhere()"] if self.overload.scratch else [])

    @property
    def widest(self) -> str:
        """The type whose width sets the number of lanes in a repeat."""
        by_lane = [each for each in self.bindings if each.footprint.word in LANE_WORDS]
        dtypes = dict.fromkeys(each.dtype for each in by_lane or self.bindings)
        return f"widest({', '.join(dtypes or self.type_variables)})"

    @property
    def behaviour(self) -> str:
        return split_call(self.overload.model or "")[0]

    @cached_property
    def behaviour_arguments(self) -> tuple[Value, ...]:
        """What the hand-written function is given, after the instruction and its lanes."""
        known = {each.name: each for each in self.parameters}
        known |= {name: Value("int64_t", name) for name in self.implied}
        for binding in self.bindings:
            known[binding.name] = Value(
                f"const {binding.unbound_type}&" if binding.is_claimed else "const Operand&",
                f"{binding.name}_operand",
            )
        names = split_call(self.overload.model or "")[1]
        if names is None:
            names = [name for name in known if name not in self._absorbed]
        for name in names:
            if not (known.get(name) or constant_of(self.catalog, name)):
                raise unknown(self.overload.location, "parameter", name, known)
        return tuple(known.get(name) or Value(*constant_of(self.catalog, name)) for name in names)

    @property
    def _absorbed(self) -> set[str]:
        """What the lanes and the operands already tell a behaviour."""
        phrases = (self.overload.lanes, *self.overload.footprints.values())
        text = " ".join(arg for phrase in phrases if phrase for arg in phrase.args)
        mentioned = set(re.findall(r"(?<![\w.:])\w+", text)) - set(self.overload.footprints)
        carried = (
            {each.element or each.name for each in self.owner.template} if self.owner else set()
        )
        scratch = {_SCRATCH, _SYNCS} if self.overload.scratch else {_SYNCS}
        untold = {p.type.variable for p in self.overload.args if self._is_register(p.type)}
        return mentioned | (self.overload.deduced - untold) | carried | scratch

    def _is_register(self, type_: Type) -> bool:
        """A register is only bytes, since C++ may take it as one of any type."""
        owner = self.catalog.class_of(type_)
        return owner is not None and owner.python_base == "Register"

    @property
    def _self_type(self) -> Type:
        return Type(Shape.NAMED, self.owner.name if self.owner else "")

    def _range_checks(self, param: Param, path: str) -> Iterator[str]:
        owner = self.catalog.class_of(param.type)
        if owner and owner.is_struct and not param.pointer:
            for field in owner.fields:
                yield from self._range_checks(field, f"{path}.{field.name}")
        elif param.range and param.type.shape is Shape.SCALAR:
            low, high = param.range
            if _INT64[0] < low and high <= _INT64[1] and param.type.name != "bool":
                yield f"instruction.require_range({_name(param)}, {path}, {low}, {high});"


def entry_for(
    catalog: Catalog, owner: Class | None, names: Sequence[str], overload: Overload
) -> Entry | None:
    """The entry of an overload with its C++ and Python names, or None if the model lacks it."""
    if not overload.model or (owner and not (owner.static or handle_of(catalog, owner))):
        return None
    constructs = owner is not None and names[0] == owner.name
    return Entry(catalog, owner, names[0], names[1], overload, constructs)


def entries_of(catalog: Catalog, family: Family) -> Iterator[Entry]:
    """The entries of a family's functions, methods and constructors."""
    found = [
        entry_for(catalog, catalog.classes.get(f.owner or ""), (f.name, f.python_name), overload)
        for f in family.callables
        for overload in f.overloads
        if not overload.syncs
    ]
    found += [
        entry_for(catalog, owner, (owner.name, owner.name), overload)
        for owner in family.classes
        for overload in owner.constructors
    ]
    return filter(None, found)


def _name(param: Param) -> str:
    return f'{{"{param.name}", "{param.python_name}"}}'


def _dtype(element: Type) -> str:
    return element.name if element.shape is Shape.VARIABLE else dtype_constant(element.name)
