"""Lays out a roofline: operations a second, against operations for each byte of global memory."""

import math
from typing import NamedTuple

from asc_catalog.chips import find_soc
from asc_runtime.profiler.estimate import Estimate, UnitUse

LEFT, RIGHT, TOP, BOTTOM = 56, 470, 16, 250
_PREFIXES = ("", "k", "M", "G", "T", "P", "E")


class Roofline(NamedTuple):
    """Places are in the picture's own units."""

    unit: UnitUse
    intensity: float
    point: tuple[float, float]
    roofs: dict[str, list[tuple[float, float]]]
    across: list[tuple[float, str]]
    up: list[tuple[float, str]]


def with_prefix(number: float) -> str:
    """Such as `1.5T`."""
    group = min(max(int(math.log10(number) + 1e-9) // 3, 0), len(_PREFIXES) - 1)
    return f"{number / 1000**group:.3g}{_PREFIXES[group]}"


def rooflines_of(estimate: Estimate) -> list[Roofline]:
    """One for each unit that computes. A kernel that moves nothing has none."""
    moved = estimate.traffic.read + estimate.traffic.written
    rates = find_soc(estimate.soc).architecture.rates
    ways = {"L2": rates["l2"], "HBM": rates["hbm"]}
    return [_lay_out(unit, unit.operations / moved, ways) for unit in estimate.units if moved]


def _lay_out(unit: UnitUse, intensity: float, ways: dict[str, float]) -> Roofline:
    peak = unit.peak_per_second
    ridges = [peak / rate for rate in ways.values()]
    across = _decades(min(intensity, *ridges) / 3, max(intensity, *ridges) * 3)
    least = 10.0 ** across[0]
    up = _decades(min(unit.per_second / 2, least * min(ways.values())), peak * 1.5)

    def x(value: float) -> float:
        return LEFT + (math.log10(value) - across[0]) / (len(across) - 1) * (RIGHT - LEFT)

    def y(value: float) -> float:
        return BOTTOM - (math.log10(value) - up[0]) / (len(up) - 1) * (BOTTOM - TOP)

    roofs = {
        name: [(LEFT, y(least * rate)), (x(peak / rate), y(peak)), (RIGHT, y(peak))]
        for name, rate in ways.items()
    }
    return Roofline(
        unit,
        intensity,
        (x(intensity), y(unit.per_second)),
        roofs,
        [(x(10.0**each), with_prefix(10.0**each)) for each in across],
        [(y(10.0**each), with_prefix(10.0**each)) for each in up],
    )


def _decades(low: float, high: float) -> range:
    return range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
