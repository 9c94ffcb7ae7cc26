"""Operations on tiles, which are values. Later passes give them memory and instructions."""

from typing import ClassVar

from xdsl.dialects.builtin import IntegerAttr, StringAttr, UnitAttr
from xdsl.ir import Operation, SSAValue
from xdsl.irdl import (
    attr_def,
    irdl_op_definition,
    operand_def,
    opt_attr_def,
    opt_operand_def,
    result_def,
)

from asc_ir.ops.base import AscOp, require
from asc_ir.tables import Effect
from asc_ir.types import AddressType, TileType, VariableType


def tile_type(value: SSAValue) -> TileType:
    """Of a tile, or of a variable that holds one."""
    found = value.type.element if isinstance(value.type, VariableType) else value.type
    assert isinstance(found, TileType)
    return found


def is_tile(value: SSAValue) -> bool:
    """Whether it is a tile, or a variable that holds one."""
    type_ = value.type
    return isinstance(type_.element if isinstance(type_, VariableType) else type_, TileType)


def tiles_of(op: Operation) -> list[SSAValue]:
    return [each for each in (*op.operands, *op.results) if is_tile(each)]


class TileOp(AscOp):
    EFFECT: ClassVar[Effect] = "none"

    def _require_word(self, attribute: str, words: str) -> None:
        is_known = getattr(self, attribute).data in words.split()
        require(is_known, f"the attribute {attribute} must be one of: {words}")

    def _require_broadcasts(self) -> None:
        shape = tile_type(self.results[0]).shape
        for each in filter(is_tile, self.operands):
            fits = all(a in (1, b) for a, b in zip(tile_type(each).shape, shape, strict=True))
            require(fits, "each operand must have the result's shape, or 1 along an axis")


class WindowOp(TileOp):
    """Moves the part of a tile that lies inside a matrix in global memory."""

    address = operand_def(AddressType)
    rows = operand_def()
    columns = operand_def()
    row_stride = operand_def()
    column_stride = operand_def()
    first_row = operand_def()
    first_column = operand_def()
    content = operand_def()
    """What a load pads with, or the tile that a store writes."""
    dense = opt_attr_def(UnitAttr)
    """The rows follow one another, with no overlap."""


@irdl_op_definition
class LoadOp(WindowOp):
    name = "ascendc.tile.load"
    EFFECT: ClassVar[Effect] = "reads"

    result = result_def(TileType)

    @property
    def pad(self) -> SSAValue:
        return self.content


@irdl_op_definition
class StoreOp(WindowOp):
    """A tile in L0C may be narrowed to the address's dtype on its way."""

    name = "ascendc.tile.store"
    EFFECT: ClassVar[Effect] = "writes"

    adds = opt_attr_def(UnitAttr)

    @property
    def tile(self) -> SSAValue:
        return self.content

    def verify_(self) -> None:
        require(isinstance(self.content.type, TileType), "the last operand must be a tile")


@irdl_op_definition
class FullOp(TileOp):
    name = "ascendc.tile.full"

    value = operand_def()
    result = result_def(TileType)


@irdl_op_definition
class ArangeOp(TileOp):
    """One row: 0, 1, 2 and so on."""

    name = "ascendc.tile.arange"

    result = result_def(TileType)


@irdl_op_definition
class UnaryOp(TileOp):
    name = "ascendc.tile.unary"

    operand = operand_def(TileType)
    function = attr_def(StringAttr)
    result = result_def(TileType)

    def verify_(self) -> None:
        self._require_word("function", "abs cos erf exp ln sin sqrt tanh")
        self._require_broadcasts()


@irdl_op_definition
class CastOp(TileOp):
    """One conversion of the vector unit, with a member of `RoundMode`."""

    name = "ascendc.tile.cast"

    operand = operand_def(TileType)
    mode = attr_def(StringAttr)
    result = result_def(TileType)

    def verify_(self) -> None:
        self._require_word("mode", "CAST_NONE CAST_RINT CAST_FLOOR CAST_CEIL CAST_TRUNC")


@irdl_op_definition
class BinaryOp(TileOp):
    """`add`, `sub`, `mul`, `div`, `max` or `min`, with broadcasting. One may be a scalar."""

    name = "ascendc.tile.binary"

    lhs = operand_def()
    rhs = operand_def()
    function = attr_def(StringAttr)
    result = result_def(TileType)

    def verify_(self) -> None:
        self._require_word("function", "add sub mul div max min")
        self._require_broadcasts()


@irdl_op_definition
class SelectOp(TileOp):
    """`then` where `lhs relation rhs` holds. `rhs` and `otherwise` may be scalars."""

    name = "ascendc.tile.select"

    lhs = operand_def(TileType)
    rhs = operand_def()
    then = operand_def(TileType)
    otherwise = operand_def()
    relation = attr_def(StringAttr)
    result = result_def(TileType)

    def verify_(self) -> None:
        self._require_word("relation", "LT LE GT GE EQ NE")
        self._require_broadcasts()


@irdl_op_definition
class BroadcastOp(TileOp):
    name = "ascendc.tile.broadcast"

    operand = operand_def(TileType)
    result = result_def(TileType)

    def verify_(self) -> None:
        self._require_broadcasts()


@irdl_op_definition
class ReduceOp(TileOp):
    """The `add`, `max` or `min` along an axis."""

    name = "ascendc.tile.reduce"

    operand = operand_def(TileType)
    function = attr_def(StringAttr)
    axis = attr_def(IntegerAttr)
    result = result_def(TileType)

    def verify_(self) -> None:
        self._require_word("function", "add max min")
        rows, columns = tile_type(self.operand).shape
        shape = {0: (1, columns), 1: (rows, 1)}.get(self.axis.value.data)
        require(shape == self.result.type.shape, "the result must have 1 along the axis, 0 or 1")


@irdl_op_definition
class TransposeOp(TileOp):
    name = "ascendc.tile.transpose"

    operand = operand_def(TileType)
    result = result_def(TileType)

    def verify_(self) -> None:
        turned = tile_type(self.operand).shape[::-1]
        require(turned == self.result.type.shape, "the result must have the transposed shape")


@irdl_op_definition
class MatmulOp(TileOp):
    """`lhs @ rhs + addend`. With `transposed`, `rhs` is the transpose of the right matrix."""

    name = "ascendc.tile.matmul"

    lhs = operand_def(TileType)
    rhs = operand_def(TileType)
    addend = opt_operand_def(TileType)
    transposed = opt_attr_def(UnitAttr)
    result = result_def(TileType)

    def verify_(self) -> None:
        (m, k), right = tile_type(self.lhs).shape, tile_type(self.rhs).shape
        depth, n = right[::-1] if self.transposed else right
        require((k, self.result.type.shape) == (depth, (m, n)), "the shapes have no product")


@irdl_op_definition
class SendOp(TileOp):
    """Gives a tile to the block's other core, through the kernel's scratch memory."""

    name = "ascendc.tile.send"
    EFFECT: ClassVar[Effect] = "writes"

    tile = operand_def(TileType)


@irdl_op_definition
class ReceiveOp(TileOp):
    """Takes the tiles in the order in which the other core sends them."""

    name = "ascendc.tile.receive"
    EFFECT: ClassVar[Effect] = "writes"

    result = result_def(TileType)
