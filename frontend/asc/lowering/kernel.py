"""Lowers a whole kernel to a module."""

from collections.abc import Sequence
from typing import NamedTuple

from xdsl.dialects.builtin import ModuleOp

from asc.errors import CompileError, Refusal
from asc.language.core.ir_value import GlobalAddress, PlainValue
from asc.language.semantics import ACTIVE
from asc.lowering import callees, calls, expressions, layouts, loops, statements, text
from asc.lowering.compilation import Compilation, NeedsFlat, NeedsState
from asc.lowering.constant_checks import Finding
from asc.lowering.frame import plain
from asc.lowering.functions import build_function
from asc.lowering.operations import Operations
from asc.lowering.records import Record
from asc.source.arguments import Argument, Role
from asc.source.captures import Captures
from asc.source.function import SourceFunction
from asc_catalog.chips import Soc

_RULES = (
    callees.RULES | calls.RULES | expressions.RULES | loops.RULES | statements.RULES | text.RULES
)
_CLASSES = {Role.ADDRESS: GlobalAddress, Role.SCALAR: PlainValue, Role.STRUCT: Record}


class LoweredKernel(NamedTuple):
    module: ModuleOp
    labels: dict[str, int]
    """For each function that the ops' locations name, the guard that gives it."""
    findings: list[Finding]
    has_buffers: bool
    has_tiles: bool


def lower_kernel(
    kernel: SourceFunction,
    arguments: Sequence[Argument],
    soc: Soc,
    captures: Captures,
    *,
    is_flat: bool,
) -> LoweredKernel:
    """Records in `captures` each Python value that is read. `is_flat` inlines all helpers."""
    stateful: frozenset[object] = frozenset()
    while True:
        try:
            return _lower(
                Compilation(soc, captures, _RULES, calls.call, stateful, is_flat), kernel, arguments
            )
        except NeedsState as need:
            stateful |= {need.owner}
        except NeedsFlat:
            is_flat = True
        captures.start_again()


def _lower(
    compilation: Compilation, kernel: SourceFunction, arguments: Sequence[Argument]
) -> LoweredKernel:
    callee = callees.callee_of(compilation, kernel)
    parts = tuple(
        layouts.fixed(plain(each.value))
        if each.role is Role.CONSTANT
        else layouts.Leaf(_CLASSES[each.role], (each.value,))
        for each in arguments
    )
    names = [each.name for each in arguments]
    token = ACTIVE.set(Operations(compilation))
    try:
        if kernel.vector:
            raise Refusal("a vector function is no kernel. Start it from one, with asc.vf_call.")
        with callee.on_stack(callee):
            build_function(callee, names, layouts.Group(tuple, parts), is_kernel=True)
    except Refusal as refusal:
        raise CompileError(str(refusal), [kernel.place(kernel.node, kernel.name)]) from None
    except CompileError as error:  # Its places say more than the compiler's own frames would.
        raise error.with_traceback(None) from error.__cause__
    finally:
        ACTIVE.reset(token)
    return LoweredKernel(
        ModuleOp([*compilation.functions]),
        compilation.labels,
        compilation.checks.findings,
        compilation.has_buffers,
        compilation.has_tiles,
    )
