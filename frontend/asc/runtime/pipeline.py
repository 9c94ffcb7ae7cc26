"""Chooses the passes for a kernel's options, and runs them."""

import sys
from collections.abc import Iterable, Iterator

from xdsl.context import Context
from xdsl.dialects.builtin import FileLineColLoc, ModuleOp, StringAttr, UnitAttr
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
from asc_ir.traversal import walk

_RESERVED_UB = 8 * 1024 + 256
"""`select` and the high-level functions work there."""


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
    try:
        _run(module, options, DEFAULT_PIPELINE if options.run_passes else ())
        if options.codegen == "pto":
            _run(module, options, _passes_of_tiles()[:2])
        elif lowered.has_tiles:
            _lower_tiles(module, options, soc)
        else:
            _run(module, options, _passes(lowered, options, soc))
    except PassError as error:
        raise located(error, lowered, captures) from None


def located(error: PassError, lowered: LoweredKernel, captures: Captures) -> CompileError:
    label, offset = _origin(error.op)
    file, line, function, text = line_of(captures.values[lowered.labels[label]], offset)
    text = text.rstrip()
    place = Place(file, line, function, text, len(text) - len(text.lstrip()), len(text))
    return CompileError(str(error), [place])


def _run(module: ModuleOp, options: Options, passes: Iterable[ModulePass]) -> None:
    for each in passes:
        if options.print_ir_before_all:
            from asc_ir.text import print_module

            sys.stderr.write(f"// Before {each.name}\n{print_module(module)}")
        each.apply(Context(), module)
        if options.debug:
            module.verify()


def _passes(lowered: LoweredKernel, options: Options, soc: Soc) -> Iterator[ModulePass]:
    """Those that few kernels need are imported only then."""
    if lowered.has_buffers:
        from asc_ir.passes.place_buffers import PlaceBuffers

        yield PlaceBuffers(soc.name)
    if lowered.has_buffers if options.insert_sync is None else options.insert_sync:
        from asc_ir.passes.insert_sync import InsertSync

        yield InsertSync()
    if soc.architecture.split_cores:
        yield InferKernelType()


def _passes_of_tiles() -> list[ModulePass]:
    from asc_ir.passes.assign_cores import AssignCores
    from asc_ir.passes.simplify_tiles import SimplifyTiles
    from asc_ir.passes.split_cores import SplitCores

    return [SimplifyTiles(), AssignCores(), SplitCores()]


def _lower_tiles(module: ModuleOp, options: Options, soc: Soc) -> None:
    """Double buffering is given up in each memory that it would overflow."""
    from asc_ir.editing import copy_of
    from asc_ir.ops.tile import MatmulOp
    from asc_ir.passes.insert_sync import InsertSync
    from asc_ir.passes.lower_tiles import MEMORIES, LowerTiles
    from asc_ir.passes.place_buffers import CapacityError, PlaceBuffers

    _run(module, options, _passes_of_tiles())
    has_products = any(isinstance(each, MatmulOp) for each in walk(module))
    doubled: tuple[str, ...] = MEMORIES
    while True:
        attempt = copy_of(module)
        try:
            _run(attempt, options, [LowerTiles(doubled), PlaceBuffers(soc.name, _RESERVED_UB)])
            break
        except CapacityError as error:
            if (full := getattr(error.op, "memory", None)) not in doubled:
                raise
            doubled = tuple(each for each in doubled if each != full)
    module.body.erase_block(module.body.block, safe_erase=False)
    attempt.body.move_blocks(module.body)
    _run(module, options, [InsertSync(has_products), InferKernelType()])


def _origin(op: Operation) -> tuple[str, int]:
    """The label of the Python function that an op came from, and a line of that."""
    assert isinstance(op.location, FileLineColLoc)
    return op.location.filename.data, op.location.line.data
