"""Loads a catalog folder: `socs.yaml`, `omissions.yaml` and `apis/<layer>/<family>.yaml`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from asc_catalog.chips import Architecture, Chips, Soc
from asc_catalog.errors import CatalogError, Location, unknown
from asc_catalog.host.families import load_host_families
from asc_catalog.model import Catalog, Layer, Omission
from asc_catalog.resolve.families import FamilyResolver
from asc_catalog.resolve.rates import resolve_rates
from asc_catalog.resolve.scope import Scope
from asc_catalog.schema import ChipsSpec, FamilySpec, LayerSpec, OmissionsSpec
from asc_catalog.variants import expand_variants

INSTALLED_CATALOG = Path(__file__).parent / "generated" / "source"
"""The copy of the catalog that this SDK was generated from."""


def load_catalog(root: Path = INSTALLED_CATALOG) -> Catalog:
    """Reads and checks every file. Raises CatalogError, with the file and line, at a fault."""
    chips = _load_chips(ChipsSpec.read(root / "socs.yaml"))
    folders = sorted(filter(Path.is_dir, root.glob("apis/*")), key=_basic_first)
    layer_specs = {folder: LayerSpec.read(folder / "layer.yaml") for folder in folders}
    specs = {folder: _read_families(folder, spec) for folder, spec in layer_specs.items()}
    files = [spec for families in specs.values() for spec in families.values()]
    classes = [item for spec in files for item in (*spec.structs.items(), *spec.classes.items())]
    enums = [item for spec in files for item in spec.enums.items()]
    _check_unique("type", ((name, spec.location) for name, spec in (*classes, *enums)))
    constants = {name: each for spec in files for name, each in spec.constants.items()}
    layers = []
    for folder, families in specs.items():
        spec = layer_specs[folder]
        scope = Scope(chips, spec, dict(classes), dict(enums), constants, (spec.params,))
        layers.append(_resolve_layer(folder.name, families, scope))
    omissions = _load_omissions(root / "omissions.yaml")
    of_kernels = Catalog(root, chips, tuple(layers), omissions)
    catalog = replace(of_kernels, host=load_host_families(root / "host_tiling", of_kernels.enums))
    _check_names(catalog)
    return catalog


def _basic_first(folder: Path) -> tuple[bool, str]:
    """Tables are searched in the order of the layers, and every kernel uses the basic one."""
    return folder.name != "basic", folder.name


def _read_families(folder: Path, layer: LayerSpec) -> dict[str, FamilySpec]:
    paths = sorted(path for path in folder.glob("*.yaml") if path.stem != "layer")
    for path in paths:
        if not f"{folder.name}_{path.stem}".isidentifier():
            cause = "name the layer and the family with letters, digits and underscores."
            raise CatalogError(Location(str(path), 1), cause)
    return {
        path.stem: FamilySpec.read(path, partial(expand_variants, layer.variants)) for path in paths
    }


def _resolve_layer(name: str, families: Mapping[str, FamilySpec], scope: Scope) -> Layer:
    if scope.layer.on_demand and "." not in scope.layer.module:
        cause = "an `on_demand` layer needs a module of its own, such as asc.reg."
        raise CatalogError(scope.layer.at("module"), cause)
    forms = [(key, (form, file)) for file in families.values() for key, form in file.forms.items()]
    _check_unique("form", ((key, form.location) for key, (form, _) in forms))
    return Layer(
        name=name,
        title=scope.layer.title,
        namespace=scope.layer.namespace,
        module=scope.layer.module,
        families=tuple(
            FamilyResolver(spec, dict(forms), scope).resolve(name, family)
            for family, spec in families.items()
        ),
        on_demand=scope.layer.on_demand,
        include=scope.layer.include,
        model_includes=tuple(scope.layer.model_includes),
        library_includes=tuple(scope.layer.library_includes),
        uses=tuple(scope.layer.uses),
    )


def _check_names(catalog: Catalog) -> None:
    for layer in catalog.layers:
        families = layer.joined_families if layer.on_demand else layer.families
        callables = [each for family in families for each in family.callables]
        _check_unique("function", ((each.full_name, each.location) for each in callables))
        _check_unique(
            "Python name",
            (
                (f"{each.owner or layer.module}.{each.python_name}", each.location)
                for each in callables
            ),
        )
    _check_omissions(catalog)
    _check_references(catalog)
    _check_unique("enum", ((each.python_name, each.location) for each in catalog.enums.values()))
    overloads = [each for owner in catalog.classes.values() for each in owner.constructors]
    for family in catalog.families:
        overloads += (each for function in family.callables for each in function.overloads)
    _check_unique("IR op", ((each.op, each.location) for each in overloads))


def _check_references(catalog: Catalog) -> None:
    basic = {each.full_name for family in catalog.parts[0].families for each in family.callables}
    apart = [each.name for each in catalog.layers if each.on_demand]
    for layer in catalog.layers:
        for name in set(layer.uses).difference(apart):
            place = Location(str(catalog.root / "apis" / layer.name / "layer.yaml"), 1)
            raise unknown(place, "`on_demand` layer", name, apart)
        for each in (o for f in layer.families for c in f.functions for o in c.overloads):
            if each.twin and each.twin not in basic:
                raise unknown(each.location, "basic API called", each.twin, basic)


def _check_omissions(catalog: Catalog) -> None:
    apart = [each.name for each in catalog.layers if each.on_demand]
    for omission in catalog.omissions:
        if omission.layer and omission.layer not in apart:
            raise unknown(omission.location, "`on_demand` layer", omission.layer, apart)
    for part in catalog.parts:
        functions = [each for family in part.families for each in family.callables]
        for omission in part.omissions:
            for function in (each for each in functions if omission.covers(each.full_name)):
                cause = f"'{function.full_name}' is defined at {function.location}. Remove it here."
                raise CatalogError(omission.location, cause)


def _check_unique(what: str, named: Iterable[tuple[str, Location]]) -> None:
    seen: dict[str, Location] = {}
    for name, location in named:
        if name in seen:
            raise CatalogError(location, f"the {what} '{name}' is also defined at {seen[name]}.")
        seen[name] = location


def _load_omissions(path: Path) -> tuple[Omission, ...]:
    specs = OmissionsSpec.read(path).omissions if path.exists() else ()
    return tuple(
        Omission(tuple(each.names), each.reason, each.location, each.layer) for each in specs
    )


def _load_chips(spec: ChipsSpec) -> Chips:
    architectures = {
        name: Architecture(
            name=name,
            title=each.title,
            npu_arch=each.npu_arch,
            aicore_archs={str(core): arch for core, arch in each.aicore_archs.items()},
            memories={str(memory): size for memory, size in each.memories.items()},
            alignments={str(memory): size for memory, size in spec.alignments.items()},
            system_workspace=each.system_workspace,
            split_cores=each.split_cores,
            rates=resolve_rates(spec, name),
        )
        for name, each in spec.architectures.items()
    }
    socs = {}
    for name, soc in spec.socs.items():
        if soc.architecture not in architectures:
            raise unknown(soc.at("architecture"), "architecture", soc.architecture, architectures)
        socs[name] = Soc(name, architectures[soc.architecture], soc.cube_cores, soc.vector_cores)
    if spec.default not in socs:
        raise unknown(spec.at("default"), "chip", spec.default, socs)
    return Chips(architectures, socs, spec.default)
