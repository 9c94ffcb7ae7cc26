"""Machines with no CANN, with a stand-in, and with the SDK installed; and a log of ACL calls."""

import os
import tempfile
import tomllib
from pathlib import Path

import pytest
from stand_in_cann import StandInCann

from asc_runtime.acl.library import Library


@pytest.fixture
def no_cann(tmp_path, monkeypatch):
    for name in ("ASCEND_HOME_PATH", "PYTORCH_BISHENG", "PYASC_COMPILER", "PYASC_LINKER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


@pytest.fixture
def cann(no_cann, tmp_path, monkeypatch):
    made = StandInCann(tmp_path / "昇腾 cann")
    monkeypatch.setenv("ASCEND_HOME_PATH", str(made.home))
    monkeypatch.setenv("STAND_IN_LOG", str(made.log))
    return made


@pytest.fixture
def acl_calls(monkeypatch):
    """The calls of ACL from Python, each as its name and arguments."""
    calls, call = [], Library.call

    def record(self, name, *args):
        calls.append((name, args))
        return call(self, name, *args)

    monkeypatch.setattr(Library, "call", record)
    return calls


@pytest.fixture
def setuptools_plugin(tmp_path, monkeypatch):
    """The entry points of pyproject.toml, whether or not the SDK is installed."""
    group = "setuptools.finalize_distribution_options"
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    lines = (f"{name} = {value}" for name, value in project["entry-points"][group].items())
    site = tmp_path / "site"
    (info := site / "asc_sdk-0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: asc-sdk\nVersion: 0\n")
    (info / "entry_points.txt").write_text("\n".join([f"[{group}]", *lines]))
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
