"""Chooses the passes for a kernel's options, and runs them."""

import sys
from collections.abc import Iterator

from xdsl.context import Context
from xdsl.dialects.builtin import FileLineColLoc, StringAttr, UnitAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from asc.errors import CompileError, Place
from asc.lowering.constant_checks import Finding
from asc.lowering.kernel import LoweredKernel
from asc.runtime.options import KernelType, Options
from asc.runtime.translation import line_of
from asc.source.captures import Captures
from asc_catalog.chips import Soc
from asc_ir.errors import PassError
from asc_ir.ops.control import CUBE_ONLY, KERNEL, KERNEL_TYPE
from asc_ir.passes import DEFAULT_PIPELINE
from asc_ir.passes.infer_kernel_type import InferKernelType


def run_passes(lowered: LoweredKernel, options: Options, soc: Soc, captures: Captures) -> None:
    module = lowered.module
    (kernel,) = (
        each for each in module.ops if isinstance(each, FuncOp) and KERNEL in each.attributes
    )
    given = options.kernel_type or (KernelType.AIC_ONLY if options.matmul_cube_only else None)
    if given and soc.architecture.split_cores:
        kernel.attributes[KERNEL_TYPE] = StringAttr(given.ascendc_name)
    if options.matmul_cube_only:
        kernel.attributes[CUBE_ONLY] = UnitAttr()
    if options.verify_sync:
        from asc_ir.queue_check import check_queues

        for op, message in check_queues(kernel):
            lowered.findings.append(Finding("queue", message, True, *_origin(op)))
    if options.debug:
        module.verify()
    for each in _passes(lowered, options, soc):
        if options.print_ir_before_all:
            from asc_ir.text import print_module

            sys.stderr.write(f"// Before {each.name}\n{print_module(module)}")
        try:
            each.apply(Context(), module)
        except PassError as error:
            label, offset = _origin(error.op)
            file, line, function, text = line_of(captures.values[lowered.labels[label]], offset)
            text = text.rstrip()
            place = Place(file, line, function, text, len(text) - len(text.lstrip()), len(text))
            raise CompileError(str(error), [place]) from None
        if options.debug:
            module.verify()


def _passes(lowered: LoweredKernel, options: Options, soc: Soc) -> Iterator[ModulePass]:
    """Those that few kernels need are imported only then."""
    if options.run_passes:
        yield from DEFAULT_PIPELINE
    if lowered.has_buffers:
        from asc_ir.passes.place_buffers import PlaceBuffers

        yield PlaceBuffers(soc.architecture.memories["UB"])
    if lowered.has_buffers if options.insert_sync is None else options.insert_sync:
        from asc_ir.passes.insert_sync import InsertSync

        yield InsertSync()
    if soc.architecture.split_cores:
        yield InferKernelType()


def _origin(op: Operation) -> tuple[str, int]:
    """The label of the Python function that an op came from, and a line of that."""
    assert isinstance(op.location, FileLineColLoc)
    return op.location.filename.data, op.location.line.data
