"""Decides which buffer holds each tile. A result takes its operand's place where it can."""

from dataclasses import dataclass, field

from xdsl.ir import Operation, SSAValue

from asc_ir.ops import memory, tile
from asc_ir.tiles import layout
from asc_ir.tiles.order import Order, ancestor_in
from asc_ir.traversal import walk
from asc_ir.types import TileType

LIBRARY_FUNCTIONS = ("erf", "tanh", "sin", "cos")
"""Those of the high-level API, whose result may not overlap their operand."""


@dataclass(eq=False)
class Storage:
    """One buffer, which is made in front of the op `first`."""

    dtype: str
    elements: int
    memory: str
    first: Operation
    last: Operation
    """The last op of that block that needs it."""
    name: str | None
    is_variable: bool = False
    is_moved_out: bool = False

    @property
    def is_moved_in(self) -> bool:
        return isinstance(self.first, tile.LoadOp | tile.ReceiveOp)


@dataclass
class StoragePlan:
    of_value: dict[SSAValue, Storage] = field(default_factory=dict)
    of_product: dict[Operation, tuple[Storage, Storage]] = field(default_factory=dict)
    """In L0A and L0B."""

    @property
    def all(self) -> list[Storage]:
        operands = (each for pair in self.of_product.values() for each in pair)
        return [*dict.fromkeys([*self.of_value.values(), *operands])]


def plan_storage(kernel: Operation, *, reuses: bool = True, streams: bool = False) -> StoragePlan:
    """With `streams`, a buffer that is filled from global memory is not the one that goes there."""
    planner = _Planner(Order(kernel), reuses, streams)
    for op in walk(kernel):
        for result in filter(tile.is_tile, op.results):
            planner.hold(result, op)
    return planner.plan


def is_flat_transposition(op: Operation) -> bool:
    """A row and a column lie alike."""
    return isinstance(op, tile.TransposeOp) and 1 in op.result.type.shape


def _works_in_place(op: Operation, operand: SSAValue) -> bool:
    if isinstance(op, tile.UnaryOp):
        return op.function.data not in LIBRARY_FUNCTIONS
    if isinstance(op, tile.MatmulOp):
        return operand is op.addend
    is_elementwise = isinstance(op, tile.BinaryOp | tile.SelectOp | tile.CastOp)
    return is_flat_transposition(op) or (is_elementwise and operand.type == op.results[0].type)


def _is_moved_out(value: SSAValue) -> bool:
    return any(isinstance(use.operation, tile.StoreOp | tile.SendOp) for use in value.uses)


class _Planner:
    def __init__(self, order: Order, reuses: bool, streams: bool) -> None:
        self.plan = StoragePlan()
        self._order, self._reuses, self._streams = order, reuses, streams

    def hold(self, value: SSAValue, op: Operation) -> None:
        storage = self._shared(value, op) or self._new(tile.tile_type(value), op)
        self.plan.of_value[value] = storage
        storage.name = value.name_hint or storage.name
        storage.is_variable |= isinstance(op, memory.VariableOp)
        storage.is_moved_out |= _is_moved_out(value)
        last = ancestor_in(storage.first.parent, self._order.last_use(value))
        storage.last = max(storage.last, last, key=self._order.start.__getitem__)
        if isinstance(op, tile.MatmulOp):
            left, (m, n) = tile.tile_type(op.lhs), layout.padded(op.result.type)
            dtype, k = left.scalar.name, layout.terms_at_once(left, op.result.type)
            self.plan.of_product[op] = (
                Storage(dtype, m * k, "L0A", op, op, "left"),
                Storage(dtype, k * n, "L0B", op, op, "right"),
            )

    def _new(self, type_: TileType, op: Operation) -> Storage:
        is_transposed = isinstance(op, tile.TransposeOp) and not is_flat_transposition(op)
        elements = layout.elements_of(type_, is_transposed=is_transposed)
        name = op.name.rpartition(".")[2]
        name = getattr(getattr(op, "function", None), "data", name)
        return Storage(
            type_.scalar.name, elements, type_.memory.rstrip("Z"), op, op, f"{name}_tile"
        )

    def _shared(self, value: SSAValue, op: Operation) -> Storage | None:
        held = self.plan.of_value
        if isinstance(op, memory.LoadOp):
            return held[op.variable] if self._order.stays_current(op) else None
        if isinstance(op, memory.VariableOp):
            return held[op.initial] if op.initial and self._ends_at(op.initial, op) else None
        if isinstance(op, tile.MatmulOp) and op.addend:
            return held[op.addend]
        operands = [each for each in op.operands if tile.is_tile(each)]
        store = op.next_op
        if isinstance(store, memory.StoreOp) and store.value is value and value.has_one_use():
            target = held[store.variable]
            is_safe = all(held[e] is not target or _works_in_place(op, e) for e in operands)
            if is_safe and self._new(tile.tile_type(value), op).elements <= target.elements:
                return target
        for each in operands if self._reuses else ():
            is_through = self._streams and held[each].is_moved_in and _is_moved_out(value)
            if _works_in_place(op, each) and self._ends_at(each, op) and not is_through:
                return held[each]
        return None

    def _ends_at(self, value: SSAValue, op: Operation) -> bool:
        """Whether nothing needs the value's buffer after this op."""
        storage = self.plan.of_value[value]
        return storage.last is op and not storage.is_variable
