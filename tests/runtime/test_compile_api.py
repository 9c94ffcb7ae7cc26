"""The driver's C library, from a C program and from a Rust one."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from asc import toolchain

HERE, FOLDER = Path(__file__).parent, toolchain.get_library().parent
KERNEL = '#include "kernel_operator.h"\n__global__ __aicore__ void k() { /* 空 */ }'


@pytest.fixture(autouse=True)
def _this_python(monkeypatch):
    monkeypatch.setenv("ASC_PYTHON", sys.executable)


@pytest.fixture(scope="module")
def from_c(tmp_path_factory):
    program = tmp_path_factory.mktemp("c") / "compile"
    command = ["gcc", "-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{toolchain.get_include()}"]
    command += [HERE / "compile_from.c", toolchain.get_library(), f"-Wl,-rpath,{FOLDER}"]
    subprocess.run([*command, "-o", program], check=True)

    def run(soc, source, output_format=0):
        arguments = [program, soc, source, str(output_format)]
        result = subprocess.run(arguments, capture_output=True, check=False)
        return result.returncode, result.stdout, result.stderr.decode()

    return run


def test_each_setting_reaches_bisheng(cann, from_c):
    status, binary, messages = from_c("910B", KERNEL)
    assert (status, json.loads(binary), messages) == (0, [KERNEL], "")
    assert {"-O2", "-I-a b;c", "-DTILE=$(x)", "--cce-aicore-only", "-c"} <= {*cann.calls()[0][1]}


def test_the_model_is_a_target_too(no_cann, from_c):
    status, binary, _ = from_c("model", KERNEL, 1)
    assert (status, binary[:4]) == (0, b"\x7fELF")


def test_a_warning_comes_with_the_binary(cann, from_c):
    status, binary, messages = from_c("910B", KERNEL.replace("/*", "DataCopy(a, b, 8); /*"))
    assert (status, bool(binary)) == (0, True)
    assert messages.startswith("kernel.cpp:2: warning: k calls DataCopy")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("910B", ""), "there is no entry point"),
        (("910B", f"#error\n{KERNEL}"), "编译失败"),
        (("Z80", KERNEL), "Ascend910B1"),
        (("910B", KERNEL, 7), "the output format is 7. Pass ASCEND_COMPILE_OBJECT or"),
    ],
)
def test_a_failure_has_a_message_and_no_bytes(cann, from_c, arguments, message):
    status, binary, messages = from_c(*arguments)
    assert (status, binary) == (1, b"")
    assert message in messages


def test_a_missing_interpreter_is_named(from_c, monkeypatch):
    monkeypatch.setenv("ASC_PYTHON", "/no/python")
    assert "in ASC_PYTHON. Running /no/python has failed" in from_c("910B", KERNEL)[2]


@pytest.mark.skipif(not (shutil.which("rustc") or os.environ.get("CI")), reason="needs rustc")
def test_rust_compiles_a_long_source_on_two_threads(cann, tmp_path):
    program, source = tmp_path / "compile", f"// {'x' * 200_000}\nvoid no_entry_point();"
    command = ["rustc", "--edition=2021", HERE / "compile_from.rs", "-L", FOLDER, "-o", program]
    subprocess.run([*command, f"-Clink-arg=-Wl,-rpath,{FOLDER}"], check=True)
    printed = subprocess.check_output([program], input=source, text=True)
    assert [json.loads(line)[0].partition("\n")[2] for line in printed.splitlines()] == [source] * 2
    assert {"--shared", "-lm", "--cce-aicore-arch=dav-m200"} <= {*cann.calls()[0][1]}
