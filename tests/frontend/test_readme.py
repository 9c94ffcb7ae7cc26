"""The README's kernel runs, and is as safe as it says."""

import re
from pathlib import Path

import pytest

import asc

README = (Path(__file__).parent.parent.parent / "README.md").read_text(encoding="utf-8")
PROGRAM = re.search(r"```python\n(.*?)```", README, re.DOTALL)[1]


def test_the_program_runs(load_module, capsys, monkeypatch):
    monkeypatch.setenv("ASC_CHECK", "error")
    assert (load_module(PROGRAM, header="").x == 2).all()
    assert "AscendC::Add(local, local, local, 256);" in capsys.readouterr().out


def test_a_pair_of_flags_left_out_is_a_race(load_module, monkeypatch):
    monkeypatch.setenv("ASC_CHECK", "error")
    with pytest.raises(asc.KernelError) as raised:
        load_module(re.sub(r".*MTE2_V.*\n", "", PROGRAM), header="")
    assert raised.value.kind == "race"
