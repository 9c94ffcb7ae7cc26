"""Looks up the ops, classes and enums that were generated from the catalog."""

import importlib
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from asc_ir.generated import layers_for

Effect = Literal["none", "reads", "writes"]
Declarations = tuple[tuple[str, str], ...]
"""Names, each with its type as the catalog spells it."""


class OpSpec(NamedTuple):
    """One overload of an API. A method's first operand is `self`."""

    operands: Declarations
    attributes: Declarations
    result: str | None
    effect: Effect
    never_negative: bool


class Accesses(NamedTuple):
    """What an overload does to memory."""

    pipe: str | None
    writes: Mapping[str, bool]
    """For each operand whose data it touches, whether it writes that data."""
    changed: tuple[str, ...]
    """The operands whose handles it changes."""


class ClassSpec(NamedTuple):
    name: str
    base: str | None
    copyable: bool
    template: Declarations


def _find(table: str, key: str) -> Any:
    """A layer is imported only if the layers before it lack the key."""
    for layer in layers_for(key):
        rows = getattr(importlib.import_module(f"asc_ir.generated.{layer}"), table)
        if key in rows:
            return rows[key]
    return None


def find_op(name: str) -> OpSpec | None:
    row = _find("OPS", name)
    return OpSpec(*row) if row else None


@cache
def find_class(mnemonic: str) -> ClassSpec | None:
    row = _find("CLASSES", mnemonic)
    return ClassSpec(*row) if row else None


@cache
def find_mnemonic(class_name: str) -> str | None:
    mnemonic: str | None = _find("MNEMONICS", class_name)
    return mnemonic


@cache
def find_enum(name: str) -> tuple[str, ...] | None:
    """The names of an enum's members."""
    members: tuple[str, ...] | None = _find("ENUMS", name)
    return members


@cache
def find_needs(key: str) -> tuple[str, ...]:
    """What an op, or an enum's member such as `TPosition::A1`, asks of the kernel's type."""
    return _find("NEEDS", key) or ()


@cache
def find_accesses(op_name: str) -> Accesses:
    return Accesses(*_find("ACCESSES", op_name))
