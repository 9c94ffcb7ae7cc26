"""The estimates of some launches, and the forms in which they can be shown."""

import io
import json
from collections.abc import Iterator, Sequence

from rich.console import Console, RenderableType
from rich.text import Text

from asc_runtime.profiler import wording
from asc_runtime.profiler.estimate import Estimate
from asc_runtime.profiler.table import tables_of
from asc_runtime.profiler.trace import trace_of

MOST_SHOWN = 20
"""The table and the page have no more launches than this."""


class Profile(Sequence[Estimate]):
    """The launches, in their order. Those that are alike stand once."""

    def __init__(self, estimates: Sequence[Estimate]) -> None:
        self._estimates = tuple(estimates)

    def __len__(self) -> int:
        return len(self._estimates)

    def __getitem__(self, index: int) -> Estimate:  # type: ignore[override]
        return self._estimates[index]

    def __repr__(self) -> str:
        launches = sum(each.launches for each in self)
        return f"<Profile: {launches} launched, estimated at {wording.duration(self.time_us)}>"

    def __str__(self) -> str:
        return self.table()

    @property
    def time_us(self) -> float:
        """The estimated time of all launches, one after the other."""
        return sum(each.time_us * each.launches for each in self)

    def table(self, lines: int = 10) -> str:
        """For a terminal, with the `lines` costliest source lines of each launch."""
        text = io.StringIO()
        self.show(Console(file=text, width=120, color_system=None, force_jupyter=False), lines)
        return "\n".join(line.rstrip() for line in text.getvalue().splitlines())

    def show(self, console: Console, lines: int = 10) -> None:
        for part in self._parts(lines):
            console.print(part)

    def json(self) -> str:
        """All but the timeline."""
        whole = {"note": wording.CAVEAT, "estimated_time_us": self.time_us}
        return json.dumps({**whole, "launches": [each.summary() for each in self]}, indent=2) + "\n"

    def trace(self) -> str:
        """The timeline, for Perfetto."""
        return json.dumps(trace_of(self), separators=(",", ":")) + "\n"

    def html(self) -> str:
        """One page that needs no other file, and no network."""
        from asc_runtime.profiler.page import page_of  # It imports Jinja.

        return page_of(self._shown(), self.time_us, max(len(self) - MOST_SHOWN, 0))

    def _shown(self) -> list[Estimate]:
        ranks = sorted(range(len(self)), key=lambda i: -self[i].time_us * self[i].launches)
        return [self[i] for i in sorted(ranks[:MOST_SHOWN])]

    def _parts(self, lines: int) -> Iterator[RenderableType]:
        for estimate in self._shown():
            yield from tables_of(estimate, lines)
            yield ""
        if len(self) > MOST_SHOWN:
            yield Text(f"The {len(self) - MOST_SHOWN} that cost least are only in the JSON.")
        if sum(each.launches for each in self) > 1:
            yield Text(f"Estimated time of all launches: {wording.duration(self.time_us)}")
        yield Text(wording.CAVEAT, "dim")
