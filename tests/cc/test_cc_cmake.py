"""Projects that say `find_package(ASC)`."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("cmake"), reason="needs CMake")

LISTS = """cmake_minimum_required(VERSION 3.16)
set(CMAKE_ASC_ARCHITECTURES dav-3510 CACHE STRING "")
find_package(ASC REQUIRED)
project(parts LANGUAGES ASC CXX)
add_library(first SHARED first.asc)
target_compile_definitions(first PRIVATE SCALE=10)
add_library(second STATIC second.asc)
add_executable(program main.cpp)
target_include_directories(program PRIVATE $ENV{ASCEND_HOME_PATH}/include)
target_link_libraries(program PRIVATE first second ascendcl tiling_api m)
"""
SOURCES = {
    "CMakeLists.txt": LISTS,
    "step.h": "#define STEP 1\n",
    "first.asc": """#include "step.h"
        __global__ void put(__gm__ int* x) { *x = STEP * SCALE; }
        void first(int* x) { put<<<1>>>(x); }""",
    "second.asc": """__global__ void name(__gm__ int* x) { *x = __NPU_ARCH__; }
        void second(int* x) { name<<<1>>>(x); }""",
    "main.cpp": """#include "host.h"
        void first(int*), second(int*);
        int main() { DeviceArray<int, 2> x; first(x.data), second(x.data + 1); x.print(); }""",
}


def cmake(*words, **environment):
    environment = os.environ | environment
    return subprocess.run(
        ["cmake", *words], capture_output=True, text=True, env=environment, check=False
    )


@pytest.fixture
def prefix(project):
    """What pip installs: the command, and the package's first file."""
    for name, text in SOURCES.items():
        project.write(name, text)
    path = shlex.quote(os.pathsep.join(sys.path))
    command = f"PYTHONPATH={path} exec {shlex.quote(sys.executable)} -m asc_runtime.toolchain.cc"
    project.write("prefix/bin/asc-cc", f'#!/bin/sh\n{command} "$@"\n')
    Path("prefix/bin/asc-cc").chmod(0o755)
    config = Path(project.cc("--print-cmake-dir").strip(), "ASCConfig.cmake")
    project.write("prefix/share/cmake/ASC/ASCConfig.cmake", config.read_text())
    return f"{Path('prefix/bin').absolute()}{os.pathsep}{os.environ['PATH']}"


@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_a_project_builds_and_then_rebuilds_only_what_changed(project, prefix, generator):
    if not shutil.which("ninja" if generator == "Ninja" else "make"):
        pytest.skip(f"needs {generator}")
    configured = cmake("-B", "build", "-G", generator, PATH=prefix)
    assert (configured.returncode, configured.stderr) == (0, "")
    assert "built for the CPU model, and not for an NPU" in configured.stdout
    built = cmake("--build", "build")
    assert built.returncode == 0, built.stdout + built.stderr
    assert project.numbers("build/program") == [10, 3510]

    project.write("step.h", "#define STEP 2\n")
    rebuilt = cmake("--build", "build").stdout
    assert ("first.asc.o" in rebuilt, "second.asc.o" in rebuilt) == (True, False)
    assert project.numbers("build/program") == [20, 3510]


def test_a_compiler_that_does_not_run_is_named(prefix):
    result = cmake("-B", "build", "-DCMAKE_ASC_COMPILER=/absent", PATH=prefix)
    assert result.returncode != 0
    assert "asc-cc (/absent) does not run" in " ".join(result.stderr.split())
