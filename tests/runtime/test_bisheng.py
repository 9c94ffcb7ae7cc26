"""The commands that the driver gives bisheng, as a recording stand-in sees them."""

import json
import shlex
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from stand_in_cann import has_run

from asc import toolchain
from asc.cli import main

VECTOR = 'extern "C" __global__ __aicore__ void k(GM_ADDR x) { TBuf<TPosition::VECCALC> b; }'
CUBE = VECTOR.replace("VECCALC", "A1")
MIXED = "__global__ __mix__(1, 2) void k(GM_ADDR x) {\n}"
WITH_HOST = "__global__ __vector__ void k() {}\nvoid go(void* s) { k<<<8, nullptr, s>>>(); }"


def llvm_options(arguments):
    return {arguments[at + 1] for at, each in enumerate(arguments) if each == "-mllvm"}


def architectures(calls):
    prefix = "--cce-aicore-arch="
    return [w.removeprefix(prefix) for _, words, _ in calls for w in words if w.startswith(prefix)]


@pytest.mark.parametrize(
    ("soc", "source", "expected"),
    [
        ("310P", VECTOR, ["dav-m200"]),
        ("310P", MIXED, ["dav-m200"]),
        ("910B", VECTOR, ["dav-c220-vec"]),
        ("Ascend910B4", CUBE, ["dav-c220-cube"]),
        ("910_93", MIXED, ["dav-c220-cube", "dav-c220-vec"]),
        ("950", VECTOR, ["dav-c310-vec"]),
        ("dav-3510", MIXED, ["dav-c310-cube", "dav-c310-vec"]),
    ],
)
def test_a_kernel_is_compiled_for_each_of_its_cores_and_linked(cann, soc, source, expected):
    binary = toolchain.compile_source(source, soc)
    *compilations, (linker, link, texts) = calls = cann.calls()
    assert architectures(calls) == expected
    assert (linker, link[:3], len(texts)) == (
        "ld.lld",
        ["-m", "aicorelinux", "-Ttext=0"],
        len(expected),
    )
    assert "-static" in link
    assert len(json.loads(binary)) == len(expected)
    for _, words, _ in compilations:
        assert has_run(words, "-x", "cce")
        assert {"--cce-aicore-only", "--cce-disable-kernel-global-attr-check", "-c"} <= {*words}
        assert {"-std=c++17", "-O3", "-DTILING_KEY_VAR=0", "--cce-auto-sync"} <= {*words}
        assert f"-I{cann.home}/compiler/tikcpp/tikcfw/interface" in words
        assert ("-cce-enable-mix" in words) == (len(expected) == 2)


def test_each_chip_has_its_own_code_generation_flags(cann):
    toolchain.compile_source(VECTOR, "910B")
    assert llvm_options(cann.calls()[0][1]) == {
        "-cce-aicore-stack-size=0x8000",
        "-cce-aicore-function-stack-size=0x8000",
        "-cce-aicore-dcci-insert-for-scalar=false",
    }
    toolchain.compile_source(VECTOR, "310P")
    words = cann.calls()[0][1]
    assert "--cce-mask-opt" in words
    assert llvm_options(words) == {
        "-cce-aicore-fp-ceiling=2",
        "-cce-aicore-record-overflow=false",
        "-cce-aicore-mask-opt=false",
    }


def test_a_mixed_kernel_gets_the_address_for_signals_on_the_a2_alone(cann):
    toolchain.compile_source(MIXED, "910B")
    for half, text in zip(("aic", "aiv"), cann.calls()[-1][2], strict=True):
        lines = text.splitlines()
        assert "(GM_ADDR x, __gm__ unsigned char* asc_sync_address) { set_ffts" in lines[1]
        assert (lines[2], "__mix__" in text) == ("}", False)
        assert f'section(".ascend.meta.k_mix_{half}"))) = {{1, 4, 4, 0, 3, 4, 1, 2}}' in lines[3]
    toolchain.compile_source(MIXED, "950")
    assert "asc_sync_address" not in cann.calls()[-1][2][0]


def test_kernels_of_two_types_are_built_one_at_a_time(cann):
    source = f"{VECTOR}\n{CUBE.replace(' k(', ' j(')}"
    with pytest.raises(toolchain.ToolchainError, match=r"k is AIV_ONLY, j is AIC_ONLY.*--kernel"):
        toolchain.compile_source(source, "910B")
    toolchain.compile_source(source, "910B", kernels=["j"])
    calls = cann.calls()
    assert (architectures(calls), calls[0][2][0].count("__global__")) == (["dav-c220-cube"], 1)


