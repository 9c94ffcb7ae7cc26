"""Sorts the flags that an extension's author gives by the step that takes them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from asc_runtime.toolchain.process import ToolchainError

Words = Iterable[str | os.PathLike[str]]
CompileArguments = Words | Mapping[str, Words] | None

_KEYS = ("asc", "cxx", "asc_dlink")
_KEYS_OF_PYTORCH = ("nvcc", "sycl")  # BuildExtension adds them to each dict.
_WITH_FOLDER = ("-I", "-L", "-isystem", "-iquote", "-idirafter")
_DEVICE_ONLY = ("-dc", "--cce-", "--npu-", "--sanitizer", "--run-mode")


class Flags(NamedTuple):
    """`npu_arch` is what a `--npu-arch` or a `--npu-soc` among them said."""

    asc: list[str]
    cxx: list[str]
    asc_dlink: list[str]
    npu_arch: str | None


def sorted_flags(given: CompileArguments) -> Flags:
    """A list is for both compilers, but the host's does not get what only bisheng knows."""
    if isinstance(given, Mapping):
        if unknown := [key for key in given if key not in (*_KEYS, *_KEYS_OF_PYTORCH)]:
            raise ToolchainError(
                f"extra_compile_args has the key {unknown[0]!r}. Its keys are {', '.join(_KEYS)}."
            )
        asc, cxx, link = (anchored(given.get(key), f"extra_compile_args[{key!r}]") for key in _KEYS)
    else:
        asc, link = anchored(given, "extra_compile_args"), []
        cxx = [each for each in asc if not each.startswith(_DEVICE_ONLY)]
    chip = dict(each.split("=", 1) for each in asc if each.startswith("--npu-") and "=" in each)
    asc = [each for each in asc if not each.startswith(("--npu-arch=", "--npu-soc="))]
    # BuildExtension adds its macros to every list.
    link = [each for each in link if not each.startswith("-D")]
    return Flags(asc, cxx, link, chip.get("--npu-arch") or chip.get("--npu-soc"))


def listed(words: Words | None, name: str) -> list[str]:
    if isinstance(words, str | os.PathLike):
        raise TypeError(f"{name} is one value: give a list, such as [{words!r}]")
    return [os.fspath(each) for each in words or ()]


def anchored(words: Words | None, name: str) -> list[str]:
    """The same flags, for a compiler that runs in another folder. Each chip flag is one word."""
    return [*_anchored(iter(listed(words, name)))]


def absolute(path: str | os.PathLike[str]) -> str:
    return str(Path(path).absolute())


def _anchored(words: Iterator[str]) -> Iterator[str]:
    for word in words:
        flag = next((each for each in _WITH_FOLDER if word.startswith(each)), None)
        if word in ("--npu-arch", "--npu-soc", *_WITH_FOLDER):
            if not (value := next(words, None)):
                raise ToolchainError(f"the flag {word} has no value. Give it one.")
            yield flag + absolute(value) if flag else f"{word}={value}"
        elif flag:
            yield flag + absolute(word.removeprefix(flag))
        else:
            yield absolute(word) if not word.startswith("-") and Path(word).is_file() else word
