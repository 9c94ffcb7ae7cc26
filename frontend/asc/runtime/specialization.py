"""One compiled form of a kernel: its Ascend C, and its binary once it is launched."""

from __future__ import annotations

import functools
import gc
import os
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from asc.runtime.config import Backend, current_backend
from asc.runtime.options import Options
from asc.runtime.translation import StoredTranslations, Translation, roots_of
from asc.source.arguments import Argument, Role
from asc.source.function import SourceFunction
from asc_runtime import abi
from asc_runtime.diagnostics import CheckLevel, KernelError, KernelWarning
from asc_runtime.environment import setting
from asc_runtime.fingerprint import digest

if TYPE_CHECKING:
    from asc_runtime.launch import LoadedKernel
    from asc_runtime.npu_launch import NpuKernel


@functools.cache
def _import_compiler() -> ModuleType:
    from asc.runtime import compiler  # It imports xDSL.

    # What an import makes lives for good. This moves it to the oldest generation, unexamined.
    if not gc.get_freeze_count():
        gc.freeze()
        gc.unfreeze()
    return compiler


class _CompilerLock:
    """One kernel is lowered at a time. A child of `fork` starts with the lock free."""

    def __init__(self) -> None:
        self._renew()
        os.register_at_fork(after_in_child=self._renew)

    def _renew(self) -> None:
        self._lock = threading.RLock()

    @contextmanager
    def use(self) -> Iterator[ModuleType]:
        """Gives the compiler. All that it allocates stays in use until it is done, so the garbage
        collector, which would take a third of the time, is paused."""
        with self._lock:
            was_collecting = gc.isenabled()
            gc.disable()
            try:
                yield _import_compiler()
            finally:
                if was_collecting:
                    gc.enable()


_COMPILER = _CompilerLock()


def print_ir(kernel: SourceFunction, arguments: Sequence[Argument], options: Options) -> str:
    with _COMPILER.use() as compiler:
        text: str = compiler.print_ir(kernel, arguments, options)
    return text


def _translate(
    kernel: SourceFunction, arguments: Sequence[Argument], options: Options
) -> Translation:
    is_fresh = options.always_compile or options.print_ir_before_all
    stored = None if is_fresh else StoredTranslations(kernel, arguments, options)
    if stored and (found := stored.find(roots_of(kernel, arguments))):
        return found
    with _COMPILER.use() as compiler:
        translation: Translation = compiler.translate(kernel, arguments, options)
    if stored:
        stored.add(translation)
    return translation


def _parameter(argument: Argument) -> abi.Parameter:
    name, role, value = argument
    if role is Role.STRUCT:
        return abi.Record(name, value.struct_size, value.struct_alignment)
    return (abi.Address if role is Role.ADDRESS else abi.Scalar)(name, value.name)


class Specialization:
    """`options.soc` names a chip."""

    def __init__(
        self, kernel: SourceFunction, arguments: Sequence[Argument], options: Options
    ) -> None:
        self.translation = _translate(kernel, arguments, options)
        self._options = options
        self.parameters = [_parameter(each) for each in arguments if each.role is not Role.CONSTANT]
        if self.translation.scratch:
            self.parameters.append(abi.Address("tile_scratch", "uint8", self.translation.scratch))
        self._on_model: LoadedKernel | None = None
        self._on_npu: NpuKernel | None = None
        self._has_warned = False
        if folder := setting("DUMP_PATH"):
            stem = f"{self.translation.symbol}-{digest(self.translation.text)[:8]}"
            suffix = "pto" if options.codegen == "pto" else "cpp"
            texts = {suffix: self.translation.text, "mlir": print_ir(kernel, arguments, options)}
            _dump(Path(folder), {f"{stem}.{each}": text for each, text in texts.items()})

    def report_findings(self, *, after_run: bool = False) -> None:
        """Reports what the constants showed to be wrong, but for what a run has reported."""
        level = CheckLevel.resolve(self._options.check)
        for kind, message, stops, label, offset in self.translation.findings:
            if level == "off" or (after_run and not stops):
                continue
            place = self.translation.source_line(label, offset)
            details = kind, f"{message}\n  {place}", (place,)
            if level == "error" and not after_run:
                raise KernelError(*details)
            warnings.warn_explicit(KernelWarning(*details), None, place.file, place.line)

    def launch(self, blocks: int, stream: int | None, values: tuple[Any, ...]) -> None:
        level = CheckLevel.resolve(self._options.check)
        if current_backend() is Backend.NPU:
            (self._on_npu or self._load_for_npu()).launch(
                blocks, stream, self._with_scratch(blocks, values)
            )
            return
        self.launch_on_model(blocks, stream, values, level)
        if self.translation.findings and not self._has_warned and level != "off":
            # The model would have stopped at these, so they are in code that has not run.
            self._has_warned = True
            self.report_findings(after_run=True)

    def launch_on_model(
        self, blocks: int, stream: int | None, values: tuple[Any, ...], level: CheckLevel
    ) -> None:
        """Wherever kernels are set to run."""
        loaded = self._on_model or self._load()
        loaded.launch(blocks, stream, self._with_scratch(blocks, values), level)

    def _with_scratch(self, blocks: int, values: tuple[Any, ...]) -> tuple[Any, ...]:
        size = self.translation.scratch
        return (*values, abi.Scratch(size * blocks)) if size else values

    def _in_cpp(self) -> Translation:
        if self._options.codegen != "pto":
            return self.translation
        from asc_runtime.toolchain.ptoas import assemble

        return self.translation._replace(text=assemble(self.translation.text, self._options.soc))

    def _load(self) -> LoadedKernel:
        # A kernel that is only emitted needs neither a C++ compiler nor the model.
        from asc.runtime.model import build_for_model
        from asc_runtime.launch import LoadedKernel

        options, translation = self._options, self._in_cpp()
        self._on_model = LoadedKernel(
            build_for_model(translation, options),
            translation.symbol,
            self.parameters,
            soc=options.soc,
            source=translation.text,
            auto_sync=options.auto_sync,
            locate=translation.locate,
            language="c++" if options.codegen == "pto" else "python",
        )
        return self._on_model

    def _load_for_npu(self) -> NpuKernel:
        from asc.runtime.npu import build_for_npu

        self.report_findings()
        self._on_npu = build_for_npu(self._in_cpp(), self.parameters, self._options)
        return self._on_npu


def _dump(folder: Path, texts: dict[str, str]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise ValueError(
            f"ASC_DUMP_PATH is {folder}, which cannot be written: {error.strerror}. Name another."
        ) from None
