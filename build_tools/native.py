"""Generates the catalog's outputs and builds the CPU model in place, for `make` and for pip."""

import argparse
import os
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import ninja
import pybind11

ROOT = Path(__file__).resolve().parent.parent

# All relative to ROOT, where ninja runs.
MODEL = Path("runtime/model")
BINDINGS = Path("runtime/bindings")
COMPILE_API = Path("runtime/compile_api")
STAGE = Path("runtime/asc_runtime/native")
BUILD = Path("build/native")
UNITS = BUILD / "units"
PUBLIC_HEADERS = (MODEL / "include", MODEL / "generated/include")
LIBRARY = STAGE / "libasc_model.so"
COMPILE_LIBRARY = STAGE / "libascend_compile.so"
MODULE = STAGE / f"_launch{sysconfig.get_config_var('EXT_SUFFIX')}"
TILING_MODULE = MODULE.with_name(MODULE.name.replace("_launch", "_tiling"))
TESTS = "model_tests"

# Each makes BUILD/<name>/model_tests. The model's own handlers for a kernel's arithmetic checks
# would clash with UBSan's, and step aside only under ASan, so those two go together.
SANITIZERS = {
    "address": ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
    "thread": ["-fsanitize=thread"],
}


class BuildError(Exception):
    """The build cannot go on. The tool that failed has already printed the details."""


def build(targets: Sequence[Path] = (), *, generators: Sequence[str] = ()) -> None:
    """Brings `targets` up to date: by default, the model's library and its Python modules."""
    compiler = _find_compiler()
    _generate(generators)
    _stage_interfaces()
    (ROOT / BUILD).mkdir(parents=True, exist_ok=True)
    with (ROOT / BUILD / "build.ninja").open("w", encoding="utf-8") as file:
        _write_graph(ninja.Writer(file), compiler)
    jobs = os.environ.get("MAX_JOBS") or str(len(os.sched_getaffinity(0)))
    program = shutil.which("ninja", path=ninja.BIN_DIR) or "ninja"
    _run("Compiling the model", [program, "-f", BUILD / "build.ninja", "-j", jobs, *targets])


def _find_compiler() -> str:
    candidates = [os.environ["CXX"]] if os.environ.get("CXX") else ["g++", "clang++", "c++"]
    for candidate in candidates:
        if shutil.which(shlex.split(candidate)[0]):
            return candidate
    raise BuildError(
        f"Building asc-sdk needs a C++17 compiler, and found no {' or '.join(candidates)}. "
        "Install one (`apt install g++`, `dnf install gcc-c++`), or name yours in CXX."
    )


def _generate(generators: Sequence[str]) -> None:
    # From the catalog's folder `-m` finds the generators, whether or not they are installed.
    command = [sys.executable, "-m", "asc_catalog.generate", "--catalog", ".", "--out", ".."]
    command += [f"--only={name}" for name in generators]
    _run("Generating code from the catalog", command, cwd=ROOT / "api_catalog")


def _run(step: str, command: Sequence[str | Path], cwd: Path = ROOT) -> None:
    if subprocess.run(command, cwd=cwd, check=False).returncode != 0:
        raise BuildError(f"{step} failed: see the messages above.")


def _find(folder: Path, pattern: str) -> list[Path]:
    return sorted(path.relative_to(ROOT) for path in (ROOT / folder).glob(pattern))


def _stage_interfaces() -> None:
    """Puts the headers, the type stubs and the source that binds CANN's tiling by the binaries."""
    bindings = [*_find(BINDINGS, "*.pyi"), *_find(BINDINGS, "tiling/*.cc")]
    origins = {STAGE / each.relative_to(BINDINGS): each for each in bindings}
    origins[STAGE / "compile_api/ascend_compile.h"] = COMPILE_API / "ascend_compile.h"
    for folder in PUBLIC_HEADERS:
        for header in _find(folder, "**/*.*"):
            origins[STAGE / "include" / header.relative_to(folder)] = header
    for stale in {*_find(STAGE, "include/**/*.*"), *_find(STAGE, "*.pyi")} - origins.keys():
        (ROOT / stale).unlink()
    for staged, origin in origins.items():
        (ROOT / staged).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / origin, ROOT / staged)


