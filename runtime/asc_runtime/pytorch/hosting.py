"""What model_support.cc calls: when an extension for the CPU model loads, and at each launch."""

import functools
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from asc_runtime.diagnostics import CheckLevel
from asc_runtime.pytorch.dispatch import give_npu_kernels_to_cpu
from asc_runtime.pytorch.tensor_memory import Span, TensorMemory
from asc_runtime.report import Finding, Place, Reporter

_memory = TensorMemory()


def attach(earlier_operators: Sequence[Sequence[str]], install: int, find: int) -> None:
    _memory.track_with(install, find)
    give_npu_kernels_to_cpu(*earlier_operators)


def prepare(arguments: bytes) -> tuple[bool, list[Span]]:
    """Whether to check the launch, and the storages to lend it."""
    return CheckLevel.resolve() is not CheckLevel.OFF, _memory.reached_by(arguments)


def report(file: bytes, line: int, output: bytes, findings: Sequence[Sequence[Any]]) -> None:
    """Prints, warns and raises as a Python kernel's launch does. `file` has the kernel."""
    sys.stdout.write(output.decode(errors="replace"))
    decoded = [_finding(each, file) for each in findings]
    _reporter(os.fsdecode(file), line).report(decoded, CheckLevel.resolve())


@functools.cache
def _reporter(file: str, line: int) -> Reporter:
    return Reporter(f"the kernel at {Path(file).name}:{line}", "", lambda _: None)


def _finding(fields: Sequence[Any], own_file: bytes) -> Finding:
    def place(file: bytes | None, line: int) -> Place:
        return None if file is None else (os.fsdecode(file or own_file), line)

    kind, fatal, *texts, where, caller, related, role = fields
    core, message, cure = (each.decode(errors="replace") for each in texts)
    places = place(*where), place(*caller), place(*related)
    return Finding(kind.decode(), bool(fatal), core, message, cure, *places, role.decode())
