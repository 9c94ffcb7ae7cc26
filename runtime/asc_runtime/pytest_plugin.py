"""A pytest plugin that fails each test in which the CPU model finds a fault.

It is loaded in every run of pytest where the SDK is installed, so it imports next to nothing.
"""

import pytest

_CATEGORY = "asc_runtime.diagnostics.KernelWarning"
_HELP = (
    "what a finding of the Ascend C checker does: fail the test (error, unless ASC_CHECK says "
    "otherwise), show in the summary (warn), or nothing (off)"
)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--asc-check", choices=("off", "warn", "error"), help=_HELP)
    parser.addini("asc_check", _HELP, default="")


def pytest_configure(config: pytest.Config) -> None:
    from asc_runtime.diagnostics import CheckLevel
    from asc_runtime.environment import setting

    chosen = config.getoption("--asc-check") or config.getini("asc_check")
    try:
        level = CheckLevel.resolve(chosen or setting("CHECK") or "error")
    except ValueError:
        raise pytest.UsageError("set asc_check and ASC_CHECK to off, warn or error.") from None
    # A finding stays a warning, which a test can expect with `pytest.warns`, or filter.
    if level is CheckLevel.ERROR:
        config.addinivalue_line("filterwarnings", f"error::{_CATEGORY}")
    if chosen:
        patch = pytest.MonkeyPatch()
        patch.setenv("ASC_CHECK", "off" if level is CheckLevel.OFF else "warn")
        config.add_cleanup(patch.undo)
