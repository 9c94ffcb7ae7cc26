"""The part of a matrix in global memory that a tile covers."""

from typing import NamedTuple

from xdsl.dialects.builtin import StringAttr
from xdsl.ir import SSAValue

from asc_ir import types
from asc_ir.emitter import INT32, INT64, Emitter, Int
from asc_ir.ops import memory, tile
from asc_ir.ops.scalar import RequireOp

_NEGATIVE = "an offset of this tile is negative. Start at 0, and mask what you do not want"


class Window(NamedTuple):
    """`rows` and `columns` say how much of the tile lies inside the matrix."""

    address: SSAValue
    offset: Int
    rows: Int
    columns: Int
    row_stride: Int
    column_stride: Int
    is_dense: bool

    @classmethod
    def of(cls, e: Emitter, op: tile.WindowOp, shape: tuple[int, int]) -> "Window":
        rows, columns, row_stride, column_stride, top, left = map(e.number, op.operands[1:7])
        is_inside = (top >= 0) & (left >= 0)
        if is_inside is not True:
            message = {"message": StringAttr(_NEGATIVE)}
            e.add(RequireOp.create(operands=[e.value(is_inside)], attributes=message))
        return cls(
            op.address,
            e.convert(top, INT64) * row_stride + e.convert(left, INT64) * column_stride,
            e.named(e.convert(e.clamp(rows - top, 0, shape[0]), INT32), "tile_rows"),
            e.named(e.convert(e.clamp(columns - left, 0, shape[1]), INT32), "tile_columns"),
            row_stride,
            column_stride,
            op.dense is not None,
        )

    @property
    def has_elements(self) -> Int:
        return (self.rows > 0) & (self.columns > 0)

    def covers(self, shape: tuple[int, int]) -> Int:
        return (self.rows >= shape[0]) & (self.columns >= shape[1])

    def turned(self) -> "Window":
        return Window(*self[:2], self.columns, self.rows, self.column_stride, self.row_stride, True)

    def tensor(self, e: Emitter, row: Int = 0, column: Int = 0) -> SSAValue:
        """A global tensor that starts at an element of the tile."""
        offset = self.offset + e.convert(row, INT64) * self.row_stride
        offset += e.convert(column, INT64) * self.column_stride
        address = self.address
        if not isinstance(offset, int) or offset:
            address = e.make(memory.OffsetOp, [address, e.value(offset)], address.type)
        assert isinstance(address.type, types.AddressType)
        type_ = types.object_type("GlobalTensor", address.type.element)
        tensor: SSAValue = e.call("global_tensor_empty", result=type_)
        tensor.name_hint = "window"
        e.call("global_tensor.set_global_buffer_unsized", tensor, address)
        return tensor
