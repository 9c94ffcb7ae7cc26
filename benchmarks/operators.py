"""The time to generate many operators' functions, beside that for few."""

import functools
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from asc import opdef
from benchmarks.comparison import Comparison, Trial, medians, timed

_FEW, _MANY = 100, 1000


def _operator(number: int) -> dict[str, object]:
    tensor = {"type": ["float16", "float32"], "format": ["ND", "ND"]}
    optional = {"param_type": "optional"}
    return {
        "op": f"Operator{number}",
        "input_desc": [{"name": "x", **tensor}, {"name": "b", "version": 1, **optional, **tensor}],
        "output_desc": [{"name": "y", **tensor}],
        "attr": [{"name": "axes", "type": "list_int", "version": 2, **optional}],
    }


def _generate(file: Path) -> None:
    opdef.generate(opdef.load(file), file.with_suffix(""))


def _trial(count: int, folder: str) -> Trial:
    file = Path(folder, f"{count}.json")
    file.write_text(json.dumps([*map(_operator, range(count))], indent=2))
    return timed(functools.partial(_generate, file))


def compare() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        many, few = medians(_trial(_MANY, folder), _trial(_FEW, folder), rounds=3)
    yield Comparison(f"Generate {_MANY} operators", f"{_FEW} operators", many, few, 11)
