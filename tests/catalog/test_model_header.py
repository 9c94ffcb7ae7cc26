"""The model's header refuses, by name, a call that the model does not execute."""

import shutil
import subprocess
from pathlib import Path

import pytest

from asc_catalog.errors import CatalogError
from asc_catalog.generate import write_outputs
from asc_catalog.loader import load_catalog
from asc_runtime import launch
from asc_runtime.toolchain import HostCompiler

INCLUDE = Path(launch.__file__).parent / "native" / "include"

ENTRIES = """
functions:
  Frobnicate:
    description: Has no behaviour.
    template: [T]
    args: [dst, count]
  Nudge:
    description: Has no behaviour, and no template.
    args: [count]
"""


@pytest.fixture(scope="module")
def compile_errors(catalog_with, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    write_outputs(load_catalog(catalog_with(ENTRIES)), folder, ["model"])
    include = folder / "runtime/model/generated/include"
    for header in INCLUDE.rglob("*.h"):
        if not (copy := include / header.relative_to(INCLUDE)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(header, copy)

    def errors(body):
        flags = ["-std=c++17", "-fsyntax-only", f"-I{include}", "-xc++", "-"]
        return subprocess.run(
            [*HostCompiler.find().command, *flags],
            input=f'#include "kernel_operator.h"\nvoid f(AscendC::LocalTensor<half> x) {{{body}}}',
            capture_output=True,
            text=True,
            check=False,
        ).stderr

    return errors


def test_an_api_that_is_not_called_costs_nothing(compile_errors):
    assert compile_errors("AscendC::Abs(x, x, 16);") == ""


@pytest.mark.parametrize(("name", "args"), [("Frobnicate", "x, 16"), ("Nudge", "16")])
def test_a_call_without_a_behaviour_is_refused_by_name(name, args, compile_errors):
    errors = compile_errors(f"AscendC::{name}({args});")
    assert f"the CPU model does not execute this form of {name}" in errors


def test_a_behaviour_that_asks_for_no_such_parameter_gives_the_line(catalog_with, tmp_path):
    root = catalog_with(f"{ENTRIES}    model: toys::nudge(cuont)\n")
    with pytest.raises(CatalogError, match=r"a_new\.yaml:10: .*'cuont'. Did you mean 'count'"):
        write_outputs(load_catalog(root), tmp_path, ["model"])
