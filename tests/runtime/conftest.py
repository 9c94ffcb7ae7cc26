"""A machine with no CANN, and one with a stand-in for it."""

import tempfile

import pytest
from stand_in_cann import StandInCann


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
