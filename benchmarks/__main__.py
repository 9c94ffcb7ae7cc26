"""Prints each speed target beside what this machine measures."""

import argparse
import contextlib
import importlib.util
import json
import os
import platform
import tempfile
from itertools import chain
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

from asc_runtime.version import version_line
from benchmarks import (
    checker,
    frontend,
    high_level,
    lowering,
    matmul,
    model,
    operators,
    scaling,
    tiles,
    triton_interpreter,
    vector,
    vector_functions,
    whole_program,
    workloads,
)
from benchmarks.comparison import Comparison


def _duration(seconds: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e-3)):
        if seconds >= scale:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds / 1e-6:.3g} us"


def _cells(row: Comparison) -> list[str]:
    verdict = ["", ""]
    if row.target is not None:
        verdict = [f"{row.target:g}", "[green]met" if row.ratio <= row.target else "[red]missed"]
    ours, theirs = (
        f"{value / 2**20:.0f} MiB" if row.in_bytes else _duration(value)
        for value in (row.ours, row.theirs)
    )
    return [row.name, ours, row.peer, theirs, f"{row.ratio:.2f}", *verdict]


def _peak_since_last() -> str:
    """The most memory that this process has held, for both sides of a row."""
    peak = checker.status_bytes("VmHWM")
    with contextlib.suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5", encoding="utf-8")
    return f"{peak / 2**20:.0f} MiB"


def _processor() -> str:
    lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="Example: python -m benchmarks --json > figures.json",
    )
    parser.add_argument("--version", action="version", version=version_line(parser.prog))
    parser.add_argument("--json", action="store_true", help="print JSON, and the table on stderr")
    parser.add_argument("--pyasc", type=Path, metavar="PYTHON", help="an interpreter with pyasc")
    parser.add_argument("--bazel", action="store_true", help="also time Bazel, for some minutes")
    options = parser.parse_args()
    pyasc = options.pyasc
    if pyasc and not frontend.has_pyasc(pyasc):
        parser.error(f"{pyasc} cannot import pyasc: run `{pyasc} -m pip install pyasc==1.1.1`")

    numbers = [Column(title, justify="right") for title in ("Time", "Ratio", "Target")]
    table = Table(
        "Benchmark",
        Column("Ours", justify="right"),
        "Peer",
        *numbers,
        "",
        Column("Peak", justify="right"),
        box=None,
    )
    console = Console(width=140, stderr=options.json)
    rows = []
    with tempfile.TemporaryDirectory() as cache, console.status("Measuring") as status:
        os.environ.update(ASC_CACHE_DIR=cache, ASC_CHECK="off", ASC_NUM_THREADS="2")
        for row in chain(
            model.compare(),
            workloads.compare(),
            triton_interpreter.compare() if importlib.util.find_spec("triton") else (),
            checker.compare(),
            matmul.compare(),
            high_level.compare(),
            whole_program.compare(),
            vector.compare(),
            vector_functions.compare(),
            operators.compare(),
            tiles.compare(),
            lowering.compare(),
            frontend.compare(pyasc) if pyasc else (),
            scaling.compare() if options.bazel else (),
        ):
            table.add_row(*_cells(row), _peak_since_last())
            rows.append(vars(row) | {"ratio": row.ratio})
            status.update(f"Measuring (done: {row.name})")

    if options.json:
        print(json.dumps(rows, indent=2))
    console.print(table)
    cores = len(os.sched_getaffinity(0))
    console.print(f"\n{_processor()}, {cores} cores, Python {platform.python_version()}")
    if not pyasc:
        console.print("Give --pyasc to compare the front end with pyasc's too.")


if __name__ == "__main__":
    main()
