"""How a C++ name becomes a Python name."""

import keyword
import re

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def snake_case(name: str) -> str:
    """`DataCopyPad` is `data_copy_pad`, and `TQue` is `tque`."""
    joined = re.sub(r"^T[A-Z](?=[a-z])", lambda match: match[0].lower(), name)
    return _WORD_START.sub("_", joined).lower()


def python_name(name: str) -> str:
    """The snake-case name, with an underscore after it if it is a Python keyword."""
    name = snake_case(name)
    return f"{name}_" if keyword.iskeyword(name) else name
