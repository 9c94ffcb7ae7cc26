"""Compiles a kernel when it is first launched, keeps the result, and launches it."""

from asc.lazy import export_lazily as _export_lazily

__getattr__, __dir__, __all__ = _export_lazily(globals(), {})
