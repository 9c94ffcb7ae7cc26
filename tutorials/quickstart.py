"""Runs a vector add and a row softmax on the CPU model, and checks both against NumPy."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).absolute().parent.parent
sys.path.insert(0, str(ROOT))

from kernels import add, softmax  # noqa: E402


def check(title: str, run: Callable[[], NDArray[Any]], expected: NDArray[Any]) -> None:
    np.testing.assert_allclose(run(), expected, rtol=1e-5)  # The first launch compiles.
    start = time.perf_counter()
    run()
    print(f"{title}: matches NumPy ({(time.perf_counter() - start) * 1e3:.1f} ms on this CPU)")


def main(folder: Path) -> None:
    random = np.random.default_rng(0)

    x, y = random.standard_normal((2, 1_000_003), np.float32)
    check(f"add of {x.size:,} floats on {add.MAX_BLOCKS} cores", lambda: add.add(x, y), x + y)

    rows = random.standard_normal((512, 1000), np.float32)
    powers = np.exp(rows - rows.max(axis=1, keepdims=True))
    check(
        f"softmax of 512 rows on {softmax.MAX_BLOCKS} cores",
        lambda: softmax.softmax(rows),
        powers / powers.sum(axis=1, keepdims=True),
    )

    folder.mkdir(parents=True, exist_ok=True)
    emitted = {
        "add.cpp": add.add_kernel.emit(x, y, x, x.size, add.TILE_BYTES // x.itemsize),
        "softmax.cpp": softmax.softmax_kernel.emit(rows, rows, *rows.shape),
    }
    print("The Ascend C that ran is in:")
    for name, text in emitted.items():
        (folder / name).write_text(text, encoding="utf-8")
        print(f"  {folder / name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build" / "emitted")
