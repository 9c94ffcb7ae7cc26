"""How the table and the page say times, sizes and places."""

from pathlib import PurePath

from asc_runtime.diagnostics import SourceLine
from asc_runtime.profiler.estimate import Estimate

CAVEAT = "These are estimates from published rates. Nothing here was measured on an NPU."


def duration(microseconds: float) -> str:
    for unit, scale in (("s", 1e6), ("ms", 1e3), ("us", 1)):
        if microseconds >= scale * 0.99995:
            return f"{microseconds / scale:.4g} {unit}"
    return f"{microseconds * 1e3:.3g} ns"


def size(count: float) -> str:
    for unit, scale in (("GiB", 2**30), ("MiB", 2**20), ("KiB", 2**10)):
        if count >= scale:
            return f"{count / scale:.4g} {unit}"
    return f"{count:g} B"


def place(source: SourceLine) -> str:
    return f"{PurePath(source.file).name}:{source.line}"


def launch(estimate: Estimate) -> str:
    blocks = f"{estimate.blocks} block{'s' * (estimate.blocks != 1)}"
    times = f", launched {estimate.launches} times" * (estimate.launches > 1)
    return f"{blocks} on {estimate.soc}{times}"


def traffic(estimate: Estimate) -> str:
    moved = estimate.traffic
    return (
        f"Global memory: {size(moved.read)} read and {size(moved.written)} written."
        f" {size(moved.hbm)} passes through HBM."
    )


def unrated(estimate: Estimate) -> str:
    return (
        f"No rate is published for {', '.join(estimate.unrated)}: each is priced as one pass over"
        " its operands, which is likely to be too little."
    )
