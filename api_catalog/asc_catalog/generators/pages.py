"""Makes the API reference: a page for each family, with an example and then each entry."""

import re
from collections.abc import Iterator

from asc_catalog.descriptions import describe_class, describe_function, describe_handwritten
from asc_catalog.examples import example_of
from asc_catalog.host.python_forms import forms_of
from asc_catalog.model import Catalog, Family, Function, Layer
from asc_catalog.rendering import GeneratedFile, render
from asc_catalog.samples import Sample, sample_of
from asc_catalog.signatures import Call, calls_of


def generate(catalog: Catalog) -> Iterator[GeneratedFile]:
    yield render("docs/api/index.md", "api_index.md.j2", catalog=catalog, prose=prose)
    yield render(
        "docs/api/support.md",
        "api_support.md.j2",
        catalog=catalog,
        prose=prose,
        on_model=_on_model,
        counts=_counts,
        forms_of=forms_of,
    )
    for each in catalog.host:
        yield render(
            f"docs/api/{each.slug}.md",
            "host/page.md.j2",
            family=each,
            example=example_of(catalog, each),
            fence_for=_fence_for,
            prose=prose,
            forms_of=forms_of,
        )
    for layer in catalog.layers:
        homes = {f.python_name: each for each in layer.joined_families for f in each.functions}
        for family in layer.families:
            yield render(
                f"docs/api/{family.slug}.md",
                "api_page.md.j2",
                family=family,
                module=layer.module,
                synced={
                    f.python_name: f.overloads for f in family.functions if f.overloads[0].syncs
                },
                elsewhere={name: each for name, each in homes.items() if each.name != family.name},
                example=example_of(catalog, family),
                fence_for=_fence_for,
                samples=_samples(family, catalog, layer.module),
                functions=[describe_function(each, catalog) for each in family.functions],
                classes=[
                    (
                        each,
                        describe_class(each, catalog),
                        [describe_function(m, catalog) for m in each.methods],
                    )
                    for each in family.classes
                ],
                handwritten=[describe_handwritten(each, catalog) for each in family.handwritten],
                prose=prose,
            )


def _fence_for(code: str) -> str:
    """More backticks than the code has in a row, so that it cannot end its own block."""
    return "`" * (1 + max(map(len, re.findall("``+", code)), default=2))


def _samples(family: Family, catalog: Catalog, module: str) -> dict[str, Sample]:
    """For each function's Python name, the generated test of its first overload."""
    first: dict[str, Call] = {}
    for call in calls_of(family):
        if call.function:
            owner = f"{call.owner.name}." if call.owner else ""
            first.setdefault(owner + call.function.python_name, call)
    return {name: sample_of(call, catalog, module) for name, call in first.items()}


def _counts(layer: Layer) -> tuple[int, int]:
    """How many names a layer has, and how many of them the model executes in some form."""
    executed: dict[str, bool] = {}
    for family in layer.joined_families:
        executed |= {each.name: bool(each.model) for each in family.handwritten}
        executed |= {each.full_name: each.on_model for each in family.callables}
    return len(executed), sum(executed.values())


def _on_model(function: Function) -> str:
    executed = sum(each.on_model or function.is_written_out for each in function.overloads)
    total = len(function.overloads)
    return "yes" if executed == total else f"{executed} of {total} forms" if executed else "no"


def prose(text: str) -> str:
    """The catalog's words as one line of Markdown, in which only `code` is markup."""
    pieces = re.split(r"(`[^`]+`)", " ".join(text.split()))
    pieces[::2] = (re.sub(r"[\\`*_<>\[\]{}#&$~:!+-]", r"\\\g<0>", each) for each in pieces[::2])
    return "".join(pieces).replace("|", "\\|")
