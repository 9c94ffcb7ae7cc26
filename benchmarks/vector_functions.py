"""The 950's kernels on registers and on threads, beside NumPy."""

from collections.abc import Iterator

import numpy as np

from benchmarks.comparison import Comparison, medians, timed
from kernels import gather, registers

ROWS, COLUMNS = 1024, 1024


def compare() -> Iterator[Comparison]:
    rng = np.random.default_rng(0)
    x = rng.standard_normal((ROWS, COLUMNS), np.float32)
    rows = rng.integers(ROWS, size=ROWS // 8, dtype=np.int32)

    def softmax() -> np.ndarray:
        powers: np.ndarray = np.exp(x - x.max(axis=1, keepdims=True))
        powers /= powers.sum(axis=1, keepdims=True)
        return powers

    for name, ours, peer in (
        ("Add 1M float32, in registers", lambda: registers.add(x, x), lambda: x + x),
        (f"Softmax {ROWS} x {COLUMNS}, in registers", lambda: registers.softmax(x), softmax),
        ("Gather 128K float32, with threads", lambda: gather.gather(x, rows), lambda: x[rows]),
    ):
        np.testing.assert_allclose(ours(), peer(), rtol=1e-5)
        yield Comparison(name, "NumPy", *medians(timed(ours), timed(peer), rounds=11), target=None)
