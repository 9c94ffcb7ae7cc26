"""Reads the SDK's environment variables, in our spelling or in pyasc's."""

import ctypes
import os

# Each launch asks for three variables that are seldom set. `os.environ`, which passes its changes
# on to C, would take a third of the launch's time to say so. The call keeps the GIL.
_getenv = ctypes.PyDLL(None).getenv
_getenv.restype = ctypes.c_char_p


def setting(name: str) -> str | None:
    """The value of `ASC_<name>`, or else of `PYASC_<name>`. An empty variable counts as unset."""
    stem = name.encode()
    value = _getenv(b"ASC_" + stem) or _getenv(b"PYASC_" + stem)
    return os.fsdecode(value) if value else None


def is_dry_run() -> bool:
    """Whether kernels are to be translated and not launched, as pyasc's `DRY_RUN` asks."""
    return bool(_getenv(b"DRY_RUN"))
