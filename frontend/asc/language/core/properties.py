"""Facts of the chip, under the names that pyasc gives them."""

from typing import NamedTuple

from asc.errors import Refusal
from asc.language.generated.basic_sizes_and_traits import DEFAULT_C0_SIZE, ONE_BLK_SIZE
from asc.language.semantics import semantics

__all__ = ["DEFAULT_C0_SIZE", "ONE_BLK_SIZE", "TOTAL_L0C_SIZE", "TOTAL_L1_SIZE", "property"]


class Property(NamedTuple):
    memory: str
    """The memory whose size it is."""


TOTAL_L1_SIZE = Property("L1")
TOTAL_L0C_SIZE = Property("L0C")


def property(prop: Property | int) -> int:
    """The bytes that a property stands for, on the chip that the kernel is compiled for."""
    if isinstance(prop, int) and prop in (DEFAULT_C0_SIZE, ONE_BLK_SIZE):  # Every chip's.
        return prop
    if not isinstance(prop, Property):
        raise Refusal("asc.property takes a constant such as asc.TOTAL_L1_SIZE.", 0)
    return semantics("asc.property").soc.architecture.memories[prop.memory]
