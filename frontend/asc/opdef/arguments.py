"""What a host function in Python is given for each of its parameters."""

import functools
from collections.abc import Sequence
from typing import Any

from asc.language.core.dtype import DataType
from asc.opdef.symbols import Items, Kind, Number, Text
from asc.opdef.tracing import Trace, TraceError
from asc_catalog.errors import suggest
from asc_catalog.scalars import SCALARS
from asc_codegen.aclnn.combinations import combinations
from asc_codegen.aclnn.model import Attribute, Operator, Port
from asc_codegen.aclnn.vocabulary import DTYPES

_KINDS: dict[str, Kind] = {"bool": "bool", "float": "float", "int": "int"}
_ELEMENTS = {"bool": "bool", "float": "float", "int": "int64_t"}


class Tensor:
    """An input or an output. `code` has the C++ for its `dtype`, `shape` and `tensor`."""

    def __init__(self, trace: Trace, port: Port, dtypes: Sequence[str], **code: str) -> None:
        self._trace, self._port, self._dtypes, self._code = trace, port, dtypes, code

    @property
    def shape(self) -> Items:
        shape, trace = self._shape, self._trace
        name = f"the shape of {self._port.name}"
        return Items(
            trace,
            name,
            f"{shape}.GetDimNum()",
            lambda at: Number(trace, "int", f"{shape}[{at}]"),
            shape,
        )

    @property
    def size(self) -> Number:
        """How many elements it has."""
        return Number(self._trace, "int", f"{self._shape}.GetShapeSize()")

    @property
    def dtype(self) -> DataType | str:
        """A dtype that kernels lack is its name."""
        *others, last = self._dtypes
        asks = (f"{self._code['dtype']} == ge::{DTYPES[each]}" for each in others)
        name = next(
            (e for e, ask in zip(others, asks, strict=True) if self._trace.decide(ask)), last
        )
        return DataType(name) if name in SCALARS else name

    @property
    def values(self) -> Items:
        """Those of a scalar, of a list of scalars, or of an input with `value_depend`."""
        name, dtype = self._port.name, SCALARS.get(str(self.dtype))
        if self._port.form == "tensor" and not self._port.value_depend:
            raise TraceError(f"the values of '{name}' are on the device. Give it value_depend().")
        if not dtype or dtype.kind == "opaque" or (dtype.kind == "float" and dtype.bits == 16):
            raise TraceError(f"the host cannot read {self.dtype}. Convert '{name}' with `to`.")
        data = self._trace.let("auto", f"{self._code['tensor']}->GetData<{dtype.cpp}>()")
        cause = f"the values of {name} are on the device. Pass them as an array."
        self._trace.require(f"{data} || !{self.size.code}", cause)
        kind = _KINDS.get(dtype.kind, "int")
        return Items(
            self._trace, name, self.size.code, lambda at: Number(self._trace, kind, f"{data}[{at}]")
        )

    @property
    def value(self) -> Any:
        return self.values[0]

    @property
    def _shape(self) -> str:
        if "shape" not in self._code:
            raise TraceError("the inference of dtypes knows no shapes. Use the dtypes alone.")
        return self._trace.let("gert::Shape&", self._code["shape"])


class Platform:
    """The chip, for a tiling function."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace

    @property
    def vector_cores(self) -> Number:
        return Number(self._trace, "int", "Platform(context).GetCoreNumAiv()")

    @property
    def cube_cores(self) -> Number:
        return Number(self._trace, "int", "Platform(context).GetCoreNumAic()")

    @property
    def ub_bytes(self) -> Number:
        return Number(self._trace, "int", "UbBytes(context)")


class Arguments:
    """Of the function `role`: `tiling`, `infer_shape` or `infer_data_type`."""

    def __init__(self, operator: Operator, role: str) -> None:
        self._operator, self._role = operator, role
        outputs = operator.outputs if role == "tiling" else ()
        members: list[Port | Attribute] = [*outputs, *operator.attributes, *operator.inputs]
        self._members = {each.name: each for each in members}

    def get(self, trace: Trace, name: str) -> Any:
        member = self._members.get(name)
        if isinstance(member, Attribute):
            return self._attribute(trace, member)
        if member:
            return self._port(trace, member)
        if name == "platform" and self._role == "tiling":
            return Platform(trace)
        raise TraceError(f"it cannot be given '{name}'. {suggest(name, self._members)}")

    def _attribute(self, trace: Trace, attribute: Attribute) -> Any:
        index, type_ = self._operator.attributes.index(attribute), str(attribute.type)
        pointer = f"context->GetAttrs()->GetAttrPointer<%s>({index})"
        if type_ == "string":
            return Text(trace, pointer % "char")
        kind = _KINDS[type_.removeprefix("list_")]
        if type_ == kind:
            return Number(trace, kind, f"*{pointer % _ELEMENTS[kind]}")
        vector = trace.let("auto", pointer % f"gert::TypedContinuousVector<{_ELEMENTS[kind]}>")
        item = f"{vector}->GetData()[%s]"
        return Items(
            trace, attribute.name, f"{vector}->GetSize()", lambda at: Number(trace, kind, item % at)
        )

    def _port(self, trace: Trace, port: Port) -> Any:
        operator = self._operator
        is_input = operator.input_index(port.name) is not None
        index = (operator.inputs if is_input else operator.outputs).index(port)
        dtypes = self._dtypes[index if is_input else len(operator.inputs) + index]
        instances = f"context->GetIr{'Input' if is_input else 'Output'}InstanceInfo({index})"

        def tensor(item: str) -> Tensor:
            side = "DynamicInput" if is_input else "Output"
            at = f"{index}, {item}" if is_input else f"{instances}->GetInstanceStart() + {item}"
            code = {
                "dtype": f"context->Get{side}Desc({at})->GetDataType()",
                "tensor": f"context->Get{side}Tensor({at})",
            }
            if self._role != "infer_data_type":
                code["shape"] = f"Origin(context->Get{side}Shape({at}))"
            return Tensor(trace, port, dtypes, **code)

        if port.presence == "dynamic":
            return Items(trace, port.name, f"{instances}->GetInstanceNum()", tensor)
        is_given = port.presence == "required" or trace.decide(f"{instances}->GetInstanceNum()")
        return tensor("0") if is_given else None

    @functools.cached_property
    def _dtypes(self) -> list[list[str]]:
        rows = [row for chip in self._operator.chips for row in combinations(chip)]
        return [[*dict.fromkeys(e.dtype for e in column)] for column in zip(*rows, strict=True)]
