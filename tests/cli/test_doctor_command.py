"""`asc doctor`."""

import pytest
from click.testing import CliRunner

from asc.cli import main


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.setenv("ASCEND_HOME_PATH", str(tmp_path))

    def run(**environment):
        result = CliRunner().invoke(main, ["doctor"], env=environment, catch_exceptions=False)
        return result.exit_code, {
            line[:13].strip(): line[14:] for line in result.output.splitlines()
        }

    return run


def test_a_machine_with_no_cann_is_healthy(doctor):
    status, rows = doctor(ASC_SIMD="portable")
    assert (status, rows["CPU model"].split()) == (0, ["ok", "computes", "with", "portable"])
    assert rows["CANN"].startswith("absent")
    assert "set_env.sh" in rows["CANN"]


@pytest.mark.parametrize(
    ("variable", "value", "row", "cure"),
    [
        ("ASC_CXX", "no-such-compiler", "C++ compiler", "apt install g++"),
        ("ASC_SIMD", "mmx", "CPU model", "portable"),
        ("ASC_CACHE_DIR", f"{__file__}/cache", "cache", "ASC_CACHE_DIR"),
    ],
)
def test_a_fault_comes_with_its_cure(doctor, variable, value, row, cure):
    status, rows = doctor(**{variable: value})
    assert (status, rows[row].split()[0]) == (1, "FAULT")
    assert cure in rows[row]


def test_pyasc_in_the_same_environment_is_found(doctor, tmp_path, monkeypatch):
    (tmp_path / "pyasc-1.1.1.dist-info").mkdir()
    (tmp_path / "pyasc-1.1.1.dist-info/METADATA").write_text("Name: pyasc\nVersion: 1.1.1\n")
    monkeypatch.syspath_prepend(tmp_path)
    status, rows = doctor()
    assert status == 1
    assert "pyasc 1.1.1 is installed here too" in rows["package"]


def test_bisheng_is_reported_with_what_it_lacks(doctor, tmp_path):
    assert doctor()[1]["bisheng"].startswith("absent   there is no bisheng in")
    assert "--soc" in doctor()[1]["chip"]
    (tmp_path / "bin").mkdir()
    for tool in ("bisheng", "ld.lld"):
        (tmp_path / "bin" / tool).touch(0o755)
    assert "headers are not" in doctor()[1]["bisheng"]
    (tmp_path / "compiler/tikcpp/tikcfw").mkdir(parents=True)
    assert doctor()[1]["bisheng"] == f"ok       {tmp_path}/bin/bisheng, with {tmp_path}/bin/ld.lld"
