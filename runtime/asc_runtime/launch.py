"""Loads a kernel's binary, and launches it on the CPU model through ACL."""

import functools
import operator
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from asc_catalog.chips import find_soc
from asc_runtime.abi import Layout, Parameter, checked_blocks
from asc_runtime.acl.library import model_path
from asc_runtime.arrays import borrow
from asc_runtime.diagnostics import CheckLevel
from asc_runtime.profiler.recording import current_recording
from asc_runtime.report import Finding, Locate, Reporter
from asc_runtime.tensor_lists import describe_list

if TYPE_CHECKING:
    from asc_runtime.native import _launch


class LoadedKernel:
    """One kernel of a binary, ready to launch from any thread."""

    def __init__(
        self,
        binary: bytes,
        name: str,
        parameters: Sequence[Parameter],
        *,
        soc: str | None = None,
        source: str = "",
        auto_sync: bool = True,
        locate: Locate = lambda _: None,
        language: Literal["python", "c++"] = "python",
    ) -> None:
        """`source` is the Ascend C text, and `locate` leads from its lines to the author's.

        A kernel whose `language` is "c++" may follow raw pointers, and its reports speak C++.
        """
        acl = _model()
        from asc_runtime.native import _launch  # Emitting needs no native code.

        self._name, self._soc = name, find_soc(soc)
        self._layout = Layout(name, parameters)
        self._reporter = Reporter(name, source, locate)
        self._kernel = _launch.Kernel(
            acl,
            binary,
            name,
            self._layout.addresses,
            borrow,
            describe_list,
            self._soc.name,
            source.encode(errors="surrogateescape"),
            auto_sync,
            language == "python",
        )

    def launch(
        self, blocks: int, stream: int | None, args: tuple[object, ...], check: CheckLevel
    ) -> None:
        """Runs the kernel to its end, prints its output, and reports its faults."""
        checked_blocks(self._name, blocks)
        packed = self._layout.pack(args)
        call = blocks, stream_handle(stream), packed, args, check != "off"
        if recording := current_recording():
            with recording.estimating(self._name, self._soc, blocks, self._reporter.line_at):
                report = self._kernel.launch(*call)
        else:
            report = self._kernel.launch(*call)
        if report is not None:
            output, findings = report
            if not (recording and recording.quiet):
                sys.stdout.write(output)
            self._reporter.report(map(Finding._make, findings), CheckLevel(check))


def stream_handle(stream: Any) -> int:
    """A stream is a number, an `asc.acl.Stream`, torch_npu's, or a ctypes pointer as in pyasc."""
    if stream is None:
        return 0
    return operator.index(getattr(stream, "npu_stream", getattr(stream, "value", stream)) or 0)


@functools.cache
def _model() -> "_launch.AclLibrary":
    path = model_path()
    from asc_runtime.native import _launch  # Emitting needs no native code.

    return _launch.AclLibrary(os.fsencode(path))
