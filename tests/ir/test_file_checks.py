"""Runs `asc opt` on each .mlir file, as its RUN line says, and FileCheck on what it prints."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from asc.cli import main

FILES = sorted(Path(__file__).parent.parent.glob("*/*.mlir"))


@pytest.mark.parametrize("path", FILES, ids=[path.stem for path in FILES])
def test_the_output_matches_the_check_lines(path):
    arguments = re.search(r"// RUN: (.*)", path.read_text())[1].split()
    result = CliRunner().invoke(main, [*arguments, str(path)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    command = [sys.executable, "-m", "filecheck", str(path)]
    checked = subprocess.run(
        command, input=result.output, text=True, capture_output=True, check=False
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr + result.output
