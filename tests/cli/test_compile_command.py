"""`asc compile` takes files as people save them, and leaves no half-written output."""

import sys
import tempfile
import venv
from pathlib import Path

import pytest
from click.testing import CliRunner

import asc_catalog
import asc_runtime
from asc import toolchain
from asc.cli import main

SOURCE = """\
// 空的核函数
#include "kernel_operator.h"
extern "C" __global__ __aicore__ void nothing() {}
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    path = tmp_path / "我的 kernel.asc"
    path.write_text(SOURCE, encoding="utf-8")
    return path


def compile_file(source, output, *options):
    arguments = ["compile", str(source), "--backend=model", "-o", str(output), *options]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\n"), ("gbk", "\r\n")])
def test_the_encoding_does_not_change_the_binary(source, encoding, newline):
    usual, output = source.with_name("usual.so"), source.with_suffix(".so")
    assert compile_file(source, usual).exit_code == 0
    source.write_text(SOURCE, encoding=encoding, newline=newline)
    assert compile_file(source, output).exit_code == 0
    assert output.read_bytes() == usual.read_bytes()


def test_a_failure_keeps_the_old_output(source):
    source.write_text(SOURCE.replace("{}", "{ oops; }"), encoding="utf-8")
    output = source.with_suffix(".so")
    output.write_bytes(b"old")
    result = compile_file(source, output)
    assert (result.exit_code, output.read_bytes()) == (1, b"old")
    assert "oops" in result.stderr
    assert "To repeat it" in result.stderr


def test_the_source_is_never_overwritten(source):
    assert "would overwrite" in compile_file(source, source).stderr
    assert source.read_text(encoding="utf-8") == SOURCE


def test_an_output_that_cannot_be_written_is_named(source):
    assert f"cannot write {source}/out.so" in compile_file(source, source / "out.so").stderr


def test_an_unknown_chip_lists_the_known_ones(source):
    assert "Ascend910B1" in compile_file(source, source.with_suffix(".so"), "--soc=910A").stderr


def test_a_link_is_not_written_to_a_file_called_minus(source, monkeypatch):
    monkeypatch.chdir(source.parent)
    (linked := source.with_suffix(".o")).touch()
    assert "Give -o a file" in compile_file(linked, "-", "--shared").stderr


def test_a_link_takes_the_chip_model_as_a_build_does(source):
    part, library = source.with_suffix(".o"), source.with_suffix(".so")
    toolchain.compile_file(source, part, "model", flag_style="npu")
    toolchain.link([part], library, "model")
    assert library.read_bytes().startswith(b"\x7fELF")


def test_host_code_is_built_by_a_python_that_has_the_sdk_only_in_its_sys_path(
    source, monkeypatch, tmp_path
):
    venv.create(tmp_path / "bare")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "bare/bin/python"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.syspath_prepend(Path(asc_runtime.__file__).parents[1])
    monkeypatch.syspath_prepend(Path(asc_catalog.__file__).parents[1])
    assert toolchain.compile_source(source, "model", flag_style="npu").startswith(b"\x7fELF")
