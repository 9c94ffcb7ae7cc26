"""Makes the tables from which `asc_ir` defines each overload's op and each class's type."""

from collections.abc import Iterable, Iterator

from asc_catalog.model import Catalog, Family, Param
from asc_catalog.rendering import GeneratedFile, render
from asc_catalog.signatures import Call, calls_of

_FOLDER = "ir/asc_ir/generated"


def generate(catalog: Catalog) -> Iterator[GeneratedFile]:
    yield render(f"{_FOLDER}/__init__.py", "layers.py.j2", layers=catalog.layers)
    for layer in catalog.layers:
        classes = [each for family in layer.families for each in family.classes]
        tables = {
            "OPS": {c.overload.op: _op(c) for family in layer.families for c in calls_of(family)},
            "CLASSES": {
                each.mnemonic: (each.name, each.base, each.copyable, _declare(each.template))
                for each in classes
            },
            "MNEMONICS": {each.name: each.mnemonic for each in classes},
            "NEEDS": {
                key: needs for each in layer.families for key, needs in _needs(each) if needs
            },
            "ACCESSES": {
                call.overload.op: _accesses(call, catalog)
                for family in layer.families
                for call in calls_of(family)
            },
            "ENUMS": {
                each.name: tuple(member.name for member in each.members)
                for family in layer.families
                for each in family.enums
            },
        }
        yield render(f"{_FOLDER}/{layer.name}.py", "tables.py.j2", layer=layer, tables=tables)


def _needs(family: Family) -> Iterator[tuple[str, tuple[str, ...]]]:
    """What each op, and each member of an enum, asks of the kernel's type."""
    for call in calls_of(family):
        is_cube = call.overload.pipe in ("M", "MTE1", "FIX")
        is_macro = bool(call.function and call.function.macro)
        yield call.overload.op, call.overload.needs + ("cube",) * is_cube + ("kernel",) * is_macro
    for enum in family.enums:
        yield from ((f"{enum.name}::{each.name}", each.needs) for each in enum.members)


def _accesses(call: Call, catalog: Catalog) -> tuple[object, ...]:
    """The fields of `asc_ir.tables.Accesses`."""
    overload = call.overload
    declared = {}
    for param in overload.args:
        owner = catalog.class_of(param.type)
        accesses = (each.access for each in (param, *(owner.fields if owner else ())))
        if access := next(filter(None, accesses), None):
            declared[param.name] = access != "read"
    if "self" in overload.footprints:
        declared["self"] = overload.returns is None
    changed = (
        *overload.mutates,
        *(each.name for each in overload.args if each.is_output or each.is_updated),
    )
    return overload.pipe, declared, changed


def _declare(params: Iterable[Param]) -> tuple[tuple[str, str], ...]:
    return tuple((param.name, str(param.type)) for param in params)


def _op(call: Call) -> tuple[object, ...]:
    """The fields of `asc_ir.tables.OpSpec`."""
    receiver = (("self", str(call.instance_type)),) if call.is_method else ()
    returns = call.overload.returns
    return (
        receiver + _declare(each for each in call.ir_params if not each.kind.is_constant),
        _declare(each for each in call.ir_params if each.kind.is_constant),
        str(call.result) if call.result else None,
        call.overload.effect,
        bool(returns and returns.range and returns.range[0] >= 0),
    )
