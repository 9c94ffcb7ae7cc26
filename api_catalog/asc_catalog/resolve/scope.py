"""What names mean at one place in the catalog, and how inner keys override outer ones."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from asc_catalog.chips import Chips
from asc_catalog.errors import CatalogError, Location, unknown
from asc_catalog.model import Param
from asc_catalog.scalars import SCALARS
from asc_catalog.schema import ConstantSpec, EnumSpec, LayerSpec, ParamSpec, Spec, StructSpec
from asc_catalog.types import Shape, Type, parse_type


class Merged:
    """Several mappings read as one: for each key, the last that gives it wins."""

    def __init__(self, specs: Sequence[Spec]) -> None:
        self.specs = specs
        self._givers = {key: spec for spec in specs for key in spec.model_fields_set}

    def get(self, key: str) -> Any:
        giver = self._givers.get(key)
        return None if giver is None else getattr(giver, key)

    def at(self, key: str) -> Location:
        return self._givers.get(key, self.specs[-1]).at(key)


@dataclass(frozen=True)
class Scope:
    """The types of the whole catalog, and the parameters defined around one overload."""

    chips: Chips
    layer: LayerSpec
    classes: Mapping[str, StructSpec]
    enums: Mapping[str, EnumSpec]
    constants: Mapping[str, ConstantSpec]
    params: tuple[Mapping[str, ParamSpec], ...] = ()
    resolved: dict[tuple[object, ...], Param] = field(default_factory=dict)
    """The parameters met so far, by their definitions. Thousands of overloads share a few."""

    def within(self, *params: Mapping[str, ParamSpec]) -> Scope:
        return replace(self, params=self.params + tuple(filter(None, params)))

    def without(self, ids: Container[str]) -> Scope:
        levels = ({k: v for k, v in level.items() if k not in ids} for level in self.params)
        return replace(self, params=tuple(levels))

    def definitions(self, param_id: str) -> list[ParamSpec]:
        return [level[param_id] for level in self.params if param_id in level]

    def type(self, text: str, location: Location) -> Type:
        """Parses a type, and checks that the names in it exist."""
        try:
            parsed = parse_type(text)
        except ValueError as error:
            raise CatalogError(location, f"{error}.") from None
        part: Type | None = parsed
        if parsed.shape is Shape.VARIADIC and text != Shape.VARIADIC.value:
            part = parse_type(text.removesuffix("..."))
        while part:
            if part.shape is Shape.NAMED and not (
                part.name in self.classes or part.name in self.enums
            ):
                raise unknown(location, "type", part.name, [*SCALARS, *self.classes, *self.enums])
            part = part.element
        return parsed
