"""A type checker finds a wrong argument in a kernel."""

import importlib.util
import os
import re
from pathlib import Path

import pytest

PACKAGES = "asc", "asc_catalog", "asc_codegen", "asc_ir", "asc_runtime"


def test_mypy_checks_a_kernel_against_the_stubs(tmp_path):
    mypy = pytest.importorskip("mypy.api")
    (tmp_path / "user.py").write_text("""
import asc

@asc.jit
def kernel(x: asc.GlobalAddress, tile: asc.ConstExpr[int]) -> None:
    ub = asc.TQue(asc.TPosition.VECIN, 1).alloc_tensor(x.dtype)
    asc.add(ub, ub[tile:], ub, tile * 2)
    asc.add(ub, ub, ub, [1, 0], 1, asc.BinaryRepeatParams())
    asc.add(ub, asc.GlobalTensor(), ub, tile)
    ub[:] = ub < ub
    ub[:] = ub * ub
    asc.write_gm_by_pass_d_cache(x, 0.5)

def tiles(matmul: asc.adv.Matmul) -> None:
    with matmul.iterate() as count:
        while count < 1 and matmul.iterate():
            pass
""")
    roots = [str(Path(importlib.util.find_spec(each).origin).parents[1]) for each in PACKAGES]
    (tmp_path / "mypy.ini").write_text(
        f"[mypy]\nmypy_path = {','.join(each for each in roots if 'site-packages' not in each)}\n"
        f"follow_imports = silent\ncache_dir = {os.devnull}\n"
        "[mypy-asc.runtime.compiler,xdsl.*,torch.*]\nfollow_imports = skip\n"
    )
    report, _, _ = mypy.run(
        ["--config-file", str(tmp_path / "mypy.ini"), str(tmp_path / "user.py")]
    )
    errors = [line for line in report.splitlines() if ": error:" in line]
    assert len(errors) == 2, report
    assert "user.py:9:" in errors[0]
    assert "GlobalTensor" in errors[0]
    assert re.search(r'user.py:12: .* "float"; expected "int"', errors[1])
