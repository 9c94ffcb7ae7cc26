"""The plugin makes a finding fail a user's test."""

import os
import subprocess
import sys

import pytest

USER_TESTS = """
import pytest
import asc

@asc.jit
def careless():
    asc.set_mask_count()

def test_unaware():
    careless[1]()

def test_expecting():
    with pytest.warns(asc.KernelWarning, match="count mode"):
        careless[1]()
"""


@pytest.mark.parametrize(
    ("options", "failed"),
    [([], ["test_unaware"]), (["--asc-check=warn"], []), (["-oasc_check=off"], ["test_expecting"])],
)
def test_a_finding_fails_the_test_that_does_not_expect_it(options, failed, tmp_path):
    (tmp_path / "test_user.py").write_text(USER_TESTS)
    environment = {k: v for k, v in os.environ.items() if not k.endswith("ASC_CHECK")}
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "asc_runtime.pytest_plugin", "-rf", *options],
        cwd=tmp_path,
        env={**environment, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    lines = result.stdout.splitlines()
    assert [line.split("::")[1].split()[0] for line in lines if line.startswith("FAILED")] == failed
    assert f"{2 - len(failed)} passed" in lines[-1]
