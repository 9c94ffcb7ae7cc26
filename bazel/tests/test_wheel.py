"""The wheel of `//:wheel` is whole: it works with no checkout in reach."""

import json
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

RUN_ADD = """
import asc
import numpy as np
from add import add

x = np.arange(100_000, dtype=np.float32)
np.testing.assert_array_equal(add(x, 2 * x), 3 * x)
print(asc.__file__)
"""
RUN_COMMAND = """
from importlib.metadata import entry_points

entry_points(group="console_scripts")["asc"].load()()
"""


@pytest.fixture(scope="module")
def wheel():
    [path] = Path("wheel").glob("*.whl")
    return path


@pytest.fixture(scope="module")
def site(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def python(site, code, *arguments):
    prelude = f"import sys; sys.path.insert(0, {str(site)!r})"
    command = [sys.executable, "-c", prelude + code, *arguments]
    return subprocess.check_output(command, cwd=site, text=True)


def test_the_tag_names_this_python_and_this_platform(wheel):
    abi = f"cp{sys.version_info.major}{sys.version_info.minor}"
    assert wheel.stem.split("-")[2:] == [abi, abi, sysconfig.get_platform().replace("-", "_")]


def test_it_holds_five_typed_packages_and_nothing_else(site):
    packages = {path.parent.name for path in site.glob("*/py.typed")}
    assert packages == {"asc", "asc_catalog", "asc_codegen", "asc_ir", "asc_runtime"}
    with_metadata = packages | {path.name for path in site.glob("asc_sdk-*.d*")}
    assert {path.name for path in site.iterdir()} == with_metadata


def test_the_add_kernel_runs(site, tmp_path):
    shutil.copy("kernels/add.py", tmp_path)
    output = python(site, f"\nsys.path.append({str(tmp_path)!r}){RUN_ADD}")
    assert Path(output.strip()).is_relative_to(site)


def test_the_command_finds_the_catalog(site):
    assert '"DataCopy"' in python(site, RUN_COMMAND, "catalog", "list", "--json")


def test_opgen_finds_its_templates(site, tmp_path):
    tensor = {"type": ["float32"], "format": ["ND"]}
    sides = {"input_desc": [{"name": "x", **tensor}], "output_desc": [{"name": "y", **tensor}]}
    (tmp_path / "op.json").write_text(json.dumps([{"op": "Same", **sides}]))
    python(site, RUN_COMMAND, "opgen", tmp_path / "op.json", "-o", tmp_path)
    assert "aclnnSameGetWorkspaceSize" in (tmp_path / "aclnn_same.h").read_text()


def test_asc_cc_builds_a_program_and_cmake_gets_its_package(site, tmp_path):
    source = tmp_path / "main.asc"
    source.write_text('__global__ void k() { printf("ran"); }\nint main() { k<<<1>>>(); }')
    command = RUN_COMMAND.replace('"asc"', '"asc-cc"')
    python(site, command, source, "-o", tmp_path / "main")
    assert subprocess.check_output([tmp_path / "main"], text=True) == "ran"
    assert Path(python(site, command, "--print-cmake-dir").strip(), "ASCModel.cmake").is_file()
    assert list(site.glob("asc_sdk-*.data/data/share/cmake/ASC/ASCConfig.cmake"))


def test_it_can_build_pytorch_extensions(site):
    for name in ("model_support.cc", "include/torch_npu/csrc/core/npu/NPUStream.h"):
        assert (site / "asc_runtime/pytorch" / name).is_file()
    [entry_points] = site.glob("asc_sdk-*.dist-info/entry_points.txt")
    assert "asc_runtime.setuptools_plugin:finalize" in entry_points.read_text()
