"""The toolchain that builds kernels for an NPU, with a CANN whose files are declared inputs."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":linking.bzl", "runtime_of")
load(":providers.bzl", "AscToolchainInfo")

def _asc_bisheng_toolchain_impl(ctx):
    parts = (ctx.label.workspace_root, ctx.label.package, ctx.attr.home)
    home, files = "/".join([each for each in parts if each]), ctx.files.srcs
    compilers = [each.path for each in files if each.basename == "bisheng"]
    if not compilers:
        fail("there is no bisheng in %s. Name the folder that ASCEND_HOME_PATH would." % (
            ctx.attr.origin or home
        ))
    runtime = CcInfo()
    for each in files:
        if each.path == home + "/lib64/libascendcl.so":
            headers = [file for file in files if file.path.startswith(home + "/include/")]
            runtime = runtime_of(ctx, each, headers, home + "/include")
    return platform_common.ToolchainInfo(asc = AscToolchainInfo(
        arguments = ["--backend=bisheng", "--compiler", min(compilers, key = len), "--cann", home],
        files = depset(files),
        binary_extension = ".o",
        runtime = runtime,
    ))

asc_bisheng_toolchain = rule(
    _asc_bisheng_toolchain_impl,
    doc = "bisheng, from the files of a CANN.",
    attrs = {
        "home": attr.string(doc = "CANN's folder, in this package.", mandatory = True),
        "origin": attr.string(doc = "What messages call that folder."),
        "srcs": attr.label_list(doc = "Its programs, headers and libraries.", allow_files = True),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(mandatory = True),
)

def _missing_toolchain_impl(ctx):
    fail(ctx.attr.message)

missing_toolchain = rule(
    _missing_toolchain_impl,
    doc = "Stands where a toolchain would, and fails only a build that asks for it.",
    attrs = {"message": attr.string()},
)
