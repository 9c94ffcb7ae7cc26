"""The toolchain that builds kernels for the CPU model, with Bazel's own C++ compiler."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load(":providers.bzl", "AscToolchainInfo")

def _asc_model_toolchain_impl(ctx):
    cc = find_cpp_toolchain(ctx)
    return platform_common.ToolchainInfo(asc = AscToolchainInfo(
        arguments = ["--compiler", cc.compiler_executable, "--model-dir", ctx.file.model.path],
        files = depset([ctx.file.model], transitive = [cc.all_files]),
        binary_extension = ".so",
    ))

asc_model_toolchain = rule(
    _asc_model_toolchain_impl,
    attrs = {
        "model": attr.label(
            doc = "A directory with the model's library and its `include`.",
            mandatory = True,
            allow_single_file = True,
        ),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(mandatory = True),
)
