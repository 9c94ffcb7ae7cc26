"""PyTorch's own `BuildExtension` builds Ascend C through ninja: lazily, and side by side."""

import ctypes
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from setuptools import Distribution, Extension
from setuptools.errors import CompileError
from stand_in_cann import has_run

import asc.torch
from asc.toolchain import ToolchainError
from asc_runtime.pytorch.target import choose_target

torch = pytest.importorskip("torch")
cpp_extension = pytest.importorskip("torch.utils.cpp_extension")
ninja = pytest.importorskip("ninja")

KERNEL = """#include "kernel_operator.h"
#include "{name}.h"
__global__ __vector__ void {name}_kernel(__gm__ int* out) {{
    AscendC::GlobalTensor<int> tensor;
    tensor.SetGlobalBuffer(out);
    tensor.SetValue(0, {name}_value * FACTOR);
}}
void {name}(int* out) {{ {name}_kernel<<<1, nullptr, nullptr>>>(out); }}
"""
HOST = """#include "common.h"
void first(int*), second(int*);
extern "C" int both(int* out) { first(out), second(out + 16); return OFFSET + common; }
"""
SOURCES = ["src/first.asc", "src/second.asc", "src/host.cpp"]
FLAGS = {"asc": ["-DFACTOR=10", "-Iinclude"], "cxx": ["-DOFFSET=100", "-I", "include"]}
NPU_SMI = "| NPU Name | Health |\n| 0 310P3 | OK |"


class Project:
    def __init__(self):
        for name, text in {
            "include/common.h": "constexpr int common = 1;",
            "include/first.h": '#include "common.h"\nconstexpr int first_value = common + 1;',
            "include/second.h": "constexpr int second_value = 3;",
            "src/first.asc": KERNEL.format(name="first"),
            "src/second.asc": KERNEL.format(name="second"),
            "src/host.cpp": HOST,
        }.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text)
        self.log = Path("temp/asc/ops/.ninja_log")

    def build(self, *extensions, command=None):
        """Gives the start and end of each step that ran, by the name of its source or output."""
        earlier = {*self.log.read_text().splitlines()} if self.log.exists() else set()
        classes = {"build_ext": command or cpp_extension.BuildExtension}
        distribution = Distribution({"ext_modules": [*extensions], "cmdclass": classes})
        self.command = distribution.get_command_obj("build_ext")
        self.command.build_temp, self.command.build_lib = "temp", "lib"
        distribution.run_command("build_ext")
        lines = self.log.read_text().splitlines()[1:] if self.log.exists() else []
        rows = (line.split("\t") for line in lines if line not in earlier)
        return {Path(row[3]).name.split("-")[0]: (int(row[0]), int(row[1])) for row in rows}

    def ask_ninja(self, *words):
        command = [Path(ninja.BIN_DIR, "ninja"), "-C", self.log.parent, "-t", *words]
        return subprocess.check_output(command, text=True)


@pytest.fixture
def project(no_cann, setuptools_plugin, tmp_path, monkeypatch):
    (folder := tmp_path / "a $project: 算子").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("MAX_JOBS", "4")
    for name in ("ASC_BACKEND", "ASC_NPU_ARCH", "ASC_DEVICE_LINK"):
        monkeypatch.delenv(name, raising=False)
    return Project()


def extension(sources=SOURCES[:2], flags=None, **options):
    return asc.torch.AscendExtension("ops", sources, flags, **options)


def test_a_plain_extension_builds_runs_and_rebuilds_only_what_has_changed(project, caplog):
    def build():
        return project.build(Extension("ops", SOURCES, language="asc", extra_compile_args=FLAGS))

    links = {"asc_dlink.o", "library.so"}
    assert build().keys() == {"first.asc", "second.asc", "host.cpp", "model_support.cc", *links}
    assert "ops is built for the CPU model of an Ascend910B1" in caplog.text
    library, out = ctypes.CDLL(project.command.get_ext_fullpath("ops")), torch.zeros(17).int()
    assert library.both(ctypes.c_void_p(out.data_ptr())) == 101
    assert out[::16].tolist() == [20, 30]

    assert not build()
    for touched, rebuilt in (
        ("src/second.asc", {"second.asc", *links}),
        ("include/common.h", {"first.asc", "host.cpp", *links}),
        ("src/host.cpp", {"host.cpp", "library.so"}),
    ):
        Path(touched).touch()
        assert build().keys() == rebuilt


