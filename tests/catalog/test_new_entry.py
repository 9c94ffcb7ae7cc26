"""One YAML entry, and nothing else, gives a stub, an op, emitted C++, a page and a test."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from asc_catalog import generate

DESCRIPTION = 'Averages two tensors. <b>Text</b> stays """text""" \\N.'
ENTRY = f"""
    functions:
      Midpoint:
        description: '{DESCRIPTION}'
        form: binary
        dtypes:
          a2: [float16, float32]
"""
EXAMPLE = '"""It may hold ``` and {{ braces }}."""\n\nimport asc\n'
PACKAGES = {
    "api_catalog": "asc_catalog",
    "ir": "asc_ir",
    "codegen": "asc_codegen",
    "frontend": "asc",
}
KERNEL = """
import typing
import asc

@asc.jit
def kernel():
    x = asc.LocalTensor(asc.half, asc.TPosition.VECIN, 0, 128)
    asc.midpoint(x, x, x, 128)

print(len(typing.get_overloads(asc.midpoint)), asc.midpoint.__doc__, kernel.ir(), kernel.emit())
"""


def folder_of(package):
    return Path(importlib.util.find_spec(package).origin).parent


def test_a_new_entry(catalog_with, tmp_path):
    catalog = catalog_with(ENTRY)
    (catalog / "apis/basic/a_new_example.py").write_text(EXAMPLE)
    tree = tmp_path / "tree"
    for folder, package in PACKAGES.items():
        unwanted = shutil.ignore_patterns("generated", "__pycache__")
        shutil.copytree(folder_of(package), tree / folder / package, ignore=unwanted)
    assert generate.main(["--catalog", str(catalog), "--out", str(tree)]) == 0

    def python(*arguments):
        path = [*(str(tree / folder) for folder in PACKAGES), os.environ.get("PYTHONPATH", "")]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(path)}
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=tree, env=environment, text=True)

    (tree / "kernel.py").write_text(KERNEL)
    output = python("kernel.py")
    assert output.startswith(f"3 {DESCRIPTION}")
    assert "ascendc.midpoint_l2 %x, %x, %x" in output
    assert "AscendC::Midpoint(x, x, x, 128);" in output

    page = (tree / "docs/api/basic_a_new.md").read_text()
    assert "midpoint(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, count: int" in page
    assert "void AscendC::Midpoint(const LocalTensor<T>& dst" in page
    assert r"\<b\>Text\</b\>" in page
    assert "refuses it by name" in page
    assert f"````python\n{EXAMPLE}````\n" in page
    assert "The CPU model does not execute these names" in page

    # The installed model has no such declaration, so the test is given the new header.
    include = tree / "runtime/model/generated/include"
    assert any("Midpoint(" in path.read_text() for path in include.rglob("*.h"))
    shutil.copytree(
        folder_of("asc_runtime"), tree / "ir/asc_runtime", copy_function=shutil.copyfile
    )
    shutil.copytree(include, tree / "ir/asc_runtime/native/include", dirs_exist_ok=True)
    assert "3 passed" in python("-m", "pytest", "-q", "tests/generated/test_basic_a_new.py")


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
    roots = [str(folder_of(each).parent) for each in (*PACKAGES.values(), "asc_runtime")]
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
