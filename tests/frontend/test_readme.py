"""The README's kernel runs, and its message is the one that the checker gives."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).absolute().parents[2]


def block(language, page="README.md"):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize("page", ["README.md", "README.zh-CN.md"])
def test_the_program_runs(load_module, capsys, monkeypatch, page):
    monkeypatch.setenv("ASC_CHECK", "error")
    np.testing.assert_allclose(load_module(block("python", page), header="").x, 0.01, rtol=1e-6)
    assert "AscendC::Exp(" in capsys.readouterr().out


def test_the_message_is_real(capsys):
    runpy.run_path(str(ROOT / "tutorials" / "05_finding_a_race.py"), run_name="__main__")
    assert block("text") in capsys.readouterr().out.replace(f"{ROOT}/", "")