def test_a_source_with_host_code_takes_the_npu_style(cann):
    toolchain.compile_source(WITH_HOST, "910_93", output_format="shared", libraries=["m"])
    [(_, words, _)] = cann.calls()
    assert words[:3] == ["-x", "asc", "--npu-arch=dav-2201"]
    assert has_run(words, "-fPIC", "--shared", "-lm")
    toolchain.compile_source(VECTOR, "310P", flag_style="npu", auto_sync=False, opt_level=1)
    [(_, words, _)] = cann.calls()
    assert {"--npu-arch=dav-2002", "-c", "-O1"} <= {*words}
    assert "--cce-auto-sync" not in words


def test_objects_are_linked_by_bisheng_itself(cann, tmp_path):
    objects = [tmp_path / "a.o", tmp_path / "b.o"]
    for each in objects:
        toolchain.compile_file(WITH_HOST.encode(), each, "910B")
    toolchain.link(objects, tmp_path / "both.so", "910B")
    tool, words, texts = cann.calls()[-1]
    assert (tool, words[:2], len(texts)) == ("bisheng", ["-fPIC", "--shared"], 2)


def test_no_argument_passes_through_a_shell(cann, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source, odd = Path("-核 $(touch x);.asc"), "a b;$(touch x)`touch x`'\""
    source.write_text(VECTOR)
    arguments = ["--soc=910B", "--shared", "-I", odd, "-D", f"S={odd}", "-l", odd, "-o", odd]
    result = CliRunner().invoke(main, ["compile", *arguments, "--", str(source)])
    assert result.exit_code == 0, result.output
    assert {f"-I{odd}", f"-DS={odd}", f"-l{odd}", f"./{source}"} <= {*cann.calls()[0][1]}
    assert (json.loads(Path(odd).read_text()), Path("x").exists()) == ([VECTOR], False)


def test_a_failure_has_the_message_and_a_command_that_repeats_it(cann, tmp_path):
    output = tmp_path / "out" / "k.o"
    output.parent.mkdir()
    with pytest.raises(toolchain.CommandError, match="error: 编译失败") as caught:
        toolchain.compile_file(f"#error\n{VECTOR}".encode(), output, "910B")
    assert not any(output.parent.iterdir())
    _, folder, _, *command = shlex.split(str(caught.value).splitlines()[-1])
    again = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert (again.returncode, again.stderr) == (1, caught.value.output)


def test_the_cache_answers_until_the_compiler_changes(cann):
    for _ in range(2):
        toolchain.compile_source(VECTOR, "910B")
    assert len(cann.calls()) == 2
    cann.bisheng.write_text(cann.bisheng.read_text() + "\n")
    toolchain.compile_source(VECTOR, "910B")
    assert len(cann.calls()) == 2


def test_the_order_in_which_bisheng_is_looked_for(cann, monkeypatch):
    given, torch, pyasc, on_path = (cann.add_tool(f"{each}/bisheng") for each in "abcd")
    monkeypatch.setenv("PYTORCH_BISHENG", str(torch))
    monkeypatch.setenv("PYASC_COMPILER", str(pyasc))
    monkeypatch.setenv("PATH", str(on_path.parent))
    assert toolchain.BishengBackend.find(given).compiler == given
    for variable, expected in (
        ("PYTORCH_BISHENG", torch),
        ("PYASC_COMPILER", pyasc),
        ("ASCEND_HOME_PATH", cann.bisheng),
        ("PATH", on_path),
    ):
        found = toolchain.BishengBackend.find()
        assert (found.compiler, found.cann.home) == (expected, cann.home)
        monkeypatch.delenv(variable)
    with pytest.raises(toolchain.CompilerNotFoundError, match=r"no bisheng on PATH.*set_env\.sh"):
        toolchain.BishengBackend.find()


def test_a_compiler_that_was_named_is_never_replaced_by_another(cann, monkeypatch):
    monkeypatch.setenv("PYTORCH_BISHENG", "/no/such/bisheng")
    with pytest.raises(toolchain.CompilerNotFoundError, match="PYTORCH_BISHENG is '/no/such"):
        toolchain.compile_source(VECTOR, "910B")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opt_level": 4}, "give 0, 1, 2 or 3"),
        ({"flag_style": "gcc"}, "flag_style is 'gcc'"),
        ({"includes": "here"}, r"such as \['here'\]"),
        ({"defines": ["=1"]}, "has no name"),
        ({"kernels": ["j"]}, "no kernel called 'j'. It has: k"),
    ],
)
def test_a_wrong_option_is_named(cann, options, message):
    with pytest.raises((ValueError, TypeError, toolchain.ToolchainError), match=message):
        toolchain.compile_source(VECTOR, "910B", **options)
    assert not cann.calls()
