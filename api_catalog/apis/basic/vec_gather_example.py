"""Looks up 64 indices in a table."""

import numpy as np

import asc


@asc.jit
def look_up(y: asc.GlobalTensor, table: asc.GlobalTensor, indices: asc.GlobalTensor) -> None:
    entries, found = asc.LocalTensorAuto(table.dtype, 256), asc.LocalTensorAuto(table.dtype, 64)
    offsets = asc.LocalTensorAuto(asc.int32, 64)
    asc.data_copy(entries, table, 256)
    asc.data_copy(offsets, indices, 64)
    asc.muls(offsets, offsets, table.dtype.sizeof(), 64)  # An offset counts bytes.
    asc.gather(found, entries, offsets.reinterpret_cast(asc.uint32), src_base=0, count=64)
    asc.data_copy(y, found, 64)


random = np.random.default_rng(0)
table, indices = random.random(256, np.float32), random.integers(0, 256, 64, np.int32)
y = np.zeros(64, np.float32)
look_up[1](y, table, indices)
np.testing.assert_array_equal(y, table[indices])
