"""Prints a kernel of tiles in the PTO dialect of MLIR, which `ptoas` turns into C++."""

from asc_codegen.pto.function import PtoSource, emit_pto

__all__ = ["PtoSource", "emit_pto"]
