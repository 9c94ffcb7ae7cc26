"""Brings to one form the declarations that the catalog and CANN's headers spell in two ways."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from asc_catalog.headers.declarations import Prototype
from asc_catalog.model import Overload
from asc_catalog.types import Shape, Type, parse_type

_REGISTER = "RegTensor"


def as_in_catalog(prototype: Prototype) -> Prototype:
    """CANN deduces a whole register's type, and leaves its element a `DefaultType`."""
    if all(each.default != "DefaultType" for each in prototype.template):
        return prototype
    registers = {
        each.type.rstrip("&") for each in prototype.args if re.search(r"Reg|^index", each.name)
    }
    registers &= {each.name for each in prototype.template}
    return prototype._replace(
        template=tuple(
            each._replace(default=None) if each.default == "DefaultType" else each
            for each in prototype.template
            if each.name not in registers
        ),
        args=tuple(
            each._replace(type=_REGISTER) if each.type.rstrip("&") in registers else each
            for each in prototype.args
        ),
    )


def as_in_cann(overload: Overload) -> Iterator[Overload]:
    """One declaration for each row of its dtypes if it is `overloaded`, or else bare registers."""
    if not overload.overloaded:
        bare = Type(Shape.NAMED, _REGISTER)
        args = (replace(p, type=bare) if p.type.name == _REGISTER else p for p in overload.args)
        overload = replace(overload, args=tuple(args))
    if not (overload.overloaded and overload.dtypes):
        yield overload
        return
    for row in dict.fromkeys(row for rows in overload.dtypes.values() for row in rows):
        cells = ("uint8" if each in overload.as_void else each for each in row)
        dtypes, result = dict(zip(overload.dtype_columns, cells, strict=True)), overload.returns
        yield replace(
            overload,
            template=tuple(each for each in overload.template if each.name not in dtypes),
            args=tuple(replace(each, type=_filled(each.type, dtypes)) for each in overload.args),
            returns=result and replace(result, type=_filled(result.type, dtypes)),
        )


def _filled(type_: Type, dtypes: Mapping[str, str]) -> Type:
    if type_.element:
        return type_._replace(element=_filled(type_.element, dtypes))
    return parse_type(dtypes[type_.name]) if type_.name in dtypes else type_
