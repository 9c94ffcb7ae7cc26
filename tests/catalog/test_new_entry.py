"""One YAML entry, and nothing else, gives a stub, an op, emitted C++, a page and a test."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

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
