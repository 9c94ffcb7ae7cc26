"""Converts tiles between dtypes, by the steps that the vector unit has."""

from asc.language.core.dtype import DataType, bool_, float32
from asc.tile.value import Tile, add_op, checked_dtype, retyped

_MODES = {
    ("float32", "float16"): "CAST_RINT",
    ("float32", "bfloat16"): "CAST_RINT",
    ("float32", "int16"): "CAST_TRUNC",
    ("float32", "int32"): "CAST_TRUNC",
    ("float32", "int64"): "CAST_TRUNC",
    ("float16", "int8"): "CAST_TRUNC",
    ("float16", "uint8"): "CAST_TRUNC",
    ("int32", "float32"): "CAST_RINT",
    ("int64", "float32"): "CAST_RINT",
    **{(each, "float32"): "CAST_NONE" for each in ("float16", "bfloat16", "int16")},
    **{(each, "float16"): "CAST_NONE" for each in ("int8", "uint8")},
    **dict.fromkeys((("int32", "int16"), ("int32", "int64"), ("int64", "int32")), "CAST_NONE"),
}
_BYTES = ("int8", "uint8")


def convert(tile: Tile, dtype: DataType) -> Tile:
    source, target = tile.dtype.name, checked_dtype(dtype).name
    if source == target:
        return tile
    if dtype is bool_:
        is_set: Tile = convert(tile, float32) != 0
        return is_set
    if tile.dtype is bool_:
        return convert(retyped(tile, float32, tile.shape), dtype)
    if mode := _MODES.get((source, target)):
        return add_op("Cast", [tile], dtype, tile.shape, mode=mode)
    if source == "float32":  # To a byte. On its way it would be rounded, and not cut.
        tile = rounded(tile, "CAST_TRUNC")
    between = DataType("float16") if source in ("float32", *_BYTES) else float32
    return convert(convert(tile, between), dtype)


def rounded(tile: Tile, mode: str) -> Tile:
    """Of float32, to a whole number."""
    return add_op("Cast", [tile], float32, tile.shape, mode=mode)
