"""The flags with which the host's compiler builds device code for the CPU model."""

from asc_catalog.chips import find_soc
from asc_runtime.toolchain.backend import BuildOptions
from asc_runtime.toolchain.host_compiler import HostCompiler


def model_flags(compiler: HostCompiler, options: BuildOptions) -> list[str]:
    """All but the paths."""
    # The model defines the handlers of these checks, and polls for Ctrl-C in the trace hook.
    checks = ["signed-integer-overflow", "integer-divide-by-zero", "float-cast-overflow"]
    if options.python_semantics:
        checks.append("float-divide-by-zero")
    npu_arch = find_soc(options.soc).architecture.npu_arch
    return [
        "-std=c++17",
        "-O0" if options.debug or options.opt_level == 0 else "-O1",
        *(["-g"] if options.debug else []),
        "-fPIC",
        "-fno-plt",
        "-fno-exceptions",
        "-fvisibility=hidden",
        "-fno-builtin",  # Otherwise a kernel named `log2` is taken for the C library's.
        "-ffp-contract=off",
        "-fno-strict-aliasing",
        "-w",
        f"-fsanitize={','.join(checks)}",
        "-fsanitize-coverage=trace-pc",
        *compiler.dialect_flags,
        *(["-DASC_MODEL_INCLUDES_ITS_LAYERS"] if options.python_semantics else []),
        f"-D__NPU_ARCH__={npu_arch.removeprefix('dav-')}",
    ]
