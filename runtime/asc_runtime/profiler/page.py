"""Estimates as one HTML page, which loads nothing else."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from asc_runtime.diagnostics import SourceLine
from asc_runtime.profiler import roofline, wording
from asc_runtime.profiler.estimate import PIPES, Estimate


def page_of(estimates: Sequence[Estimate], total_us: float, left_out: int) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["percent"] = lambda share: f"{100 * min(share, 1):.3f}%"
    return environment.get_template("page.html.j2").render(
        estimates=estimates,
        total_us=total_us,
        left_out=left_out,
        wording=wording,
        roofline=roofline,
        timeline_of=_timeline_of,
    )


def _timeline_of(estimate: Estimate) -> dict[str, Any]:
    """For each slot its rows. A span is its start, its length, its call's number and its block."""
    calls: dict[tuple[str, SourceLine], int] = {}
    slots: dict[int, list[dict[str, Any]]] = {}
    for track in estimate.tracks:
        rows: dict[str, list[tuple[float, float, int, int]]] = {pipe: [] for pipe in PIPES}
        for api, source, block, pipe, start, time in track.spans:
            call = calls.setdefault((api, source), len(calls))
            rows[pipe].append((round(start, 4), round(time, 4), call, block))
        slots.setdefault(track.slot, []).extend(
            {"core": track.name, "pipe": pipe, "spans": spans, "cut": track.cut_at_us}
            for pipe, spans in rows.items()
            if spans
        )
    return {
        "end": estimate.run_us,
        "calls": [(api, wording.place(source), source.text.strip()) for api, source in calls],
        "slots": [rows for rows in slots.values() if rows],
    }
