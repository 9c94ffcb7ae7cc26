"""The softmax and the fused product again, on tiles: no buffers, flags, tails or tilings.

A tile is a small array, and an immutable value. A load pads it where the tensor ends, and a store
writes only what lies inside. The compiler chooses the cores, and double-buffers the loops.
"""

import math

import numpy as np

import asc
import asc.tile as tl


@asc.jit
def softmax(x: asc.GlobalAddress, rows: int, columns: int) -> None:
    xs = tl.tensor(x, (rows, columns))
    for row in range(asc.get_block_idx() * 8, rows, asc.get_block_num() * 8):
        tile = tl.load(xs, (row, 0), (8, 512), pad=-math.inf)
        powers = tl.exp(tile - tl.max(tile, axis=1, keepdims=True))
        tl.store(xs, (row, 0), powers / tl.sum(powers, axis=1, keepdims=True))


@asc.jit
def leaky_product(
    a: asc.GlobalAddress, b: asc.GlobalAddress, c: asc.GlobalAddress, m: int, n: int, k: int
) -> None:
    left, right, result = tl.tensor(a, (m, k)), tl.tensor(b, (k, n)), tl.tensor(c, (m, n))
    for row in range(asc.get_block_idx() * 64, m, asc.get_block_num() * 64):
        for column in range(0, n, 64):
            total = tl.zeros((64, 64))
            for at in range(0, k, 128):
                part = tl.load(left, (row, at), (64, 128))
                total = tl.matmul(part, tl.load(right, (at, column), (128, 64)), total)
            tl.store(result, (row, column), tl.maximum(total, total / 8))


if __name__ == "__main__":
    random = np.random.default_rng(0)
    x = random.normal(size=(37, 501)).astype(np.float32)
    expected = np.exp(x) / np.exp(x).sum(1, keepdims=True)
    softmax[4](x, *x.shape)
    np.testing.assert_allclose(x, expected, rtol=1e-5)

    m, n, k = 251, 101, 333
    a, b = (random.normal(size=each).astype(np.float16) for each in ((m, k), (k, n)))
    c = np.empty((m, n), np.float32)
    leaky_product[4](a, b, c, m, n, k)
    product = a.astype(np.float32) @ b.astype(np.float32)
    np.testing.assert_allclose(c, np.maximum(product, product / 8), atol=1e-4)
    print("Both kernels of tiles match NumPy.")
