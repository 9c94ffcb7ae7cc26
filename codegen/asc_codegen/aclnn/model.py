"""An operator, whichever way it was defined."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from asc_catalog.errors import Location

Presence = Literal["required", "optional", "dynamic"]
AttributeType = Literal["bool", "float", "int", "string", "list_bool", "list_float", "list_int"]
Value: TypeAlias = bool | int | float | str | tuple[bool | int | float, ...]


class Problem(NamedTuple):
    location: Location
    cause: str

    def __str__(self) -> str:
        return f"{self.location}: {self.cause}"


class DefinitionError(Exception):
    """An operator's definition is wrong. Each problem has its place in the file."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class DefinitionWarning(UserWarning):
    """A definition may be wrong, and was taken all the same."""


class Choices(NamedTuple):
    """The dtypes, or the formats, of an input or an output."""

    names: tuple[str, ...] = ()
    is_free: bool = False
    """Each goes with anything. Otherwise the n-th goes with the n-th of every other list."""


@dataclass(frozen=True)
class Port:
    """An input or an output."""

    name: str
    location: Location = field(compare=False)
    presence: Presence = "required"
    dtypes: Choices = field(default_factory=Choices)
    formats: Choices = field(default_factory=Choices)
    version: int | None = None
    form: Literal["tensor", "scalar", "scalar_list"] = "tensor"
    value_depend: bool = False
    """The host reads its values, which the caller may therefore give as an array."""
    to_dtype: str | None = None
    """What a scalar is converted to: this, or the dtype of the input `to_input`."""
    to_input: str | None = None
    follows: Mapping[str, str] = field(default_factory=dict)
    """The input from which it takes its `dtype`, its `format` or its `shape`."""
    contiguity: Literal["auto", "ignore"] | None = None
    shape_depends_on_compute: bool = False
    is_zeroed: bool = False


@dataclass(frozen=True)
class Attribute:
    name: str
    location: Location = field(compare=False)
    type: AttributeType | None = None
    is_optional: bool = False
    default: Value = 0
    version: int | None = None


@dataclass(frozen=True)
class Chip:
    """A family of chips, and the operator's inputs and outputs there."""

    name: str
    location: Location = field(compare=False)
    inputs: list[Port]
    outputs: list[Port]
    hccl_server: int | None = None


@dataclass(frozen=True)
class Operator:
    name: str
    location: Location = field(compare=False)
    inputs: Sequence[Port]
    outputs: Sequence[Port]
    attributes: Sequence[Attribute]
    chips: Sequence[Chip]
    has_strict_formats: bool = False
    launches_when_empty: bool = False
    hccl_groups: Sequence[str] = ()

    @property
    def versions(self) -> list[int]:
        """Those that have functions, in order. The base is 0."""
        members: list[Port | Attribute] = [*self.inputs, *self.attributes]
        return sorted({0, *(each.version or 0 for each in members)})

    def input_index(self, name: str | None) -> int | None:
        return next((at for at, each in enumerate(self.inputs) if each.name == name), None)
