"""Kernels of tiles: how compile time grows with their conditions."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import asc
from asc.runtime.jit import MockTensor
from asc.source.files import run_file
from benchmarks.comparison import Comparison, Trial, medians, timed

_FEW, _MANY = 10, 100
_KERNEL = """
import asc
import asc.tile as tl

@asc.jit(always_compile=True)
def kernel(x, n):
    xs, total = tl.tensor(x, n), tl.zeros(64)
    for i in range(n):
        if n < 0:
            pass
{}
        tl.store(xs, i, total)
"""


def _compiling(keyword: str, count: int, folder: str) -> Trial:
    branch = "        {} n == {}:\n            total += tl.load(xs, i, 64)\n"
    file = Path(folder, f"{keyword}_{count}.py")
    file.write_text(_KERNEL.format("".join(branch.format(keyword, i) for i in range(count))))
    kernel = run_file(file)["kernel"]
    return timed(lambda: kernel.emit(MockTensor(asc.float32), 1))


def compare() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        for kind, keyword in (("successive", "if"), ("nested", "elif")):
            many, few = (_compiling(keyword, count, folder) for count in (_MANY, _FEW))
            times = medians(many, few, rounds=3)
            yield Comparison(
                f"Compile tiles, {_MANY} {kind} conditions", f"{_FEW} of them", *times, 11
            )
