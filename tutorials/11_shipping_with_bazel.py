"""Runs a kernel that was built ahead of time, with no compiler and none of its source.

    ./bazelw run //tutorials:11_shipping_with_bazel

In BUILD.bazel, the rule `asc_kernel` builds the kernel of 03_tails.py into a binary and a manifest.
With `--asc_backend=bisheng`, the same target is an object for an NPU. Outside Bazel, this script
runs the two commands that the rule would.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import asc

HERE = Path(__file__).absolute().parent


def build(folder: str) -> Path:
    kernel = f"{HERE / '03_tails.py'}:double"
    outputs = ["-o", "double.so", "--manifest", "double.json"]
    for command in (
        ["emit", kernel, "--signature=x:*float32", "-o", "double.asc", "--write-signature=types"],
        ["compile", "double.asc", "--soc=model", "--shared", "--signature=@types", *outputs],
    ):
        subprocess.run([sys.executable, "-m", "asc", *command], cwd=folder, check=True)
    return Path(folder, "double.json")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        from_bazel = HERE / "double.json"
        double = asc.load(from_bazel if from_bazel.exists() else build(folder))
        x = np.ones(10_001, np.float32)
        double[4](x, x.size)
    np.testing.assert_array_equal(x, 2)
    print(f"The prebuilt kernel takes {double.signature}, and matches NumPy.")
