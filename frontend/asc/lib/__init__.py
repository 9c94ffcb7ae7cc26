"""pyasc's module paths for the host's side of a launch."""

from asc.lazy import export_lazily as _export_lazily

__getattr__, __dir__, __all__ = _export_lazily(globals(), {})
