"""The toolchain that builds kernels for the CPU model, with Bazel's own C++ compiler."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load(":linking.bzl", "runtime_of")
load(":providers.bzl", "AscToolchainInfo")

def _asc_model_toolchain_impl(ctx):
    cc, files = find_cpp_toolchain(ctx), ctx.files.model
    root = files[0].path if files[0].is_directory else ctx.file.library.dirname
    return platform_common.ToolchainInfo(asc = AscToolchainInfo(
        arguments = ["--backend=model", "--compiler", cc.compiler_executable, "--model-dir", root],
        files = depset(files + [ctx.file.library], transitive = [cc.all_files]),
        binary_extension = ".so",
        runtime = runtime_of(ctx, ctx.file.library, files, root + "/include"),
    ))

asc_model_toolchain = rule(
    _asc_model_toolchain_impl,
    doc = "The CPU model: one that Bazel builds, or that of an installed SDK.",
    attrs = {
        "library": attr.label(doc = "`libasc_model.so`.", mandatory = True, allow_single_file = True),
        "model": attr.label_list(
            doc = "The headers in `include` beside the library, or one directory that holds both.",
            allow_empty = False,
            allow_files = True,
        ),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(mandatory = True),
)
