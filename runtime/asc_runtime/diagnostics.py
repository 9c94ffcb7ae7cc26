"""The faults that the CPU model finds, and how strictly they are taken."""

from enum import StrEnum
from typing import NamedTuple

from asc_runtime.environment import setting


class Kind(StrEnum):
    """What sort of fault it is."""

    RACE = "race"
    CROSS_CORE_RACE = "cross-core-race"
    OUT_OF_BOUNDS = "out-of-bounds"
    MISALIGNED = "misaligned"
    UNINITIALIZED = "uninitialized"
    CAPACITY = "capacity"
    QUEUE = "queue"
    SYNC = "sync"
    DEADLOCK = "deadlock"
    PARAMETER = "parameter"
    STATE = "state"
    ARITHMETIC = "arithmetic"
    ASSERT = "assert"


class CheckLevel(StrEnum):
    """What becomes of a fault that the hardware would not stop at."""

    OFF = "off"
    WARN = "warn"
    ERROR = "error"

    @staticmethod
    def resolve(option: str | None = None) -> "CheckLevel":
        """The level that a kernel's `check=` option gives, or else ASC_CHECK, or else `warn`."""
        value = (setting("CHECK") or "warn") if option is None else option
        try:
            return _LEVELS[value]
        except (KeyError, TypeError):
            origin = "ASC_CHECK" if option is None else "the option `check`"
            raise ValueError(f"{origin} is {value!r}. Set it to off, warn or error.") from None


_LEVELS = {level.value: level for level in CheckLevel}


class SourceLine(NamedTuple):
    """A line of the author's source."""

    file: str
    line: int
    function: str
    text: str

    def __str__(self) -> str:
        function = f", in {self.function}" if self.function else ""
        text = f"\n    {self.text.strip()}" if self.text.strip() else ""
        return f"{self.file}:{self.line}{function}{text}"


class _Fault(Exception):
    """`lines` has the place of the fault, and then the other that has a part in it, if any."""

    def __init__(self, kind: Kind | str, message: str, lines: tuple[SourceLine, ...] = ()) -> None:
        super().__init__(kind, message, lines)
        self.kind = Kind(kind)
        self.message = message
        self.lines = lines

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


class KernelError(_Fault):
    """A fault that the hardware would trap or hang on, or any fault at the level `error`."""


class KernelWarning(_Fault, UserWarning):
    """A fault that the hardware would pass over in silence, with a wrong result."""
