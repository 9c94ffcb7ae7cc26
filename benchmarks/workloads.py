"""Whole kernels of tiles on the model, beside what their authors would otherwise run."""

import importlib.util
import multiprocessing
import os
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import asc
import asc.tile as tl
from benchmarks.checker import at_level
from benchmarks.comparison import Comparison, medians, timed, timed_blas
from kernels import tiled
from kernels.tiled.rows import softmax_kernel

LENGTH, SHAPE, HEADS = 16 << 20, (4096, 1024), (8, 1024, 64)
_BLOCKS = 48
Work = Callable[[], object]
Floats = NDArray[np.float32]


@asc.jit
def _scale_and_add_kernel(
    x: asc.GlobalAddress,
    y: asc.GlobalAddress,
    z: asc.GlobalAddress,
    length: int,
    tile: asc.ConstExpr[int],
) -> None:
    xs, ys, zs = tl.tensor(x, length), tl.tensor(y, length), tl.tensor(z, length)
    share = asc.ceildiv(length, asc.get_block_num() * tile) * tile
    for at in range(
        asc.get_block_idx() * share, min(length, (asc.get_block_idx() + 1) * share), tile
    ):
        tl.store(zs, at, tl.load(xs, at, tile) * 2.5 + tl.load(ys, at, tile))


def scale_and_add(length: int = LENGTH, tile: int = tiled.ADD_TILE) -> tuple[Work, Work]:
    """Ours and NumPy's, which have been seen to agree. Both write to an array that exists."""
    x, y = np.random.default_rng(0).random((2, length), dtype=np.float32)
    mine, theirs = np.zeros((2, length), np.float32)

    def in_numpy() -> None:
        np.add(np.multiply(x, 2.5, out=theirs), y, out=theirs)

    return _agreeing(
        lambda: _scale_and_add_kernel[_BLOCKS](x, y, mine, length, tile), in_numpy, mine, theirs
    )


def softmax(shape: tuple[int, int] = SHAPE) -> tuple[Work, Work]:
    x = np.random.default_rng(0).normal(0, 3, shape).astype(np.float32)
    mine, theirs = np.zeros((2, *shape), np.float32)

    def in_numpy() -> None:
        np.exp(np.subtract(x, x.max(axis=1, keepdims=True), out=theirs), out=theirs)
        np.divide(theirs, theirs.sum(axis=1, keepdims=True), out=theirs)

    return _agreeing(
        lambda: softmax_kernel[_BLOCKS](x, mine, *shape, (8, shape[1])), in_numpy, mine, theirs
    )


def _agreeing(ours: Work, peer: Work, mine: Floats, theirs: Floats) -> tuple[Work, Work]:
    ours()
    peer()
    np.testing.assert_allclose(mine[..., ::97], theirs[..., ::97], rtol=1e-5)
    return ours, peer


WORKLOADS: dict[str, Callable[[], tuple[Work, Work]]] = {
    "Scale and add, 16M": scale_and_add,
    "Softmax 4096 x 1024, tiles": softmax,
}


def compare() -> Iterator[Comparison]:
    for name, make in WORKLOADS.items():
        ours, peer = make()
        for level, label, target in (("off", name, 0.8), ("warn", "  every check on", 3)):
            times = medians(at_level(level, ours), timed(peer), rounds=21)
            yield Comparison(label, "NumPy, in place", *times, target)
        with _process(threads=1) as one, _process(threads=2) as two:
            trials = [partial(each.apply, _seconds, [name]) for each in (two, one)]
            times = medians(trials[0], trials[1], rounds=7)
        yield Comparison("  two threads", "one thread", *times, 0.6)
    times = medians(
        timed(scale_and_add(10 * LENGTH // 2)[0]), timed(scale_and_add(LENGTH // 2)[0]), rounds=7
    )
    yield Comparison("Scale and add, 80M", "a tenth of it", *times, 11)
    ours, peer = scale_and_add(LENGTH // 4, tile=128)
    times = medians(timed(ours), timed(peer), rounds=11)
    yield Comparison("Scale and add, 4M in tiles of 128", "NumPy, in place", *times, None)
    if importlib.util.find_spec("torch"):
        yield _attention()


def _process(threads: int) -> Any:
    """The model reads the number of its threads once."""
    setting = ("ASC_NUM_THREADS", str(threads))
    return multiprocessing.get_context("spawn").Pool(1, os.putenv, setting)


_PREPARED: dict[str, Work] = {}


def _seconds(name: str) -> float:
    if name not in _PREPARED:
        _PREPARED[name] = WORKLOADS[name]()[0]
    return statistics.median(timed(_PREPARED[name])() for _ in range(3))


def _attention() -> Comparison:
    import torch

    torch.set_num_threads(2)
    halves = torch.randn(3, *HEADS, generator=torch.Generator().manual_seed(0)).half()
    floats = halves.float()[:, None]

    def in_pytorch() -> torch.Tensor:
        return torch.nn.functional.scaled_dot_product_attention(floats[0], floats[1], floats[2])[0]

    times = medians(timed(lambda: tiled.attention(*halves)), timed_blas(in_pytorch), rounds=11)
    torch.testing.assert_close(tiled.attention(*halves).float(), in_pytorch(), rtol=2e-3, atol=2e-3)
    return Comparison("Flash attention 8 x 1024 x 64", "PyTorch, float32", *times, 4)
