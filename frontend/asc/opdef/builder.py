"""Defines an operator in Python, with the chained calls of C++'s `OpDef`."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from asc.opdef.entries import Entry
from asc.opdef.reading import operator_of
from asc_catalog.errors import Location
from asc_codegen.aclnn.model import Operator

if TYPE_CHECKING:
    from asc.language.core.dtype import DataType
    from asc.runtime.jit import JITFunction

REQUIRED, OPTIONAL, DYNAMIC = "required", "optional", "dynamic"

created: ContextVar[list[OpDef]] = ContextVar("created")
"""While a file of definitions runs, those that it makes."""


def _caller() -> Location:
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals["__name__"] == __name__:
        frame = frame.f_back
    return Location(frame.f_code.co_filename, frame.f_lineno)


class _Part:
    def __init__(self, **fields: Any) -> None:
        self.entry = Entry(_caller(), fields.items())

    def _with(self, key: str, value: Any) -> Self:
        self.entry[key] = value
        return self

    def _add(self, key: str, part: _Part) -> None:
        self.entry[key] = [*(self.entry.get(key) or ()), part.entry]


class ParamDef(_Part):
    """An input or an output. It is required unless it says otherwise."""

    def param_type(self, presence: str) -> Self:
        """REQUIRED, OPTIONAL, or DYNAMIC for a list of tensors."""
        return self._with("param_type", presence)

    def data_type(self, dtypes: Sequence[DataType | str]) -> Self:
        """The n-th goes with the n-th of each other such list."""
        return self._with("type", dtypes)

    def data_type_list(self, dtypes: Sequence[DataType | str]) -> Self:
        """Each goes with every combination of the others."""
        return self._with("type_list", dtypes)

    def format(self, formats: Sequence[str]) -> Self:
        return self._with("format", formats)

    def format_list(self, formats: Sequence[str]) -> Self:
        return self._with("format_list", formats)

    def version(self, version: int) -> Self:
        """The first version of the functions that takes this optional input."""
        return self._with("version", version)

    def follow(self, name: str, aspect: Literal["dtype", "format", "shape"] | None = None) -> Self:
        """Takes all three, or one of them, from the input `name`."""
        return self._with(f"follow_{aspect}" if aspect else "follow", name)

    def value_depend(self, presence: str = REQUIRED) -> Self:
        """The host's functions read its values, which the caller gives as an array."""
        return self._with("value_depend", presence)

    def scalar(self) -> Self:
        return self._with("scalar", True)

    def scalar_list(self) -> Self:
        return self._with("scalar_list", True)

    def to(self, target: DataType | str) -> Self:
        """Converts a scalar to a dtype, or to that of the input whose name is `target`."""
        return self._with("to_input" if isinstance(target, str) else "to_type", target)

    def auto_contiguous(self) -> Self:
        """Strided inputs are copied for the kernel: all that do not `ignore_contiguous`."""
        return self._with("auto_contiguous", True)

    def ignore_contiguous(self) -> Self:
        return self._with("ignore_contiguous", True)

    def output_shape_depend_on_compute(self) -> Self:
        return self._with("output_shape_depend_on_compute", True)

    def init_value(self, value: Literal[0] = 0) -> Self:
        """The output is zeroed before the kernel runs."""
        return self._with("init_value", value)


class AttrDef(_Part):
    """An attribute. The method that gives its type takes its default."""

    def attr_type(self, presence: str) -> Self:
        return self._with("param_type", presence)

    def version(self, version: builtins.int) -> Self:
        return self._with("version", version)

    def bool(self, default: builtins.bool = False) -> Self:
        return self._typed("bool", default)

    def float(self, default: builtins.float = 0) -> Self:
        return self._typed("float", default)

    def int(self, default: builtins.int = 0) -> Self:
        return self._typed("int", default)

    def string(self, default: str = "") -> Self:
        return self._typed("string", default)

    def list_bool(self, default: Sequence[builtins.bool] = ()) -> Self:
        return self._typed("list_bool", default)

    def list_float(self, default: Sequence[builtins.float] = ()) -> Self:
        return self._typed("list_float", default)

    def list_int(self, default: Sequence[builtins.int] = ()) -> Self:
        return self._typed("list_int", default)

    def _typed(self, type_: str, default: Any) -> Self:
        return self._with("type", type_)._with("default_value", default)


class AICoreConfig(_Part):
    """The inputs and outputs that differ on one chip."""

    def input(self, name: str) -> ParamDef:
        self._add("input_desc", made := ParamDef(name=name))
        return made

    def output(self, name: str) -> ParamDef:
        """One with the name of an input is written in place."""
        self._add("output_desc", made := ParamDef(name=name))
        return made


@dataclass(frozen=True)
class KernelChoice:
    kernel: JITFunction[..., Any] | Path
    constants: Mapping[str, Any]
    location: Location


class CppOrigin(NamedTuple):
    """What a definition in C++ brings with it."""

    files: Sequence[Path]
    tiling_struct: str
    """The kernel's declaration of its tiling data, if the host's macros define that."""


class OpDef(AICoreConfig):
    """An operator. `op.input("x").param_type(OPTIONAL).version(1).data_type([asc.float16])`."""

    def __init__(self, name: str) -> None:
        super().__init__(op=name)
        self.functions: dict[str, Callable[..., Any]] = {}
        self.kernel: KernelChoice | None = None
        self.cpp: CppOrigin | None = None
        created.get([]).append(self)

    @classmethod
    def from_entry(cls, entry: Entry) -> Self:
        made = cls("")
        made.entry = entry
        return made

    @property
    def operator(self) -> Operator:
        """What has been defined so far, as the generator sees it."""
        return operator_of(self.entry)

    def attr(self, name: str) -> AttrDef:
        self._add("attr", made := AttrDef(name=name))
        return made

    def format_match_mode(self, mode: Literal["default", "strict"]) -> Self:
        """Unless it is strict, NCHW and its like are taken for ND."""
        return self._with("format_match_mode", mode)

    def set_infer_shape(self, function: Callable[..., Any]) -> Self:
        """It returns the sole output's shape, or a dict of shapes."""
        self.functions["infer_shape"] = function
        return self

    def set_infer_data_type(self, function: Callable[..., Any]) -> Self:
        self.functions["infer_data_type"] = function
        return self

    def ai_core(self) -> AICore:
        return AICore(self)


class AICore:
    """How an operator runs on the AI Cores, and on which chips."""

    def __init__(self, operator: OpDef) -> None:
        self._operator = operator

    def add_config(self, chip: str, config: AICoreConfig | None = None) -> Self:
        """`chip` is a family, such as `ascend910b`. With none, it is for all that the SDK knows."""
        self._operator._add("chips", _Part(**(config.entry if config else {}), name=chip))
        return self

    def set_tiling(self, function: Callable[..., Any]) -> Self:
        """It takes any of the inputs, outputs and attributes by name, and returns a `Tiling`."""
        self._operator.functions["tiling"] = function
        return self

    def set_kernel(self, kernel: JITFunction[..., Any] | str | Path, /, **constants: Any) -> Self:
        """An `@asc.jit` function, or an Ascend C file, whose path starts from the calling file."""
        location = _caller()
        found = Path(location.file).parent / kernel if isinstance(kernel, str | Path) else kernel
        self._operator.kernel = KernelChoice(found, constants, location)
        return self

    def launch_with_zero_ele_output_tensors(self, launches: bool) -> Self:
        self._operator._with("launch_with_zero_ele_output_tensors", launches)
        return self
