"""Parses JSON and YAML into entries that know their lines."""

import bisect
import functools
import json
import json.scanner
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from asc.opdef.entries import Entry
from asc_catalog.documents import syntax_fault
from asc_catalog.errors import Location
from asc_codegen.aclnn.model import DefinitionError, Problem
from asc_runtime.files import NotTextError, decode_text, read_input

MAX_DEPTH = 16
MAX_VALUES = 4_000_000
"""With each alias counted as all that it stands for."""
_TOO_DEEP = f"nested more than {MAX_DEPTH} deep, which no definition is. Check its brackets."
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = ("", "~", "null", "Null", "NULL")


def _error(file: str, line: int, cause: str) -> DefinitionError:
    return DefinitionError(Problem(Location(file, line), cause))


def read_text(path: Path) -> str:
    try:
        return decode_text(read_input(path))
    except OSError as error:
        raise _error(str(path), 1, f"cannot read the file: {error.strerror}.") from None
    except NotTextError as error:
        raise _error(str(path), error.line, str(error)) from None


def _entry(location: Location, pairs: list[tuple[str, Any]]) -> Entry:
    entry = Entry(location, pairs)
    if len(entry) < len(pairs):
        keys = [key for key, _ in pairs]
        twice = next(key for key, other in zip(keys, [*entry, None], strict=False) if key != other)
        raise entry.error(f"`{twice}` is given twice here. Keep one.")
    return entry


def parse_json(text: str, file: str) -> Any:
    ends = [each.start() for each in re.finditer("\n", text)]
    decoder: Any = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)
    parse_object, depth = decoder.parse_object, 0

    def located(position: tuple[str, int], strict: bool, scan: Any, *_: Any) -> tuple[Entry, int]:
        pairs, end = parse_object(position, strict, scan, None, list)
        first_key = text.find('"', position[1], end)
        line = bisect.bisect(ends, max(first_key, position[1] - 1)) + 1
        return _entry(Location(file, line), pairs), end

    def limited(parse: Any, position: tuple[str, int], *rest: Any) -> Any:
        nonlocal depth
        if (depth := depth + 1) > MAX_DEPTH:
            raise _error(file, bisect.bisect(ends, position[1] - 1) + 1, _TOO_DEEP)
        parsed = parse(position, *rest)
        depth -= 1
        return parsed

    decoder.parse_array = functools.partial(limited, decoder.parse_array)
    decoder.parse_object = functools.partial(limited, located)
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        if not text.strip():
            raise _error(file, 1, "the file is empty. Write a list of operators.") from None
        cause = f"not valid JSON: {error.msg.lower()}, at column {error.colno}."
        cure = "JSON has no comments, and no comma after a last item. YAML may have both."
        raise _error(file, error.lineno, f"{cause} {cure}") from None


def parse_yaml(text: str, file: str) -> list[Any]:
    """One item for each of the file's documents."""
    reader = _YamlReader(file, yaml.parse(text, _Loader))
    try:
        return [reader.value(each, 0) for each in reader.events if isinstance(each, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        line, cause = syntax_fault(error, text)
        has_odd_space = re.search(r"[^\S \n]", "".join(text.split("\n")[max(line - 2, 0) : line]))
        raise _error(file, line, cause + " Write plain spaces." * bool(has_odd_space)) from None
    except yaml.reader.ReaderError as error:
        line = text.encode(errors="replace")[: error.position].count(b"\n") + 1
        raise _error(file, line, f"not valid text: {error.reason}. Remove them.") from None


class _YamlReader:
    """Leaves each scalar as it is written, so that `no` stays a name and `010` a string."""

    def __init__(self, file: str, events: Iterator[Any]) -> None:
        self._file, self.events = file, events
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._count = 0

    def value(self, event: Any, depth: int) -> Any:
        line, before = event.start_mark.line + 1, self._count
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _error(self._file, line, f"nothing before this is called &{event.anchor}.")
            value, count = self._anchors[str(event.anchor)]
        else:
            value, count = self._content(event, Location(self._file, line), depth), 1
        self._count += count
        if self._count > MAX_VALUES:
            raise _error(
                self._file, line, f"the file stands for over {MAX_VALUES} values. Split it."
            )
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - before
        return value

    def _content(self, event: Any, location: Location, depth: int) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            return None if not event.style and event.value in _NULLS else event.value
        if depth >= MAX_DEPTH:
            raise _error(self._file, location.line, _TOO_DEEP)
        items = []
        while not isinstance(item := next(self.events), yaml.CollectionEndEvent):
            items.append(self.value(item, depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            return items
        if not all(isinstance(key, str) for key in items[::2]):
            raise _error(self._file, location.line, "a key must be a plain name.")
        entry = _entry(location, list(zip(items[::2], items[1::2], strict=True)))
        if isinstance(entry.get("<<"), Entry):
            entry.update(entry.pop("<<") | entry)
        return entry