def _units() -> list[Path]:
    """Writes a source that includes each folder of the model, and one for each generated layer.

    Most of a small source's time goes on its headers, which are so read once for many.
    """
    groups: defaultdict[str, list[Path]] = defaultdict(list)
    for source in _find(MODEL, "src/*/*.cc"):
        groups[source.parent.name].append(source)
    for source in _find(MODEL, "generated/src/*.cc"):
        groups[f"generated_{source.name.partition('_')[0]}"].append(source)
    del groups["simd"]  # Each of its sources may be for other instructions.
    (ROOT / UNITS).mkdir(parents=True, exist_ok=True)
    for name, sources in groups.items():
        unit = ROOT / UNITS / f"{name}.cc"
        text = "".join(f'#include "{source.relative_to(MODEL)}"\n' for source in sources)
        if not unit.exists() or unit.read_text(encoding="utf-8") != text:
            unit.write_text(text, encoding="utf-8")
    return [UNITS / f"{name}.cc" for name in groups]


def _write_graph(graph: ninja.Writer, compiler: str) -> None:
    flags = runpy.run_path(str(ROOT / MODEL / "flags.bzl"))
    includes = [f"-I{folder}" for folder in (*PUBLIC_HEADERS, MODEL / "src", MODEL)]
    units = _units()

    def variable(name: str, value: str) -> None:
        graph.variable(name, ninja.escape(value))

    def escape(arguments: Iterable[str]) -> dict[str, str]:
        return {"flags": ninja.escape(shlex.join(arguments))}

    def compile_all(sources: Iterable[Path], folder: Path, copts: Sequence[str]) -> list[str]:
        return [
            graph.build(f"{folder / source}.o", "compile", str(source), variables=escape(copts))[0]
            for source in sources
        ]

    def link(output: Path, inputs: list[str], linkopts: Sequence[str] = ()) -> None:
        graph.build(str(output), "link", inputs, variables=escape(linkopts))

    variable("builddir", str(BUILD))
    variable("cxx", compiler)
    variable("copts", shlex.join([*flags["MODEL_COPTS"], *includes]))
    variable("linkopts", shlex.join(flags["MODEL_LINKOPTS"]))
    variable("cxxflags", os.environ.get("CXXFLAGS", ""))
    variable("ldflags", os.environ.get("LDFLAGS", ""))
    graph.rule(
        "compile",
        "$cxx $copts $flags $cxxflags -MMD -MF $out.d -c $in -o $out",
        description="Compiling $in",
        depfile="$out.d",
        deps="gcc",
    )
    graph.rule("link", "$cxx $in $flags $linkopts $ldflags -o $out", description="Linking $out")

    def model_and_tests(folder: Path, options: Sequence[str]) -> list[str]:
        simd = _find(MODEL, "src/simd/**/*.cc")
        model = compile_all(simd, folder, [*flags["SIMD_COPTS"], *options])
        model += compile_all(units, folder, options)
        tests = compile_all(_find(MODEL, "tests/*.cc"), folder, [*flags["TEST_COPTS"], *options])
        link(folder / TESTS, [*tests, *model], ["-rdynamic", *options])
        return model

    python = [f"-isystem{path}" for path in (pybind11.get_include(), sysconfig.get_path("include"))]
    bindings = compile_all(_find(BINDINGS, "*.cc"), BUILD, [*flags["BINDING_COPTS"], *python])
    link(MODULE, bindings, ["-shared"])
    tiling = compile_all(
        _find(BINDINGS, "tiling/*.cc"), BUILD, [*flags["TILING_BINDING_COPTS"], *python]
    )
    tiling.append(f"{BUILD / UNITS}/tiling.cc.o")
    link(TILING_MODULE, tiling, ["-shared"])
    link(LIBRARY, model_and_tests(BUILD, []), ["-shared", f"-Wl,-soname,{LIBRARY.name}"])
    compile_api = compile_all(_find(COMPILE_API, "*.cc"), BUILD, [])
    link(COMPILE_LIBRARY, compile_api, ["-shared", f"-Wl,-soname,{COMPILE_LIBRARY.name}"])
    for name, options in SANITIZERS.items():
        model_and_tests(BUILD / name, [*options, "-O1", "-g"])
    graph.default([str(MODULE), str(TILING_MODULE), str(LIBRARY), str(COMPILE_LIBRARY)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", type=Path, help=f"such as {BUILD / TESTS}")
    try:
        build(parser.parse_args().targets)
    except BuildError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
