"""How large a kernel may be. Beyond these it is refused, before it costs much time."""

MAX_UNROLLED = 100_000
"""Turns of compile-time loops and comprehensions, and inlined calls, in one kernel."""
MAX_NESTING = 200
"""Run-time branches and loops within one another, each `elif` included. Compilers stop at 256."""
MAX_ARRAY_BYTES = 32 * 1024
"""All the arrays of a kernel, which live on a core's stack."""
MAX_CALL_DEPTH = 64
"""Helpers that call helpers."""
