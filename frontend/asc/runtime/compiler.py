"""Runs the compiler: Python to ASC-IR, the passes, and ASC-IR to Ascend C.

This is the only module of `asc.runtime` that imports xDSL, and a cache hit does not import it.
"""

from collections.abc import Sequence

from xdsl.dialects.builtin import IntegerAttr

from asc.lowering.kernel import LoweredKernel, lower_kernel
from asc.runtime.options import CompileOptions as CompileOptions
from asc.runtime.options import Options
from asc.runtime.pipeline import located, run_passes
from asc.runtime.translation import Translation, roots_of
from asc.source.arguments import Argument
from asc.source.captures import Captures
from asc.source.function import SourceFunction
from asc_catalog.chips import find_soc
from asc_codegen.ascendc import emit_module
from asc_ir.errors import PassError
from asc_ir.ops.control import SCRATCH
from asc_ir.traversal import deep_stack


def _lower(
    kernel: SourceFunction, arguments: Sequence[Argument], options: Options
) -> tuple[LoweredKernel, Captures]:
    captures = Captures.starting_from(roots_of(kernel, arguments))
    soc = find_soc(options.soc)
    is_flat = bool(options.insert_sync) or options.verify_sync or options.codegen == "pto"
    lowered = lower_kernel(kernel, arguments, soc, captures, is_flat=is_flat)
    run_passes(lowered, options, soc, captures)
    return lowered, captures


def translate(
    kernel: SourceFunction, arguments: Sequence[Argument], options: Options
) -> Translation:
    with deep_stack():
        lowered, captures = _lower(kernel, arguments, options)
        if options.codegen == "pto":
            return _translate_to_pto(lowered, captures)
        source = emit_module(lowered.module)
    (symbol,) = source.kernels
    sizes = (each.attributes.get(SCRATCH) for each in lowered.module.ops)
    scratch = sum(each.value.data for each in sizes if isinstance(each, IntegerAttr))
    found = lowered.labels, lowered.findings, scratch
    return Translation(source.text, symbol, source.origins, *found, captures)


def _translate_to_pto(lowered: LoweredKernel, captures: Captures) -> Translation:
    from asc_codegen.pto import emit_pto

    try:
        text, symbol = emit_pto(lowered.module)
    except PassError as error:
        raise located(error, lowered, captures) from None
    return Translation(text, symbol, {}, lowered.labels, lowered.findings, 0, captures)


def print_ir(kernel: SourceFunction, arguments: Sequence[Argument], options: Options) -> str:
    from asc_ir.text import print_module  # It loads the parser's dialects.

    with deep_stack():
        return print_module(_lower(kernel, arguments, options)[0].module)
