"""Errors in a source, in a compiler's format, and our own words for some of the host compiler's."""

import re
from pathlib import Path

from asc_runtime.toolchain.process import CommandError, ToolchainError
from asc_runtime.toolchain.tokens import decode_source

_COLOUR = r"\x1b\[[\d;]*[mK]"
_PLACE = r"(?m)^(.+?):(\d+):\d+: +"
_REFUSAL = r"error: .*?(the CPU model does not execute [^\"\n]*)"
_CORE_MACRO = r"error: attempt to use (a )?poisoned.*\n?.*__DAV_"
_ONLY_950 = "only the 950 has the {} layer. Build with `--npu-arch=dav-3510`."
# What an error of the host's compiler means, by a pattern for its text.
_LACKS = {
    r"(?:.*AscendC::|.*\b(?=.*AscendC))(?:Reg|MicroAPI)\b(?!::)": _ONLY_950.format("register"),
    r".*\bSimt\b": "the CPU model lacks `AscendC::Simt`. Use the calls of `simt_api/asc_simt.h`.",
    r"(?=.*declared).*\b(?:threadIdx|blockIdx|blockDim|gridDim)\b": _ONLY_950.format("SIMT"),
    r".*\b(thread_block_tile|block_tile_memory|thread_group|tiled_partition)\b": (
        "the CPU model does not execute `{}`. Use the calls of a warp, such as `asc_shfl`."
    ),
    r"(?!.*does not execute).*\b(?:tensor_api/|Te\b)": (
        "the CPU model does not execute the tensor layer. Use the basic or the high-level API."
    ),
    r"(?=.*declared).*?\b(acl(?:rt|mdl|nn|op|[A-Z])\w+)": (
        "the CPU model's ACL has no `{}`. Its `acl/acl.h` lists the calls that it has."
    ),
}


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
        own = [place for place in before or after if "/native/include/" not in place[0]]
        for file, line in own[:1]:
            cure = "`asc catalog list` shows the APIs that it does."
            notes.append(str(SourceError(file, int(line), f"{refusal[1]}. {cure}")))
    for pattern, meaning in _LACKS.items():
        if found := re.search(rf"{_PLACE}(?:fatal )?error: (?:{pattern})", plain):
            file, line, *names = found.groups()
            notes.append(str(SourceError(file, int(line), meaning.format(*names))))
    if re.search(r"undefined (reference|symbol).*\[abi:device_", plain):
        notes.append(
            "asc-cc: note: a source can call another's device function only if both are built "
            "with -dc."
        )
    if re.search(_CORE_MACRO, plain):
        notes.append(
            "asc-cc: note: on the CPU model one binary serves cube and vector cores, so no macro "
            "tells them apart. Write `if ASCEND_IS_AIC` or `if ASCEND_IS_AIV`."
        )
    return "\n".join([error.output.rstrip(), *notes])
