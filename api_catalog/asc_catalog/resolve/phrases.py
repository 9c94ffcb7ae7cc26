"""Parses the `word(argument, ...)` phrases of `lanes` and `footprints`."""

import re
from collections.abc import Sequence

from asc_catalog.errors import CatalogError, Location, unknown
from asc_catalog.model import Param, Phrase
from asc_catalog.resolve.scope import Scope

# A name that is not a number's suffix, a function, a namespace or a member of one.
_NAME = re.compile(r"(?<![\w.:])([A-Za-z_]\w*)\b(?!\s*(?:\(|::))(?:\.(\w+)\b(?!\())?")
_LITERALS = ("true", "false", "self")


def resolve_phrase(text: str, params: Sequence[Param], scope: Scope, location: Location) -> Phrase:
    """Splits a phrase, and checks that its arguments speak only of the overload's parameters."""
    match = re.fullmatch(r"(\w+)\((.*)\)", text.strip(), re.DOTALL)
    if not match:
        raise CatalogError(location, f"write '{text}' as word(argument, ...).")
    by_name = {param.name: param for param in params}
    for name, field in _NAME.findall(match[2]):
        if name in _LITERALS:
            continue
        if name not in by_name:
            raise unknown(location, "parameter", name, by_name)
        owner = scope.classes.get(by_name[name].type.name)
        if field and field not in (fields := owner.fields if owner else {}):
            raise unknown(location, f"field of '{name}' called", field, fields)
    return Phrase(match[1], _split(match[2]), location)


def _split(text: str) -> tuple[str, ...]:
    """Splits at the commas that stand outside brackets."""
    args, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and depth == 0:
            args.append("")
        else:
            args[-1] += character
    return tuple(arg.strip() for arg in args if arg.strip())
