"""Puts a whole translation unit together, with a map from its lines to the source."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from xdsl.dialects.builtin import FileLineColLoc, ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp

from asc_catalog.chips import CORES_OF_KERNEL_TYPE
from asc_codegen.ascendc.body import Body, Line
from asc_codegen.ascendc.control_flow import FunctionWriter
from asc_codegen.ascendc.identifiers import RESERVED_GLOBALLY, Identifiers
from asc_codegen.ascendc.prelude import Prelude
from asc_codegen.ascendc.signature import Signature, signature_of
from asc_codegen.ascendc.statements import StatementWriter
from asc_codegen.ascendc.type_names import TypeNames, value_of
from asc_codegen.errors import EmitError
from asc_ir.ops.control import CUBE_ONLY, KERNEL_TYPE
from asc_ir.ops.vector_functions import MAX_THREADS

_INDENT = "    "
_WIDTH = 100


class AscendCSource(NamedTuple):
    text: str
    kernels: tuple[str, ...]
    """The symbols of the kernels."""
    origins: dict[int, tuple[str, int]]
    """For a line of the text, counted from 1, the file and the line of its op's location."""


def emit_module(module: ModuleOp, *, keep_names: bool = True) -> AscendCSource:
    """Prints a module. Without `keep_names` every value is `v1`, `v2` and so on."""
    functions = []
    for op in module.ops:
        if not isinstance(op, FuncOp) or len(op.body.blocks) != 1:
            raise EmitError("a module may hold only functions that have one block each")
        functions.append(op)
    unit = _Unit(functions, keep_names)
    bodies = [unit.function(each) for each in functions]
    includes = "\n".join(_includes(functions, unit.types.includes))
    head = [includes, *unit.prelude.paragraphs(), *unit.types.declarations]
    texts = "\n\n".join(head).split("\n")
    origins = {}
    for lines in bodies:
        texts.append("")
        for depth, text, location in lines:
            texts.append(_INDENT * depth + text)
            if isinstance(location, FileLineColLoc):
                origins[len(texts)] = location.filename.data, location.line.data
    kernels = tuple(each.name for each in unit.signatures.values() if each.is_kernel)
    return AscendCSource("\n".join(texts) + "\n", kernels, origins)


def _includes(functions: list[FuncOp], further: Mapping[str, str | None]) -> Iterator[str]:
    """`kernel_operator.h` comes first, so that a precompiled header can stand for it."""
    yield '#include "kernel_operator.h"'
    if any(map(_is_cube_only, functions)):
        yield from (f"#define {macro}" for macro in further.values() if macro)
    yield from (f'#include "{each}"' for each in further)


def _is_cube_only(function: FuncOp) -> bool:
    """Whether the cube core calls Matmul itself, and does not serve the vector cores."""
    return CUBE_ONLY in function.attributes or _kernel_type(function) in ("AIC_ONLY", "MIX_AIC_1_0")


class _Unit:
    """What the functions of a module share."""

    def __init__(self, functions: list[FuncOp], keep_names: bool) -> None:
        self._keep_names = keep_names
        self._global_names = Identifiers(RESERVED_GLOBALLY)
        self.prelude = Prelude()
        self.types = TypeNames(self._global_names)
        # The kernel comes last, and has the first choice of name.
        self.signatures = {
            each.sym_name.data: signature_of(each, self._global_names) for each in functions[::-1]
        }

    def function(self, function: FuncOp) -> list[Line]:
        signature = self.signatures[function.sym_name.data]
        body = Body(self.types, Identifiers(self._global_names), self._keep_names)
        self.prelude.kind = (signature.kind or "aicore").partition("_")[0]
        self.types.in_vector_function = signature.kind is not None
        if signature.kind == "simt_vf":
            self.types.includes.setdefault("simt_api/asc_simt.h")
        parameters = [
            self.types.declare(
                arg.type, body.new_variable(arg), reference=i in signature.references
            )
            for i, arg in enumerate(function.args)
        ]
        results = list(function.function_type.outputs)
        result_names = [body.identifiers.new("result") for _ in results if len(results) > 1]
        parameters += (
            self.types.declare(type_, name, reference=True)
            for type_, name in zip(results, result_names, strict=False)
        )
        returns = self.types.of(results[0]) if len(results) == 1 else "void"
        for text in _heading(
            f"{_qualifiers(function, signature)} {returns}", signature, parameters
        ):
            body.write(text, function)
        with body.nested() as lines:
            if kernel_type := _kernel_type(function):
                body.write(f"KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_{kernel_type});", function)
            statements = StatementWriter(body, self.prelude, self.signatures, result_names)
            FunctionWriter(statements).write_block(function.body.block)
        body.write_indented(lines)
        body.write("}", function)
        return body.lines_before + body.lines


def _kernel_type(function: FuncOp) -> str | None:
    given = function.attributes.get(KERNEL_TYPE)
    if given is None:
        return None
    if not isinstance(given, StringAttr) or given.data not in CORES_OF_KERNEL_TYPE:
        raise EmitError(f"{KERNEL_TYPE} is {given}. Give one of {', '.join(CORES_OF_KERNEL_TYPE)}.")
    return given.data


def _qualifiers(function: FuncOp, signature: Signature) -> str:
    if signature.is_kernel:
        return 'extern "C" __global__ __aicore__'
    most = function.attributes.get(MAX_THREADS)
    bounds = f" __launch_bounds__({value_of(most)})" if most is not None else ""
    return f"__{signature.kind or 'aicore'}__{bounds} inline"


def _heading(start: str, signature: Signature, parameters: list[str]) -> list[str]:
    """A function's first line, or one line for each parameter if the author named them."""
    opening = f"{start} {signature.name}("
    whole = f"{opening}{', '.join(parameters)}) {{"
    if len(whole) <= _WIDTH or not parameters or parameters[0].endswith(" v1"):
        return [whole]
    return [
        opening,
        *(f"{_INDENT}{each}," for each in parameters[:-1]),
        f"{_INDENT}{parameters[-1]}) {{",
    ]
