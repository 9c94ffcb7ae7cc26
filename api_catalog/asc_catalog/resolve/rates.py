"""Flattens an architecture's `rates` into the names and numbers that the profiler reads."""

from collections.abc import Iterator
from typing import Any

from asc_catalog.errors import unknown
from asc_catalog.schema import ChipsSpec


def resolve_rates(chips: ChipsSpec, architecture: str) -> dict[str, float]:
    spec = chips.architectures[architecture].rates
    if spec is None:
        return {}
    rates = {}
    if spec.like is not None:
        earlier = [*chips.architectures][: [*chips.architectures].index(architecture)]
        if spec.like not in earlier:
            raise unknown(spec.at("like"), "earlier architecture", spec.like, earlier)
        rates = resolve_rates(chips, spec.like)
    given = {name: value for name, value in spec if name not in ("source", "like")}
    given["vector"] = {api: each.cycles for each in spec.vector for api in each.apis}
    return rates | dict(_flattened(given, ()))


def _flattened(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, float]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flattened(item, (*path, str(key)))
    elif value is not None:
        yield ".".join(path), value
