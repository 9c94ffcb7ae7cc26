"""Each example project builds from its setup.py, and agrees with PyTorch with no finding."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("torch")

EXAMPLES = Path(__file__).parents[2] / "examples/torch"


@pytest.mark.parametrize("name", sorted(each.parent.name for each in EXAMPLES.glob("*/setup.py")))
def test_the_example_passes(no_cann, setuptools_plugin, tmp_path, name):
    shutil.copy(EXAMPLES / "test.sh", tmp_path)
    outputs = shutil.ignore_patterns("build", "*.so")
    shutil.copytree(EXAMPLES / name, tmp_path / name, ignore=outputs)
    environment = os.environ | {"PYTHON": sys.executable, "ASC_CHECK": "error"}
    result = subprocess.run(
        ["bash", tmp_path / "test.sh"], env=environment, capture_output=True, text=True, check=False
    )
    assert result.stdout.endswith(f"PASS {name}\n"), result.stdout + result.stderr
    assert "is built for the CPU model" in result.stderr
