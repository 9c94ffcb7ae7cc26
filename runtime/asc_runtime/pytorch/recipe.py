"""Turns the description of an extension into a ninja graph, with all that PyTorch needs."""

import importlib.util
import logging
import os
import shlex
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch.utils.cpp_extension import include_paths, library_paths

from asc_runtime.environment import setting
from asc_runtime.pytorch.flags import Flags, absolute
from asc_runtime.pytorch.target import Target, choose_target
from asc_runtime.toolchain.backend import BuildOptions
from asc_runtime.toolchain.library_steps import LibrarySteps
from asc_runtime.toolchain.model import ModelBackend
from asc_runtime.toolchain.ninja_graph import NinjaGraph
from asc_runtime.toolchain.process import ToolchainError

_HERE = Path(__file__).absolute().parent
_LOG = logging.getLogger("asc.torch")


@dataclass(frozen=True)
class Recipe:
    """What the author says of an extension. Relative paths start in the current folder."""

    name: str
    sources: Sequence[str]
    flags: Flags
    backend: str | None = None
    npu_arch: str | None = None
    include_dirs: Sequence[str] = ()
    macro_flags: Sequence[str] = ()
    depends: Sequence[str] = ()
    objects: Sequence[str] = ()
    libraries: Sequence[str] = ()
    library_dirs: Sequence[str] = ()
    link_flags: Sequence[str] = ()
    debug: bool = False
    limited_api: bool = False

    def target(self) -> Target:
        if len({self.npu_arch, self.flags.npu_arch} - {None}) > 1:
            raise ToolchainError(
                f"{self.name} has npu_arch={self.npu_arch!r}, but its flags say"
                f" {self.flags.npu_arch}. Leave one of them out."
            )
        return choose_target(self.backend, self.npu_arch or self.flags.npu_arch)

    def announce(self, target: Target) -> None:
        level = logging.WARNING if target.reason else logging.INFO
        _LOG.log(level, "%s is built for %s.", self.name, target)

    def graph(self, target: Target, folder: Path) -> NinjaGraph:
        if not self.sources:
            raise ToolchainError(f"{self.name} has no sources. Check the pattern that lists them.")
        is_model = isinstance(target.backend, ModelBackend)
        includes, library_dirs, libraries = _platform(target)
        # The model does a kernel's work in its library, and optimising PyTorch's headers is slow.
        base = BuildOptions(target.soc.name, opt_level=0 if is_model else 3, debug=self.debug)
        abi = f"-D_GLIBCXX_USE_CXX11_ABI={torch.compiled_with_cxx11_abi():d}"
        system = [abi, *(word for each in includes for word in ("-isystem", each))]
        common = [
            *system,
            "-DTORCH_API_INCLUDE_EXTENSION_H",
            f"-DTORCH_EXTENSION_NAME={self.name.rpartition('.')[2]}",
            *["-DASC_CPU_MODEL"] * is_model,
            *(f"-I{absolute(each)}" for each in self.include_dirs),
            *self.macro_flags,
        ]
        standard = "-std=c++20" if torch.__version__ >= "2.12" else "-std=c++17"  # PyTorch's own.
        asc = replace(base, flags=[*common, *self.flags.asc])
        host = replace(base, flags=[standard, *common, *_words("CXXFLAGS"), *self.flags.cxx])

        steps = LibrarySteps(target.backend)
        for source in sorted(map(absolute, self.sources)):
            steps.compile(Path(source), asc, host, [*map(absolute, self.depends)])
        if is_model:
            own = replace(base, flags=[standard, *system, "-fvisibility=hidden"])
            steps.compile(_HERE / "model_support.cc", own, own)

        libraries += ["c10", "torch", "torch_cpu", *["torch_python"] * (not self.limited_api)]
        link = replace(
            base,
            objects=[*map(absolute, self.objects)],
            library_dirs=[*map(absolute, self.library_dirs), *library_dirs],
            libraries=[*(each for each in self.libraries if each != "torch_npu"), *libraries],
            flags=[*_words("LDFLAGS"), *self.link_flags],
        )
        has_device_link = setting("DEVICE_LINK") not in ("off", "0")
        return NinjaGraph(
            folder, steps.linked(link, self.flags.asc_dlink if has_device_link else None)
        )


def _platform(target: Target) -> tuple[list[str], list[str], list[str]]:
    """The folders of headers, the folders of libraries, and the libraries beside PyTorch's."""
    includes, folders, libraries = [], [], []
    if isinstance(target.backend, ModelBackend):
        includes += [_HERE / "include", target.backend.root / "include"]
    else:
        if cann := target.backend.cann:
            includes.append(cann.home / "include")
            folders.append(cann.home / "lib64")
        # It is not imported, which a machine with no driver could not do.
        if (package := importlib.util.find_spec("torch_npu")) and package.origin:
            includes.append(Path(package.origin).with_name("include"))
            folders.append(Path(package.origin).with_name("lib"))
            libraries.append("torch_npu")
    python = dict.fromkeys(map(sysconfig.get_path, ("include", "platinclude")))
    return (
        [*map(absolute, includes), *include_paths(), *python],
        [*map(absolute, folders), *library_paths()],
        libraries,
    )


def _words(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise ToolchainError(f"{variable} cannot be read: {error}. Correct it.") from None
