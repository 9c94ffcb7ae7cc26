"""Each numbered tutorial runs to its end, where it checks its own result, with no finding."""

import re
import runpy

import pytest
from manual_pages import ROOT, page

TUTORIALS = sorted(ROOT.glob("tutorials/[0-9]*.py"))


@pytest.mark.parametrize("script", TUTORIALS, ids=[each.stem for each in TUTORIALS])
def test_it_runs(script, strict, capsys):
    if "import torch" in script.read_text(encoding="utf-8"):
        pytest.importorskip("torch")
    runpy.run_path(str(script), run_name="__main__")
    assert capsys.readouterr().out.endswith(".\n")


def test_the_manual_has_them_all():
    included = re.findall(r"{literalinclude} \.\./tutorials/(\S+)", page("docs/tutorials.md"))
    assert included == [each.name for each in TUTORIALS]
