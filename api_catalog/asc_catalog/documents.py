"""Reads a YAML file into plain data that remembers its lines."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from asc_catalog.errors import CatalogError, Location

MAX_BYTES = 4 << 20
MAX_DEPTH = 32

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ENCLOSED = ("flow sequence", "flow mapping", "quoted scalar")
_SCALARS = yaml.SafeLoader("")


class Mapping(dict[str, Any]):
    """A YAML mapping, with the place of the key that holds it and of each of its own keys."""

    def __init__(self, location: Location) -> None:
        super().__init__()
        self.location = location
        self.locations: dict[str, Location] = {}


def read_document(path: Path) -> Mapping:
    """Reads a file that holds one mapping. Its keys are always strings."""
    top = Location(str(path), 1)
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CatalogError(top, f"the file is over {MAX_BYTES >> 20} MiB. Split the family.")
        events = list(_content(yaml.parse(path.read_bytes(), _Loader), top))
    except OSError as error:
        raise CatalogError(top, f"cannot read the file: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        text = path.read_text(encoding="utf-8", errors="replace")
        line, cause = syntax_fault(error, text)
        raise CatalogError(Location(top.file, line), cause + _invisible(text, line)) from None
    except yaml.reader.ReaderError as error:
        line = path.read_bytes()[: error.position].count(b"\n") + 1
        cause = f"not valid text: {error.reason}. Save the file as UTF-8."
        raise CatalogError(Location(top.file, line), cause) from None
    if not events or not isinstance(events[0], yaml.MappingStartEvent):
        raise CatalogError(top, "the file must be a mapping that starts with 'version: 1'.")
    rest = iter(events[1:])
    document = _mapping(rest, top)
    if extra := next(rest, None):
        raise CatalogError(_place(extra, top), "a second YAML document. Give it its own file.")
    return document


def syntax_fault(error: yaml.MarkedYAMLError, text: str) -> tuple[int, str]:
    """The line and the cause. A parser notices an open bracket or quote only further down."""
    cause, found = f"not valid YAML: {error.problem}.", error.problem_mark
    if found is None:
        return 1, cause
    last = text.rstrip().count("\n")
    is_enclosed = error.context is not None and error.context.endswith(_ENCLOSED)
    if is_enclosed and (opened := error.context_mark) and opened.line < found.line:
        if found.line > last:
            return opened.line + 1, f"{cause} Close the bracket or quote that opens here."
        cause += f" See that the bracket or quote of line {opened.line + 1} is closed."
    return min(found.line, last) + 1, cause


def _invisible(text: str, number: int) -> str:
    """A sentence on the character that looks like a space and is none, if a line has one."""
    line = "".join(text.splitlines()[number - 1 : number])
    names = {"\t": "a tab", "\xa0": "a no-break space", "\u3000": "a full-width space"}
    found = [name for character, name in names.items() if character in line]
    return f" The line has {found[0]}: write plain spaces." if found else ""


def _place(event: yaml.Event, within: Location) -> Location:
    return Location(within.file, event.start_mark.line + 1) if event.start_mark else within


def _content(events: Iterator[yaml.Event], top: Location) -> Iterator[yaml.Event]:
    """The events that carry data, cut off as soon as they nest too deep or use an alias."""
    depth = 0
    for event in events:
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise CatalogError(_place(event, top), f"nested more than {MAX_DEPTH} deep.")
        if isinstance(event, yaml.AliasEvent):
            cause = "YAML aliases are not read. Share text through a form, or `like`."
            raise CatalogError(_place(event, top), cause)
        if isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent):
            yield event


def _mapping(events: Iterator[yaml.Event], location: Location) -> Mapping:
    mapping = Mapping(location)
    while not isinstance(key := next(events), yaml.MappingEndEvent):
        place = _place(key, location)
        if not isinstance(key, yaml.ScalarEvent):
            raise CatalogError(place, "a key must be a plain name.")
        if first := mapping.locations.get(key.value):
            raise CatalogError(place, f"'{key.value}' is already given on line {first.line}.")
        mapping.locations[key.value] = place
        mapping[key.value] = _value(next(events), events, place)
    return mapping


def _value(event: yaml.Event, events: Iterator[yaml.Event], location: Location) -> object:
    if isinstance(event, yaml.MappingStartEvent):
        return _mapping(events, location)
    if isinstance(event, yaml.ScalarEvent):
        tag = _SCALARS.resolve(yaml.ScalarNode, event.value, event.implicit)  # type: ignore[no-untyped-call]
        if not tag.endswith((":bool", ":int", ":float", ":null")):
            return event.value
        try:
            return _SCALARS.yaml_constructors[tag](_SCALARS, yaml.ScalarNode(tag, event.value))
        except (ValueError, OverflowError):
            raise CatalogError(location, f"{event.value:.40} is no number. Quote it.") from None
    items = []
    while not isinstance(item := next(events), yaml.SequenceEndEvent):
        items.append(_value(item, events, _place(item, location)))
    return items
