"""Estimates a kernel's time on the chip, and has the tuner choose its tile.

The times come from published rates, and are no measurements. For a page with the timeline, run `asc
profile --html page.html` on this file.
"""

import numpy as np

import asc
import asc.tile as tl


@asc.jit
def sigmoid(
    x: asc.GlobalAddress, y: asc.GlobalAddress, length: int, tile: asc.ConstExpr[int]
) -> None:
    xs, ys = tl.tensor(x, length), tl.tensor(y, length)
    for at in range(asc.get_block_idx() * tile, length, asc.get_block_num() * tile):
        tl.store(ys, at, tl.sigmoid(tl.load(xs, at, tile)))


# The last tile does not fit UB, so the tuner drops it.
tuned = asc.autotune({"tile": [256, 2048, 8192, 65536]}, key=["length"])(sigmoid)

if __name__ == "__main__":
    x = np.random.default_rng(0).normal(size=1 << 20).astype(np.float32)
    y = np.empty_like(x)
    before = asc.testing.profile(sigmoid[8], x, y, x.size, 256)
    print(before.table())

    tuned[8](x, y, x.size)
    asc.testing.assert_close(y, 1 / (1 + np.exp(-x)))
    after = asc.testing.profile(tuned[8], x, y, x.size)
    assert after.time_us < before.time_us / 2
    print(f"{tuned.best} takes the estimate from {before.time_us:.0f} to {after.time_us:.0f} us.")
