"""Turns the cycles of the model's replay into an `Estimate`, in the author's own lines."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import Any

from asc_catalog.chips import Soc
from asc_runtime.diagnostics import SourceLine
from asc_runtime.profiler.estimate import (
    PIPES,
    Area,
    Estimate,
    LineCost,
    MemoryUse,
    PipeUse,
    Span,
    Track,
    Traffic,
    UnitUse,
)

SATURATED = 0.75
"""A part that is busy for this share of the run bounds it."""

_ADVICE = {
    "launch": "Starting the cores takes longer than the run. Use fewer blocks, or fuse kernels.",
    "waiting": "No pipe is kept busy. Use two buffers, larger tiles, or fewer barriers.",
    "HBM": "HBM is saturated. Move fewer bytes, use again what is in L2, or fuse kernels.",
    "L2": "L2 is saturated. Use larger tiles, so that each byte is loaded fewer times.",
    "S": "The scalar unit is the limit. Use vector instructions, and fewer, longer ones.",
    "V": "The vector unit is the limit. Use fewer, longer instructions, or narrower types.",
    "M": "The cube is the limit. Only narrower types, or less padding, would shorten its work.",
    "MTE1": "Loads into L0 are the limit. Use larger tiles, so that each is loaded fewer times.",
    "MTE2": "Each core's loads are the limit. Use more cores, or whole, aligned lines of L2.",
    "MTE3": "Each core's stores are the limit. Use more cores, or whole, aligned lines of L2.",
    "FIX": "Moving results out of L0C is the limit. Sum more terms before each move.",
}


def read_estimate(
    found: dict[str, Any],
    kernel: str,
    soc: Soc,
    blocks: int,
    locate: Callable[[str, int], SourceLine],
) -> Estimate:
    rates = soc.architecture.rates
    cycle_us = 1e6 / rates["clock"]
    run_us = max(found["cycles"], 1) * cycle_us
    launch_us = rates["launch_us"] * min(blocks / found["most_blocks"], 1)
    kinds = ["cube"] * found["cube_cores"] + ["vector"] * found["vector_cores"]
    sources = [locate(each["file"], each["line"]) for each in found["origins"]]
    pipes = tuple(_pipes(found, kinds))
    traffic = Traffic(
        *(found[f"{way}_bytes"] for way in ("read", "written", "l2", "hbm")),
        *(found[f"{way}_bytes"] / rates[way] / run_us * 1e6 for way in ("l2", "hbm")),
    )
    bound = "launch" if launch_us > run_us else _bound(pipes, traffic)
    return Estimate(
        kernel=kernel,
        soc=soc.name,
        blocks=blocks,
        launches=1,
        launch_us=launch_us,
        run_us=run_us,
        bound=bound,
        advice=_ADVICE[bound],
        pipes=pipes,
        memories=tuple(_memories(found, soc, locate)),
        traffic=traffic,
        units=tuple(_units(found, soc, run_us)),
        lines=_lines(found, sources, cycle_us),
        unrated=tuple(sorted({each["api"] for each in found["origins"] if each["is_guessed"]})),
        tracks=tuple(_tracks(found, kinds, sources, cycle_us)),
    )


def _pipes(found: dict[str, Any], kinds: Sequence[str]) -> Iterator[PipeUse]:
    for kind in dict.fromkeys(kinds):
        tracks = [each for i, each in enumerate(found["tracks"]) if kinds[i % len(kinds)] == kind]
        for index, pipe in enumerate(PIPES):
            shares = [each["busy"][index] / max(found["cycles"], 1) for each in tracks]
            if any(shares):
                yield PipeUse(kind, pipe, fmean(shares), max(shares))


def _bound(pipes: Sequence[PipeUse], traffic: Traffic) -> str:
    """A copy holds its pipe while it queues for memory, so the memories are asked first."""
    shares = {round(each.busiest, 3): each.pipe for each in reversed(pipes)}
    if shares and max(shares) >= SATURATED and shares[max(shares)] in ("S", "V", "M", "MTE1"):
        return shares[max(shares)]
    for candidates in ({traffic.l2_busy: "L2", traffic.hbm_busy: "HBM"}, shares):
        if candidates and max(candidates) >= SATURATED:
            return candidates[max(candidates)]
    return "waiting"


def _memories(
    found: dict[str, Any], soc: Soc, locate: Callable[[str, int], SourceLine]
) -> Iterator[MemoryUse]:
    for memory in found["memories"]:
        areas = tuple(
            Area(each["name"], each["begin"], each["end"], locate(each["file"], each["line"]))
            for each in memory["areas"]
        )
        if areas:
            # A kernel may also take the end of L1, which is otherwise reserved.
            capacity = max(soc.architecture.memories[memory["name"]], memory["peak"])
            yield MemoryUse(memory["name"], memory["peak"], capacity, areas)


def _units(found: dict[str, Any], soc: Soc, run_us: float) -> Iterator[UnitUse]:
    for unit, cores in (("cube", soc.cube_cores), ("vector", soc.vector_cores)):
        operations, cycles = found[unit]["operations"], found[unit]["cycles"]
        if operations and cycles:
            peak = operations / cycles * cores * soc.architecture.rates["clock"]
            yield UnitUse(unit, operations, operations / run_us * 1e6, peak)


def _lines(
    found: dict[str, Any], sources: Sequence[SourceLine], cycle_us: float
) -> tuple[LineCost, ...]:
    groups = defaultdict(list)
    for source, origin in zip(sources, found["origins"], strict=True):
        for pipe, cycles in enumerate(origin["busy"]):
            if cycles:
                groups[source, pipe].append(origin)
    cores = [sum(each["busy"][i] > 0 for each in found["tracks"]) for i in range(len(PIPES))]
    lines = [
        LineCost(
            source,
            tuple(sorted({each["api"] for each in origins})),
            PIPES[pipe],
            sum(sorted(each["busy"][pipe] for each in origins)) / cores[pipe] * cycle_us,
            sum(each["calls"] for each in origins),
            sum(each["bytes"][pipe] for each in origins),
        )
        for (source, pipe), origins in groups.items()
    ]
    return tuple(sorted(lines, key=lambda each: (-each.time_us, each.source, each.pipe)))


def _tracks(
    found: dict[str, Any], kinds: Sequence[str], sources: Sequence[SourceLine], cycle_us: float
) -> Iterator[Track]:
    apis = [each["api"] for each in found["origins"]]
    for index, track in enumerate(found["tracks"]):
        slot, member = divmod(index, len(kinds))
        kind = kinds[member]
        number = slot * kinds.count(kind) + member - kinds.index(kind)
        spans = tuple(
            Span(apis[i], sources[i], block, PIPES[pipe], start * cycle_us, cycles * cycle_us)
            for i, block, pipe, start, cycles in track["spans"]
        )
        cut = None if track["cut_at"] < 0 else track["cut_at"] * cycle_us
        yield Track(f"{kind} core {number}", slot, spans, cut)
