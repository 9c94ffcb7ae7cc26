"""Makes a test for each overload: it is built, verified, emitted and compiled."""

from collections.abc import Iterator

from asc_catalog.model import Catalog, Layer
from asc_catalog.rendering import GeneratedFile, render
from asc_catalog.samples import Sample, sample_of
from asc_catalog.signatures import calls_of


def generate(catalog: Catalog) -> Iterator[GeneratedFile]:
    for layer in catalog.layers:
        if layer.on_demand:
            yield _in_batches(layer, catalog)
            continue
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


def _in_batches(layer: Layer, catalog: Catalog) -> GeneratedFile:
    """Such a layer has thousands of overloads. Those of a chip make two kernels, of which the
    model builds one and refuses the other."""
    batches: dict[tuple[str, bool], list[Sample]] = {}
    for call in (call for family in layer.families for call in calls_of(family)):
        sample = sample_of(call, catalog, layer.module)
        batches.setdefault((sample.soc, bool(sample.refused_as)), []).append(sample)
    path = f"tests/generated/test_layer_{layer.name}.py"
    return render(path, "batched_tests.py.j2", layer=layer, batches=batches)
