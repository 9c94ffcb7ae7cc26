"""The chips that a kernel can be built for, from `socs.yaml`."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

CORES_OF_KERNEL_TYPE = {
    "AIV_ONLY": (0, 1),
    "AIC_ONLY": (1, 0),
    "MIX_AIV_1_0": (0, 1),
    "MIX_AIC_1_0": (1, 0),
    "MIX_AIC_1_1": (1, 1),
    "MIX_AIC_1_2": (1, 2),
}
"""The cube and vector cores of each block, on a chip that has the two kinds."""

_FAMILIES = {name: name for name in ("310p", "910b", "910_93", "950", "950pr")}
_FAMILIES |= {"950dt": "950", "a2": "910b", "a3": "910_93"}


class Architecture(NamedTuple):
    """What a generation of chips shares. `memories` and `alignments` are in bytes."""

    name: str
    title: str
    npu_arch: str
    aicore_archs: Mapping[str, str]
    memories: Mapping[str, int]
    alignments: Mapping[str, int]
    system_workspace: int
    split_cores: bool
    rates: Mapping[str, float]
    """By their paths in the file, such as `paths.L0A.0`. Empty if none is published."""


class Soc(NamedTuple):
    """One product."""

    name: str
    architecture: Architecture
    cube_cores: int
    vector_cores: int


class Chips(NamedTuple):
    """The whole of `socs.yaml`."""

    architectures: Mapping[str, Architecture]
    socs: Mapping[str, Soc]
    default: str


@cache
def known_chips() -> Chips:
    """The chips that this SDK was built with."""
    # The generator imports this module before it has written that one.
    from asc_catalog.generated.socs import CHIPS

    return CHIPS


def find_soc(name: str | None = None) -> Soc:
    """The chip with that name, in any case, with or without "Ascend"; or else the default one.

    A family, such as `910B`, or an architecture, such as `dav-2201`, stands for its first chip.
    """
    chips = known_chips()
    wanted = (name or chips.default).lower().removeprefix("ascend")
    names = {soc.name.lower().removeprefix("ascend"): soc for soc in chips.socs.values()}
    if wanted in names:
        return names[wanted]
    for known, soc in names.items():
        if wanted == soc.architecture.npu_arch or known.startswith(_FAMILIES.get(wanted, "?")):
            return soc
    raise ValueError(f"'{name}' is not a known chip. Name one of: {', '.join(chips.socs)}.")
