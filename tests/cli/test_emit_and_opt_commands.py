"""`asc emit` and `asc opt`."""

import pytest
from command_line import run_asc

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


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "my kernel.py").write_text(SOURCE)
    return tmp_path / "my kernel.py"


def test_emit_takes_a_signature_and_constants(source, tmp_path):
    options = "--signature", "x:*float16, tiling:Tiling", "--constant", "dtype=int8"
    run_asc("emit", f"{source}:kernel", *options, "-o", tmp_path / "out.cpp")
    text = (tmp_path / "out.cpp").read_text()
    assert "void kernel(__gm__ half* x, Tiling tiling, int32_t n)" in text
    assert '"float16 %d %d int8 9\\n"' in text
    ir = run_asc("emit", source, *options, "--format", "mlir")
    assert run_asc("opt", stdin=ir) == ir
    assert "void kernel(__gm__ half* v1, Tiling v2, int32_t v3)" in run_asc("emit", "-", stdin=ir)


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
    assert message in run_asc("emit", f"{source}{suffix}", *options, status=1)


def test_opt_says_what_is_wrong(tmp_path):
    assert "no pass 'cse'" in run_asc("opt", "-p", "cse", status=1)
    assert "cannot read" in run_asc("opt", tmp_path / "absent.mlir", status=1)
    assert "<stdin>:2:" in run_asc("opt", stdin="\n  what?", status=1)
    assert "only functions" in run_asc("opt", "--emit", stdin="ascendc.reset_mask", status=1)
    assert "func.func @f" in run_asc(
        "opt", stdin="func.func @f() {\r\nreturn\r\n}".encode("utf-16")
    )
