"""The C++ variables that carry Python names across run-time branches and loops."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from xdsl.ir import Block, SSAValue

from asc.language.core.dtype import bool_
from asc.language.core.ir_value import Handle, PlainValue
from asc.lowering import aliasing, arithmetic, layouts
from asc.lowering.builder import Builder
from asc.lowering.layouts import Layout
from asc_ir import types
from asc_ir.names import set_name
from asc_ir.ops.memory import LoadOp, StoreOp, VariableOp


def declare(builder: Builder, type_: Any, name: str | None) -> SSAValue:
    variable = builder.value(VariableOp, (), types.VariableType(type_))
    if name:
        set_name(variable, name)
    return variable


class Storage:
    """One variable for each leaf of a layout, declared at the end of a block."""

    def __init__(
        self, builder: Builder, layout: Layout, name: str | None, holder: Hashable, loop_depth: int
    ) -> None:
        self.layout = layout
        self.name = name
        self.is_set: SSAValue | None = None
        """A flag, for a name that only a loop assigns: the loop may not run."""
        self._leaves = layouts.leaves(layout)
        self._variables = [declare(builder, leaf.ir_type, name) for leaf in self._leaves]
        self._sharings = [aliasing.Sharing(loop_depth, True, {holder}) for _ in self._leaves]

    def _converted(self, builder: Builder, value: object) -> Iterator[tuple[SSAValue, SSAValue]]:
        parts = layouts.leaf_values(value, self.layout)
        for part, leaf, variable, sharing in zip(
            parts, self._leaves, self._variables, self._sharings, strict=True
        ):
            if isinstance(part, Handle):
                aliasing.copy_into(builder, part, sharing)
            yield variable, layouts.to_ir(builder, part, leaf)

    def store(self, builder: Builder, value: object) -> None:
        for operands in self._converted(builder, value):
            builder.add(StoreOp, operands)
        if self.is_set:
            builder.add(StoreOp, [self.is_set, builder.number(True, bool_)])

    def initialize(self, builder: Builder, value: object, block: Block) -> None:
        """Gives the variables a value where they are declared, if that is in this block."""
        with builder.at_end_of(block):
            for variable, initial in self._converted(builder, value):
                declaration = variable.owner
                assert isinstance(declaration, VariableOp)
                if declaration.parent is block and not _is_used_in(variable, block):
                    declaration.operands = [initial]
                    block.add_op(block.detach_op(declaration))
                else:
                    builder.add(StoreOp, [variable, initial])

    def load(self, builder: Builder) -> Any:
        values = (
            layouts.wrap(leaf, builder.value(LoadOp, [variable], leaf.ir_type), sharing)
            for leaf, variable, sharing in zip(
                self._leaves, self._variables, self._sharings, strict=True
            )
        )
        return layouts.rebuild(self.layout, values)

    def release(self, builder: Builder) -> Any:
        """The last load, after which the value is an object of its own."""
        for sharing in self._sharings:
            sharing.is_variable = False
            sharing.holders.clear()
        return self.load(builder)

    def require_set(self, builder: Builder) -> None:
        assert self.is_set is not None
        flag = PlainValue._wrap(builder.value(LoadOp, [self.is_set], types.BOOL), (bool_,))
        arithmetic.require(builder, flag, f"'{self.name}' has no value: its loop did not run")


def _is_used_in(variable: SSAValue, block: Block) -> bool:
    """Whether a finished op uses it. The regions that are being built are in no block yet."""
    return any(block.is_ancestor(use.operation) for use in variable.uses)


UNKNOWN: Any = object()


@dataclass(frozen=True, eq=False)
class Stored:
    """A name whose value is in variables. If the value is `known` too, they need not be read."""

    storage: Storage
    known: Any = UNKNOWN
    may_be_unset: bool = False


@dataclass(frozen=True, eq=False)
class Unusable:
    """A name that must not be read, and why."""

    reason: str
    is_unset: bool = False
