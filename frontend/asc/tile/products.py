"""The product of two tiles, on the cube unit."""

from asc.errors import Refusal
from asc.language.core.dtype import float32, int32
from asc.tile.value import Tile, add_op, describe, origin_of, require_tile

_SUMS = {"float16": float32, "bfloat16": float32, "float32": float32, "int8": int32}


def matmul(a: Tile, b: Tile, acc: Tile | None = None) -> Tile:
    """`a @ b + acc`, in float32, or in int32 for int8. `acc` may be carried round a loop."""
    both = f"{describe(require_tile(a, 'matmul'))} and {describe(require_tile(b, 'matmul'))}"
    if len(a.shape) != 2 or len(b.shape) != 2 or a.shape[1] != b.shape[0]:
        raise Refusal(f"{both} have no product. Give the shapes (m, k) and (k, n).")
    if a.dtype is not b.dtype or a.dtype.name not in _SUMS:
        raise Refusal(f"{both} have no product. Convert both to one of {', '.join(_SUMS)}.")
    dtype, shape = _SUMS[a.dtype.name], (a.shape[0], b.shape[1])
    if acc is not None and (require_tile(acc, "acc").dtype, acc.shape) != (dtype, shape):
        raise Refusal(
            f"acc is {describe(acc)}, and the product is of {dtype} with the shape {shape}. Start"
            f" from tl.zeros({shape}, asc.{dtype}).",
            2,
        )
    if origin := origin_of(
        b, "transpose"
    ):  # The cube unit turns bytes, which others have to widen.
        b = add_op("Transpose", origin, b.dtype, b.shape)
    return add_op("Matmul", [a, b] if acc is None else [a, b, acc], dtype, shape)
