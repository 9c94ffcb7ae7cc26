"""The back end for an NPU: Huawei's compiler, bisheng, and its linker."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

from asc_catalog.chips import CORES_OF_KERNEL_TYPE
from asc_runtime.cache import Cache
from asc_runtime.cann import HOW_TO_INSTALL, Cann, cann_around, cann_in_environment
from asc_runtime.environment import setting
from asc_runtime.fingerprint import digest
from asc_runtime.toolchain.backend import BuildOptions, StrPath, Target, as_argument
from asc_runtime.toolchain.device_text import device_text
from asc_runtime.toolchain.npu_style import OUTPUT_FLAGS, common_flags
from asc_runtime.toolchain.process import ToolchainError, produce
from asc_runtime.toolchain.scan.entry_points import Function
from asc_runtime.toolchain.unit import Unit

_STACK = ("-cce-aicore-stack-size=0x8000", "-cce-aicore-function-stack-size=0x8000")
_NO_SCALAR_FLUSH = "-cce-aicore-dcci-insert-for-scalar=false"


def _llvm(*options: str) -> list[str]:
    return [word for each in options for word in ("-mllvm", each)]


_CCE_FLAGS = {
    "310p": [
        "--cce-mask-opt",
        *_llvm("-cce-aicore-fp-ceiling=2", "-cce-aicore-record-overflow=false"),
        *_llvm("-cce-aicore-mask-opt=false"),
    ],
    "a2": _llvm(*_STACK, _NO_SCALAR_FLUSH),
    "950": [
        "-D__DAV_C310__",
        "--cce-mask-opt",
        *_llvm(*_STACK, "-cce-aicore-record-overflow=true", "-cce-aicore-addr-transform"),
        *_llvm("-cce-aicore-jump-expand=true", _NO_SCALAR_FLUSH),
    ],
}


class CompilerNotFoundError(ToolchainError):
    """There is no bisheng, or none where it was said to be."""


@dataclass(frozen=True)
class BishengBackend:
    """Builds with the program `compiler`, which may be part of the toolkit `cann`."""

    compiler: Path
    cann: Cann | None
    target: ClassVar[Target] = "npu"

    @classmethod
    def find(cls, compiler: StrPath | None = None, cann_home: StrPath | None = None) -> Self:
        """By argument, `PYTORCH_BISHENG`, `PYASC_COMPILER`, `ASCEND_HOME_PATH`, and then PATH."""
        cann = Cann(Path(cann_home)) if cann_home else cann_in_environment()
        for origin, name in (
            ("the compiler", compiler),
            ("PYTORCH_BISHENG", os.environ.get("PYTORCH_BISHENG")),
            ("PYASC_COMPILER", setting("COMPILER")),
        ):
            if name:
                program = _named(origin, os.fspath(name))
                break
        else:
            found = (cann and cann.program("bisheng")) or shutil.which("bisheng")
            if not found:
                where = f"in {cann.home} or on PATH" if cann else "on PATH"
                raise CompilerNotFoundError(
                    f"there is no bisheng {where}. {HOW_TO_INSTALL} Or name the compiler in"
                    " PYTORCH_BISHENG, or build for the CPU model."
                )
            program = Path(found)
        return cls(program, cann or cann_around(program))

    def host_code_compiler(self, options: BuildOptions) -> list[str]:
        return [_runnable(self.compiler)]

    def fingerprint(self, options: BuildOptions) -> str:
        status = self.compiler.stat()
        identity = f"{self.compiler.resolve()} {status.st_size} {status.st_mtime_ns}"
        return digest("bisheng", identity, self.cann.version if self.cann else "", repr(options))

    def build(
        self, unit: Unit, options: BuildOptions, directory: Path, cache: Cache | None
    ) -> bytes:
        program, architecture = unit.program(options), options.architecture
        kernels = [*map(program.kernel, unit.kernels)] or program.kernels
        kernel_type = _one_type(unit, kernels, options)
        counts = CORES_OF_KERNEL_TYPE[kernel_type]
        cores = [core for core, count in zip(("cube", "vector"), counts, strict=True) if count]
        output = directory / "kernel.o"
        if options.output_format != "object":
            # With no suffix, an architecture has both kinds of core.
            arch = architecture.aicore_archs[cores[0]].removesuffix("-cube" if cores[1:] else "")
            command = self._cce_command(arch, kernel_type, options)
            command += [*unit.stage(unit.source, directory), *OUTPUT_FLAGS[options.output_format]]
            return produce([*command, *options.link_flags], output)

        objects = []
        for core in cores:
            (folder := directory / core).mkdir()
            text = device_text(
                unit.source,
                program,
                kernels,
                architecture,
                core,
                is_found_by_name=bool(unit.kernels),
            )
            command = self._cce_command(architecture.aicore_archs[core], kernel_type, options)
            objects.append(folder / f"{core}.o")
            produce([*command, *unit.stage(text, folder), "-c"], objects[-1])
        inputs = map(as_argument, (*objects, *options.objects))
        return produce([self.linker, "-m", "aicorelinux", "-Ttext=0", *inputs, "-static"], output)

    def _cce_command(self, arch: str, kernel_type: str, options: BuildOptions) -> list[str]:
        command = [_runnable(self.compiler), "-x", "cce", f"--cce-aicore-arch={arch}"]
        command += ["--cce-aicore-only", "--cce-disable-kernel-global-attr-check"]
        command += _CCE_FLAGS[options.architecture.name]
        if all(CORES_OF_KERNEL_TYPE[kernel_type]):
            command += ["-cce-enable-mix", "-D__MIX_CORE_MACRO__=1"]
        if kernel_type == "MIX_AIC_1_1":
            command += ["-D__MIX_CORE_AIC_RATION__=1"]
        if options.debug:
            command += _llvm("--cce-aicore-jump-expand=true")  # Unoptimised code has far jumps.
        command += (f"-I{each}" for each in (self.cann.device_includes if self.cann else ()))
        return [*command, *common_flags(options)]

    @property
    def linker(self) -> str:
        if name := setting("LINKER"):
            return _runnable(_named("PYASC_LINKER", name))
        beside = (each.with_name("ld.lld") for each in (self.compiler, self.compiler.resolve()))
        for each in (*beside, self.cann and self.cann.program("ld.lld"), shutil.which("ld.lld")):
            if each and shutil.which(each):
                return _runnable(Path(each))
        raise CompilerNotFoundError(
            f"there is no ld.lld beside {self.compiler} or on PATH. Name CANN's in PYASC_LINKER."
        )


def _one_type(unit: Unit, kernels: Sequence[Function], options: BuildOptions) -> str:
    if not options.architecture.split_cores or not kernels:
        return "AIV_ONLY"
    types = {each.name.text: unit.program(options).kernel_type(each) for each in kernels}
    if len(set(types.values())) > 1:
        listed = ", ".join(f"{name} is {kind}" for name, kind in types.items())
        raise ToolchainError(
            f"{unit.name}: a binary of device code holds kernels of one type, but {listed}. Name"
            " the kernels to build (--kernel), or use the flag style npu."
        )
    return next(iter(types.values()))


def _named(origin: str, name: str) -> Path:
    if program := shutil.which(name):
        return Path(name if os.sep in name else program)
    raise CompilerNotFoundError(f"{origin} is {name!r}, which is no program. Correct it.")


def _runnable(program: Path) -> str:
    return str(program) if os.sep in str(program) else f"./{program}"
