"""`asc catalog`, `asc emit` and `asc opt`."""

import json

import pytest
from click.testing import CliRunner

from asc.cli import main

SOURCE = """
import asc

class Tiling(asc.Struct):
    rows = asc.Field(asc.int32)

@asc.jit
def kernel(x, /, tiling, n: int, dtype: asc.ConstExpr, tile: asc.ConstExpr[int] = 8):
    print(x.dtype, tiling.rows, n, dtype, tile + 1)

if __name__ == "__main__":
    raise SystemExit("this must not run")
"""


def run(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "my kernel.py").write_text(SOURCE)
    return tmp_path / "my kernel.py"


def test_the_list_has_a_row_for_each_name_and_alias():
    listed = json.loads(run("catalog", "list", "--json"))
    assert [row["layer"] for row in listed if row["cpp_name"] == "Exp"] == ["basic", "adv"]
    rows = {row["cpp_name"]: row for row in listed if row["layer"] == "basic"}
    wanted = {"layer": "basic", "python_name": "exp", "overloads": 6, "model": True}
    assert rows["Exp"].items() >= wanted.items()
    assert {"SetAtomicNone", "DisableDmaAtomic", "TQueBind::EnQue", "TPipe::TPipe"} <= rows.keys()
    table = run("catalog", "list", "--family", "atomic")
    assert "set_atomic_add" in table
    assert "data_copy" not in table


def test_show_takes_either_name():
    text = run("catalog", "show", "DataCopyPad")
    (found,) = json.loads(run("catalog", "show", "asc.data_copy_pad", "--json"))
    assert (found["cpp_name"], found["text"] + "\n") == ("DataCopyPad", text)
    assert "void AscendC::DataCopyPad(const LocalTensor<T>& dst" in text
    assert "TQueBind::EnQue" in run("catalog", "show", "enque")
    assert "PIPE_MTE2 = 4" in run("catalog", "show", "PipeID")
    assert "Did you mean 'DataCopy'" in run("catalog", "show", "DataCpy", status=1)


@pytest.mark.parametrize(
    ("asked", "python"),
    [
        ("asc.adv.exp", "adv.exp"),
        ("RegTensor", "reg.RegTensor"),
        ("TopKMode", "adv.TopKMode"),
    ],
)
def test_show_names_the_module_that_has_it(asked, python):
    (found,) = json.loads(run("catalog", "show", asked, "--json"))
    assert found["python_name"] == python
    assert f"(asc.{python})" in found["text"]


def test_emit_takes_a_signature_and_constants(source, tmp_path):
    options = "--signature", "x:*float16, tiling:Tiling", "--constant", "dtype=int8"
    run("emit", f"{source}:kernel", *options, "-o", tmp_path / "out.cpp")
    text = (tmp_path / "out.cpp").read_text()
    assert "void kernel(__gm__ half* x, Tiling tiling, int32_t n)" in text
    assert '"float16 %d %d int8 9\\n"' in text
    ir = run("emit", source, *options, "--format", "mlir")
    assert run("opt", stdin=ir) == ir
    assert "void kernel(__gm__ half* v1, Tiling v2, int32_t v3)" in run("emit", "-", stdin=ir)


@pytest.mark.parametrize(
    ("suffix", "options", "message"),
    [
        (":other", [], "Its kernels are: kernel"),
        ("", [], "needs 'x'. Give --signature x:TYPE"),
        ("", ["--signature", "x:*f32"], "'f32' is not a dtype"),
        ("", ["--signature", "x"], "as NAME:"),
        (
            "",
            ["--signature", "x:*int8,tiling:int8", "--constant", "dtype=1"],
            "no attribute 'rows'",
        ),
        ("c", [], "there is no file"),
    ],
)
def test_emit_says_what_is_wrong(source, suffix, options, message):
    assert message in run("emit", f"{source}{suffix}", *options, status=1)


def test_opt_says_what_is_wrong(tmp_path):
    assert "no pass 'cse'" in run("opt", "-p", "cse", status=1)
    assert "cannot read" in run("opt", tmp_path / "absent.mlir", status=1)
    assert "<stdin>:2:" in run("opt", stdin="\n  what?", status=1)
    assert "only functions" in run("opt", "--emit", stdin="ascendc.reset_mask", status=1)
    assert "func.func @f" in run("opt", stdin="func.func @f() {\r\nreturn\r\n}".encode("utf-16"))
