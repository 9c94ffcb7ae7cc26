"""Makes a test for each overload: it is built, verified, emitted and compiled."""

from collections.abc import Iterator

from asc_catalog.model import Catalog
from asc_catalog.rendering import GeneratedFile, render
from asc_catalog.samples import Sample, sample_of
from asc_catalog.signatures import calls_of


def generate(catalog: Catalog) -> Iterator[GeneratedFile]:
    for layer in catalog.layers:
        for family in layer.families:
            samples = [sample_of(call, catalog, layer.module) for call in calls_of(family)]
            # All that the model executes on one chip is compiled at once.
            together: dict[str, list[Sample]] = {}
            for sample in samples:
                if not sample.refused_as:
                    together.setdefault(sample.soc, []).append(sample)
            path = f"tests/generated/test_{family.slug}.py"
            yield render(
                path, "unit_tests.py.j2", family=family, samples=samples, together=together
            )
