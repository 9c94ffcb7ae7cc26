"""The plain data of a definition: msopgen's JSON, which Python and C++ are also turned into."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from asc_catalog.errors import Location, suggest
from asc_codegen.aclnn.model import DefinitionError, Problem

_T = TypeVar("_T")


class Entry(dict[str, Any]):
    """An operator, or a part of one. A file's scalars are text, until a reader wants otherwise."""

    def __init__(self, location: Location, fields: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__(fields)
        self.location = location

    def error(self, cause: str) -> DefinitionError:
        return DefinitionError(Problem(self.location, cause))

    def read(self, key: str, convert: Callable[[Any], _T], default: _T) -> _T:
        """`convert` raises ValueError with the cause and the cure."""
        if self.get(key) is None:
            return default
        try:
            return convert(self[key])
        except ValueError as error:
            raise self.error(f"`{key}` of {self._title}: {error}") from None

    def require(self, key: str, convert: Callable[[Any], _T]) -> _T:
        if (value := self.read(key, convert, None)) is None:
            raise self.error(f"`{key}` is missing here. Add it.")
        return value

    def check_keys(self, known: Iterable[str]) -> None:
        for key in self:
            if key not in known:
                raise self.error(
                    f"{self._title} has the unknown key `{key}`. {suggest(key, known)}"
                )

    def children(self, key: str) -> list["Entry"]:
        return self.read(key, _entries, [])

    @property
    def _title(self) -> str:
        name = self.get("name", self.get("op"))
        return repr(name) if isinstance(name, str) else "this entry"


def _entries(value: Any) -> list[Entry]:
    if isinstance(value, list) and all(isinstance(each, Entry) for each in value):
        return value
    raise ValueError("write a list of entries, each with a `name`.")
