"""What the checker costs: in time beside an unchecked run, and in memory beside the arguments."""

import multiprocessing
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.comparison import Comparison, Trial, medians, timed
from kernels.add import MAX_BLOCKS, add_kernel
from kernels.matmul import matmul
from kernels.softmax import softmax_kernel

MEGA = 1 << 20
# A tile of the add kernel takes four instructions that move or compute data.
MILLION_INSTRUCTIONS = 250_000


def compare() -> Iterator[Comparison]:
    for name, work in (
        ("Add 16M float32", _add(16 * MEGA, 4096)),
        ("Softmax 4096 x 1024", _softmax(4096, 1024)),
        ("Matmul 1024 cubed", _matmul(1024)),
        ("Add in tiles of 128", _add(4 * MEGA, 128)),
    ):
        times = medians(at_level("warn", work), at_level("off", work), rounds=15)
        yield Comparison(f"{name}, checked", "unchecked", *times, target=3.0)

    for name, length, tile, blocks in (
        ("80M float32", 80 * MEGA, 4096, MAX_BLOCKS),
        ("1M instructions", MILLION_INSTRUCTIONS * 8, 8, 1),
    ):
        large, small = _add(length, tile, blocks), _add(length // 10, tile, blocks)
        times = medians(at_level("warn", large), at_level("warn", small), rounds=7)
        yield Comparison(f"Checked add, {name}", "a tenth of it", *times, target=11.0)
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            peak = pool.apply(_peak_memory, (length, tile, blocks))
        yield Comparison(
            "  its peak memory", "the arguments", peak, 12 * length, 2.0, in_bytes=True
        )


def _add(length: int, tile: int, blocks: int = MAX_BLOCKS) -> Callable[[], None]:
    x, y, z = np.ones((3, length), np.float32)
    return lambda: add_kernel[blocks](x, y, z, length, tile)


def _matmul(side: int) -> Callable[[], object]:
    a, b = np.ones((2, side, side), np.float16)
    return lambda: matmul(a, b)


def _softmax(rows: int, columns: int) -> Callable[[], None]:
    x, y = np.random.default_rng(0).random((2, rows, columns), dtype=np.float32)
    return lambda: softmax_kernel[MAX_BLOCKS](x, y, rows, columns)


def at_level(level: str, work: Callable[[], object]) -> Trial:
    def trial() -> float:
        with mock.patch.dict(os.environ, ASC_CHECK=level):
            return timed(work)()

    return trial


def _peak_memory(length: int, tile: int, blocks: int) -> int:
    """The bytes that the arguments and a checked launch add to a fresh process."""
    _add(tile, tile, 1)()
    before = status_bytes("VmRSS")
    at_level("warn", _add(length, tile, blocks))()
    return status_bytes("VmHWM") - before


def status_bytes(field: str) -> int:
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(re.findall(rf"{field}:\s*(\d+) kB", status)[0]) * 1024
