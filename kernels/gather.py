"""Gathers the rows of a table, with the 950's SIMT threads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import asc
from asc import simt

THREADS = 1024
MAX_BLOCKS = 48


@asc.jit(vf="simt", max_threads=THREADS)
def gather_elements(
    out: asc.GlobalAddress,
    table: asc.GlobalAddress,
    indices: asc.GlobalAddress,
    length: int,
    columns: int,
) -> None:
    """Neighbouring threads take neighbouring elements, so that a warp's accesses lie together."""
    first = simt.block_idx().x * simt.block_dim().x + simt.thread_idx().x
    for i in range(first, length, simt.grid_dim().x * simt.block_dim().x):
        out[i] = table[indices[i // columns] * columns + i % columns]


@asc.jit(soc="950")
def gather_kernel(
    out: asc.GlobalAddress,
    table: asc.GlobalAddress,
    indices: asc.GlobalAddress,
    length: int,
    columns: int,
) -> None:
    """out = table[indices]. Threads reach GM themselves, so there is nothing to copy."""
    asc.vf_call(gather_elements, THREADS, out, table, indices, length, columns)


def gather(table: NDArray[Any], indices: NDArray[np.integer[Any]]) -> NDArray[Any]:
    """table[indices], for contiguous arrays and indices that are not negative."""
    if indices.size and not 0 <= indices.min() <= indices.max() < len(table):
        raise ValueError(
            f"the indices run from {indices.min()} to {indices.max()}, and the table has "
            f"{len(table)} rows. Give indices from 0 to {len(table) - 1}."
        )
    out = np.empty(indices.shape + table.shape[1:], table.dtype)
    blocks, columns = min(MAX_BLOCKS, out.size // THREADS + 1), int(np.prod(table.shape[1:]))
    gather_kernel[blocks](out, table, indices, out.size, columns)
    return out


if __name__ == "__main__":
    print(gather(np.arange(12.0, dtype=np.float32).reshape(4, 3), np.array([3, 0, 3], np.int32)))
