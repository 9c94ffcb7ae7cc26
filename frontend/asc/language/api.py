"""The decorators that turn a generated stub into a call of the compiler."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from asc.errors import Refusal
from asc.language.semantics import semantics

_F = TypeVar("_F", bound=Callable[..., Any])


class Parameter(NamedTuple):
    name: str
    cpp_name: str
    type: str
    """As the catalog spells it, but for an enum, which has its Python name."""
    kind: int
    default: Any
    range: tuple[int, int] | None
    length_of: str | None
    """The array whose length it is, by its C++ name."""
    least_length: int | str | None
    """The fewest items of an array, or the parameter that says so. None for all of its type's."""


class Overload(NamedTuple):
    op: str
    signature: str
    parameters: tuple[Parameter, ...]
    unwritten: tuple[Parameter, ...]
    """What C++ takes and Python does not. Each has its default, or is a length."""
    result: str | None
    chips: tuple[str, ...]
    dtype_columns: tuple[str, ...]
    dtypes: Mapping[str, tuple[str, ...]]
    """For each architecture, the allowed values of the columns, joined by spaces."""
    mutates: tuple[str, ...]
    outputs: tuple[tuple[str, str], ...]
    """The name and type of each value that C++ gives by reference, and Python returns."""
    phrases: tuple[tuple[str, str, tuple[str, ...]], ...]
    """Its lanes and footprints: the tensor, or "" for the lanes; the word; and its arguments."""
    assigned: tuple[str, ...]
    """The fields that a constructor assigns afterwards, if they are given."""
    assigns_defaults: bool
    """Whether it assigns the others too, since C++ may leave them unset."""
    supplied: Mapping[str, str | None]
    """What Python works out if it is left out: the size of that tensor, or else scratch space."""
    requirements: tuple[tuple[str, str], ...]
    """Each condition on its template's arguments, and the cure."""
    updated: tuple[str, ...]
    """The numbers and addresses that C++ changes, and whose new values Python returns."""
    called_from: tuple[str, ...]


class Api:
    """A function, method or constructor of the catalog. Its rows are read at its first call."""

    def __init__(self, title: str, rows: tuple[Any, ...]) -> None:
        self.title = title
        self._rows = rows

    @functools.cached_property
    def overloads(self) -> tuple[Overload, ...]:
        def parameters(rows: tuple[Any, ...]) -> tuple[Parameter, ...]:
            return tuple(Parameter(*row) for row in rows)

        return tuple(
            Overload(op, signature, parameters(written), parameters(unwritten), *rest)
            for op, signature, written, unwritten, *rest in self._rows
        )


def _replace_with(implementation: Callable[..., Any]) -> Callable[[_F], _F]:
    def decorate(stub: _F) -> _F:
        return cast("_F", functools.update_wrapper(implementation, stub))

    return decorate


def function(title: str, *rows: tuple[Any, ...]) -> Callable[[_F], _F]:
    api = Api(title, rows)

    def call(*args: Any, **kwargs: Any) -> Any:
        return semantics(api.title).call(api, None, args, kwargs)

    return _replace_with(call)


def method(title: str, *rows: tuple[Any, ...]) -> Callable[[_F], _F]:
    api = Api(title, rows)

    def call(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        return semantics(api.title).call(api, self, args, kwargs)

    return _replace_with(call)


def constructor(title: str, *rows: tuple[Any, ...]) -> Callable[[_F], _F]:
    api = Api(title, rows)

    def call(self: Any, /, *args: Any, **kwargs: Any) -> None:
        semantics(api.title).construct(api, self, args, kwargs)

    return _replace_with(call)


def made_by(title: str, function: str) -> Callable[..., None]:
    """The constructor of a class that has none."""

    def refuse(*_: object, **__: object) -> None:
        raise Refusal(f"a {title} cannot be constructed. Get one from {function}().")

    return refuse
