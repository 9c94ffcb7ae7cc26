"""pyasc's names for `asc.CompileError`."""

from asc.errors import CompileError as CodegenError
from asc.errors import UnsupportedSyntaxError

__all__ = ["CodegenError", "UnsupportedSyntaxError"]
