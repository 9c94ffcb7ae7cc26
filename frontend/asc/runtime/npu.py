"""Builds a kernel's Ascend C with bisheng, for a launch on this process's NPU."""

import os
from collections.abc import Sequence

from asc.runtime.config import current_soc
from asc.runtime.options import Options
from asc.runtime.translation import Translation
from asc_runtime import abi
from asc_runtime.npu_launch import NpuKernel
from asc_runtime.toolchain import BishengBackend, BuildOptions
from asc_runtime.toolchain.driver import build
from asc_runtime.toolchain.facade import enforce_checks
from asc_runtime.toolchain.interface import interfaces_of
from asc_runtime.toolchain.ptoas import include_folders
from asc_runtime.toolchain.unit import Unit


def build_for_npu(
    translation: Translation, parameters: Sequence[abi.Parameter], options: Options
) -> NpuKernel:
    unit, chosen = Unit(translation.text, [translation.symbol]), BuildOptions(str(options.soc))
    if chosen.architecture != current_soc().architecture:
        raise ValueError(
            f"{translation.symbol} is compiled for an {options.soc}, and this NPU is an"
            f" {current_soc().name}. Leave the option `soc` out."
        )
    signature = {each.name: abi.type_of(each) for each in parameters}
    (interface,) = interfaces_of(unit, chosen, "npu", signature)
    if os.environ.get("ASCENDC_DUMP", "true").lower() in ("false", "0"):
        interface = interface._replace(prints=False)
    log = [f"--cce-auto-sync-log={options.auto_sync_log}"] if options.auto_sync_log else []
    chosen = BuildOptions(
        chosen.soc,
        options.opt_level,
        options.auto_sync,
        options.debug,
        # Code that may print costs time even where it does not.
        defines=[f"ASCENDC_DUMP={interface.prints:d}"],
        includes=include_folders() if options.codegen == "pto" else (),
        flags=[*log, *(options.bisheng_options or ())],
    )
    enforce_checks(unit, chosen)
    binary = build(
        unit, chosen, BishengBackend.find(), use_cache=not (options.always_compile or log)
    )
    return NpuKernel(binary, interface._replace(parameters=parameters))
