"""Builds an operator's kernel for the model, once for each combination of dtypes."""

import itertools
import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from asc.language.core.constexpr import Constant
from asc.language.core.dtype import DataType
from asc.opdef.builder import KernelChoice
from asc.runtime.jit import JITFunction, MockTensor, MockValue
from asc_catalog.errors import suggest
from asc_catalog.scalars import SCALARS
from asc_codegen.aclnn.combinations import Description, combinations
from asc_codegen.aclnn.model import Chip, DefinitionError, Operator, Problem
from asc_codegen.aclnn.signatures import snake_case
from asc_codegen.aclnn.vocabulary import DTYPES, FORMATS
from asc_runtime import abi
from asc_runtime.toolchain import BuildOptions, ModelBackend
from asc_runtime.toolchain.driver import build
from asc_runtime.toolchain.facade import unit_of
from asc_runtime.toolchain.unit import Unit

MAX_KERNELS = 256
_ADDRESS = struct.calcsize("P")
_Ports = Sequence[Description | None]


class Argument(NamedTuple):
    """As the model's `KernelArgument`."""

    source: str
    origin: int | str
    offset: int
    size: int


class Kernel(NamedTuple):
    """As the model's `OperatorKernel`."""

    ports: _Ports
    takes_null: bool
    symbol: str
    binary: bytes
    arguments: Sequence[Argument]


