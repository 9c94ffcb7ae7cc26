"""Finds the integers that can never be negative, given that no arithmetic overflows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation, SSAValue

from asc_ir import types
from asc_ir.ops.api import ApiOp
from asc_ir.ops.control import ForOp, IfOp
from asc_ir.ops.memory import LoadOp, StoreOp, VariableOp
from asc_ir.ops.scalar import ConstantOp, ScalarOp
from asc_ir.ops.vector_functions import VfCallOp
from asc_ir.traversal import walk

Rule = tuple[SSAValue, Iterable[SSAValue]]
"""The first value may be negative if all the others may be."""

_IF_ANY_OPERAND = frozenset(
    ("add", "mul", "div", "floor_div", "ceil_div", "or", "xor", "min", "cast", "narrow", "floor")
)
_IF_ALL_OPERANDS = frozenset(("and", "max"))
_IF_OPERAND = {"mod": 0, "floor_mod": 1, "pow": 0, "shift_left": 0, "shift_right": 0}


def maybe_negative(module: ModuleOp) -> set[SSAValue]:
    """Every value or variable that may be negative.

    Each value is innocent until a rule says otherwise, so a counter that starts at 0 and only
    grows is known not to be negative, although it depends on itself.
    """
    private = {
        op.sym_name.data: op
        for op in module.ops
        if isinstance(op, FuncOp) and op.sym_visibility and op.sym_visibility.data == "private"
    }
    waiting: dict[SSAValue, list[tuple[SSAValue, set[SSAValue]]]] = defaultdict(list)
    found: list[SSAValue] = []
    for op in walk(module):
        for value, causes in _rules(op, private):
            if _is_unsigned(value):
                continue
            if not (missing := set(causes)):
                found.append(value)
            for cause in missing:
                waiting[cause].append((value, missing))
    negative: set[SSAValue] = set()
    while found:
        if (cause := found.pop()) not in negative:
            negative.add(cause)
            for value, missing in waiting[cause]:
                missing.remove(cause)
                if not missing:
                    found.append(value)
    return negative


def _is_unsigned(value: SSAValue) -> bool:
    scalar = types.scalar_of(value.type)
    return scalar is not None and scalar.kind in ("bool", "unsigned")


def _rules(op: Operation, private: dict[str, FuncOp]) -> Iterator[Rule]:
    if isinstance(op, ScalarOp):
        yield from _arithmetic_rules(op)
    elif isinstance(op, ConstantOp):
        if isinstance(op.constant, str) or op.constant < 0:
            yield op.result, ()
    elif isinstance(op, VariableOp | LoadOp):
        yield from ((op.results[0], [source]) for source in op.operands)
    elif isinstance(op, StoreOp):
        yield op.variable, [op.value]
    elif isinstance(op, ForOp):
        # A loop that counts down stays above its stop.
        index = op.body.block.args[0]
        yield from ((index, [op.start]), (index, [op.step, op.stop]))
    elif isinstance(op, IfOp):
        for last in filter(None, (region.block.last_op for region in op.regions)):
            yield from ((r, [given]) for r, given in zip(op.results, last.operands, strict=False))
    elif isinstance(op, FuncOp):
        if op.sym_name.data not in private and op.body.blocks:
            yield from ((arg, ()) for arg in op.args)
    else:
        yield from _call_rules(op, private)


def _call_rules(op: Operation, private: dict[str, FuncOp]) -> Iterator[Rule]:
    """Of an op that may give anything, in its results and in the variables that it is given."""
    if not (isinstance(op, ApiOp) and op.SPEC.never_negative):
        yield from ((result, ()) for result in op.results)
    yield from ((each, ()) for each in op.operands if isinstance(each.type, types.VariableType))
    if isinstance(op, CallOp | VfCallOp) and (callee := private.get(op.callee.root_reference.data)):
        passed = op.operands[len(op.operands) - len(callee.args) :]  # After a SIMT call's threads.
        yield from ((arg, [given]) for arg, given in zip(callee.args, passed, strict=True))


def _arithmetic_rules(op: ScalarOp) -> Iterator[Rule]:
    result = op.results[0]
    if op.OPERATOR in _IF_ANY_OPERAND:
        yield from ((result, [operand]) for operand in op.operands)
    elif op.OPERATOR in _IF_ALL_OPERANDS:
        yield result, op.operands
    elif op.OPERATOR in _IF_OPERAND:
        yield result, [op.operands[_IF_OPERAND[op.OPERATOR]]]
    elif op.OPERATOR not in ("abs", "sqrt"):
        yield result, ()
