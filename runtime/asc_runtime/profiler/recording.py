"""Collects the time of each launch: an estimate on the model, or a measurement on an NPU."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from asc_catalog.chips import Soc, known_chips
from asc_runtime.acl.library import Library, model_library

if TYPE_CHECKING:
    from asc_runtime.diagnostics import SourceLine
    from asc_runtime.profiler.estimate import Estimate

SPANS_OF_A_LAUNCH = 100_000
SPANS_IN_ALL = 500_000


class Recording:
    """Launches that are alike share one entry of `estimates`, which counts them."""

    def __init__(self, *, timeline: bool = False, quiet: bool = False) -> None:
        """`quiet` drops what kernels print on the model."""
        self.quiet = quiet
        self.measured_us: list[float] = []
        self._spans_left = SPANS_IN_ALL if timeline else 0
        self._estimates: dict[object, Estimate] = {}
        self._lock = threading.Lock()

    @property
    def estimates(self) -> list[Estimate]:
        return list(self._estimates.values())

    @property
    def is_empty(self) -> bool:
        return not (self.measured_us or self._estimates)

    @property
    def time_us(self) -> float:
        return sum(self.measured_us) + sum(each.time_us * each.launches for each in self.estimates)

    @contextmanager
    def of_this_thread(self) -> Iterator[Recording]:
        token = _OF_THREAD.set(self)
        try:
            yield self
        finally:
            _OF_THREAD.reset(token)

    @contextmanager
    def of_every_thread(self) -> Iterator[Recording]:
        _OF_PROCESS.append(self)
        try:
            yield self
        finally:
            _OF_PROCESS.remove(self)

    @contextmanager
    def estimating(
        self, kernel: str, soc: Soc, blocks: int, locate: Callable[[str, int], SourceLine]
    ) -> Iterator[None]:
        """Goes round one launch on the model."""
        from asc_runtime.profiler.reading import read_estimate

        library, spans = model_library(), min(self._spans_left, SPANS_OF_A_LAUNCH)
        library.call("aclmodelStartProfiling", _rates_of(soc), max(spans, 0))
        try:
            yield
        finally:
            text = library.call("aclmodelStopProfiling")
        if text is None:
            return
        found = json.loads(text.decode(errors="replace"))
        key = locate, blocks, found["cycles"]
        with self._lock:
            if known := self._estimates.get(key):
                self._estimates[key] = known._replace(launches=known.launches + 1)
            else:
                self._estimates[key] = read_estimate(found, kernel, soc, blocks, locate)
                self._spans_left -= sum(len(each["spans"]) for each in found["tracks"])

    @contextmanager
    def measuring(self, library: Library, stream: int) -> Iterator[None]:
        """Goes round the queueing of one launch on an NPU, and waits for it."""
        with ExitStack() as releases:
            events = []
            for _ in range(2):
                events.append(library.call("aclrtCreateEvent"))
                releases.callback(library.call, "aclrtDestroyEvent", events[-1])
            library.call("aclrtRecordEvent", events[0], stream)
            yield
            library.call("aclrtRecordEvent", events[1], stream)
            library.call("aclrtSynchronizeStream", stream)
            self.measured_us.append(1000 * library.call("aclrtEventElapsedTime", *events))


_OF_THREAD: ContextVar[Recording | None] = ContextVar("recording", default=None)
_OF_PROCESS: list[Recording] = []


def current_recording() -> Recording | None:
    return _OF_THREAD.get() or (_OF_PROCESS[-1] if _OF_PROCESS else None)


class ProfileError(RuntimeError):
    """There is nothing to estimate, or nothing to estimate it with."""


def _rates_of(soc: Soc) -> bytes:
    if not soc.architecture.rates:
        known = (each.title for each in known_chips().architectures.values() if each.rates)
        raise ProfileError(
            f"no rates are published for the {soc.name}, so its time cannot be estimated."
            f" Choose a chip of the {' or the '.join(known)} with `set_platform`."
        )
    return "\n".join(f"{name} {rate}" for name, rate in soc.architecture.rates.items()).encode()
