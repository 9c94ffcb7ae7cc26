"""Reads the SDK's environment variables, in our spelling or in pyasc's."""

import os


def setting(name: str) -> str | None:
    """The value of `ASC_<name>`, or else of `PYASC_<name>`. An empty variable counts as unset."""
    return os.environ.get(f"ASC_{name}") or os.environ.get(f"PYASC_{name}") or None


def is_dry_run() -> bool:
    """Whether kernels are to be translated and not launched, as pyasc's `DRY_RUN` asks."""
    return bool(os.environ.get("DRY_RUN"))
