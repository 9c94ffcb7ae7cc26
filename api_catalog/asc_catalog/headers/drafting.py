"""Drafts catalog entries from declarations. Their descriptions are left for a person to write."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import yaml

from asc_catalog.headers.declarations import Declarations, Parameter, Prototype
from asc_catalog.headers.spelling import catalog_default, catalog_type


def draft_entries(names: Iterable[str], found: Declarations) -> str:
    """YAML for these functions and methods. It does not load until each empty text is written."""
    document: dict[str, Any] = {}
    for name in names:
        owner, _, member = name.rpartition("::")
        if member == owner:  # A struct's constructor follows from its fields.
            continue
        entry = _entry([*found.functions[name].values()], found.aliases)
        if owner:
            methods = document.setdefault("classes", {}).setdefault(owner, {"description": ""})
            methods.setdefault("methods", {})[member] = entry
        else:
            document.setdefault("functions", {})[member] = entry
    return yaml.safe_dump(document, sort_keys=False, default_flow_style=None, width=100)


def _entry(prototypes: Sequence[Prototype], aliases: Mapping[str, str]) -> dict[str, Any]:
    params: dict[str, dict[str, Any]] = {}
    overloads = [_overload(each, params, aliases) for each in prototypes]
    entry: dict[str, Any] = {"description": "", **({"params": params} if params else {})}
    if len(overloads) == 1:
        return entry | overloads[0]
    return entry | {"overloads": {f"form{n}": each for n, each in enumerate(overloads, 1)}}


def _overload(
    prototype: Prototype, params: dict[str, dict[str, Any]], aliases: Mapping[str, str]
) -> dict[str, Any]:
    def declare(parameter: Parameter, position: int) -> str:
        """The parameter's id. One whose name is taken by another type gets a number."""
        name = parameter.name or f"unnamed{position}"
        if parameter.type == "typename":
            return name
        spec: dict[str, Any] = {"type": catalog_type(parameter.type, aliases)}
        if (default := catalog_default(parameter, aliases)) is not None:
            spec["default"] = {} if default == () else default
        spec |= {"reference": True, "doc": ""} if parameter.type.endswith("&") else {"doc": ""}
        key, count = name, 1
        while params.setdefault(key, spec) != spec:
            count += 1
            key, spec = f"{name}{count}", {"name": name} | spec
        return key

    overload: dict[str, Any] = {
        key: [declare(each, position) for position, each in enumerate(parameters)]
        for key, parameters in (("template", prototype.template), ("args", prototype.args))
        if parameters
    }
    if prototype.result not in ("void", ""):
        overload["returns"] = {"type": catalog_type(prototype.result, aliases), "doc": ""}
    return overload
