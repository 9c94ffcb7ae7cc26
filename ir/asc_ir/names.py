"""Carries the author's names on SSA values."""

import re

from xdsl.ir import SSAValue

# MLIR takes only ASCII in a name, and xDSL drops a final `_1`. Both are escaped as `$hex$`.
_UNSAFE = re.compile(r"[^A-Za-z0-9_]|_(?=\d+$)")
_ESCAPE = re.compile(r"\$([0-9a-f]+)\$")


def set_name(value: SSAValue, name: str) -> None:
    value.name_hint = _UNSAFE.sub(lambda match: f"${ord(match[0]):x}$", name)


def name_of(value: SSAValue) -> str | None:
    hint = value.name_hint
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), hint) if hint else None
