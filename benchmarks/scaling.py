"""Bazel's time for many kernels, beside its time for few."""

import subprocess
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path

from benchmarks.comparison import Comparison, timed

_ROOT = Path(__file__).absolute().parent.parent
_FEW, _MANY = 20, 200
_KERNEL = """
asc_kernel(
    name = "add_{tile}",
    src = "add.py",
    kernel = "add_kernel",
    constants = {{"tile": "{tile}"}},
    signature = {{"x": "*float32", "y": "*float32", "z": "*float32"}},
)
"""


def _seconds_to_build(count: int, folder: Path) -> float:
    """In a new package of this workspace, so that only the SDK itself is built already."""
    package = folder / f"kernels_{uuid.uuid4().hex}"
    package.mkdir()
    (package / "add.py").write_bytes((_ROOT / "kernels/add.py").read_bytes())
    targets = "".join(_KERNEL.format(tile=8 * (each + 1)) for each in range(count))
    (package / "BUILD").write_text(f'load("//bazel:defs.bzl", "asc_kernel")\n{targets}')
    command = ["./bazelw", "build", f"--package_path=%workspace%:{folder}", f"//{package.name}:all"]
    return timed(lambda: subprocess.run(command, cwd=_ROOT, capture_output=True, check=True))()


def compare() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        _, few, many = (_seconds_to_build(each, Path(folder)) for each in (1, _FEW, _MANY))
    yield Comparison(f"Bazel builds {_MANY} kernels", f"{_FEW} kernels", many, few, 11)
