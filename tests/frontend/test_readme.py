"""The README's kernel runs, and its message is the one that the checker gives."""

import runpy

import numpy as np
import pytest
from manual_pages import ROOT, code_blocks, first_example, page


@pytest.mark.parametrize("path", ["README.md", "README.zh-CN.md"])
def test_the_program_runs(load_module, capsys, strict, path):
    np.testing.assert_allclose(load_module(first_example(path), header="").x, 0.01, rtol=1e-6)
    assert "AscendC::Exp(" in capsys.readouterr().out


def test_the_message_is_real(capsys):
    runpy.run_path(str(ROOT / "tutorials" / "05_finding_a_race.py"), run_name="__main__")
    shown = code_blocks(page("README.md"), "text")[0]
    assert shown in capsys.readouterr().out.replace(f"{ROOT}/", "")
