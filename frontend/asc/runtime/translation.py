"""A kernel's Ascend C for one set of argument types, and its entry in the cache on disk."""

import json
import linecache
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from asc.runtime.options import Options
from asc.source.arguments import Argument, Role
from asc.source.captures import Captures, Guard
from asc.source.function import SourceFunction
from asc_runtime.cache import Cache
from asc_runtime.diagnostics import SourceLine
from asc_runtime.fingerprint import digest, sdk_fingerprint

MAX_VARIANTS = 8
"""How many sets of captured values are kept for one kernel and one set of argument types."""
_ROOT_ROLES = (Role.CONSTANT, Role.STRUCT)


def roots_of(kernel: SourceFunction, arguments: Sequence[Argument]) -> list[Any]:
    """The objects from which every captured value is reached."""
    return [kernel, *[each.value for each in arguments if each.role in _ROOT_ROLES]]


def line_of(function: Any, offset: int) -> SourceLine:
    """A line counted from a function's first, with its indentation."""
    if isinstance(function, SourceFunction):
        line = function.first_line + offset
        return SourceLine(function.file, line, function.name, function.line(line))
    file, line = function.__code__.co_filename, function.__code__.co_firstlineno + offset
    return SourceLine(file, line, function.__name__, linecache.getline(file, line))


class Translation(NamedTuple):
    """Its lines are counted from the start of each Python function, so it may move."""

    text: str
    symbol: str
    origins: Mapping[int, tuple[str, int]]
    """For a line of the text, the label of a Python function and a line of that."""
    labels: Mapping[str, int]
    """For each label, the guard that gives the function."""
    findings: Sequence[tuple[str, str, bool, str, int]]
    """The fields of each `constant_checks.Finding`."""
    scratch: int
    """The bytes for each block behind a last parameter, which the launch supplies."""
    captures: Captures

    def source_line(self, label: str, offset: int) -> SourceLine:
        """Where a line of a function stands now."""
        found = line_of(self.captures.values[self.labels[label]], offset)
        return found._replace(text=found.text.strip())

    def locate(self, text_line: int) -> SourceLine | None:
        origin = self.origins.get(text_line)
        return self.source_line(*origin) if origin else None


class StoredTranslations:
    """The translations of one kernel and one set of argument types, the newest first."""

    def __init__(
        self, kernel: SourceFunction, arguments: Sequence[Argument], options: Options
    ) -> None:
        self._cache = Cache.default()
        keys = repr([each.key for each in arguments])
        settings = repr(options.of_translation)
        self._key = digest("translation", sdk_fingerprint(), kernel.digest, keys, settings)
        entry = self._cache.get(self._key)
        self._variants: list[Any] = json.loads(entry["variants"]) if entry else []

    def find(self, roots: Sequence[Any]) -> Translation | None:
        for guards, text, symbol, origins, labels, findings, scratch in self._variants:
            captures = Captures([Guard(*each) for each in guards])
            if captures.still_hold(roots):
                lines = {int(line): tuple(origin) for line, origin in origins.items()}
                return Translation(text, symbol, lines, labels, findings, scratch, captures)
        return None

    def add(self, translation: Translation) -> None:
        if translation.captures.can_be_stored:
            variant = [translation.captures.guards, *translation[:-1]]
            variants = [variant, *self._variants][:MAX_VARIANTS]
            self._cache.put(self._key, {"variants": json.dumps(variants).encode()})
