"""Writes ops as Python would write a kernel: with integers that compute, loops and conditions."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from xdsl.dialects.builtin import IntegerAttr, StringAttr, i64
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from asc_catalog.types import parse_type
from asc_ir import types
from asc_ir.editing import constant_of
from asc_ir.names import set_name
from asc_ir.ops import control, memory
from asc_ir.ops.api import api_op
from asc_ir.ops.scalar import ConstantOp, scalar_op
from asc_ir.ops.sync import TogetherOp

INT32, INT64 = types.SCALAR_TYPES["int32"], types.SCALAR_TYPES["int64"]
_MOST_UNROLLED = 2
_FOLDS: dict[str, Callable[[int, int], int]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "mod", "lt", "le", "eq")},
    "div": operator.floordiv,
    "and": operator.and_,
    "min": min,
    "max": max,
}
_IDENTITIES = {"add": 0, "sub": 0, "mul": 1, "div": 1, "and": True}


def _operator(name: str, *, is_reflected: bool = False) -> Callable[[Number, Int], Int]:
    def compute(self: Number, other: Int) -> Int:
        return self.emitter.compute(name, *((other, self) if is_reflected else (self, other)))

    return compute


class Number:
    """An integer or a condition that is known only at run time. `//` and `%` take no negatives."""

    def __init__(self, emitter: Emitter, value: SSAValue) -> None:
        self.emitter, self.value = emitter, value

    __add__, __radd__ = _operator("add"), _operator("add", is_reflected=True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", is_reflected=True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", is_reflected=True)
    __and__, __rand__ = _operator("and"), _operator("and", is_reflected=True)
    __lt__, __gt__ = _operator("lt"), _operator("lt", is_reflected=True)
    __le__, __ge__ = _operator("le"), _operator("le", is_reflected=True)
    __floordiv__, __mod__ = _operator("div"), _operator("mod")


Int: TypeAlias = Any
"""An `int`, a `bool` or a `Number`."""


class Emitter:
    """Adds ops in front of one op, and at its place in the source."""

    def __init__(self, before: Operation, like: Operation | None = None) -> None:
        self._point = InsertPoint.before(before)
        self._location = (like or before).location

    @classmethod
    def after(cls, op: Operation, like: Operation | None = None) -> Emitter:
        made = cls(op, like)
        made._point = InsertPoint.after(op)
        return made

    def add(self, op: Operation) -> Operation:
        op.location = self._location
        Rewriter.insert_op(op, self._point)
        return op

    def make(self, op: type[Operation], operands: list[SSAValue], type_: Attribute) -> SSAValue:
        return self.add(op.create(operands=operands, result_types=[type_])).results[0]

    def value(self, number: Int | SSAValue, type_: Attribute | None = None) -> SSAValue:
        if isinstance(number, int):
            type_ = types.BOOL if isinstance(number, bool) else type_ or self._type_of(number)
            attributes = {"value": IntegerAttr(int(number), type_)}  # type: ignore[call-overload]
            constant = ConstantOp.create(result_types=[type_], attributes=attributes)
            return self.add(constant).results[0]
        value: SSAValue = number.value if isinstance(number, Number) else number
        return value if type_ in (None, value.type) else self._scalar("cast", [value], type_)

    def number(self, value: SSAValue, type_: Attribute | None = None) -> Int:
        """An int32 or an int64."""
        if (known := constant_of(value)) is not None:
            return known
        return Number(self, self.value(value, type_ or (INT32 if value.type == INT32 else INT64)))

    def convert(self, number: Int, type_: Attribute) -> Int:
        return number if isinstance(number, int) else Number(self, self.value(number, type_))

    def named(self, number: Int, name: str) -> Int:
        if isinstance(number, Number) and not number.value.name_hint:
            set_name(number.value, name)
        return number

    def compute(self, name: str, left: Int, right: Int) -> Int:
        if isinstance(left, int) and isinstance(right, int):
            return _FOLDS[name](left, right)
        if isinstance(left, int) and name in ("add", "mul", "and"):
            left, right = right, left
        if isinstance(right, int):
            if right == _IDENTITIES.get(name):
                return left
            if not right and name in ("mul", "and"):
                return right
        held = {self._type_of(each) for each in (left, right)}
        type_ = types.BOOL if name == "and" else INT64 if INT64 in held else INT32
        operands = [self.value(each, type_) for each in (left, right)]
        result = types.BOOL if name in ("lt", "le", "eq") else type_
        return Number(self, self._scalar(name, operands, result))

    def clamp(self, number: Int, least: Int, most: Int) -> Int:
        return self.compute("max", self.compute("min", number, most), least)

    def call(self, key: str, *operands: Any, result: Any = None, **constants: Any) -> Any:
        """A constant that is a string names a member of an enum. A struct needs no `result`."""
        op_class = api_op(key)
        spec = op_class.SPEC
        constants = {"isSetMask": True, "isReuseSource": False} | constants
        attributes = {name: _attribute(constants[name]) for name, _ in spec.attributes}
        if spec.result and result is None:
            name = parse_type(spec.result).name
            result = types.SCALAR_TYPES.get(name) or types.object_type(name)
        made = op_class.create(
            operands=[*map(self.value, operands)],
            result_types=[result] if result else [],
            attributes=attributes,
        )
        return next(iter(self.add(made).results), None)

    def buffer(
        self, dtype: str, count: int, where: str = "UB", name: str | None = None
    ) -> SSAValue:
        made = memory.BufferOp.create(
            operands=[self.value(count)],
            result_types=[types.object_type("LocalTensor", dtype)],
            attributes={} if where == "UB" else {"place": StringAttr(where)},
        )
        made.result.name_hint = name
        return self.add(made).results[0]

    def at(self, tensor: SSAValue, offset: Int) -> SSAValue:
        if isinstance(offset, int) and offset == 0:
            return tensor
        moved: SSAValue = self.call("local_tensor.subscript", tensor, offset, result=tensor.type)
        return moved

    def viewed(self, tensor: SSAValue, dtype: str) -> SSAValue:
        if (type_ := types.object_type("LocalTensor", dtype)) == tensor.type:
            return tensor
        element = types.SCALAR_TYPES[dtype]
        view: SSAValue = self.call("local_tensor.reinterpret_cast", tensor, result=type_, U=element)
        return view

    def variable(self, name: str) -> SSAValue:
        """An integer that starts as 0."""
        variable = self.make(memory.VariableOp, [self.value(0)], types.VariableType(INT32))
        set_name(variable, name)
        return variable

    def alternate(self, variable: SSAValue) -> Int:
        """Gives 1 and 0 in turn."""
        flipped = 1 - Number(self, self.make(memory.LoadOp, [variable], INT32))
        self.add(memory.StoreOp.create(operands=[variable, self.value(flipped)]))
        return Number(self, self.make(memory.LoadOp, [variable], INT32))

    def cases(self, condition: Int) -> Iterator[bool]:
        """The body of a loop over this writes both branches, or the one that a constant takes."""
        if isinstance(condition, int):
            yield bool(condition)
            return
        regions = [Region(Block()), Region(Block())]
        self.add(control.IfOp.create(operands=[condition.value], regions=regions))
        for region, holds in zip(regions, (True, False), strict=True):
            with self._inside(region.block):
                yield holds

    def when(self, condition: Int) -> Iterator[None]:
        return (None for holds in self.cases(condition) if holds)

    def turns(self, stop: Int, step: Int = 1) -> Iterator[Int]:
        """The body of a loop over this is written once for a long loop, and else for each turn."""
        if isinstance(stop, int) and isinstance(step, int) and stop <= step * _MOST_UNROLLED:
            yield from range(0, stop, step)
            return
        bounds = [self.value(each, INT32) for each in (0, stop, step)]
        block = Block(arg_types=[INT32])
        set_name(block.args[0], "at")
        self.add(control.ForOp.create(operands=bounds, regions=[Region(block)]))
        with self._inside(block):
            yield Number(self, block.args[0])

    def pieces(self, total: int, size: int) -> Iterator[tuple[Int, int]]:
        """The start and the length of each piece. All but the last have the same."""
        whole = total - total % size
        yield from ((start, size) for start in self.turns(whole, size))
        if whole < total:
            yield whole, total - whole

    @contextmanager
    def together(self) -> Iterator[None]:
        """The calls within are of one pipe, and touch different bytes."""
        block = Block()
        self.add(TogetherOp.create(regions=[Region(block)]))
        with self._inside(block):
            yield

    @contextmanager
    def _inside(self, block: Block) -> Iterator[None]:
        outer, self._point = self._point, InsertPoint.at_end(block)
        try:
            yield
        finally:
            self._point = outer

    def _scalar(self, name: str, operands: list[SSAValue], type_: Any) -> SSAValue:
        return self.make(scalar_op(name), operands, type_)

    @staticmethod
    def _type_of(number: Int) -> Attribute:
        if isinstance(number, Number):
            return number.value.type
        return INT32 if -(2**31) <= number < 2**31 else INT64


def _attribute(value: Any) -> Attribute:
    if isinstance(value, bool):
        return IntegerAttr.from_bool(value)
    if isinstance(value, int):
        return IntegerAttr(value, i64)
    return StringAttr(value) if isinstance(value, str) else value
