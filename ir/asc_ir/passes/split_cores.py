"""Gives each kind of core its own copy of a kernel whose tiles are on both."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import IntegerAttr, ModuleOp, StringAttr, i64
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation, Region
from xdsl.passes import ModulePass
from xdsl.rewriter import Rewriter

from asc_ir import types
from asc_ir.aliases import find_extents
from asc_ir.editing import copy_of, flat_kernels
from asc_ir.emitter import Emitter
from asc_ir.errors import PassError
from asc_ir.names import set_name
from asc_ir.ops import control, tile
from asc_ir.ops.api import ApiOp
from asc_ir.ops.scalar import AssertOp
from asc_ir.ops.verbatim import VerbatimOp
from asc_ir.tables import find_accesses
from asc_ir.tiles.channels import scratch_bytes
from asc_ir.tiles.pruning import prune
from asc_ir.traversal import walk

_SCRATCH_PARAMETER = "tile_scratch"


@dataclass(frozen=True)
class SplitCores(ModulePass):
    """Makes a kernel with products `if (cube) ... else ...`, unless the cube core does all of it.

    Both run the kernel's scalar code. Its other effects, such as printing, are the vector core's.
    """

    name = "split-cores"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for kernel in flat_kernels(op):
            cores = {_core_of(each) for each in walk(kernel)}
            if "cube" in cores:
                _check_calls(kernel)
            if {"cube", "vector"} <= cores:
                _set_type(kernel, "MIX_AIC_1_1")
                _add_scratch(kernel)
                _split(kernel)
            elif "cube" in cores:
                _set_type(kernel, "AIC_ONLY")
            elif any(cores) and "AIC" in str(kernel.attributes.get(control.KERNEL_TYPE)):
                _set_type(kernel, "AIV_ONLY")


def _core_of(op: Operation) -> str | None:
    tiles = tile.tiles_of(op)
    return ("vector" if tile.tile_type(tiles[0]).memory == "UB" else "cube") if tiles else None


def _set_type(kernel: FuncOp, name: str) -> None:
    given = kernel.attributes.setdefault(control.KERNEL_TYPE, StringAttr(name))
    if given != StringAttr(name):
        raise PassError(kernel, f"these tiles need the kernel type {name}. Leave kernel_type out.")


def _check_calls(kernel: FuncOp) -> None:
    extents = find_extents(kernel)
    stores = [op for op in walk(kernel) if isinstance(op, tile.StoreOp) or _has_effect(op)]
    written = {each for op in stores if op.operands for each in extents.get(op.operands[0], ())}
    for op in walk(kernel):
        is_call = isinstance(op, ApiOp)
        is_local = any(each.name == "ascendc.local_tensor" for each in op.result_types)
        if isinstance(op, VerbatimOp) or is_local or (isinstance(op, ApiOp) and op.needs):
            raise PassError(
                op,
                "a kernel with tl.matmul divides its work between two cores, and cannot tell whose"
                " this is. Write it with tiles, or in a kernel of its own.",
            )
        if is_call and op.results and op.operands and written & extents.get(op.operands[0], set()):
            raise PassError(
                op,
                "both cores of a kernel with tl.matmul would read this, while one of them writes"
                " it. Read it with tl.load.",
            )


def _has_effect(op: Operation) -> bool:
    if isinstance(op, ApiOp):
        return not op.results and find_accesses(op.key).pipe is not None
    return isinstance(op, AssertOp)


def _add_scratch(kernel: FuncOp) -> None:
    if size := scratch_bytes(kernel):
        block = kernel.body.block
        argument = block.insert_arg(types.AddressType(types.SCALAR_TYPES["uint8"]), len(block.args))
        set_name(argument, _SCRATCH_PARAMETER)
        kernel.function_type = type(kernel.function_type).from_lists(block.arg_types, ())
        kernel.attributes[control.SCRATCH] = IntegerAttr(size, i64)


def _split(kernel: FuncOp) -> None:
    block = kernel.body.block
    *body, end = block.ops
    vector = Region(Block([block.detach_op(each) for each in body]))
    cube = copy_of(vector)
    for region, other in ((cube, "vector"), (vector, "cube")):
        for op in walk(region, reverse=True, inner_first=True):
            if _core_of(op) == other or (region is cube and _has_effect(op)):
                Rewriter.erase_op(op)
    emitter = Emitter(end, like=kernel)
    is_cube = emitter.call("ascend_is_aic")
    emitter.add(control.IfOp.create(operands=[is_cube], regions=[cube, vector]))
    prune(kernel)
