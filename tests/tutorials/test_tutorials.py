"""Each numbered tutorial runs to its end, where it checks its own result, with no finding."""

import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).absolute().parents[2]
TUTORIALS = sorted(ROOT.glob("tutorials/[0-9]*.py"))


@pytest.mark.parametrize("script", TUTORIALS, ids=[each.stem for each in TUTORIALS])
def test_it_runs(script, monkeypatch, capsys):
    if "import torch" in script.read_text(encoding="utf-8"):
        pytest.importorskip("torch")
    monkeypatch.setenv("ASC_CHECK", "error")
    runpy.run_path(str(script), run_name="__main__")
    assert capsys.readouterr().out.endswith(".\n")


def test_the_manual_has_them_all():
    page = (ROOT / "docs" / "tutorials.md").read_text(encoding="utf-8")
    assert len(TUTORIALS) >= 11
    assert [each.name for each in TUTORIALS if f"../tutorials/{each.name}" not in page] == []
