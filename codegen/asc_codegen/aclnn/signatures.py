"""The names and the C types of an operator's aclnn functions, in each version."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from asc_codegen.aclnn.model import Attribute, Operator, Port

_BY_VALUE = {"bool": "bool ", "float": "double ", "int": "int64_t "}
_WORD_START = re.compile(r"(?<=[^A-Z_])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


class Parameter(NamedTuple):
    type: str
    name: str
    member: Port | Attribute

    def __str__(self) -> str:
        return f"{self.type}{self.name}"


class Function(NamedTuple):
    """A first phase, without the two parameters with which each ends."""

    name: str
    parameters: list[Parameter]
    takes_arrays: bool
    """Whether an input whose values the host reads is an array, and not a tensor."""


@dataclass(frozen=True)
class Api:
    """One version of an operator's functions."""

    operator: Operator
    version: int

    @property
    def name(self) -> str:
        return f"aclnn{self.operator.name}{f'V{self.version}' * bool(self.version)}"

    @property
    def stem(self) -> str:
        """Of its two files."""
        return f"aclnn_{snake_case(self.operator.name)}{f'_v{self.version}' * bool(self.version)}"

    def has(self, member: Port | Attribute) -> bool:
        return (member.version or 0) <= self.version

    @cached_property
    def functions(self) -> list[Function]:
        found = [Function(f"{self.name}GetWorkspaceSize", self._parameters(True), True)]
        if any(each.value_depend for each in self.operator.inputs):
            found += [
                Function(f"{self.name}TensorGetWorkspaceSize", self._parameters(False), False)
            ]
        return found

    def input_name(self, port: Port) -> str:
        return _camel_case(port.name) + "Ref" * self._is_in_place(port) + _optional(port)

    def output_name(self, port: Port) -> str:
        if (index := self.operator.input_index(port.name)) is not None:
            return self.input_name(self.operator.inputs[index])
        is_sole = len(self.operator.outputs) == 1
        return ("out" if is_sole else f"{_camel_case(port.name)}Out") + _optional(port)

    def attribute_name(self, attribute: Attribute) -> str:
        may_be_null = attribute.is_optional and attribute.type not in _BY_VALUE
        return _camel_case(attribute.name) + "Optional" * may_be_null

    def _parameters(self, takes_arrays: bool) -> list[Parameter]:
        operator = self.operator
        inputs = [
            Parameter(self._type(each, name, takes_arrays), name, each)
            for each in filter(self.has, operator.inputs)
            for name in [self.input_name(each)]
        ]
        attributes = [
            Parameter(_attribute_type(each), self.attribute_name(each), each)
            for each in filter(self.has, operator.attributes)
        ]
        outputs = [
            Parameter(self._type(each, name, False), name, each)
            for each in operator.outputs
            if not self._is_in_place(each)
            for name in [self.output_name(each)]
        ]
        return [*inputs, *attributes, *outputs]

    def _is_in_place(self, port: Port) -> bool:
        return port.name in self._in_place

    @cached_property
    def _in_place(self) -> set[str]:
        return {e.name for e in self.operator.inputs} & {e.name for e in self.operator.outputs}

    def _type(self, port: Port, name: str, takes_arrays: bool) -> str:
        if takes_arrays and port.value_depend:
            return f"const acl{array_kind(self.operator, port)}Array *"
        if port.form != "tensor":
            return f"const aclScalar{'List' * (port.form == 'scalar_list')} *"
        is_written = self._is_in_place(port) or name.endswith("Ref")
        if port.presence == "dynamic":
            return f"{'const ' * (not is_written)}aclTensorList *"
        is_written |= any(each.shape_depends_on_compute for each in self.operator.outputs)
        return f"{'const ' * (not is_written)}aclTensor *"


def apis_of(operator: Operator) -> list[Api]:
    """From the base to the highest version."""
    return [Api(operator, each) for each in operator.versions]


def snake_case(name: str) -> str:
    return _WORD_START.sub("_", name).lower()


def declared_dtypes(operator: Operator, port: Port) -> tuple[str, ...]:
    """Of an input: its own, or those of the input that it follows."""
    while (index := operator.input_index(port.follows.get("dtype"))) is not None:
        port = operator.inputs[index]
    at = operator.input_index(port.name) or 0
    return port.dtypes.names or operator.chips[0].inputs[at].dtypes.names


def array_kind(operator: Operator, port: Port) -> str:
    """`Int`, `Float` or `Bool`: the array that stands for an input whose values the host reads."""
    return {"float32": "Float", "bool": "Bool"}.get(declared_dtypes(operator, port)[0], "Int")


def _camel_case(name: str) -> str:
    return name[:1].lower() + re.sub(r"_(.?)", lambda found: found[1].upper(), name[1:])


def _optional(port: Port) -> str:
    return "Optional" * (port.presence == "optional")


def _attribute_type(attribute: Attribute) -> str:
    kind = str(attribute.type)
    if kind.startswith("list_"):
        return f"const acl{kind.removeprefix('list_').title()}Array *"
    return _BY_VALUE.get(kind, "char *")