def test_sources_compile_side_by_side_unless_max_jobs_forbids(project, cann, monkeypatch):
    def overlap(flag):
        times = project.build(extension(flags=[flag]))
        starts, ends = zip(times["first.asc"], times["second.asc"], strict=True)
        return max(starts) < min(ends)

    assert overlap("-DONE")
    monkeypatch.setenv("MAX_JOBS", "1")
    assert not overlap("-DOTHER")
    monkeypatch.setenv("MAX_JOBS", "many")
    with pytest.raises(CompileError, match="MAX_JOBS is 'many'"):
        overlap("-DONE")


def test_the_device_object_is_a_node_of_the_graph(project, cann, monkeypatch):
    project.build(extension())
    assert re.search(r"library\.so: #deps 1.*\n +asc_dlink\.o\n", project.ask_ninja("deps"))
    node = project.ask_ninja("query", "asc_dlink.o")
    assert re.search(r"(?s)input: asc_devlink.*first\.asc.*second\.asc.*outputs:.*library", node)
    assert "first_kernel" in Path(project.command.get_ext_fullpath("ops")).read_text()

    monkeypatch.setenv("ASC_DEVICE_LINK", "off")
    assert project.build(extension()).keys() == {"library.so"}
    assert "asc_dlink.o" not in project.ask_ninja("commands")


def test_each_step_gets_its_own_flags(project, cann, tmp_path, monkeypatch):
    (package := tmp_path / "site/torch_npu").mkdir()
    (package / "__init__.py").write_text("raise ImportError('no driver')")
    monkeypatch.setattr(torch, "compiled_with_cxx11_abi", lambda: False)
    flags = FLAGS | {"asc": ["-dc", "-DQUOTED='$HOME; a'"], "asc_dlink": ["-g"]}
    options = {"define_macros": [("BOTH", "2")], "undef_macros": ["NEITHER"], "libraries": ["m"]}
    project.build(extension(SOURCES, flags, extra_link_args=["-Wl,-z,now"], **options))

    compiled, _, device_link, link = (arguments for _, arguments, _ in cann.calls())
    shared = {"-D_GLIBCXX_USE_CXX11_ABI=0", "-DTORCH_EXTENSION_NAME=ops", "-DBOTH=2", "-UNEITHER"}
    assert {*shared, "-dc", "-DQUOTED='$HOME; a'", "-MD", "-fPIC"} <= {*compiled}
    assert has_run(compiled, "-x", "asc", "--npu-arch=dav-2201")
    assert has_run(compiled, "-isystem", str(package / "include"))
    assert not {"-c", "-DOFFSET=100", "-DASC_CPU_MODEL"} & {*compiled}
    assert {"--npu-arch=dav-2201", "-r", "-g"} <= {*device_link}
    assert {"asc_dlink.o", "--shared", "-lm", "-ltorch_npu", "-lc10", "-Wl,-z,now"} <= {*link}
    [host] = (each for each in project.ask_ninja("commands").splitlines() if "-c '" in each)
    assert {*shared, "-DOFFSET=100"} <= {*host.split()}
    assert "QUOTED" not in host


def test_the_architecture_is_detected_or_given(project, cann, tmp_path, monkeypatch):
    def architecture(*flags, **options):
        project.build(extension(SOURCES[:1], [*flags], **options))
        return [word for word in cann.calls()[0][1] if word.startswith("--npu-arch")]

    monkeypatch.delenv("ASCEND_HOME_PATH")
    monkeypatch.setenv("PYTORCH_BISHENG", os.path.relpath(cann.bisheng))
    with pytest.raises(CompileError, match=r"no NPU was found.*npu_arch=.*ASC_NPU_ARCH"):
        architecture()
    (tool := tmp_path / "site/npu-smi").write_text(f"#!/bin/sh\necho '{NPU_SMI}'")
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tool.parent), prepend=os.pathsep)
    assert architecture() == ["--npu-arch=dav-2002"]
    monkeypatch.setenv("ASC_NPU_ARCH", "dav-3510")
    assert architecture() == ["--npu-arch=dav-3510"]
    assert architecture(npu_arch="dav-2201") == ["--npu-arch=dav-2201"]
    assert architecture("--npu-arch", "dav-2002") == ["--npu-arch=dav-2002"]


