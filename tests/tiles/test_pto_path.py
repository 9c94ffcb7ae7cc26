"""The PTO text, and its way through a stand-in for ptoas to the driver."""

import re

import numpy as np
import pto_kernels
import pytest
from command_line import assert_file_checks, run_asc
from fault_messages import refused

import asc
from asc.runtime.jit import MockTensor
from asc.toolchain import ToolchainError

ARRAYS = np.zeros((2, 16, 64), np.float32)
STAND_IN = """#!/bin/sh
echo "$@" > "$(dirname "$0")/arguments"
cp "$2" "$(dirname "$0")/input"
echo "a note" >&2
cat > "$4" <<'END'
#include "kernel_operator.h"
{}
extern "C" __global__ __aicore__ void softmax(__gm__ float* x, __gm__ float* y) {{ y[0] = 7; }}
END
"""


@pytest.fixture(autouse=True)
def _no_ptoas(monkeypatch):
    for name in ("PTOAS_PATH", "CODEGEN_PATH"):
        monkeypatch.delenv(f"ASC_{name}", raising=False)
        monkeypatch.delenv(f"ACLRS_{name}", raising=False)


def stand_in(folder, include=""):
    (folder / "ptoas").write_text(STAND_IN.format(include))
    (folder / "ptoas").chmod(0o755)
    return str(folder / "ptoas")


def fresh_softmax(**options):
    return asc.jit(**options)(pto_kernels.softmax.fn)


@pytest.mark.parametrize("name", ["softmax", "matmul", "accumulate", "ragged"])
def test_the_text(name):
    file = pto_kernels.__file__
    text = run_asc("emit", f"{file}:{name}", "--format=pto", "--signature=x:*float32,y:*float32")
    assert_file_checks(text, file, f"--check-prefixes={name.upper()}", "--comment-prefixes=RUN")


@pytest.mark.parametrize("prefix", ["ASC", "ACLRS"])
def test_the_variables_choose_the_path_and_the_program(tmp_path, monkeypatch, prefix):
    monkeypatch.setenv(f"{prefix}_CODEGEN_PATH", "pto")
    monkeypatch.setenv(f"{prefix}_PTOAS_PATH", stand_in(tmp_path))
    x, y = ARRAYS.copy()
    fresh_softmax()[1](x, y)
    assert y[0, 0] == 7
    assert (tmp_path / "arguments").read_text().startswith("--enable-insert-sync ")
    assert (tmp_path / "input").read_text() == fresh_softmax().emit(x, y)
    assert "AscendC::Exp" in fresh_softmax(codegen="ascendc").emit(x, y)


def test_the_driver_takes_a_file_of_pto(tmp_path, monkeypatch):
    monkeypatch.setenv("ASC_PTOAS_PATH", str(tmp_path))
    stand_in(tmp_path)
    (tmp_path / "k.pto").write_text(fresh_softmax(codegen="pto").emit(*ARRAYS))
    manifest = tmp_path / "k.json"
    asc.toolchain.compile_file(
        tmp_path / "k.pto", tmp_path / "k.so", "model", output_format="shared", manifest=manifest
    )
    x, y = ARRAYS.copy()
    asc.load(manifest)[1](x, y)
    assert y[0, 0] == 7


def test_a_failure_of_ptoas_is_shown_with_its_command(tmp_path, monkeypatch):
    monkeypatch.setenv("ASC_PTOAS_PATH", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    stand_in(tmp_path)
    (tmp_path / "ptoas").write_text("#!/bin/sh\necho unknown op; exit 1")
    (tmp_path / "k.PTO").touch()
    with pytest.raises(ToolchainError, match=r"(?s)unknown op.*ptoas --enable-insert-sync"):
        asc.toolchain.validate(tmp_path / "k.PTO")


def test_the_model_refuses_pto_isa(tmp_path, monkeypatch):
    monkeypatch.setenv("ASC_PTOAS_PATH", stand_in(tmp_path, '#include "pto/pto-inst.hpp"'))
    with pytest.raises(ToolchainError, match="pto-isa, which the CPU model does not execute"):
        fresh_softmax(codegen="pto")[1](*ARRAYS)


def test_without_ptoas_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolchainError, match=r"needs ptoas.*hw-native-sys/PTOAS.*ASC_PTOAS_PATH"):
        fresh_softmax(codegen="pto")[1](*ARRAYS)


REFUSED = {
    "a = tl.erf(a)": "tl.erf",
    "a = tl.exp(a @ a)": "passes between the cube core and the vector core",
    "a = tl.load(X, (n, 0), (16, 16), 5)": "a pad that is not 0",
    "a = tl.load(tl.tensor(x, (16, 16), (n, n)), (0, 0), (16, 16))": "not adjacent",
    "asc.pipe_barrier(asc.PipeID.PIPE_V)": "asc.pipe_barrier",
    "while n > 0: tl.store(X, (0, 0), a)": "`while`",
    "for i in range(n): n += 1": "a scalar that changes",
}


@pytest.mark.parametrize("line", REFUSED)
def test_what_pto_cannot_say_is_named(load_module, line):
    module = load_module(f"""
        import asc.tile as tl
        @asc.jit(codegen="pto")
        def kernel(x, y, n):
            X = tl.tensor(x, (16, 16))
            a = tl.load(X, (0, 0), (16, 16))
            {line}
            tl.store(tl.tensor(y, (n, 16)), (0, 0), a)
    """)
    with refused(f"{re.escape(REFUSED[line])}.* has no form in PTO"):
        module.kernel.emit(*ARRAYS, 1)


@pytest.mark.parametrize(
    ("dtype", "value", "lines"),
    [
        ("bfloat16", "tl.load(X, (0, 0), (20, 40), -math.inf)", ["arith.constant -128 : i16"]),
        ("bfloat16", "tl.where(a > 0, a, tl.full((20, 40), n, x.dtype))", [r"tsel .*_i16\)"]),
        ("int8", "a.to(asc.float32).to(x.dtype)", ["rows=20, cols=32", "f32, rows=20, cols=64"]),
        ("int32", "tl.maximum(a, 3)", [r"pto\.tmax ins"]),
        ("float32", "tl.where(a > 0, a, -math.inf)", ["-8388608 : i32", r"arith\.bitcast"]),
    ],
)
def test_the_text_keeps_to_what_ptoas_and_pto_isa_take(load_module, dtype, value, lines):
    module = load_module(f"""
        import math
        import asc.tile as tl
        @asc.jit(codegen="pto")
        def kernel(x, n):
            X = tl.tensor(x, (n, n))
            a = tl.load(X, (0, 0), (20, 40))
            tl.store(X, (0, 0), {value})
    """)
    text = module.kernel.emit(MockTensor(getattr(asc, dtype)), 1)
    assert [each for each in lines if not re.search(each, text)] == []
    assert not re.search(r"texpands .* : (bf16|i8)\)|tm(ax|in)s .*i32\)|0x[7F]F8", text)
    padded = re.findall(r"(?m)^(!\w+) = .*pad=[123]>", text)
    users = re.findall(rf"pto\.(\w+) .*(?:{'|'.join(padded)})\b", text)
    assert {*users} == {"treshape", "tfillpad"}
