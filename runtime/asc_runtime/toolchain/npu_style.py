"""The commands of the flag style `npu`, for host and device code, to bisheng or to `asc-cc`."""

from collections.abc import Sequence

from asc_runtime.toolchain.backend import BuildOptions, as_argument

OUTPUT_FLAGS = {"object": ["-c"], "shared": ["-fPIC", "--shared"], "executable": []}


def common_flags(options: BuildOptions) -> list[str]:
    """Those of both flag styles."""
    has_key = any(each.partition("=")[0] == "TILING_KEY_VAR" for each in options.defines)
    return [
        "-std=c++17",
        f"-O{options.opt_level}",
        *(["-g"] if options.debug else []),
        *([] if has_key else ["-DTILING_KEY_VAR=0"]),
        *(["--cce-auto-sync"] if options.auto_sync else []),
        *options.preprocessor_flags,
        *options.flags,
    ]


def compile_command(
    compiler: Sequence[str], source: Sequence[str], options: BuildOptions
) -> list[str]:
    """All but `-o`. The compiler itself finds each kernel's type, and links its device code."""
    command = [*compiler, "-x", "asc", f"--npu-arch={options.architecture.npu_arch}"]
    command += [*common_flags(options), *source]
    if options.output_format == "object":
        return [*command, *([] if "-dc" in options.flags else OUTPUT_FLAGS["object"]), "-fPIC"]
    command += OUTPUT_FLAGS[options.output_format]
    return [*command, *(["-x", "none"] if options.objects else []), *options.link_flags]


def device_link_command(compiler: Sequence[str], options: BuildOptions) -> list[str]:
    """All but `-o`. It makes one object of `options.objects`, which holds all their device code."""
    arch = f"--npu-arch={options.architecture.npu_arch}"
    return [*compiler, arch, "-r", *map(as_argument, options.objects), *options.flags]


def link_command(compiler: Sequence[str], options: BuildOptions) -> list[str]:
    """All but `-o`, for `options.objects`. The compiler adds the libraries that launches need."""
    return [*compiler, *OUTPUT_FLAGS[options.output_format], *options.link_flags, *options.flags]
