"""Prints ASC-IR as Ascend C."""

from asc_codegen.ascendc.module import AscendCSource, emit_module

__all__ = ["AscendCSource", "emit_module"]
