"""Runs the compiler: Python to ASC-IR, the passes, and ASC-IR to Ascend C.

This is the only module of `asc.runtime` that imports xDSL, and a cache hit does not import it.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from asc.lowering.kernel import LoweredKernel, lower_kernel
from asc.runtime.options import CompileOptions as CompileOptions
from asc.runtime.options import Options
from asc.runtime.pipeline import run_passes
from asc.runtime.translation import Translation, roots_of
from asc.source.arguments import Argument
from asc.source.captures import Captures
from asc.source.function import SourceFunction
from asc_catalog.chips import find_soc
from asc_codegen.ascendc import emit_module

_RECURSION_LIMIT = 12_000
"""Enough Python frames for the deepest kernel that the language's own limits allow."""


@contextmanager
def _deep_stack() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _lower(
    kernel: SourceFunction, arguments: Sequence[Argument], options: Options
) -> tuple[LoweredKernel, Captures]:
    captures = Captures.starting_from(roots_of(kernel, arguments))
    soc = find_soc(options.soc)
    is_flat = bool(options.insert_sync) or options.verify_sync
    lowered = lower_kernel(kernel, arguments, soc, captures, is_flat=is_flat)
    run_passes(lowered, options, soc, captures)
    return lowered, captures


def translate(
    kernel: SourceFunction, arguments: Sequence[Argument], options: Options
) -> Translation:
    with _deep_stack():
        lowered, captures = _lower(kernel, arguments, options)
        source = emit_module(lowered.module)
    (symbol,) = source.kernels
    return Translation(
        source.text, symbol, source.origins, lowered.labels, lowered.findings, captures
    )


def print_ir(kernel: SourceFunction, arguments: Sequence[Argument], options: Options) -> str:
    from asc_ir.text import print_module  # It loads the parser's dialects.

    with _deep_stack():
        return print_module(_lower(kernel, arguments, options)[0].module)
