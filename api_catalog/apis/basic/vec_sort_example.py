"""Sorts 32 scores from the greatest down, and gives the place that each came from."""

import numpy as np

import asc


@asc.jit
def argsort(order: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    scores, indices = asc.LocalTensorAuto(asc.float32, 32), asc.LocalTensorAuto(asc.uint32, 32)
    records = asc.LocalTensorAuto(asc.float32, 64)  # A score and its index take 8 bytes.
    asc.data_copy(scores, x, 32)
    asc.create_vec_index(indices.reinterpret_cast(asc.int32), 0, 32)
    asc.sort32(records, scores, indices, repeat_time=1)
    asc.extract(scores, indices, records, repeat_time=1)
    asc.data_copy(order, indices, 32)


x, order = np.random.default_rng(0).random(32, np.float32), np.zeros(32, np.uint32)
argsort[1](order, x)
np.testing.assert_array_equal(order, np.argsort(-x))
