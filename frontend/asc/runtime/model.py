"""Builds a Python kernel's text for the CPU model, or says which of its lines the model refuses."""

import shutil

from asc.runtime.options import Options
from asc.runtime.translation import Translation
from asc_runtime.toolchain import BuildOptions, ToolchainError, build_kernel
from asc_runtime.toolchain.process import CommandError
from asc_runtime.toolchain.refusals import refusal_in


def build_for_model(translation: Translation, options: Options) -> bytes:
    assert options.soc is not None
    if options.codegen == "pto" and "pto/pto-inst.hpp" in translation.text:
        raise ToolchainError(
            f"{translation.symbol} has become C++ that calls pto-isa, which the CPU model does"
            ' not execute. Run it on an NPU, or with codegen="ascendc".'
        )
    build = BuildOptions(
        options.soc, options.opt_level, options.auto_sync, options.debug, python_semantics=True
    )
    use_cache = not options.always_compile
    try:
        return build_kernel(translation.text, [translation.symbol], build, use_cache=use_cache)
    except CommandError as error:
        refusal = refusal_in(error)
        if not (refusal and (place := translation.locate(refusal.line))):
            raise
        shutil.rmtree(error.directory, ignore_errors=True)
        raise ToolchainError(
            f"{refusal.cause}\n  at {place}\n  Cure: Run it on an NPU, or use a call that"
            " `asc catalog list` shows to run on the model. `emit` still gives its Ascend C."
        ) from None
