"""Decides what an extension is built for: which compiler, and which chip."""

import os
from typing import NamedTuple

from asc_catalog.chips import Soc, find_soc, known_chips
from asc_runtime.environment import setting
from asc_runtime.toolchain.bisheng import BishengBackend, CompilerNotFoundError
from asc_runtime.toolchain.detection import DetectionError, detect_soc
from asc_runtime.toolchain.model import ModelBackend
from asc_runtime.toolchain.process import ToolchainError

# Whoever has set one of these expects a build for an NPU.
_SIGNS_OF_CANN = ("PYTORCH_BISHENG", "ASC_COMPILER", "PYASC_COMPILER", "ASCEND_HOME_PATH")


class Target(NamedTuple):
    """`reason` is why the model was chosen."""

    backend: BishengBackend | ModelBackend
    soc: Soc
    reason: str = ""

    def __str__(self) -> str:
        chip = f"{self.soc.name} ({self.soc.architecture.npu_arch})"
        if isinstance(self.backend, BishengBackend):
            return f"an {chip}, with {self.backend.compiler}"
        return f"the CPU model of an {chip}, as {self.reason}. It takes CPU tensors"


def choose_target(backend: str | None, npu_arch: str | None) -> Target:
    """By default `ASC_BACKEND` and `ASC_NPU_ARCH`, or else what this machine has."""
    origin, asked = ("backend", backend) if backend else ("ASC_BACKEND", setting("BACKEND"))
    asked = asked and asked.lower()
    if asked not in (None, "model", "npu"):
        raise ToolchainError(f"{origin} is {asked!r}. Set it to model or npu.")
    named = _named_chip(npu_arch or setting("NPU_ARCH"))
    if asked == "model":
        return _model(named, f"{origin} says")
    try:
        bisheng = BishengBackend.find()
    except CompilerNotFoundError as error:
        signs = [origin] if asked else [each for each in _SIGNS_OF_CANN if os.environ.get(each)]
        if not signs:
            return _model(named, "there is no bisheng")
        raise CompilerNotFoundError(
            f"{signs[0]} asks for an NPU, but {error} ASC_BACKEND=model chooses the model."
        ) from None
    if bisheng.compiler.resolve().name == "asc-cc":
        if asked:
            raise CompilerNotFoundError(
                f"{origin} asks for an NPU, but {bisheng.compiler} builds for the CPU model. Name"
                " CANN's bisheng in PYTORCH_BISHENG."
            )
        return _model(named, "the compiler is asc-cc")
    try:
        return Target(bisheng, named or detect_soc())
    except DetectionError as error:
        raise ToolchainError(f"{error} ASC_NPU_ARCH takes it too.") from None


def _model(named: Soc | None, reason: str) -> Target:
    try:
        soc = named or detect_soc()
    except DetectionError:
        soc = find_soc()
    return Target(ModelBackend.find(), soc, reason)


def _named_chip(name: str | None) -> Soc | None:
    try:
        return find_soc(name) if name else None
    except ValueError:
        archs = ", ".join(each.npu_arch for each in known_chips().architectures.values())
        raise ToolchainError(
            f"{name!r} is no known architecture. Give one of {archs}, or a chip's name."
        ) from None
