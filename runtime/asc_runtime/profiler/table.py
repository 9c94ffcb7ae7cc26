"""An estimate as tables for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from asc_runtime.profiler import wording
from asc_runtime.profiler.estimate import Estimate

_BAR = 20


def tables_of(estimate: Estimate, lines: int) -> Iterator[RenderableType]:
    """It has the `lines` costliest source lines."""
    yield Text.assemble((estimate.kernel, "bold"), f": {wording.launch(estimate)}")
    yield Text.assemble(
        "Estimated time: ",
        (wording.duration(estimate.time_us), "bold"),
        f" ({wording.duration(estimate.launch_us)} to launch,"
        f" {wording.duration(estimate.run_us)} to run)",
    )
    yield Text.assemble("Bound by: ", (estimate.bound, "bold"), f". {estimate.advice}")
    yield Text(wording.traffic(estimate))
    if estimate.unrated:
        yield Text(wording.unrated(estimate), "yellow")

    shares = _table("Part", ">Busy", "", ">Busiest core")
    for each in estimate.pipes:
        name = f"{each.core} {each.pipe}"
        _add(shares, name, f"{each.busy:.0%}", _bar(each.busy), f"{each.busiest:.0%}")
    for name, busy in (("L2", estimate.traffic.l2_busy), ("HBM", estimate.traffic.hbm_busy)):
        _add(shares, name, f"{busy:.0%}", _bar(busy), "")

    memories = _table("Memory", ">Peak", "", ">Of")
    for name, peak, capacity, _ in estimate.memories:
        _add(memories, name, wording.size(peak), _bar(peak / capacity), wording.size(capacity))

    costs = _table("Line", "Pipe", ">Time on a core", ">Calls", "Source")
    for line in estimate.lines[:lines]:
        time, text = wording.duration(line.time_us), line.source.text.strip()
        _add(costs, wording.place(line.source), line.pipe, time, f"{line.calls:,}", text)

    for table in (shares, memories, costs):
        if table.row_count:
            yield ""
            yield table


def _table(*titles: str) -> Table:
    """A title that starts with `>` is that of a column of numbers."""
    columns = [
        Column(
            title.removeprefix(">"),
            justify="right" if title.startswith(">") else "left",
            no_wrap=title != "Source",
        )
        for title in titles
    ]
    return Table(*columns, box=None, pad_edge=False)


def _add(table: Table, *cells: str) -> None:
    """The author's text is never taken for markup, or for a terminal's codes."""
    plain = ("".join(each if each.isprintable() else " " for each in cell) for cell in cells)
    table.add_row(*map(Text, plain))


def _bar(share: float) -> str:
    return ("#" * round(min(share, 1) * _BAR)).ljust(_BAR, ".")
