"""Gives a kernel that names no type the one whose cores its calls need."""

from collections.abc import Iterator
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.passes import ModulePass

from asc_ir.ops.api import ApiOp
from asc_ir.ops.control import KERNEL, KERNEL_TYPE
from asc_ir.ops.pointers import LocalArrayOp
from asc_ir.ops.vector_functions import VfCallOp
from asc_ir.traversal import walk


@dataclass(frozen=True)
class InferKernelType(ModulePass):
    """Gives a kernel that names no type the one whose cores its calls need."""

    name = "infer-kernel-type"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        functions = {each.sym_name.data: each for each in op.ops if isinstance(each, FuncOp)}
        for kernel in functions.values():
            is_open = KERNEL in kernel.attributes and KERNEL_TYPE not in kernel.attributes
            if is_open and (name := _type_for(set(_needs(kernel, dict(functions))))):
                kernel.attributes[KERNEL_TYPE] = StringAttr(name)


def _needs(function: FuncOp, unseen: dict[str, FuncOp]) -> Iterator[str]:
    for op in walk(function):
        if isinstance(op, ApiOp):
            yield from op.needs
        elif isinstance(op, VfCallOp):
            yield "vector"
        elif isinstance(op, LocalArrayOp):
            yield "vector" if op.result.type.memory.data == "UB" else "cube"
        elif isinstance(op, CallOp) and (callee := unseen.pop(op.callee.root_reference.data, None)):
            yield from _needs(callee, unseen)


def _type_for(needs: set[str]) -> str | None:
    if "cube" not in needs:
        return "MIX_AIV_1_0" if "signals" in needs else None
    if "vector" in needs:
        return "MIX_AIC_1_2"
    return "MIX_AIC_1_0" if "signals" in needs else "AIC_ONLY"
