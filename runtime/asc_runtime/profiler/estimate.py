"""What the profiler says of one launch. Times are estimates, in microseconds."""

from typing import Any, NamedTuple

from asc_runtime.diagnostics import SourceLine

PIPES = ("S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX")


class PipeUse(NamedTuple):
    """The share of the run for which a pipe is busy, on one kind of core."""

    core: str
    pipe: str
    busy: float
    """The mean of the cores in use."""
    busiest: float


class Area(NamedTuple):
    name: str
    begin: int
    end: int
    source: SourceLine


class MemoryUse(NamedTuple):
    """A local memory, on the core that uses the most of it."""

    name: str
    peak: int
    capacity: int
    areas: tuple[Area, ...]


class Traffic(NamedTuple):
    """The bytes that copies move to and from global memory, and the ways that they take."""

    read: int
    written: int
    l2: int
    hbm: int
    l2_busy: float
    hbm_busy: float


class LineCost(NamedTuple):
    """What the calls of one source line give one pipe to do."""

    source: SourceLine
    apis: tuple[str, ...]
    pipe: str
    time_us: float
    """The mean of the cores that use the pipe."""
    calls: int
    gm_bytes: int


class UnitUse(NamedTuple):
    """The arithmetic of the cube or the vector units: a point of the roofline."""

    unit: str
    operations: float
    per_second: float
    peak_per_second: float
    """What the whole chip could do of the same instructions."""


class Span(NamedTuple):
    """A call's time on a pipe. It is counted from the end of the launch's overhead."""

    api: str
    source: SourceLine
    block: int
    pipe: str
    start_us: float
    time_us: float


class Track(NamedTuple):
    """A core of the chip. Those of one `slot` run a block together, and then the next."""

    name: str
    slot: int
    spans: tuple[Span, ...]
    cut_at_us: float | None
    """From where on spans were left out, if any were."""


class Estimate(NamedTuple):
    kernel: str
    soc: str
    blocks: int
    launches: int
    """How many launches were like this one."""
    launch_us: float
    run_us: float
    bound: str
    """A pipe, `HBM`, `L2`, `launch` or `waiting`."""
    advice: str
    pipes: tuple[PipeUse, ...]
    memories: tuple[MemoryUse, ...]
    traffic: Traffic
    units: tuple[UnitUse, ...]
    lines: tuple[LineCost, ...]
    """The costliest first."""
    unrated: tuple[str, ...]
    """The APIs that have no published rate. Their time is likely to be too short."""
    tracks: tuple[Track, ...]

    @property
    def time_us(self) -> float:
        return self.launch_us + self.run_us

    def busy(self, pipe: str) -> float:
        """A pipe's share of the run, on the kind of core where it is greater."""
        if pipe not in PIPES:
            raise ValueError(f"{pipe!r} is not a pipe. Name one of: {', '.join(PIPES)}.")
        return max((each.busy for each in self.pipes if each.pipe == pipe), default=0.0)

    def summary(self) -> dict[str, Any]:
        """All but the timeline, as JSON has it."""
        fields = _plain(self._replace(tracks=()))
        del fields["tracks"]
        return {"kernel": self.kernel, "estimated_time_us": self.time_us, **fields}


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: _plain(item) for name, item in value._asdict().items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
