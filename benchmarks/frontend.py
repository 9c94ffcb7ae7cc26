"""The front end beside pyasc's. Both are named `asc`, so each trial is a process of its own."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.comparison import Comparison, medians, timed

_PROBE = Path(__file__).with_name("programs") / "probe.py"
_IMPORT = "import time; t = time.perf_counter(); import asc; print(time.perf_counter() - t)"


def has_pyasc(python: Path) -> bool:
    try:
        _run(python, "-c", "import importlib.metadata as m; m.version('pyasc')")
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def compare(pyasc: Path) -> Iterator[Comparison]:
    def reported(*arguments: str | Path, rounds: int) -> tuple[float, float]:
        return medians(
            lambda: float(_run(None, *arguments)), lambda: float(_run(pyasc, *arguments)), rounds
        )

    yield Comparison("import asc", "pyasc", *reported("-c", _IMPORT, rounds=9), target=0.25)

    ours, theirs = (timed(partial(_run, python, _PROBE, "emit")) for python in (None, pyasc))
    yield Comparison("New process to Ascend C", "pyasc", *medians(ours, theirs, 9), target=1.0)

    with tempfile.TemporaryDirectory() as cache:
        _run(None, _PROBE, "emit", cache=cache)
        cached = timed(partial(_run, None, _PROBE, "emit", cache=cache))
        yield Comparison(
            "The same, from our cache", "pyasc", *medians(cached, theirs, 9), target=1.0
        )

    for calls in (1_000, 10_000):
        times = reported(_PROBE, "emit-calls", str(calls), rounds=3)
        yield Comparison(f"Decorate and emit {calls:,} calls", "pyasc", *times, target=0.5)

    times = reported(_PROBE, "launch", rounds=3)
    yield Comparison("Launch an empty kernel", "pyasc, its Python alone", *times, target=0.2)


def _run(pyasc: Path | None, *arguments: str | Path, cache: str = "") -> str:
    """Runs our interpreter, or else `pyasc`. Unless a cache is given, it is empty."""
    with tempfile.TemporaryDirectory() as empty:
        cache = cache or empty
        environment = os.environ | {"ASC_CACHE_DIR": cache, "PYASC_CACHE_DIR": cache}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        if pyasc:
            environment.pop("PYTHONPATH", None)
            # pyasc wants these two to exist. The probe keeps it from running them.
            environment.update(PYASC_COMPILER="true", PYASC_LINKER="true")
        command = [pyasc or sys.executable, *arguments]
        return subprocess.check_output(command, env=environment, text=True)
