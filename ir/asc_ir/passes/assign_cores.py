"""Decides which tiles the cube core holds, and has the two cores send each other the rest."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, UnitAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from asc_ir import types
from asc_ir.aliases import Extent, find_extents
from asc_ir.editing import constant_of, flat_kernels
from asc_ir.emitter import Emitter
from asc_ir.ops import memory, tile
from asc_ir.ops.api import ApiOp
from asc_ir.tiles.accumulators import is_zero, move_sums_to_cube
from asc_ir.tiles.pruning import prune
from asc_ir.traversal import walk

_Extents = Mapping[SSAValue, Set[Extent]]
_NARROWED_BY_FIXPIPE = ("float16", "bfloat16")


@dataclass(frozen=True)
class AssignCores(ModulePass):
    """Puts the operands of products in L1 and their results in L0C. All else stays in UB.

    The cube core reads and writes global memory by itself only where the vector core could not
    notice: nothing orders the two but the tiles that they send.
    """

    name = "assign-cores"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for kernel in flat_kernels(op):
            if products := [each for each in walk(kernel) if isinstance(each, tile.MatmulOp)]:
                extents = find_extents(kernel)
                move_sums_to_cube(kernel)
                _feed(products, _written(kernel, extents), extents)
                _drain(kernel, _stores_of_the_cube(kernel, extents))
                prune(kernel)


def _written(kernel: FuncOp, extents: _Extents) -> set[Extent]:
    return {
        extent
        for op in walk(kernel)
        if isinstance(op, tile.StoreOp) or (isinstance(op, ApiOp) and "set_value" in op.key)
        for extent in extents.get(op.operands[0], ())
    }


def _after(value: SSAValue) -> Emitter:
    assert isinstance(value.owner, Operation)
    return Emitter.after(value.owner)


def _pass_on(value: SSAValue, memory_name: str, emitter: Emitter) -> SSAValue:
    emitter.add(tile.SendOp.create(operands=[value]))
    type_ = tile.tile_type(value).moved_to(memory_name)
    received = emitter.make(tile.ReceiveOp, [], type_)
    received.name_hint = value.name_hint
    return received


def _feed(products: list[tile.MatmulOp], written: set[Extent], extents: _Extents) -> None:
    staged: dict[tuple[SSAValue, str], SSAValue] = {}
    for product in products:
        if isinstance(turned := product.rhs.owner, tile.TransposeOp):
            product.operands[1], product.transposed = turned.operand, UnitAttr()
        for at, value in enumerate(product.operands[:2]):
            # The cube unit transposes 32-bit elements only in squares that lie together.
            is_turned = at == 1 and not product.transposed
            where = "L1Z" if is_turned and tile.tile_type(value).scalar.bits == 32 else "L1"
            if (value, where) not in staged:
                staged[value, where] = _stage(value, where, written, extents)
            product.operands[at] = staged[value, where]


def _stage(value: SSAValue, where: str, written: set[Extent], extents: _Extents) -> SSAValue:
    load = value.owner
    if not (
        isinstance(load, tile.LoadOp)
        and is_zero(load.pad)
        and constant_of(load.column_stride) == 1
        and written.isdisjoint(extents[load.address])
    ):
        return _pass_on(value, where, _after(value))
    type_ = load.result.type.moved_to(where)
    again = load.create(operands=load.operands, result_types=[type_], attributes=load.attributes)
    again.result.name_hint = value.name_hint
    return _after(value).add(again).results[0]


def _is_sum(value: SSAValue) -> bool:
    return isinstance(value.type, types.TileType) and value.type.memory == "L0C"


def _sum_behind(store: tile.StoreOp) -> SSAValue | None:
    value, cast = store.tile, store.tile.owner
    if isinstance(cast, tile.CastOp) and cast.result.type.scalar.name in _NARROWED_BY_FIXPIPE:
        # A variable may have been given another value between the cast and the store.
        is_steady = cast.next_op is store or not isinstance(cast.operand.owner, memory.LoadOp)
        is_float = tile.tile_type(cast.operand).scalar.kind == "float"
        value = cast.operand if is_steady and is_float else value
    return value if _is_sum(value) and constant_of(store.column_stride) == 1 else None


def _stores_of_the_cube(kernel: FuncOp, extents: _Extents) -> set[Operation]:
    accesses = [op for op in walk(kernel) if isinstance(op, tile.WindowOp | ApiOp) and op.operands]
    sums = {op: _sum_behind(op) for op in accesses if isinstance(op, tile.StoreOp)}
    direct = {op: each for op, each in sums.items() if each}
    while True:
        shared = {e for op in accesses if op not in direct for e in extents.get(op.operands[0], ())}
        blocked = [op for op in direct if not shared.isdisjoint(extents[op.address])]
        if not blocked:
            break
        for op in blocked:
            del direct[op]
    for store, value in direct.items():
        store.operands = [*store.operands[:-1], value]
    return {*direct}


def _drain(kernel: FuncOp, direct_stores: set[Operation]) -> None:
    prune(kernel)
    for value in [each for op in walk(kernel) for each in op.results if _is_sum(each)]:
        uses = [use for use in value.uses if not _stays_on_cube(use.operation, direct_stores)]
        if uses:
            received = _pass_on(value, "UB", _after(value))
            for use in uses:
                use.operation.operands[use.index] = received


def _stays_on_cube(user: Operation, direct_stores: set[Operation]) -> bool:
    if isinstance(user, memory.StoreOp | memory.VariableOp):
        return tile.tile_type(user.variable).memory == "L0C"
    return isinstance(user, tile.MatmulOp) or user in direct_stores
