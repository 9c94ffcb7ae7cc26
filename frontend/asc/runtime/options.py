"""The options of `@asc.jit`, which a launch may also give by keyword."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from asc_catalog.chips import find_soc


class Options(NamedTuple):
    check: str | None = None
    """`off`, `warn` or `error`. By default it is what ASC_CHECK says, or else `warn`."""
    soc: str | None = None
    """The chip. By default it is the one that `set_platform` chose."""
    auto_sync: bool = True
    """Whether bisheng adds the synchronisation that it can, and so whether the checker may too."""
    opt_level: int = 3
    debug: bool = False
    """Verifies the IR after each step, and builds with debug information."""
    run_passes: bool = True
    always_compile: bool = False
    """Ignores every cache."""

    def updated(self, given: Mapping[str, Any]) -> Self:
        """These options with some replaced. Raises for a wrong name or value."""
        for name, value in given.items():
            if name not in self._fields:
                known = ", ".join(self._fields)
                raise TypeError(f"'{name}' is not an option of asc.jit. The options are: {known}.")
            choices = _CHOICES.get(name, (True, False))
            if name != "soc" and value not in choices:
                raise ValueError(f"{name}={value!r} is not valid. Give one of: {choices}.")
        options = self._replace(**given)
        if options.soc is None:
            return options
        return options._replace(soc=find_soc(str(getattr(options.soc, "value", options.soc))).name)


_CHOICES = {"check": (None, "off", "warn", "error"), "opt_level": (0, 1, 2, 3)}