@dataclass(frozen=True)
class KernelBuilder:
    operator: Operator
    chip: Chip
    bound: KernelChoice
    options: BuildOptions
    model: ModelBackend

    def from_python(self, kernel: JITFunction[..., Any], fields: Mapping[str, str]) -> list[Kernel]:
        """Its parameters are found by name. One for an optional input that is absent is None."""
        ports = [*self.chip.inputs, *self.chip.outputs]
        for name in fields.keys() - kernel.signature.parameters.keys():
            known = suggest(name, kernel.signature.parameters)
            raise self._error(f"the Tiling has '{name}', and {kernel.name} takes none. {known}")
        variants = dict.fromkeys(
            each
            for row in combinations(self.chip)
            for each in itertools.product(
                *(
                    (described, None)[: 1 + (port.presence == "optional")]
                    for port, described in zip(ports, row, strict=True)
                )
            )
        )
        return [self._specialised(kernel, each, fields) for each in self._few([*variants])]

    def _specialised(
        self, kernel: JITFunction[..., Any], described: _Ports, fields: Mapping[str, str]
    ) -> Kernel:
        values: dict[str, Any] = {name: MockValue(DataType(each)) for name, each in fields.items()}
        origins: dict[str, tuple[str, int | str]] = {
            name: ("TilingField", f"offsetof({self.operator.name}TilingData, {name})")
            for name in fields
        }
        for name, source, dtype in (
            ("workspace", "Workspace", "uint8"),
            ("shapes", "Shapes", "uint64"),
        ):
            values.setdefault(name, MockTensor(DataType(dtype)))
            origins.setdefault(name, (source, 0))
        for at, port in enumerate([*self.chip.inputs, *self.chip.outputs]):
            found = described[at]
            if found and found.dtype not in SCALARS:
                raise self._error(
                    f"a Python kernel cannot take {found.dtype}. Leave that dtype out."
                )
            held = "uint64" if port.presence == "dynamic" else found and found.dtype
            values[port.name] = held and MockTensor(DataType(held))
            origins[port.name] = "Port", at
            # A list's own dtype is that of its words, so that of its tensors is a constant.
            values[f"{port.name}_dtype"] = Constant(found and DataType(found.dtype))
        given = {name: Constant(value) for name, value in self.bound.constants.items()}
        for name, parameter in kernel.signature.parameters.items():
            if name in values:
                given.setdefault(name, values[name])
            elif name not in given and parameter.default is parameter.empty:
                raise self._error(
                    f"nothing gives {kernel.name} its '{name}'. Name it after an input or an"
                    " output, put it in the Tiling, or give it to set_kernel."
                )
        text = kernel.emit(**given, soc=self.options.soc, codegen="ascendc")
        layout = abi.Layout(
            kernel.name, kernel.parameters(**given, soc=self.options.soc, codegen="ascendc")
        )
        arguments = []
        for each, offset in zip(layout.parameters, layout.offsets, strict=True):
            if getattr(each, "scratch", 0):
                raise self._error(
                    f"{kernel.name} passes tiles between its cube and vector cores, for which an"
                    " operator has no memory. Make two operators of it."
                )
            if each.name not in origins:
                raise self._error(f"'{each.name}' is no constant. Put it in the Tiling.")
            size = SCALARS[each.dtype].bits // 8 if isinstance(each, abi.Scalar) else _ADDRESS
            arguments.append(Argument(*origins[each.name], offset, size))
        options = replace(self.options, python_semantics=True, includes=(), defines=())
        symbol = Unit(text).program(options).kernels[0].name.text
        binary = build(Unit(text, [symbol]), options, self.model)
        return Kernel(described, False, symbol, binary, arguments)

    def from_ascend_c(self, path: Path, tiling_struct: str) -> list[Kernel]:
        """As in CANN, it is named after the operator, and takes each address in order."""
        count = len(self.chip.inputs) + len(self.chip.outputs)
        sources = [("Port", at) for at in range(count)]
        sources += [("Shapes", 0)] * any(e.shape_depends_on_compute for e in self.chip.outputs)
        sources += [("Workspace", 0), ("Tiling", 0)]
        arguments = [Argument(*each, at * _ADDRESS, _ADDRESS) for at, each in enumerate(sources)]
        symbol = snake_case(self.operator.name)
        constants = [f"{name}={value}" for name, value in self.bound.constants.items()]
        options = replace(self.options, defines=[*self.options.defines, *constants])
        unit = unit_of(path, [symbol])
        entry = unit.program(options).kernel(symbol)
        if len(entry.parameters) != len(sources):
            raise self._error(
                f"{symbol}, at {entry.name.place}, has {len(entry.parameters)} parameters. Give it"
                f" {len(sources)}: each input, each output, the workspace and the tiling."
            )
        text, names = unit.source, [each[-1].text for each in entry.parameters]
        if (brace := entry.body[0].start) is not None:
            # CANN's own entry point does this before it calls the author's.
            setup = f" if ({names[-2]}) AscendC::SetSysWorkspaceForce({names[-2]});"
            text = text[: brace + 1] + setup + text[brace + 1 :]
        if tiling_struct:
            text = f'#include "kernel_operator.h"\n{tiling_struct}#line 1\n{text}'
        kernels = []
        for row in self._few(combinations(self.chip)):
            defines = [*options.defines, *self._macros(names, row)]
            binary = build(
                Unit(text, [symbol], path), replace(options, defines=defines), self.model
            )
            kernels.append(Kernel(row, True, symbol, binary, arguments))
        return kernels

    def _macros(self, parameters: Sequence[str], row: _Ports) -> Iterator[str]:
        ports = [*self.chip.inputs, *self.chip.outputs]
        macros = {}
        for parameter, port, each in zip(parameters, ports, filter(None, row), strict=False):
            for name in (port.name.upper(), parameter.upper()):
                if each.dtype in SCALARS:
                    macros[f"DTYPE_{name}"] = SCALARS[each.dtype].cpp
                macros[f"ORIG_DTYPE_{name}"] = DTYPES[each.dtype]
                macros[f"FORMAT_{name}"] = f"FORMAT_{each.format}"
        yield from (f"{name}={value}" for name, value in macros.items())
        # So that `#if ORIG_DTYPE_X == DT_FLOAT16` tells them apart.
        yield from (f"{name}={at + 1}" for at, name in enumerate(DTYPES.values()))
        yield from (f"FORMAT_{name}={at + 1}" for at, name in enumerate(FORMATS))

    def _few(self, variants: Sequence[_Ports]) -> Sequence[_Ports]:
        if len(variants) > MAX_KERNELS:
            raise self._error(
                f"its dtypes and optional inputs give {len(variants)} kernels, and the limit is"
                f" {MAX_KERNELS}. Split the operator."
            )
        return variants

    def _error(self, cause: str) -> DefinitionError:
        return DefinitionError(Problem(self.bound.location, f"{self.operator.name}: {cause}"))
