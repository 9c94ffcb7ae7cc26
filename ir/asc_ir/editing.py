"""What the passes that edit a kernel look up, copy or move in it."""

from collections.abc import Iterator
from typing import TypeVar

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation, Region, SSAValue

from asc_ir.errors import PassError
from asc_ir.ops.api import ApiOp
from asc_ir.ops.control import KERNEL
from asc_ir.ops.scalar import ConstantOp
from asc_ir.traversal import walk

_Part = TypeVar("_Part", ModuleOp, Region)
_ENDS_OF_A_PIPE = ("tpipe.destroy", "tpipe.destroy_without_pipe_all", "tpipe.init")


def flat_kernels(module: ModuleOp) -> Iterator[FuncOp]:
    """The module's kernels, for a pass that must see each of them whole."""
    for function in [each for each in module.ops if isinstance(each, FuncOp)]:
        if KERNEL in function.attributes:
            for op in walk(function):
                if isinstance(op, CallOp):
                    raise PassError(op, "this pass does not follow calls. Inline the function.")
            yield function


def copy_of(original: _Part) -> _Part:
    """With the ops' places in the source. xDSL would set the operands in its own, slower walk."""
    values: dict[SSAValue, SSAValue] = {}
    if isinstance(original, Region):
        original.clone_into(copy := Region(), value_mapper=values, clone_operands=False)
    else:
        copy = original.clone(values, clone_operands=False)
    for first, second in zip(walk(original), walk(copy), strict=True):
        second.operands = [values.get(each, each) for each in first.operands]
        second.location = first.location
    return copy


def calls_named(kernel: FuncOp, *keys: str) -> list[ApiOp]:
    return [op for op in walk(kernel) if isinstance(op, ApiOp) and op.key in keys]


def constant_of(value: SSAValue) -> int | None:
    return int(value.owner.constant) if isinstance(value.owner, ConstantOp) else None


def number_of(value: SSAValue) -> float | None:
    """A constant, also behind the cast with which a half is written."""
    op = value.owner
    if isinstance(op, Operation) and op.name == "ascendc.scalar.cast":
        return number_of(op.operands[0])
    return float(op.constant) if isinstance(op, ConstantOp) else None


def hoisted_pipe(kernel: FuncOp) -> Operation | None:
    """The kernel's `TPipe`, if it has one, moved to the kernel's start."""
    pipes = calls_named(kernel, "tpipe")
    for op in (*pipes[1:], *calls_named(kernel, *_ENDS_OF_A_PIPE)):
        raise PassError(
            op, "automatic buffers and flags need one TPipe that lasts the whole kernel. Keep one."
        )
    if pipes and (first := kernel.body.block.first_op) is not pipes[0]:
        assert first is not None
        assert pipes[0].parent is not None
        pipes[0].parent.detach_op(pipes[0])
        kernel.body.block.insert_op_before(pipes[0], first)
    return pipes[0] if pipes else None
