"""Recognises, in a compiler's output, that the model's header has refused a call."""

import re
from typing import NamedTuple

from asc_runtime.toolchain.process import CommandError
from asc_runtime.toolchain.unit import TEXT_NAME

_FIRST_ERROR = re.compile(r"error: .*")
_CAUSE = re.compile(r'the CPU model does not execute [^"]*')
_PLACE = re.compile(rf"^{re.escape(TEXT_NAME)}:(\d+):\d+:", re.MULTILINE)


class ModelRefusal(NamedTuple):
    cause: str
    line: int
    """Of the call, in the kernel's text."""


def refusal_in(error: CommandError) -> ModelRefusal | None:
    first, place = _FIRST_ERROR.search(error.output), _PLACE.search(error.output)
    cause = first and _CAUSE.search(first[0])
    return ModelRefusal(cause[0], int(place[1])) if cause and place else None
