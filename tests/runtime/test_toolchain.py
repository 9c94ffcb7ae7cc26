"""The compiler driver, with each host compiler: right binaries, the same bytes, clear failures."""

import multiprocessing
import shlex
import shutil
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from asc_runtime.abi import Address, Scalar
from asc_runtime.cache import Cache
from asc_runtime.diagnostics import CheckLevel, KernelError, SourceLine
from asc_runtime.launch import LoadedKernel
from asc_runtime.toolchain import (
    BuildOptions,
    HostCompiler,
    ModelBackend,
    ToolchainError,
    build_kernel,
)

OPTIONS = BuildOptions("Ascend910B1")
SOURCE = """\
// 除法
#include "kernel_operator.h"
#ifndef DIVIDEND
#define DIVIDEND __NPU_ARCH__
#endif
extern "C" __global__ __aicore__ void divide(__gm__ int32_t* out, int32_t divisor) {
    AscendC::GlobalTensor<int32_t> result;
    result.SetGlobalBuffer(out);
    result.SetValue(0, DIVIDEND / divisor);
}
"""
LINE_OF_DIVISION = 9


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache. Builds take place in the test's folder too, since failed ones are kept."""
    monkeypatch.setenv("ASC_CACHE_DIR", str(tmp_path / "缓存 folder"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return Cache.default()


@pytest.fixture(params=["g++", "clang++"])
def backend(request):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")
    return ModelBackend.find(request.param)


@pytest.fixture
def compilations(monkeypatch):
    """The command of each compilation, as it is run."""
    commands, run = [], subprocess.run

    def record(command, **options):
        if "-o" in command:
            commands.append(command)
        return run(command, **options)

    monkeypatch.setattr(subprocess, "run", record)
    return commands


def build(source=SOURCE, options=OPTIONS, **keywords):
    return build_kernel(source, ["divide"], options, **keywords)


def divide(binary, divisor, soc=OPTIONS.soc):
    kernel = LoadedKernel(
        binary,
        "divide",
        [Address("out", "int32"), Scalar("divisor", "int32")],
        soc=soc,
        source=SOURCE,
        auto_sync=True,
        locate=lambda line: SourceLine("divide.asc", 100 + line, "divide", ""),
    )
    out = np.zeros(8, np.int32)
    kernel.launch(1, None, (out, divisor), CheckLevel.ERROR)
    return out[0]


def copy_of_model(backend, root):
    shutil.copytree(backend.root, root, copy_function=shutil.copyfile)
    return ModelBackend(backend.compiler, root)


def test_a_binary_runs_and_its_findings_name_the_lines_of_the_text(backend):
    binary = build(backend=backend)
    assert divide(binary, 1) == 2201
    with pytest.raises(KernelError, match=rf"divide\.asc\D+{100 + LINE_OF_DIVISION}\b"):
        divide(binary, 0)


def test_the_chip_is_part_of_the_key():
    build()
    assert divide(build(options=BuildOptions("Ascend310P3")), 1, "Ascend310P3") == 2002


@pytest.mark.parametrize("debug", [False, True])
def test_the_bytes_depend_on_no_folder_and_no_cache(backend, tmp_path, debug):
    options = BuildOptions("Ascend910B1", debug=debug)
    binary = build(options=options, backend=backend)
    moved = copy_of_model(backend, tmp_path / "another 位置")
    assert build(options=options, backend=moved, use_cache=False) == binary
    for path in (tmp_path, backend.root):
        assert bytes(path) not in binary


def test_the_header_is_compiled_once_and_so_is_each_text(backend, compilations):
    for source in (SOURCE, SOURCE, SOURCE + "\n"):
        build(source, backend=backend)
    header, first, second = compilations
    assert "c++-header" in header
    assert first == second
    assert any(argument.startswith("-include") for argument in first)


def test_a_long_text_is_not_optimised(backend, compilations):
    for source, level in ((SOURCE, "-O1"), (SOURCE + "\n" * 400, "-O0")):
        assert divide(build(source, backend=backend), 1) == 2201
        assert level in compilations[-1]


def test_a_macro_before_the_header_is_seen_by_it():
    with pytest.raises(ToolchainError, match="include/"):
        build("#define GlobalTensor 1\n" + SOURCE)


def test_an_edited_header_is_never_stale(tmp_path):
    installed = ModelBackend.find()
    build(backend=installed)
    edited = copy_of_model(installed, tmp_path / "model")
    with (edited.root / "include/kernel_operator.h").open("a") as header:
        header.write("#define DIVIDEND 42\n")
    assert divide(build(backend=edited), 1) == 42


def test_truncated_files_in_the_cache_are_made_again(cache):
    binary = build()
    [header] = cache.directory.rglob("*.gch")
    header.write_bytes(header.read_bytes()[:1000])
    assert divide(build(SOURCE + "\n"), 1) == 2201
    for entry in cache.directory.rglob("*.asc-cache"):
        entry.write_bytes(entry.read_bytes()[:-1])
    assert build() == binary


def test_a_precompiled_header_that_the_compiler_rejects_is_dropped(monkeypatch, compilations):
    with monkeypatch.context() as patch:
        patch.setattr(ModelBackend, "_precompile", lambda _, __, path: path.write_bytes(b"junk"))
        assert divide(build(), 1) == 2201
    build(SOURCE + "\n")
    assert ["c++-header" in command for command in compilations] == [False, False, True, False]


def test_a_cache_that_cannot_be_written_changes_nothing(cache):
    cache.directory.touch()
    assert divide(build(), 1) == 2201


def test_sixteen_processes_build_the_same_kernel_at_once(cache):
    with ProcessPoolExecutor(16, multiprocessing.get_context("spawn")) as pool:
        builds = [pool.submit(build_kernel, SOURCE, ["divide"], OPTIONS) for _ in range(16)]
    [binary] = {each.result() for each in builds}
    assert divide(binary, 1) == 2201
    assert not list(cache.directory.rglob("*.partial"))


def test_a_failure_has_the_compilers_message_and_a_command_that_repeats_it(backend, cache):
    with pytest.raises(ToolchainError, match=rf"kernel\.cpp:{LINE_OF_DIVISION}:.*oops") as failure:
        build(SOURCE.replace("/ divisor", "/ oops"), backend=backend)
    cache.clear()
    _cd, directory, _and, *command = shlex.split(str(failure.value).splitlines()[-1])
    repeated = subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False)
    assert "oops" in repeated.stderr
    assert repeated.stderr.strip() in str(failure.value)


def test_a_function_that_nothing_defines_fails_the_build():
    with pytest.raises(ToolchainError, match=r"undefined.*elsewhere"):
        build(SOURCE.replace("#ifndef", "int elsewhere();\n#define DIVIDEND elsewhere()\n#ifndef"))


def test_a_kernels_name_is_never_taken_as_code():
    with pytest.raises(ToolchainError, match="is no kernel name"):
        build_kernel(SOURCE, ["divide) int x = (1"], OPTIONS)


def test_a_missing_compiler_says_how_to_get_one(monkeypatch, tmp_path):
    for name in ("ASC_CXX", "PYASC_CXX", "CXX"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolchainError, match=r"none is on PATH.*apt install g\+\+"):
        build()
    monkeypatch.setenv("CXX", "g++-99")
    with pytest.raises(ToolchainError, match=r"'g\+\+-99' is not there.*apt install g\+\+"):
        build()


def test_a_compiler_may_have_spaces_in_its_path_or_options_after_it(tmp_path):
    usual = HostCompiler.find()
    link = tmp_path / "my tools; $HOME" / "g++"
    link.parent.mkdir()
    link.symlink_to(usual.command[0])
    assert HostCompiler.find(str(link)).command == (str(link),)
    build()
    with_option = ModelBackend.find(shlex.join([*usual.command, "-DDIVIDEND=7"]))
    assert divide(build(backend=with_option), 1) == 7


def test_a_program_that_is_no_compiler_is_refused():
    with pytest.raises(ToolchainError, match="neither GCC nor Clang"):
        HostCompiler.find("true")


def test_a_model_that_is_not_built_is_named(tmp_path):
    with pytest.raises(ToolchainError, match=r"kernel_operator\.h is missing.*make native"):
        ModelBackend.find(root=tmp_path)
