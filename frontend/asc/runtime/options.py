"""The options of `@asc.jit`, which a launch may also give by keyword."""

import enum
import os
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from asc_catalog.chips import find_soc


class KernelType(enum.Enum):
    """The cores that run each block. Only the `MIX` types can signal between cores."""

    AIV_ONLY = 0
    """A vector core."""
    AIC_ONLY = 1
    """A cube core."""
    MIX_AIV_HARD_SYNC = 2
    """The same as `MIX_AIV_1_0`."""
    MIX_AIC_HARD_SYNC = 3
    """The same as `MIX_AIC_1_0`."""
    MIX_AIV_1_0 = 4
    """A vector core."""
    MIX_AIC_1_0 = 5
    """A cube core."""
    MIX_AIC_1_1 = 6
    """A cube core and a vector core."""
    MIX_AIC_1_2 = 7
    """A cube core and two vector cores."""

    @property
    def ascendc_name(self) -> str:
        return self.name.replace("HARD_SYNC", "1_0")


class Options(NamedTuple):
    check: str | None = None
    """`off`, `warn` or `error`. By default it is what ASC_CHECK says, or else `warn`."""
    soc: str | None = None
    """The chip. By default it is the one that `set_platform` chose."""
    kernel_type: KernelType | None = None
    """By default it follows from the memories and the signals that the kernel uses."""
    auto_sync: bool = True
    """Whether bisheng adds the synchronisation that it can, and so whether the checker may too."""
    opt_level: int = 3
    debug: bool = False
    """Verifies the IR after each step, and builds with debug information."""
    run_passes: bool = True
    always_compile: bool = False
    """Ignores every cache."""
    codegen: str | None = None
    """`ascendc` or `pto`. By default it is what ASC_CODEGEN_PATH says, or else `ascendc`."""
    insert_sync: bool | None = None
    """Has the compiler write the flags. By default it does if there is a `LocalTensorAuto`."""
    verify_sync: bool = False
    """Warns, at compile time, of queues whose calls do not pair up."""
    matmul_cube_only: bool = False
    """Runs `asc.adv.Matmul` on the cube cores alone."""
    print_ir_before_all: bool = False
    """Prints the IR to stderr before each pass."""
    bisheng_options: tuple[str, ...] | None = None
    auto_sync_log: str = ""
    """These two are for bisheng, and mean nothing to the model."""
    capture_exceptions: bool = True
    ir_multithreading: bool = True
    strip_loc: bool = False
    """These three are pyasc's, and change nothing here."""

    @property
    def of_translation(self) -> tuple[object, ...]:
        """Those that the Ascend C, or what is reported of it, depends on."""
        passes = self.codegen, self.run_passes, self.insert_sync, self.verify_sync
        return self.soc, self.kernel_type, self.matmul_cube_only, self.debug, *passes

    def updated(self, given: Mapping[str, Any]) -> Self:
        """These options with some replaced. Raises for a wrong name or value."""
        for name, value in given.items():
            if name not in self._fields:
                known = ", ".join(self._fields)
                raise TypeError(f"'{name}' is not an option of asc.jit. The options are: {known}.")
            choices = _CHOICES.get(name, (True, False))
            if name not in _FREE and value not in choices:
                raise ValueError(f"{name}={value!r} is not valid. Give one of: {choices}.")
        options = self._replace(**given)
        if isinstance(flags := options.bisheng_options, str):
            raise TypeError(f"bisheng_options is one string. Give a tuple, such as ({flags!r},).")
        options = options._replace(bisheng_options=tuple(flags) if flags else None)
        if options.soc is None:
            return options
        return options._replace(soc=find_soc(str(getattr(options.soc, "value", options.soc))).name)


def default_codegen() -> str:
    """What the environment asks for, when a kernel is compiled."""
    for name in ("ASC_CODEGEN_PATH", "ACLRS_CODEGEN_PATH"):
        if given := os.environ.get(name):
            if given not in ("ascendc", "cpp", "pto"):
                raise ValueError(f"{name}={given!r} is not valid. Give ascendc or pto.")
            return "pto" if given == "pto" else "ascendc"
    return "ascendc"


_FREE = ("soc", "bisheng_options", "auto_sync_log")
_CHOICES = {
    "check": (None, "off", "warn", "error"),
    "codegen": (None, "ascendc", "pto"),
    "insert_sync": (None, True, False),
    "kernel_type": (None, *KernelType),
    "opt_level": (0, 1, 2, 3),
}

# pyasc has the options in two classes.
CodegenOptions = CompileOptions = Options