@pytest.mark.parametrize(
    ("variable", "value"),
    [("ASC_BACKEND", "npu"), ("PYTORCH_BISHENG", "/no/bisheng"), ("ASCEND_HOME_PATH", "/no/cann")],
)
def test_an_npu_that_was_asked_for_is_not_replaced(project, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(CompileError, match=f"{variable} asks for an NPU, but .*bisheng"):
        project.build(extension())
    assert not Path("lib").exists()


def test_the_model_is_chosen_by_name_or_by_its_compiler(project, cann, monkeypatch):
    assert "model of an Ascend310P" in str(choose_target("model", "dav-2002"))
    monkeypatch.setenv("PYTORCH_BISHENG", str(cann.add_tool("bin/asc-cc")))
    assert choose_target(None, None).backend.target == "model"
    with pytest.raises(ToolchainError, match=r"asks for an NPU, but .*asc-cc builds for the CPU"):
        choose_target("npu", None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sources": []}, "ops has no sources"),
        ({"sources": ["src/third.asc"]}, r"no source .*src/third\.asc"),
        ({"sources": ["include/first.h"]}, r"first\.h does not tell its language"),
        ({"flags": ["-DA=\n"]}, "no line break"),
        ({"npu_arch": "dav-1"}, "'dav-1' is no known architecture.*dav-2201"),
        ({"npu_arch": "dav-2201", "flags": ["--npu-arch=dav-3510"]}, "Leave one of them out"),
        ({"backend": "gpu"}, "backend is 'gpu'"),
        ({"backend": "npu"}, "backend asks for an NPU"),
    ],
)
def test_bad_input(project, arguments, message):
    with pytest.raises(CompileError, match=message):
        project.build(extension(**arguments))


def test_mistakes_in_the_description_are_raised_at_once(project, monkeypatch):
    with pytest.raises(ToolchainError, match=r"has the key 'bisheng'\. Its keys are asc, cxx"):
        extension(flags={"bisheng": []})
    with pytest.raises(TypeError, match="sources is one value"):
        extension("first.asc")
    monkeypatch.setattr("asc.torch.extension.entry_points", lambda group: [])
    with pytest.raises(ToolchainError, match="importable but not installed"):
        extension()


def test_a_failure_shows_the_compiler_and_keeps_the_last_library(project, cann):
    project.build(extension())
    library = Path(project.command.get_ext_fullpath("ops"))
    built = library.read_bytes()
    Path("src/second.asc").write_text("#error")
    with pytest.raises(CompileError, match=r"second\.asc:1:2: error: 编译失败"):
        project.build(extension())
    assert library.read_bytes() == built


def test_two_sources_may_have_one_name(project, cann):
    Path("include/first.asc").write_text("the other")
    project.build(extension(["src/first.asc", "include/first.asc"]))
    built = Path(project.command.get_ext_fullpath("ops")).read_text()
    assert "the other" in built
    assert "first_kernel" in built


def test_a_cpp_extension_is_built_exactly_as_before(project, cann, tmp_path, monkeypatch):
    def plain():
        return cpp_extension.CppExtension("plain", ["plain.cpp"])

    def results():
        library = Path(project.command.get_ext_fullpath("plain"))
        return Path("temp/build.ninja").read_text(), library.read_bytes()

    monkeypatch.chdir(tmp_path)  # PyTorch's own graph does not take the project's odd name.
    Path("plain.cpp").write_text("int one() { return 1; }")
    Path("kernel.asc").touch()
    project.build(plain())
    assert type(project.command) is cpp_extension.BuildExtension
    alone = results()
    assert "kernel.asc" in project.build(extension(["kernel.asc"]), plain())
    assert results() == alone


def test_a_projects_own_build_class_still_rules(project):
    class Own(cpp_extension.BuildExtension):
        def build_extension(self, ext):
            self.built = ext.name

    assert not project.build(extension(), command=Own)
    assert project.command.built == "ops"


def test_the_plugin_imports_nothing_for_other_projects(setuptools_plugin):
    code = (
        "import sys, setuptools as s; s.Distribution({'ext_modules': [s.Extension('a', ['a.c'])]});"
        "print(*sorted(m for m in sys.modules if m.startswith(('asc', 'torch', 'ninja'))));"
        "import asc.torch; print('torch' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.split() == ["asc_runtime", "asc_runtime.setuptools_plugin", "False"]
