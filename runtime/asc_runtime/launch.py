"""Loads a kernel's binary, and launches it on the CPU model through ACL."""

import functools
import operator
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from asc_catalog.chips import find_soc
from asc_runtime.abi import Layout, Parameter
from asc_runtime.arrays import array_dtype, borrow
from asc_runtime.diagnostics import CheckLevel
from asc_runtime.report import Finding, Locate, Reporter
from asc_runtime.tensor_lists import describe_list

if TYPE_CHECKING:
    from asc_runtime.native import _launch

__all__ = ["MAX_BLOCKS", "LoadedKernel", "array_dtype", "default_stream", "synchronize"]

MAX_BLOCKS = 65535

_MODEL = Path(__file__).absolute().parent / "native" / "libasc_model.so"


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

        self._name = name
        self._layout = Layout(name, parameters)
        self._reporter = Reporter(name, source, locate)
        self._kernel = _launch.Kernel(
            acl,
            binary,
            name,
            self._layout.addresses,
            borrow,
            describe_list,
            find_soc(soc).name,
            source.encode(errors="surrogateescape"),
            auto_sync,
            language == "python",
        )

    def launch(
        self, blocks: int, stream: int | None, args: tuple[object, ...], check: CheckLevel
    ) -> None:
        """Runs the kernel to its end, prints its output, and reports its faults."""
        if not 1 <= operator.index(blocks) <= MAX_BLOCKS:
            raise ValueError(
                f"{self._name} is launched with {blocks} blocks. Give 1 to {MAX_BLOCKS}."
            )
        packed = self._layout.pack(args)
        report = self._kernel.launch(blocks, stream or 0, packed, args, check != "off")
        if report is not None:
            output, findings = report
            sys.stdout.write(output)
            self._reporter.report(map(Finding._make, findings), CheckLevel(check))


@functools.cache
def default_stream() -> int:
    """The stream that launches go to unless they name another."""
    return _model().create_stream()


def synchronize(stream: int | None = None) -> None:
    """Waits for what was launched on a stream."""
    _model().synchronize(stream or 0)


@functools.cache
def _model() -> "_launch.AclLibrary":
    if not _MODEL.is_file():
        raise ImportError(
            f"the CPU model is not built: {_MODEL} is missing. "
            "Install asc-sdk again, or run `make native` in its checkout."
        )
    from asc_runtime.native import _launch  # Emitting needs no native code.

    return _launch.AclLibrary(os.fsencode(_MODEL))
