"""Remembers which overload a function's arguments fit, since unrolled code repeats its calls."""

import enum
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from asc.language.api import Api
from asc.language.bases import Tensor
from asc.language.core.dtype import DataType
from asc.language.core.ir_value import Address, PlainValue
from asc.lowering.overloads import Match, resolve
from asc_catalog.chips import Soc

_KNOWN_BY_TYPE = (Tensor, PlainValue, Address)
_KNOWN_BY_VALUE = (int, str, enum.Enum, DataType)


class KnownMatches:
    def __init__(self, soc: Soc) -> None:
        self._soc = soc
        self._matches: dict[Hashable, tuple[Match, dict[str, int]]] = {}
        """Each with the positions of the run-time arguments, by their parameters' C++ names."""

    def resolve(self, api: Api, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Match:
        """The caller may change what it gets."""
        given = (*args, *kwargs.values())
        if (types := _types_of(given)) is None:
            return resolve(api, {}, args, kwargs, self._soc)
        key = api, types, *kwargs
        if key not in self._matches:
            match = resolve(api, {}, args, kwargs, self._soc)
            positions = _positions(match, len(args), [*kwargs])
            others = (value for name, value in match.values.items() if name not in positions)
            # A struct that is a default, or the tuple of a variadic parameter, is one call's own.
            if not all(isinstance(each, _KNOWN_BY_VALUE) for each in others):
                return match
            self._matches[key] = match, positions
        (overload, values, variables), positions = self._matches[key]
        now = {name: given[position] for name, position in positions.items()}
        return Match(overload, values | now, variables.copy())


def _types_of(given: Sequence[Any]) -> Hashable | None:
    """All that the choice of an overload looks at, or None if that is more than can be told."""
    types: list[tuple[type, object]] = []
    for each in given:
        if isinstance(each, _KNOWN_BY_TYPE):
            types.append((type(each), each._arguments))
        elif isinstance(each, _KNOWN_BY_VALUE):
            types.append((type(each), each))
        else:
            return None
    return tuple(types)


def _positions(match: Match, count: int, keywords: Sequence[str]) -> dict[str, int]:
    return {
        each.cpp_name: number if number < count else count + keywords.index(each.name)
        for number, each in enumerate(match.overload.parameters)
        if isinstance(match.values.get(each.cpp_name), _KNOWN_BY_TYPE)
    }
