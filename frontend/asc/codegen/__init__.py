"""pyasc's module paths for the compiler's errors."""

from asc.codegen import errors as errors
