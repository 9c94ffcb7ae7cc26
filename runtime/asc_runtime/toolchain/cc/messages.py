"""Errors in a source, in a compiler's format, and our own words for some of the host compiler's."""

import re
from pathlib import Path

from asc_runtime.toolchain.process import CommandError, ToolchainError
from asc_runtime.toolchain.tokens import decode_source

_COLOUR = r"\x1b\[[\d;]*[mK]"
_PLACE = r"(?m)^(.+?):(\d+):\d+: +"
_REFUSAL = r"error: .*?(the CPU model does not execute [^\"\n]*)"
_CORE_MACRO = r"error: attempt to use (a )?poisoned.*\n?.*__DAV_"


class SourceError(ToolchainError):
    """What is wrong at a line of the user's."""

    def __init__(self, file: str, line: int, message: str) -> None:
        try:
            text = "".join(decode_source(Path(file).read_bytes()).split("\n")[line - 1 : line])
        except OSError:
            text = ""
        shown = f"\n{line:5} | {text}" if text.strip() else ""
        super().__init__(f"{file}:{line}: error: {message}{shown}")


def explained(error: CommandError) -> str:
    """The compiler's output, and then what it means where that concerns the model."""
    if error.status < 0 or not error.output.strip():
        return f"asc-cc: error: {error}"
    plain = re.sub(_COLOUR, "", error.output)
    notes = []
    for refusal in re.finditer(_REFUSAL, plain):
        # The assertion is in our header. GCC names the call before it, and Clang after it.
        before = re.findall(
            rf"{_PLACE}required from", plain[: refusal.start()].split("In inst")[-1]
        )
        after = re.findall(rf"{_PLACE}note: in instantiation", plain[refusal.end() :])
        for file, line in (before or after)[:1]:
            cure = "`asc catalog list` shows the APIs that it does."
            notes.append(str(SourceError(file, int(line), f"{refusal[1]}. {cure}")))
    if re.search(_CORE_MACRO, plain):
        notes.append(
            "asc-cc: note: on the CPU model one binary serves cube and vector cores, so no macro "
            "tells them apart. Write `if ASCEND_IS_AIC` or `if ASCEND_IS_AIV`."
        )
    return "\n".join([error.output.rstrip(), *notes])
