"""Makes the host's tiling API: its headers, its pybind11 bindings, its stubs and its pages."""

from collections.abc import Iterable, Iterator

from asc_catalog.host import python_forms
from asc_catalog.host.families import HostClass, HostFamily
from asc_catalog.host.prototypes import Declaration
from asc_catalog.host.python_forms import forms_of
from asc_catalog.model import Catalog, Class, Param
from asc_catalog.rendering import GeneratedFile, render
from asc_catalog.signatures import cpp_type

_INCLUDE = "runtime/model/generated/include"


def headers(catalog: Catalog) -> Iterator[GeneratedFile]:
    in_cpp = {"families": catalog.host, "classes": _classes(catalog.host)}
    tilings = _in_order([each for each in catalog.classes.values() if each.is_tiling])
    yield render(
        f"{_INCLUDE}/kernel_tiling/kernel_tiling.h",
        "host/kernel_tiling.h.j2",
        tilings=tilings,
        declare=_declare_field,
    )
    yield render(
        f"{_INCLUDE}/asc_model/host_types.h",
        "host/types.h.j2",
        tilings=tilings,
        of_kernels=shared_types(catalog),
        **in_cpp,
    )
    yield render(f"{_INCLUDE}/asc_model/host_api.h", "host/api.h.j2", **in_cpp)
    yield render(f"{_INCLUDE}/asc_model/host_refusals.inc", "host/refusals.inc.j2", **in_cpp)
    yield render(
        f"{_INCLUDE}/asc_model/host_bindings.inc", "host/bindings.inc.j2", **_in_python(catalog)
    )
    for name in {name for family in catalog.host for name in family.headers}:
        yield render(f"{_INCLUDE}/{name}", "host/official_name.h.j2")


def stubs(catalog: Catalog) -> Iterator[GeneratedFile]:
    path = "frontend/asc/language/generated/host_tiling.py"
    yield render(path, "host/stubs.py.j2", **_in_python(catalog))


def shared_types(catalog: Catalog) -> set[tuple[str, str]]:
    """The namespace and name of each enum and struct that kernels have too."""
    of_host = {(each.namespace, each.name) for family in catalog.host for each in family.enums}
    of_host |= {(namespace, each.name) for namespace, each in _classes(catalog.host)}
    of_kernels = {(each.namespace, each.name) for each in catalog.enums.values()}
    of_kernels |= {(each.namespace, each.name) for each in catalog.classes.values()}
    return of_host & of_kernels


def fields_of_the_host(catalog: Catalog, struct: Class) -> list[Declaration]:
    """What only the host has, of a struct that kernels have too. One type must serve both."""
    own = {each.name for each in struct.fields}
    return [
        field
        for namespace, twin in _classes(catalog.host)
        if (namespace, twin.name) == (struct.namespace, struct.name)
        for field in twin.fields.values()
        if field.name not in own
    ]


def _in_python(catalog: Catalog) -> dict[str, object]:
    families = [each for each in catalog.host if each.provided]
    return {
        "families": families,
        "classes": _classes(families),
        "forms_of": forms_of,
        "forms": python_forms,
    }


def _classes(families: Iterable[HostFamily]) -> list[tuple[str, HostClass]]:
    """Each with its namespace. The platform's come first, since the others are made from them."""
    ordered = sorted(families, key=lambda each: each.name != "platform")
    return [(family.namespace, each) for family in ordered for each in family.classes]


def _in_order(tilings: list[Class]) -> list[Class]:
    """Those that hold another come after it."""
    by_name = {each.name: each for each in tilings}

    def depth(struct: Class) -> int:
        held = (by_name[each.type.name] for each in struct.fields if each.type.name in by_name)
        return 1 + max(map(depth, held), default=0)

    return sorted(tilings, key=depth)


def _declare_field(field: Param) -> str:
    default = "{}" if field.default in (None, ()) else str(field.default).lower()
    length = f"[{field.type.length}]" if field.type.length else ""
    return f"{cpp_type(field.type)} {field.name}{length} = {default}"
