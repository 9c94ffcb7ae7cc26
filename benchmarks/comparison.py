"""Times two things in turns, so that a busy machine slows both alike."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

Trial = Callable[[], float]
"""Does the work once, and returns the seconds that count."""


@dataclass(frozen=True)
class Comparison:
    """Our time and a peer's, and the ratio that ours should not exceed."""

    name: str
    peer: str
    ours: float
    theirs: float
    target: float | None
    in_bytes: bool = False
    """Whether the two are sizes of memory rather than times."""

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs


def timed(work: Callable[[], object]) -> Trial:
    """The trial in which all of `work` counts."""

    def trial() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return trial


def timed_blas(work: Callable[[], object]) -> Trial:
    """The same for a BLAS, whose threads spin for a while and would slow the next trial."""

    def trial() -> float:
        seconds = timed(work)()
        time.sleep(0.2)
        return seconds

    return trial


def medians(ours: Trial, theirs: Trial, rounds: int) -> tuple[float, float]:
    """The median time of each, after a first round that warms both up."""
    times = [(ours(), theirs()) for _ in range(rounds + 1)][1:]
    return statistics.median(t for t, _ in times), statistics.median(t for _, t in times)
