"""The text of one PTO function: its lines, the names of its values, and its aliases of types."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from xdsl.ir import Attribute, Operation, SSAValue

from asc_ir import types
from asc_ir.editing import constant_of
from asc_ir.errors import PassError

_SCALARS = {
    "bool": "i1",
    "float16": "f16",
    "bfloat16": "bf16",
    "float32": "f32",
    **{f"int{bits}": f"i{bits}" for bits in (8, 16, 32, 64)},
}


class Value(NamedTuple):
    name: str
    type: str

    def __str__(self) -> str:
        return self.name


def refuse(op: Operation, what: str) -> NoReturn:
    raise PassError(op, f'{what} has no form in PTO. Compile this kernel with codegen="ascendc".')


def type_name(type_: Attribute, op: Operation) -> str:
    if isinstance(type_, types.AddressType):
        return f"!pto.ptr<{type_name(type_.element, op)}>"
    if (scalar := types.scalar_of(type_)) is None or scalar.name not in _SCALARS:
        refuse(op, f"a value of {scalar.name if scalar else type_}")
    return _SCALARS[scalar.name]


class Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.aliases: dict[str, str] = {}
        self.values: dict[SSAValue, Value] = {}
        self._names = Counter[str]()
        self._indices: dict[int, Value] = {}
        self._depth = 2

    def line(self, text: str) -> None:
        self.lines.append("  " * self._depth + text)

    @contextmanager
    def indented(self) -> Iterator[None]:
        self._depth += 1
        yield
        self._depth -= 1

    def fresh(self, hint: str | None, type_: str) -> Value:
        stem = re.sub(r"[^A-Za-z0-9_]", "_", hint or "v")
        self._names[stem] += 1
        count = self._names[stem]
        return Value(f"%{stem}.{count}" if count > 1 else f"%{stem}", type_)

    def define(self, text: str, type_: str, hint: str | None = None) -> Value:
        value = self.fresh(hint, type_)
        self.line(f"{value} = {text}")
        return value

    def alias(self, stem: str, type_: str) -> str:
        if type_ not in self.aliases:
            taken = sum(each.partition("__")[0] == f"!{stem}" for each in self.aliases.values())
            self.aliases[type_] = f"!{stem}__{taken + 1}" if taken else f"!{stem}"
        return self.aliases[type_]

    def index(self, number: int | SSAValue) -> Value:
        """Constants stand at the top of the function."""
        known = number if isinstance(number, int) else constant_of(number)
        if known is None:
            assert isinstance(number, SSAValue)
            value = self.values[number]
            return self.define(f"arith.index_cast {value} : {value.type} to index", "index")
        if known not in self._indices:
            value = self._indices[known] = self.fresh(f"c{known}", "index")
            self.lines.insert(
                len(self._indices) - 1, f"    {value} = arith.constant {known} : index"
            )
        return self._indices[known]

    def arith(self, name: str, *operands: Value, hint: str | None = None) -> Value:
        type_ = operands[0].type
        return self.define(f"arith.{name} {', '.join(map(str, operands))} : {type_}", type_, hint)

    def instruction(self, name: str, target: Value, *sources: Value, options: str = "") -> None:
        names, kinds = (", ".join(each) for each in zip(*sources, strict=True))
        inside, after = ("", options) if name == "tstore" else (options, "")
        self.line(
            f"pto.{name} ins({names}{inside} : {kinds}) outs({target} : {target.type}){after}"
        )
