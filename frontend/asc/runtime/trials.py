"""Runs a kernel in one configuration, to learn its time or why it cannot be used."""

import contextlib
import statistics
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from asc.errors import CompileError
from asc.runtime.config import Backend, current_backend
from asc.runtime.launch_options import LaunchOptions
from asc.runtime.saved_arrays import SavedArrays, on_host
from asc.runtime.specialization import Specialization
from asc_runtime.abi import MAX_BLOCKS
from asc_runtime.diagnostics import CheckLevel, KernelError
from asc_runtime.profiler.recording import Recording
from asc_runtime.toolchain import ToolchainError

MEASUREMENTS = 9
"""Of each configuration on an NPU, after one launch that warms it up."""

Prepared = tuple[Specialization, LaunchOptions, tuple[Any, ...]]


class Trial(NamedTuple):
    config: Mapping[str, Any]
    time_us: float | None
    """An estimate on the model, and the median of measurements on an NPU. None if it is dropped."""
    fault: Exception | None = None


def run_trial(
    config: Mapping[str, Any], prepare: Callable[[], Prepared], saved: SavedArrays, check: bool
) -> Trial:
    """The arrays are as they were afterwards, whatever happens."""
    try:
        kernel, launch, values = prepare()
        if not 1 <= launch.core_num <= MAX_BLOCKS:
            cause = f"it has {launch.core_num} blocks, and a launch has 1 to {MAX_BLOCKS}."
            return Trial(config, None, ValueError(cause))
        if current_backend() is Backend.NPU:
            return Trial(config, _measure(kernel, launch, values, saved, check))
        with Recording(quiet=True).of_this_thread() as recording:
            level = CheckLevel.ERROR if check else CheckLevel.OFF
            kernel.launch_on_model(*launch, values, level)
        return Trial(config, recording.time_us)
    except (CompileError, KernelError, ToolchainError) as error:
        return Trial(config, None, error.with_traceback(None))
    finally:
        saved.restore()


def _measure(
    kernel: Specialization,
    launch: LaunchOptions,
    values: tuple[Any, ...],
    saved: SavedArrays,
    check: bool,
) -> float:
    if check:
        # A kernel that the model cannot build may still be right for the chip.
        with contextlib.suppress(ToolchainError):
            copies = tuple(map(on_host, values))
            kernel.launch_on_model(launch.core_num, None, copies, CheckLevel.ERROR)
    with Recording().of_this_thread() as recording:
        for _ in range(1 + MEASUREMENTS):
            saved.restore()
            kernel.launch(*launch, values)
    return statistics.median(recording.measured_us[1:])
