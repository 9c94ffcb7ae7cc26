"""Gives kernels what bisheng's host pass would, for a build of the device code alone.

Every change is made within a line, so that each keeps its number.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asc_catalog.chips import CORES_OF_KERNEL_TYPE, Architecture
from asc_runtime.abi import SYNC_ADDRESS
from asc_runtime.toolchain.process import ToolchainError
from asc_runtime.toolchain.scan.entry_points import Function, Program
from asc_runtime.toolchain.scan.preprocessor import Word, join, split_at_commas
from asc_runtime.toolchain.tokens import closer_of

_SETS_SYNC_ADDRESS = re.compile(r"(asc_)?set_ffts_base_addr|SetSyncBaseAddr")
_WITH_SYNC_ADDRESS = "a2"

# The loader reads records of a type, a length and a value from a section named after the kernel.
_KERNEL_TYPE_RECORD, _RATIO_RECORD = 1, 3
_LED_BY_CUBE, _LED_BY_VECTOR = 4, 5


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def takes_sync_address(program: Program, kernel: Function, architecture: Architecture) -> bool:
    """Whether a kernel gets a last parameter, for the address through which cores signal."""
    return (
        architecture.name == _WITH_SYNC_ADDRESS
        and program.kernel_type(kernel).startswith("MIX")
        and not any(_SETS_SYNC_ADDRESS.fullmatch(word.text) for word in program.reach(kernel))
    )


def device_text(
    source: str,
    program: Program,
    kernels: Sequence[Function],
    architecture: Architecture,
    core: str,
    *,
    is_found_by_name: bool,
) -> str:
    """The text for the `cube` or the `vector` cores, in which only `kernels` are entry points."""
    edits: list[_Edit] = []
    records = []
    for each in program.kernels:
        edits += _plain_qualifiers(each, is_kept=each in kernels)
    for each in kernels:
        start = each.head[0].start
        if is_found_by_name and start is not None and not each.is_marked("extern"):
            edits.append(_Edit(start, start, 'extern "C" '))
        edits += _entry(program, each, architecture)
        kernel_type = program.kernel_type(each)
        if architecture.split_cores and kernel_type.startswith("MIX"):
            symbol = f"{each.name.text}_mix_{'aic' if core == 'cube' else 'aiv'}"
            records.append(_records(symbol, kernel_type))
            if kernel_type.endswith("1_0"):  # The compiler itself names the halves of the others.
                edits.append(_replace(each.name, symbol))
    if architecture.name == _WITH_SYNC_ADDRESS and core == "cube" and not program.is_cube_only:
        edits += _workspace_clearing(program.expansion.words)
    for start, end, text in sorted(dict.fromkeys(edits), key=lambda each: each[:2], reverse=True):
        source = source[:start] + text + source[end:]
    return "\n".join([source, *records, ""]) if records else source


def _replace(word: Word, text: str) -> _Edit:
    if word.start is None:
        raise ToolchainError(
            f"{word.place}: the driver has to adapt this kernel for a build of device code alone,"
            " but it is written in a macro or a header. Write it out in the file that is compiled,"
            " or use the flag style npu."
        )
    return _Edit(word.start, word.start + len(word.text), text)


def _plain_qualifiers(kernel: Function, *, is_kept: bool) -> Iterator[_Edit]:
    """Only `-x asc` knows `__vector__` and its like. Here the flags say as much."""
    plain = "" if kernel.is_marked("__aicore__", "AICORE") else "__aicore__"
    for index, word in enumerate(kernel.head):
        if word.text == "__global__" and not is_kept:
            yield _replace(word, "inline")
        elif word.text in ("__cube__", "__vector__", "__mix__"):
            yield _replace(word, plain)
        if word.text == "__mix__":
            ratio = kernel.head[index + 1 : closer_of(kernel.head, index + 1) + 1]
            yield from (_replace(each, "") for each in ratio)


def _entry(program: Program, kernel: Function, architecture: Architecture) -> Iterator[_Edit]:
    first_statements = []
    for parameter in kernel.parameters:
        for word in parameter:
            if word.text == "__kfc_workspace__":
                yield _replace(word, "")
                first_statements.append(f"AscendC::SetSysWorkspaceForce({parameter[-1].text});")
    if takes_sync_address(program, kernel, architecture):
        *listed, closer = kernel.parameter_list[1:]
        if not kernel.parameters:
            yield from (_replace(void, "") for void in listed)
        comma = ", " if kernel.parameters else ""
        yield _replace(closer, f"{comma}__gm__ unsigned char* {SYNC_ADDRESS})")
        first_statements.append(f"set_ffts_base_addr((unsigned long){SYNC_ADDRESS});")
    if first_statements:
        yield _replace(kernel.body[0], " ".join(["{", *first_statements]))


def _workspace_clearing(words: Sequence[Word]) -> Iterator[_Edit]:
    """The vector cores wait until the cube core, which serves their Matmul calls, is ready."""
    for index, word in enumerate(words):
        if word.text.startswith("REGIST_MATMUL_OBJ"):
            arguments = split_at_commas(words[index + 2 : closer_of(words, index + 1)])
            for workspace in arguments[1:2]:
                clear = f"matmul::clearWorkspace((__gm__ uint8_t*)({join(workspace)}));"
                yield _replace(word, f"{clear} {word.text}")


def _records(symbol: str, kernel_type: str) -> str:
    cubes, vectors = CORES_OF_KERNEL_TYPE[kernel_type]
    leader = _LED_BY_CUBE if cubes else _LED_BY_VECTOR
    halves = [_KERNEL_TYPE_RECORD, 4, leader, 0, _RATIO_RECORD, 4, cubes, vectors]
    return (
        f"static const unsigned short asc_records_of_{symbol}[]"
        f' __attribute__((used, section(".ascend.meta.{symbol}"))) ='
        f" {{{', '.join(map(str, halves))}}};"
    )
