"""Makes the CPU model's header, its table of chips, and the code that records each call."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from asc_catalog.generators import host_tiling, scratch_sizes
from asc_catalog.generators.model_entries import Entry, entries_of
from asc_catalog.generators.model_header import Header
from asc_catalog.generators.model_types import MEMORIES
from asc_catalog.model import Catalog, Family, Layer
from asc_catalog.rendering import GeneratedFile, render

_ROOT = "runtime/model/generated/include"
_INCLUDE = f"{_ROOT}/asc_model"
_SOURCES = "runtime/model/generated/src"
# No entry names these: they gather others, or hold only what is written by hand.
_OTHER_HEADERS = (
    "adv_api/kernel_api.h",
    "basic_api/kernel_basic_intf.h",
    "basic_api/kernel_operator_intf.h",
    "utils/debug/asc_assert.h",
    "utils/debug/asc_dump.h",
    *(f"utils/std/{each}.h" for each in ("algorithm", "cmath", "tuple", "type_traits", "utility")),
)


def generate(catalog: Catalog) -> Iterator[GeneratedFile]:
    always, *on_demand = catalog.parts
    official = _official_headers(always)
    yield from _of_every_kernel(always)
    for part in on_demand:
        (layer,) = part.layers
        yield from _on_demand(part, layer)
        for name in filter(None, {layer.include, *_headers_of(layer.families)}):
            official.setdefault(name, []).append(f"asc_model/{layer.name}/api.h")
    for name, includes in official.items():
        yield render(f"{_ROOT}/{name}", "model/official_name.h.j2", includes=includes)


def _sources(
    catalog: Catalog, includes: Sequence[str], entries: list[Entry]
) -> Iterator[GeneratedFile]:
    """The library's part. It adds to `entries` those that it defines."""
    for family in catalog.families:
        if own := list(entries_of(catalog, family)):
            path = f"{_SOURCES}/{family.slug}.cc"
            yield render(path, "model/entries.cc.j2", entries=own, includes=includes)
            entries += own


def _on_demand(part: Catalog, layer: Layer) -> Iterator[GeneratedFile]:
    """Only the layer's own sources include these headers, so its YAML rebuilds nothing else."""
    header, folder = Header(part), f"asc_model/{layer.name}"
    entries: list[Entry] = []
    types = (f"asc_model/{name}/api_types.h" for name in (*layer.uses, layer.name))
    yield from _sources(part, [*types, *layer.library_includes], entries)
    yield render(
        f"{_ROOT}/{folder}/api_types.h",
        "model/layer_types.h.j2",
        layer=layer,
        header=header,
        enums=part.enums.values(),
        structs=header.structs,
        fields_of_the_host=host_tiling.fields_of_the_host,
    )
    having = {
        chip for f in layer.families for c in f.callables for o in c.overloads for chip in o.chips
    }
    # A name may mean one thing on one chip and another on the next, so each has its own section.
    sections = {
        each.npu_arch.removeprefix("dav-"): (
            Header(part, name),
            [entry for entry in entries if name in entry.overload.chips],
        )
        for name, each in part.chips.architectures.items()
        if name in having
    }
    yield render(f"{_ROOT}/{folder}/api.h", "model/layer_api.h.j2", layer=layer, sections=sections)


def _of_every_kernel(catalog: Catalog) -> Iterator[GeneratedFile]:
    header = Header(catalog)
    entries: list[Entry] = []
    yield from _sources(catalog, (), entries)
    yield from host_tiling.headers(catalog)
    yield from scratch_sizes.generate(catalog)
    yield render(f"{_INCLUDE}/api.h", "model/api.h.j2", header=header, entries=entries)
    shared = host_tiling.shared_types(catalog)
    yield _types("shared_types.h", header, shared.__contains__)
    yield _types("api_types.h", header, lambda name: name not in shared)
    yield render(f"{_INCLUDE}/api_names.h", "model/api_names.h.j2", enums=catalog.enums.values())
    yield render(
        f"{_INCLUDE}/chip_table.h", "model/chip_table.h.j2", chips=catalog.chips, memories=MEMORIES
    )


def _headers_of(families: Iterable[Family]) -> set[str]:
    headers = set()
    for family in families:
        headers |= {each.header for each in family.functions}
        headers |= {each.header for each in family.classes}
    return headers


def _official_headers(catalog: Catalog) -> dict[str, list[str]]:
    """CANN's names for parts of what every kernel has, each with the headers that it leads to."""
    # Macros are written by hand.
    families = [f for f in catalog.families if not any(each.macro for each in f.functions)]
    names = {each.include for family in families for each in family.classes if each.include}
    names |= {each for each in _headers_of(families) if each.startswith(("basic_api/", "utils/"))}
    names |= {each for each in _headers_of(catalog.families) if each.startswith("adv_api/")}
    names |= {*_OTHER_HEADERS}
    # CANN's compiler searches `basic_api` too.
    names |= {each.removeprefix("basic_api/") for each in names}
    names -= {name for family in catalog.host for name in family.headers}
    return {
        name: ["lib/matmul_intf.h" if name.startswith("adv_api/matmul/") else "kernel_operator.h"]
        for name in names
    }


def _types(name: str, header: Header, holds: Callable[[tuple[str, str]], bool]) -> GeneratedFile:
    """`holds` chooses the enums and structs, by their namespaces and names."""
    structs = (each for each in header.structs if not each.is_tiling)
    return render(
        f"{_INCLUDE}/{name}",
        f"model/{name}.j2",
        header=header,
        enums=[e for e in header.catalog.enums.values() if holds((e.namespace, e.name))],
        structs=[each for each in structs if holds((each.namespace, each.name))],
        fields_of_the_host=host_tiling.fields_of_the_host,
    )
