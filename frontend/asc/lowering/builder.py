"""Adds ops to the function that is being built, and takes them back when an attempt fails."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from xdsl.dialects.builtin import FileLineColLoc, FloatAttr, IntAttr, IntegerAttr, StringAttr, f32
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue

from asc.errors import Refusal
from asc.language.core.dtype import DataType
from asc.lowering.limits import MAX_NESTING
from asc_ir import types
from asc_ir.ops.scalar import ConstantOp

_Op = TypeVar("_Op", bound=Operation)
_NO_COLUMN = IntAttr(0)


class Unwind(Exception):
    """Abandons an attempt at lowering, which `owner` will make again in another way."""

    def __init__(self, owner: object) -> None:
        super().__init__()
        self.owner = owner


class Origin(NamedTuple):
    """A Python function, as the ops' locations name it. Their lines count from its first."""

    label: StringAttr
    first_line: int


def _location(label: StringAttr, line: int) -> FileLineColLoc:
    """Its constructor would verify it, which costs as much as making the op."""
    location = object.__new__(FileLineColLoc)
    vars(location).update(filename=label, line=IntAttr(line), column=_NO_COLUMN)
    return location


class Builder:
    """Builds the body of one function."""

    def __init__(self, argument_types: Sequence[Attribute], origin: Origin) -> None:
        self.entry = self.block = Block(arg_types=argument_types)
        self.origin = origin
        self.line = origin.first_line
        self.loop_depth = 0
        self._open = [self.entry]
        self._constants: dict[tuple[object, str], ConstantOp] = {}
        self._location: tuple[Origin, int, FileLineColLoc] | None = None
        self._undo: list[Callable[[], object]] = []

    @property
    def location(self) -> FileLineColLoc:
        known = self._location
        if known is None or known[1] != self.line or known[0] is not self.origin:
            location = _location(self.origin.label, self.line - self.origin.first_line)
            known = self._location = self.origin, self.line, location
        return known[2]

    def add(
        self,
        op_class: type[_Op],
        operands: Sequence[SSAValue] = (),
        result_types: Sequence[Attribute] = (),
        attributes: Mapping[str, Attribute] | None = None,
        blocks: Sequence[Block] = (),
    ) -> _Op:
        op = op_class.create(
            operands=operands,
            result_types=result_types,
            attributes=attributes or {},
            regions=[Region(block) for block in blocks],
            location=self.location,
        )
        self.block.add_op(op)
        return op

    def value(
        self,
        op_class: type[Operation],
        operands: Sequence[SSAValue],
        type_: Attribute,
        **attributes: Attribute,
    ) -> SSAValue:
        """Adds an op that has one result."""
        return self.add(op_class, operands, (type_,), attributes).results[0]

    def number(self, value: float, dtype: DataType) -> SSAValue:
        """A constant integer, bool or float32. Each is made once for the whole function."""
        key = (repr(value) if dtype.is_float() else value), dtype.name
        if key not in self._constants:
            type_ = types.SCALAR_TYPES[dtype.name]
            if dtype.is_float():
                self._constant(key, FloatAttr(ctypes.c_float(value).value, f32), type_)
            else:
                self._constant(key, IntegerAttr(int(value), type_), type_)  # type: ignore[call-overload]
        return self._constants[key].results[0]

    def string(self, text: str) -> SSAValue:
        if (text, "string") not in self._constants:
            self._constant((text, "string"), StringAttr(text), types.StringType())
        return self._constants[text, "string"].results[0]

    def _constant(self, key: tuple[object, str], value: Attribute, type_: Attribute) -> None:
        self._constants[key] = ConstantOp.create(result_types=[type_], attributes={"value": value})

    def finish(self) -> Block:
        """The function's body, which starts with the constants that it uses."""
        used = [op for op in self._constants.values() if op.results[0].first_use]
        if self.entry.first_op:
            self.entry.insert_ops_before(used, self.entry.first_op)
        return self.entry

    @contextmanager
    def new_block(self, *argument_types: Attribute) -> Iterator[Block]:
        """Builds a region's block. The op that owns it is added afterwards."""
        if len(self._open) > MAX_NESTING:
            raise Refusal(
                f"run-time branches and loops are nested more than {MAX_NESTING} deep. Move some"
                " into an @asc.jit helper."
            )
        block = Block(arg_types=argument_types)
        self.on_rollback(lambda: None if block.parent else block.drop_all_references())
        self._open.append(block)
        try:
            with self.at_end_of(block):
                yield block
        finally:
            self._open.pop()

    @contextmanager
    def at_end_of(self, block: Block) -> Iterator[None]:
        outer, self.block = self.block, block
        try:
            yield
        finally:
            self.block = outer

    def is_visible(self, value: SSAValue) -> bool:
        """Whether C++ would have the value in scope here."""
        owner = value.owner
        return (owner if isinstance(owner, Block) else owner.parent) in self._open

    def on_rollback(self, undo: Callable[[], object]) -> None:
        self._undo.append(undo)

    def attempt(self, owner: object, build: Callable[[], object]) -> bool:
        """Runs `build`. If that unwinds to `owner`, takes back all that it added, and says so."""
        block, last, mark = self.block, self.block.last_op, len(self._undo)
        state = self.origin, self.loop_depth
        try:
            build()
        except Unwind as unwind:
            if unwind.owner is not owner:
                raise
            while len(self._undo) > mark:
                self._undo.pop()()
            while (op := block.last_op) is not last and op:
                block.detach_op(op).drop_all_references()
            self.origin, self.loop_depth = state
            return False
        return True
