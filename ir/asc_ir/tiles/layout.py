"""How a tile lies in each memory."""

from typing import NamedTuple

from xdsl.ir import SSAValue

from asc_catalog.chips import known_chips
from asc_ir.types import TileType

BLOCK = 32
"""The bytes that addresses in UB are multiples of."""
REPEAT = 256
"""The bytes that a vector instruction takes at a time."""
MAX_REPEATS = 255
SIDE = 16
"""The rows of a fractal."""
FRACTAL = 512


def align(number: int, multiple: int) -> int:
    return number + -number % multiple


def size_of(type_: TileType) -> int:
    return type_.scalar.bits // 8


def unit_of(type_: TileType) -> int:
    """What a tile's sides are padded to. It is the same for all dtypes but those of 8 bits."""
    return max(SIDE, BLOCK // size_of(type_))


class Rows(NamedTuple):
    """Rows in UB, `pitch` elements apart. A tile of one column lies as one row."""

    tensor: SSAValue
    dtype: str
    size: int
    height: int
    width: int
    pitch: int
    repeats_a_block: bool = False
    """Each row is one block, which stands for all of it."""

    @classmethod
    def of(cls, tensor: SSAValue, type_: TileType) -> "Rows":
        return cls(tensor, type_.scalar.name, size_of(type_), *rows_of(type_))

    @property
    def span(self) -> int:
        """The elements from the first to the last."""
        return (self.height - 1) * self.pitch + self.width

    @property
    def per_block(self) -> int:
        return BLOCK // self.size

    @property
    def lanes(self) -> int:
        return REPEAT // self.size


def rows_of(type_: TileType) -> tuple[int, int, int]:
    """The number of rows in UB, their width and their pitch."""
    rows, columns = type_.shape[::-1] if type_.shape[1] == 1 else type_.shape
    return rows, columns, align(columns, unit_of(type_))


def padded(type_: TileType) -> tuple[int, int]:
    """The rows and the columns of a tile in one of the cube core's memories."""
    rows, columns = type_.shape
    if type_.memory == "L0C":  # Products of int8 have whole squares of their right matrix.
        return align(rows, SIDE), align(columns, SIDE * (2 if type_.scalar.is_integer else 1))
    return align(rows, unit_of(type_)), align(columns, unit_of(type_))


def terms_at_once(left: TileType, result: TileType) -> int:
    """Of a product's sum: as many as fit L0A and L0B, in even pieces."""
    (m, n), k, unit = padded(result), padded(left)[1], unit_of(left)
    memories = known_chips().architectures["a2"].memories
    most = min(memories["L0A"] // m, memories["L0B"] // n) // size_of(left)
    pieces = -(-k // max(unit, most - most % unit))
    return align(-(-k // pieces), unit)


def elements_of(type_: TileType, *, is_transposed: bool = False) -> int:
    """Of its buffer. A comparison reads whole repeats, and a transposition writes 16 rows."""
    if type_.memory != "UB":
        rows, columns = padded(type_)
        return rows * columns
    rows, _, pitch = rows_of(type_)
    return align(align(rows, SIDE if is_transposed else 1) * pitch, REPEAT // size_of(type_))
