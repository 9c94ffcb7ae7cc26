"""The three checks before compiling: an entry point, synchronised copies, and buffers that fit."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from asc_catalog.chips import Architecture
from asc_runtime.toolchain.process import ToolchainError
from asc_runtime.toolchain.scan.entry_points import Function, Program
from asc_runtime.toolchain.scan.preprocessor import Word

_COPY = re.compile(r"DataCopy(Pad)?|(asc_)?copy_(gm\w+|\w+gm(_\w+)?)|TLOAD|TSTORE")
_SYNCHRONIZATION = re.compile(
    r"EnQue|DeQue|WaitFlag|wait_flag|Lock|get_buf|asc_sync\w*|asc_lock|TSYNC|Event|PIPE_(ALL|MTE\d)"
    r"|SyncAll|IBWait|GroupBarrier|REGIST_MATMUL_OBJ"  # These have barriers of their own.
)
_RESERVES = ("InitBuffer", "InitBufPool", "LocalTensor", "LocalMemAllocator")
_STRICT_ARCHITECTURE = "310p"
"""Where a copy with no synchronisation is an error, and not a warning."""


class Problem(NamedTuple):
    """What one check has found."""

    check: Literal["entry-point", "synchronization", "capacity"]
    is_error: bool
    place: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {'error' if self.is_error else 'warning'}: {self.message}"


class ValidationError(ToolchainError):
    """A text has failed a check. `problems` has its warnings too."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class ValidationWarning(UserWarning):
    """A text may be wrong, and was built all the same."""


def check(program: Program, architecture: Architecture, *, needs_kernel: bool) -> Iterator[Problem]:
    if needs_kernel and not program.kernels:
        yield Problem(
            "entry-point",
            True,
            program.name,
            'there is no entry point. Define a kernel, as in `extern "C" __global__ __aicore__ void'
            " name(GM_ADDR x) { ... }`.",
        )
    for kernel in program.kernels:
        yield from _check_synchronization(kernel, program.reach(kernel), architecture)
    if any(word.text in _RESERVES for word in program.expansion.words):
        yield from _check_capacity(program, architecture)


def _check_synchronization(
    kernel: Function, words: Sequence[Word], architecture: Architecture
) -> Iterator[Problem]:
    calls = (word for word, after in itertools.pairwise(words) if after.text in ("(", "<"))
    copy = next((word for word in calls if _COPY.fullmatch(word.text)), None)
    if copy and not any(map(_SYNCHRONIZATION.fullmatch, {word.text for word in words})):
        yield Problem(
            "synchronization",
            architecture.name == _STRICT_ARCHITECTURE,
            copy.place,
            f"{kernel.name.text} calls {copy.text}, and has no synchronisation: nothing waits for"
            " the copy. Pass the tensor through a queue (EnQue and DeQue), or add SetFlag and"
            " WaitFlag, or PipeBarrier<PIPE_ALL>().",
        )


def _check_capacity(program: Program, architecture: Architecture) -> Iterator[Problem]:
    from asc_runtime.toolchain.scan.buffers import overflows  # It imports a parser.

    for each in overflows(program, architecture):
        capacity = architecture.memories[each.memory]
        listed = "".join(f"\n  {buffer.place}: {buffer.size} bytes" for buffer in each.buffers)
        yield Problem(
            "capacity",
            True,
            each.buffers[-1].place,
            f"the buffers of {each.kernel} take {each.total} bytes of {each.memory}, and the"
            f" {architecture.title} has {capacity}. Make them {each.total - capacity} bytes"
            f" smaller, with smaller tiles or fewer buffers to a queue.{listed}",
        )
