"""Runs `asc opt` on each .mlir file, as its RUN line says, and FileCheck on what it prints."""

import re
from pathlib import Path

import pytest
from command_line import assert_file_checks, run_asc

FILES = sorted(Path(__file__).parent.parent.glob("*/*.mlir"))
assert FILES, "pytest would skip the test"


@pytest.mark.parametrize("path", FILES, ids=[path.stem for path in FILES])
def test_the_output_matches_the_check_lines(path):
    arguments = re.search(r"// RUN: (.*)", path.read_text())[1].split()
    assert_file_checks(run_asc(*arguments, path), path)
