"""Turns what the model found into warnings and errors that name the author's lines."""

import linecache
import re
import warnings
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

from asc_runtime.diagnostics import CheckLevel, KernelError, KernelWarning, SourceLine

Place: TypeAlias = tuple[str, int] | None
"""A C++ file and a line. The file is empty for the kernel's own text."""

Locate: TypeAlias = Callable[[int], SourceLine | None]


class Finding(NamedTuple):
    """As the model gives it."""

    kind: str
    fatal: bool
    core: str
    message: str
    cure: str
    place: Place
    caller: Place
    related: Place
    related_role: str


def _as_written(text: str, lines: Iterable[SourceLine]) -> str:
    """Names variables as these lines do. In C++ a name that is taken has a suffix: `tile_1`."""
    words = {word for line in lines for word in re.findall(r"\w+", line.text)}

    def name(match: re.Match[str]) -> str:
        is_renamed = match[0].strip("`") not in words and match[1] in words
        return f"`{match[1]}`" if is_renamed else match[0]

    return re.sub(r"`(\w+)_\d*`", name, text)


class Reporter:
    """Reports the findings of one kernel's launches."""

    def __init__(self, kernel: str, source: str, locate: Locate) -> None:
        self._kernel = kernel
        self._source = source
        self._locate = locate
        self._shown: dict[Any, Any] = {}

    def report(self, findings: Iterable[Finding], level: CheckLevel) -> None:
        """Warns of each, and raises the one that ended the kernel. At `error`, raises the first."""
        faults: dict[object, tuple[Finding, str, tuple[SourceLine, ...]]] = {}
        for finding in findings:
            message, lines = self._describe(finding)
            # An unrolled loop or a specialised helper has many C++ lines for one of Python's.
            faults.setdefault((finding.kind, finding.fatal, lines), (finding, message, lines))
        pending = list(faults.values())
        while pending:
            finding, message, lines = pending.pop(0)
            if finding.fatal or level is CheckLevel.ERROR:
                error = KernelError(finding.kind, message, lines)
                for later, text, _ in pending:
                    error.add_note(f"\nAlso found: {later.kind}: {text}")
                raise error
            file, line = lines[0][:2] if lines else (self._kernel, 0)
            warning = KernelWarning(finding.kind, message, lines)
            warnings.warn_explicit(warning, KernelWarning, file, line, registry=self._shown)

    def line_at(self, file: str, line: int) -> SourceLine:
        """The author's line for a place in the C++, or else that place."""
        found = self._authored((file, line)) or self._in_cpp((file, line))
        assert found
        return found

    def _describe(self, finding: Finding) -> tuple[str, tuple[SourceLine, ...]]:
        line = self._authored(finding.place) or self._authored(finding.caller)
        line = line or self._in_cpp(finding.place)
        related = self._authored(finding.related) or self._in_cpp(finding.related)
        parts = [finding.message, f"  on {finding.core} of {self._kernel}"]
        if line:
            parts[-1] += f", at {line}"
        if related:
            parts.append(f"  {finding.related_role}: {related}")
        parts.append(f"  Cure: {finding.cure}")
        lines = tuple(filter(None, (line, related)))
        return _as_written("\n".join(parts), lines), lines

    def _authored(self, place: Place) -> SourceLine | None:
        return self._locate(place[1]) if place and not place[0] else None

    def _in_cpp(self, place: Place) -> SourceLine | None:
        if place is None:
            return None
        file, line = place
        if file:
            return SourceLine(file, line, "", linecache.getline(file, line))
        text = "".join(self._source.split("\n")[line - 1 : line])
        return SourceLine(f"<Ascend C of {self._kernel}>", line, "", text)
