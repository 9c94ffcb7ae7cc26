"""Runs the `asc` command in this process, and FileCheck on what it prints."""

import subprocess
import sys

from click.testing import CliRunner

from asc.cli import main


def run_asc(*arguments, status=0, stdin=None):
    """Its output, or its errors if it is to fail."""
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


def assert_file_checks(text, checks, *options):
    """`checks` is the file with the lines that FileCheck looks for in `text`."""
    command = [sys.executable, "-m", "filecheck", *options, checks]
    result = subprocess.run(command, input=text, text=True, capture_output=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr + text
