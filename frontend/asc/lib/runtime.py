"""Streams and the current chip, under pyasc's names."""

from asc.runtime.config import current_soc
from asc_runtime import launch


def current_platform() -> str:
    """The name of the chip that kernels are compiled for."""
    return current_soc().name


def current_stream(device_id: int | None = None) -> int:
    """The stream that a launch uses when it names none."""
    return launch.default_stream()


def synchronize(stream_handle: int | None = None, timeout: int = 0) -> None:
    """Waits for the launches on a stream."""
    launch.synchronize(stream_handle or current_stream())
