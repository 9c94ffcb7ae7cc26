"""Finds the misuses of queues that show in a kernel's text, with no run."""

from collections import defaultdict
from collections.abc import Iterator

from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation, SSAValue

from asc_ir.names import name_of
from asc_ir.ops.api import ApiOp
from asc_ir.tables import find_accesses
from asc_ir.traversal import walk

_PARTNERS = {
    "alloc_tensor": "free_tensor",
    "free_tensor": "alloc_tensor",
    "enque": "deque",
    "deque": "enque",
}


def check_queues(kernel: FuncOp) -> Iterator[tuple[Operation, str]]:
    """Each op that is at fault, with the cause and the cure. The kernel must call no function."""
    calls: dict[SSAValue, dict[str, Operation]] = defaultdict(dict)
    for op in walk(kernel):
        if method := _queue_method(op):
            calls[op.operands[0]].setdefault(method, op)
    for queue, methods in calls.items():
        for method, op in methods.items():
            if (partner := _PARTNERS[method]) not in methods:
                name = name_of(queue) or "this queue"
                yield op, f"`{name}` has `{method}` but never `{partner}`. Call each as often."
    yield from _uses_after_handing_over(kernel.body.block, {})


def _queue_method(op: Operation) -> str | None:
    key = op.key if isinstance(op, ApiOp) else ""
    return next((each for each in _PARTNERS if key.startswith(f"tque_bind.{each}")), None)


def _uses_after_handing_over(
    block: Block, gone: dict[SSAValue, str]
) -> Iterator[tuple[Operation, str]]:
    """`gone` has the tensors that are sure to have been enqueued or freed, and by which call."""
    for op in block.ops:
        for region in op.regions:
            inner = dict(gone)
            yield from _uses_after_handing_over(region.block, inner)
            for tensor in gone.keys() - inner.keys():
                del gone[tensor]
        if not isinstance(op, ApiOp):
            continue
        method, accesses = _queue_method(op), find_accesses(op.key)
        for name, operand in op.named_operands.items():
            if name in accesses.changed:
                gone.pop(operand, None)
            elif operand in gone and (name in accesses.writes or method):
                cure = "Use what `deque` returns" if gone[operand] == "enque" else "Free it later"
                shown = name_of(operand) or "the tensor"
                yield op, f"`{shown}` is used after `{gone[operand]}`. {cure}."
        if method in ("enque", "free_tensor"):
            gone[op.operands[1]] = method
        elif method == "deque":  # The old name may stand for the buffer that has come back.
            for tensor in [each for each, call in gone.items() if call == "enque"]:
                del gone[tensor]
