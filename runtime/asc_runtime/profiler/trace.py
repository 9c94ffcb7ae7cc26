"""Estimates in the Trace Event Format, which Perfetto and chrome://tracing open."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from asc_runtime.profiler import wording
from asc_runtime.profiler.estimate import PIPES, Estimate


def trace_of(estimates: Sequence[Estimate]) -> dict[str, Any]:
    """The launches follow each other. A core is a process, and its pipes are threads."""
    return {
        "displayTimeUnit": "ns",
        "otherData": {"note": wording.CAVEAT},
        "traceEvents": list(_events(estimates)),
    }


def _events(estimates: Sequence[Estimate]) -> Iterator[dict[str, Any]]:
    yield _name("process_name", 1, 0, "launches (estimated)")
    numbers, processes, threads = count(2), dict[str, int](), set[int]()
    start = 0.0
    for estimate in estimates:
        details = {"launch": wording.launch(estimate), "bound": estimate.bound}
        yield _slice(estimate.kernel, 1, 1, start, estimate.time_us, details)
        first = start + estimate.launch_us
        for track in estimate.tracks:
            if track.name not in processes:
                processes[track.name] = next(numbers)
                yield _name("process_name", processes[track.name], 0, track.name)
            process = processes[track.name]
            for api, source, block, pipe, at, time in track.spans:
                # Perfetto takes the number of a thread to be unique among all processes.
                thread = 100_000 + process * len(PIPES) + PIPES.index(pipe)
                if thread not in threads:
                    threads.add(thread)
                    yield _name("thread_name", process, thread, pipe)
                details = {"line": wording.place(source), "source": source.text.strip()}
                yield _slice(api, process, thread, first + at, time, {**details, "block": block})
            if track.cut_at_us is not None:
                cut = {"name": "later calls are left out", "ph": "i", "s": "p", "pid": process}
                yield {**cut, "ts": first + track.cut_at_us}
        start += estimate.time_us


def _name(kind: str, process: int, thread: int, name: str) -> dict[str, Any]:
    return {"name": kind, "ph": "M", "pid": process, "tid": thread, "args": {"name": name}}


def _slice(
    name: str, process: int, thread: int, start: float, time: float, details: dict[str, Any]
) -> dict[str, Any]:
    """A viewer counts whole nanoseconds, and drops a slice that overlaps the one before."""
    begin, end = round(start * 1000), round((start + time) * 1000 - 0.01)
    place = {"pid": process, "tid": thread, "ts": begin / 1000, "dur": max(end - begin, 0) / 1000}
    return {"name": name, "ph": "X", **place, "args": details}
