"""Facts of the chip, under the names that pyasc gives them."""

from typing import NamedTuple

from asc.errors import Refusal
from asc.language.semantics import semantics

__all__ = ["DEFAULT_C0_SIZE", "ONE_BLK_SIZE", "TOTAL_L0C_SIZE", "TOTAL_L1_SIZE", "property"]

_BLOCK_BYTES = 32


class Property(NamedTuple):
    memory: str | None
    """The memory whose size it is. Without one, it is the size of a block."""


DEFAULT_C0_SIZE = Property(None)
ONE_BLK_SIZE = Property(None)
TOTAL_L1_SIZE = Property("L1")
TOTAL_L0C_SIZE = Property("L0C")


def property(prop: Property) -> int:
    """The bytes that a property stands for, on the chip that the kernel is compiled for."""
    if not isinstance(prop, Property):
        raise Refusal("asc.property takes a constant such as asc.TOTAL_L1_SIZE.", 0)
    memories = semantics("asc.property").soc.architecture.memories
    return memories[prop.memory] if prop.memory else _BLOCK_BYTES
