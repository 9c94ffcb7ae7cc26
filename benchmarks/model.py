"""The CPU model beside NumPy, and a kernel's build beside the least that a compiler can do."""

import itertools
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from asc_catalog.chips import find_soc
from asc_runtime.toolchain import BuildOptions, HostCompiler, build_kernel
from benchmarks.comparison import Comparison, medians, timed, timed_blas
from kernels.add import MAX_BLOCKS, TILE_BYTES, add, add_kernel
from kernels.matmul import matmul
from kernels.softmax import softmax_kernel

LENGTH = 16 << 20
ROWS, COLUMNS = 4096, 1024
SIDE = 1024
TILE = TILE_BYTES // np.dtype(np.float32).itemsize


def compare() -> Iterator[Comparison]:
    yield from _add()
    yield _softmax()
    yield _matmul()
    yield _build()


def _add() -> Iterator[Comparison]:
    x, y = np.random.default_rng(0).random((2, LENGTH), dtype=np.float32)
    z, expected = np.zeros_like(x), np.zeros_like(x)
    times = medians(
        timed(lambda: add_kernel[MAX_BLOCKS](x, y, z, LENGTH, TILE)),
        timed(lambda: np.add(x, y, out=expected)),
        rounds=21,
    )
    np.testing.assert_array_equal(z, expected)
    yield Comparison("Add 16M float32, in place", "numpy.add(x, y, out=z)", *times, target=1.0)
    times = medians(timed(lambda: add(x, y)), timed(lambda: np.add(x, y)), rounds=21)
    yield Comparison("Add 16M float32, to a new array", "numpy.add(x, y)", *times, target=1.0)


def _softmax() -> Comparison:
    x = np.random.default_rng(0).normal(0, 3, (ROWS, COLUMNS)).astype(np.float32)
    y, expected = np.zeros_like(x), np.zeros_like(x)

    def in_numpy() -> None:
        np.subtract(x, x.max(axis=1, keepdims=True), out=expected)
        np.exp(expected, out=expected)
        np.divide(expected, expected.sum(axis=1, keepdims=True), out=expected)

    times = medians(
        timed(lambda: softmax_kernel[MAX_BLOCKS](x, y, ROWS, COLUMNS)), timed(in_numpy), rounds=21
    )
    np.testing.assert_allclose(y, expected, rtol=1e-5)
    return Comparison(f"Softmax {ROWS} x {COLUMNS}", "NumPy, in place", *times, target=0.8)


def _matmul() -> Comparison:
    a, b = np.random.default_rng(0).normal(size=(2, SIDE, SIDE)).astype(np.float16)
    wide_a, wide_b = a.astype(np.float32), b.astype(np.float32)
    times = medians(timed(lambda: matmul(a, b)), timed_blas(lambda: wide_a @ wide_b), rounds=21)
    np.testing.assert_allclose(matmul(a, b), wide_a @ wide_b, atol=1e-3)
    return Comparison(f"Matmul {SIDE} cubed, float16", "NumPy, float32", *times, target=1.5)


def _build() -> Comparison:
    x = np.zeros(TILE, np.float32)
    text = add_kernel.emit(x, x, x, TILE, TILE)
    # A text that is new each time misses the cache, as an edited kernel does.
    texts = (f"{text}// {number}\n" for number in itertools.count())
    options = BuildOptions(find_soc().name, python_semantics=True)

    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "empty.cpp").touch()
        command = [*HostCompiler.find().command, "-shared", "-fPIC", "empty.cpp", "-o", "empty.so"]
        times = medians(
            timed(lambda: build_kernel(next(texts), ["add_kernel"], options)),
            timed(lambda: subprocess.run(command, cwd=directory, check=True)),
            rounds=15,
        )
    peer = f"{Path(command[0]).name}, an empty library"
    return Comparison("Build the add kernel", peer, *times, target=5.0)
