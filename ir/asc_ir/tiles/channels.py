"""Passes tiles between a block's two cores, through two slots of global memory in each direction.

Both cores meet the transfers in the same order, so one flag for "full" and one for "free" do.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation, SSAValue

from asc_ir import types
from asc_ir.emitter import INT64, Emitter
from asc_ir.ops import control, memory, tile
from asc_ir.tiles.layout import FRACTAL, align, size_of
from asc_ir.tiles.windows import Window
from asc_ir.traversal import walk
from asc_ir.types import TileType

_SLOTS = 2
_WITHIN_A_BLOCK = 2
_SENDING_PIPES = ("PIPE_FIX", "PIPE_MTE3")
"""By direction: to the vector core, and to the cube core."""


def _direction(op: Operation) -> int:
    is_in_ub = tile.tile_type(tile.tiles_of(op)[0]).memory == "UB"
    return int(is_in_ub == isinstance(op, tile.SendOp))


def _transfers(root: Operation | Block) -> list[Operation]:
    return [op for op in walk(root) if isinstance(op, tile.SendOp | tile.ReceiveOp)]


def _slot_bytes(kernel: FuncOp) -> int:
    tiles = (tile.tile_type(tile.tiles_of(op)[0]) for op in _transfers(kernel))
    return max((align(t.shape[0] * t.shape[1] * size_of(t), FRACTAL) for t in tiles), default=0)


def scratch_bytes(kernel: FuncOp) -> int:
    """For each block."""
    return len(_SENDING_PIPES) * _SLOTS * _slot_bytes(kernel)


class Channels:
    """Writes what each core does first and last, and then the flags around each transfer."""

    def __init__(self, kernel: FuncOp) -> None:
        self._kernel, self._slot_bytes = kernel, _slot_bytes(kernel)
        self._turns: dict[Operation, SSAValue] = {}
        split = kernel.body.block.last_op and kernel.body.block.last_op.prev_op
        for region in split.regions if self._slot_bytes and split else ():
            block, transfers = region.block, _transfers(region.block)
            assert block.first_op is not None
            for direction in sorted({*map(_direction, transfers)}):
                own = [op for op in transfers if _direction(op) == direction]
                start = Emitter(block.first_op, own[0])
                self._turns |= dict.fromkeys(
                    own, start.variable("slot_to_" + ("vector", "cube")[direction])
                )
                is_sender = isinstance(own[0], tile.SendOp)
                for each in self._ends(block, own[0]) if is_sender else [start]:
                    for _ in range(_SLOTS):
                        _wait(each, 2 * direction + 1) if is_sender else _free(each, direction)

    @staticmethod
    def _ends(block: Block, like: Operation) -> Iterator[Emitter]:
        yield from [Emitter(op, like) for op in walk(block) if isinstance(op, control.ReturnOp)]
        if block.last_op and not isinstance(block.last_op, control.ReturnOp):
            yield Emitter.after(block.last_op, like)

    @contextmanager
    def slot(self, e: Emitter, op: Operation, type_: TileType) -> Iterator[Window]:
        direction, is_sender = _direction(op), isinstance(op, tile.SendOp)
        block = e.number(e.call("get_block_idx"), INT64)
        slot = (block * len(_SENDING_PIPES) + direction) * _SLOTS + e.alternate(self._turns[op])
        scratch = self._kernel.args[-1]
        address = e.make(memory.ReinterpretOp, [scratch], types.AddressType(type_.element))
        _wait(e, 2 * direction + is_sender)
        offset = slot * (self._slot_bytes // size_of(type_))
        yield Window(address, offset, *type_.shape, type_.shape[1], 1, is_dense=True)
        if is_sender:
            pipe = _SENDING_PIPES[direction]
            e.call("cross_core_set_flag", 2 * direction, modeId=_WITHIN_A_BLOCK, pipe=pipe)
        else:
            _free(e, direction)


def _wait(e: Emitter, flag: int) -> None:
    e.call("cross_core_wait_flag", flag, modeId=0, pipe="PIPE_S")


def _free(e: Emitter, direction: int) -> None:
    e.call("cross_core_set_flag", 2 * direction + 1, modeId=_WITHIN_A_BLOCK, pipe="PIPE_MTE2")
