"""A manifest and a C header describe a binary, and `asc.load` launches it."""

import json
import struct
import subprocess

import numpy as np
import pytest

import asc
from asc import toolchain
from asc_runtime import abi
from asc_runtime.manifest import Manifest, ManifestError
from asc_runtime.toolchain.c_header import c_header

SOURCE = b"""#include "kernel_operator.h"
struct Pair { int64_t a, b; };
__global__ __aicore__ void sum(__gm__ int64_t* x, int8_t tiny, bool on, Pair pair, uint16_t new_) {
    AscendC::GlobalTensor<int64_t> out;
    out.SetGlobalBuffer(x);
    out.SetValue(0, tiny + on + pair.b + new_);
}
"""
ARGUMENTS = (-1, True, struct.pack("qq", 0, 1 << 40), 60000)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    described = {"manifest": folder / "k.json", "header": folder / "k.h"}
    signature = {"pair": "struct[16/8]"}
    toolchain.compile_file(SOURCE, folder / "k.so", "model", signature=signature, **described)
    return folder


@pytest.fixture
def edited(built, tmp_path):
    """Copies the files elsewhere, with a change to the manifest's fields."""

    def edit(change):
        fields = json.loads((built / "k.json").read_text())
        change(fields)
        (tmp_path / "k.so").write_bytes((built / "k.so").read_bytes())
        (tmp_path / "k.json").write_text(json.dumps(fields))
        return tmp_path / "k.json"

    return edit


def test_it_runs_in_another_folder_with_no_compiler(edited, monkeypatch):
    monkeypatch.setenv("ASC_CXX", "no-such-compiler")
    x = np.zeros(1, np.int64)
    asc.load(edited(lambda fields: None))[1](x, *ARGUMENTS[:-1], new_=ARGUMENTS[-1])
    assert x[0] == (1 << 40) + 60000


def test_a_binary_for_another_release_of_the_model_is_built_again(edited, monkeypatch):
    path, x = edited(lambda fields: fields["model"].update(digest="old")), np.zeros(1, np.int64)
    asc.load(path)[1](x, *ARGUMENTS)
    assert x[0] == (1 << 40) + 60000
    monkeypatch.setenv("ASC_CXX", "no-such-compiler")
    with pytest.raises(ManifestError, match="another release"):
        asc.load(path)[1](x, *ARGUMENTS)


@pytest.mark.parametrize("language", ["c", "c++"])
def test_the_header_has_the_manifests_offsets(built, language):
    [kernel] = json.loads((built / "k.json").read_text())["kernels"]
    assert [each["offset"] for each in kernel["parameters"]] == [0, 8, 12, 16, 32]
    text = '#include "k.h"\nstatic_assert(offsetof(sum_args, on) == 12 && SUM_ARGS_SIZE == 34, "");'
    command = ["gcc", "-fsyntax-only", "-Wall", "-Werror", f"-x{language}", "-"]
    assert subprocess.run(command, input=text, text=True, cwd=built, check=False).returncode == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda fields: fields.update(version=99), "version 99.*later asc-sdk"),
        (lambda fields: fields.pop("format"), "is no kernel manifest"),
        (lambda fields: fields.update(sha256="0"), "is not the binary that"),
        (lambda fields: fields.update(binary="gone.so"), r"cannot read .*gone\.so"),
        (lambda fields: fields.update(kernels=[7]), "'parameters' is None"),
        (lambda fields: fields.update(kernels=[]), "has no kernel"),
        (lambda fields: fields.update(soc="Z80"), "Z80"),
        (lambda fields: fields["model"].update(defines=[1]), "'defines'"),
        (lambda fields: fields["kernels"][0]["parameters"][0].update(type="*"), "type of 'x'"),
    ],
)
def test_a_damaged_manifest_is_named(edited, change, message):
    with pytest.raises(ManifestError, match=message) as caught:
        asc.load(edited(change))
    assert "k.json" in str(caught.value)


def test_wrong_arguments_are_named(built):
    kernel = asc.load(built / "k.json")
    with pytest.raises(TypeError, match="'x' of sum holds float32, and the kernel was built for"):
        kernel[1](np.zeros(1, np.float32), *ARGUMENTS)
    with pytest.raises(TypeError, match=r"sum takes \(x, tiny, on, pair, new_\)"):
        kernel[1](np.zeros(1, np.int64))
    with pytest.raises(ManifestError, match="has the kernels sum"):
        asc.load(built / "k.json", "product")


def test_a_struct_of_unknown_size_leaves_no_file(tmp_path):
    with pytest.raises(toolchain.ToolchainError, match=r"pair:struct\[SIZE/ALIGNMENT\]"):
        toolchain.compile_file(SOURCE, tmp_path / "k.so", "model", manifest=tmp_path / "k.json")
    assert not any(tmp_path.iterdir())


def test_the_header_renames_what_python_may_call_a_parameter_and_cpp_may_not():
    parameters = [abi.Scalar(name, "int32") for name in ("mutable", "xor", "catch", "true")]
    text = c_header(Manifest("Ascend910B1", "k.o", "", [abi.Interface("k", parameters)], None))
    command = ["gcc", "-fsyntax-only", "-xc++", "-"]
    assert subprocess.run(command, input=text, text=True, check=False).returncode == 0
