"""Defines the host's size functions, from the scratch rules that the model checks calls against."""

from collections.abc import Iterator
from typing import NamedTuple

from asc_catalog.errors import unknown
from asc_catalog.host.families import Sizing, size_kind
from asc_catalog.host.prototypes import Prototype
from asc_catalog.model import Catalog
from asc_catalog.rendering import GeneratedFile, render


class Definition(NamedTuple):
    prototype: Prototype
    request: str
    """The arguments of `host::size_scratch`, before the rule."""
    rule: str
    outputs: list[tuple[str, str]]
    """Each parameter that is written, and the field that it takes."""
    result: str | None


def generate(catalog: Catalog) -> Iterator[GeneratedFile]:
    definitions = [
        _define(catalog, function.prototypes[0], function.sizing)
        for family in catalog.host
        for function in family.functions
        if function.sizing
    ]
    path = "runtime/model/generated/include/asc_model/host_scratch_sizes.inc"
    yield render(path, "host/scratch_sizes.inc.j2", definitions=definitions)


def _define(catalog: Catalog, prototype: Prototype, sizing: Sizing) -> Definition:
    names = {each.name for each in prototype.params}
    request = (
        "&ascendcPlatform" if "ascendcPlatform" in names else "nullptr",
        sizing.elements or ("elements_of(srcShape)" if "srcShape" in names else "1"),
        "{" + (sizing.width or ("typeSize" if "typeSize" in names else "4")) + "}",
        "{" + ", ".join(map(str, sizing.widths)) + "}",
    )
    word, _, arguments = _rule(catalog, sizing).removesuffix(")").partition("(")
    if "isReuseSource" not in names:
        arguments = arguments.replace("isReuseSource", "false")
    fields = size_kind(prototype).split()
    written = [each.name for each in prototype.params if each.is_written]
    results = {"bool": "sized.has_value()", "uint32_t": f"need.{fields[0]}"}
    return Definition(
        prototype,
        ", ".join(request),
        f"{word}({', '.join(filter(None, ('of', arguments)))})",
        list(zip(written, fields, strict=False)),
        results.get(prototype.result or ""),
    )


def _rule(catalog: Catalog, sizing: Sizing) -> str:
    layer = (family for family in catalog.families if family.layer == "adv")
    functions = {each.name: each for family in layer for each in family.functions}
    if sizing.api not in functions:
        raise unknown(sizing.location, "high-level API", sizing.api, functions)
    own = functions[sizing.api].overloads[0].scratch
    return sizing.rule or (f"{own.word}({', '.join(own.args)})" if own else "none()")
