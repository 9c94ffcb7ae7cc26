"""Replaces the ops on tiles with buffers, and with calls of the catalog's APIs."""

from dataclasses import dataclass
from functools import singledispatchmethod
from typing import Any

from xdsl.context import Context
from xdsl.dialects.builtin import FloatAttr, IntegerAttr, ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass
from xdsl.rewriter import Rewriter

from asc_ir.editing import calls_named, flat_kernels
from asc_ir.emitter import Emitter
from asc_ir.ops import memory, tile
from asc_ir.ops.scalar import ConstantOp
from asc_ir.tiles import cube, movement, vector
from asc_ir.tiles.channels import Channels
from asc_ir.tiles.layout import Rows
from asc_ir.tiles.pruning import prune
from asc_ir.tiles.storage import LIBRARY_FUNCTIONS, Storage, is_flat_transposition, plan_storage
from asc_ir.tiles.streams import find_streams
from asc_ir.tiles.windows import Window
from asc_ir.traversal import walk

MEMORIES = ("UB", "L1", "L0A", "L0B", "L0C")


@dataclass(frozen=True)
class LowerTiles(ModulePass):
    """Gives tiles buffers and instructions. `place-buffers` and `insert-sync` have to follow."""

    name = "lower-tiles"

    doubled: tuple[str, ...] = MEMORIES
    """The memories in which what a loop moves has two buffers."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for kernel in flat_kernels(op):
            # A kernel's own queues would take the ids of the flags.
            doubled = set[str]() if calls_named(kernel, "tpipe") else {*self.doubled}
            ops = [each for each in walk(kernel) if tile.tiles_of(each)]
            lowering = _Lowering(kernel, doubled)
            for each in ops:
                lowering.write(each, Emitter(each))
            for each in reversed(ops):
                Rewriter.erase_op(each)
            prune(kernel)


class _Lowering:
    def __init__(self, kernel: FuncOp, doubled: set[str]) -> None:
        self._plan = plan_storage(kernel, streams="UB" in doubled)
        self._channels = Channels(kernel)
        self._tensors: dict[Storage, SSAValue] = {}
        for stream in find_streams(kernel, self._plan.all, doubled):
            self._tensors |= stream.open()
        for each in self._plan.all:
            if each not in self._tensors:
                details = each.dtype, each.elements, each.memory, each.name
                self._tensors[each] = Emitter(each.first).buffer(*details)

    def _tensor(self, value: SSAValue) -> SSAValue:
        return self._tensors[self._plan.of_value[value]]

    def _rows(self, value: SSAValue) -> Rows:
        return Rows.of(self._tensor(value), tile.tile_type(value))

    def _stretched(self, e: Emitter, value: SSAValue, result: SSAValue) -> Rows | SSAValue:
        """An operand, as the instructions for `result` read it."""
        if not tile.is_tile(value):
            return value
        rows, shape = self._rows(value), tile.tile_type(value).shape
        if shape == tile.tile_type(result).shape:
            return rows
        return vector.spread(e, rows) if shape[1] == 1 else rows._replace(pitch=0)

    @singledispatchmethod
    def write(self, op: Operation, e: Emitter) -> None:
        """Of a variable: its first value, a new one, or the one that it has."""
        values = tile.tiles_of(op)
        target, source = values if isinstance(op, memory.StoreOp) else (values[-1], values[0])
        vector.copy(e, self._rows(target), self._rows(source))

    @write.register
    def _load(self, op: tile.LoadOp, e: Emitter) -> None:
        self._move_in(e, op.result, Window.of(e, op, op.result.type.shape), op.pad)

    @write.register
    def _store(self, op: tile.StoreOp, e: Emitter) -> None:
        window = Window.of(e, op, tile.tile_type(op.tile).shape)
        with movement.adding(e, op.address, op.adds is not None):
            self._move_out(e, op.tile, window)

    @write.register
    def _send(self, op: tile.SendOp, e: Emitter) -> None:
        with self._channels.slot(e, op, tile.tile_type(op.tile)) as window:
            self._move_out(e, op.tile, window)

    @write.register
    def _receive(self, op: tile.ReceiveOp, e: Emitter) -> None:
        element: Any = op.result.type.element
        zero = (
            IntegerAttr(0, element) if op.result.type.scalar.is_integer else FloatAttr(0, element)
        )
        pad = e.add(ConstantOp.create(result_types=[element], attributes={"value": zero}))
        with self._channels.slot(e, op, op.result.type) as window:
            self._move_in(e, op.result, window, pad.results[0])

    def _move_in(self, e: Emitter, value: SSAValue, window: Window, pad: SSAValue) -> None:
        if (type_ := tile.tile_type(value)).memory == "UB":
            movement.load(e, self._rows(value), window, type_.shape, pad)
        else:
            cube.load(e, self._tensor(value), type_, window)

    def _move_out(self, e: Emitter, value: SSAValue, window: Window) -> None:
        if (type_ := tile.tile_type(value)).memory == "UB":
            movement.store(e, self._rows(value), window, type_.shape)
        else:
            cube.store(e, self._tensor(value), type_, window)

    @write.register
    def _full(self, op: tile.FullOp, e: Emitter) -> None:
        if op.result.type.memory == "L0C":
            cube.zeros(e, self._tensor(op.result), op.result.type)
        else:
            e.call("duplicate_l2", self._tensor(op.result), op.value, self._rows(op.result).span)

    @write.register
    def _arange(self, op: tile.ArangeOp, e: Emitter) -> None:
        e.call("create_vec_index_l2", self._tensor(op.result), 0, self._rows(op.result).span)

    @write.register
    def _unary(self, op: tile.UnaryOp, e: Emitter) -> None:
        name, target = op.function.data, self._rows(op.result)
        key = f"adv.{name}_plain_no_temp_buffer" if name in LIBRARY_FUNCTIONS else f"{name}_l2"
        e.call(key, target.tensor, self._tensor(op.operand), target.span)

    @write.register
    def _cast(self, op: tile.CastOp, e: Emitter) -> None:
        operands = self._rows(op.result), self._rows(op.operand)
        vector.elementwise(e, "cast", *operands, roundMode=op.mode)

    @write.register
    def _binary(self, op: tile.BinaryOp, e: Emitter) -> None:
        left, right = (self._stretched(e, each, op.result) for each in op.operands)
        vector.binary(e, op.function.data, self._rows(op.result), left, right)

    @write.register
    def _broadcast(self, op: tile.BroadcastOp, e: Emitter) -> None:
        source = self._stretched(e, op.operand, op.result)
        vector.binary(e, "max", self._rows(op.result), source, source)

    @write.register
    def _select(self, op: tile.SelectOp, e: Emitter) -> None:
        operands = (self._stretched(e, each, op.result) for each in op.operands)
        vector.select(e, op.relation.data, self._rows(op.result), *operands)

    @write.register
    def _reduce(self, op: tile.ReduceOp, e: Emitter) -> None:
        reduce = vector.reduce_across if op.axis.value.data else vector.reduce_down
        reduce(e, op.function.data, self._rows(op.result), self._rows(op.operand))

    @write.register
    def _transpose(self, op: tile.TransposeOp, e: Emitter) -> None:
        move = vector.copy if is_flat_transposition(op) else vector.transpose
        move(e, self._rows(op.result), self._rows(op.operand))

    @write.register
    def _matmul(self, op: tile.MatmulOp, e: Emitter) -> None:
        staged = [self._tensor(op.lhs), self._tensor(op.rhs)]
        near = [self._tensors[each] for each in self._plan.of_product[op]]
        cube.multiply(e, op, self._tensor(op.result), staged, near)
