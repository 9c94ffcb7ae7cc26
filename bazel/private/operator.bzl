"""The `asc_operator` rule: operator definitions, to aclnn functions, to a library."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":actions.bzl", "ATTRS", "TOOLCHAIN_TYPE", "arguments_for", "merged", "run_driver", "use_headers")
load(":linking.bzl", "declare_library", "shared_libraries")

_DEFINITIONS = [".json", ".yaml", ".yml", ".py", ".cpp", ".cc"]

def _asc_operator_impl(ctx):
    folder = ctx.actions.declare_directory(ctx.label.name + "_aclnn")
    libraries = [declare_library(ctx)] if ctx.attr.library else []
    arguments = arguments_for(ctx, "opgen", folder.path).add_all(ctx.files.srcs)
    arguments.add_all("--library", libraries)
    arguments.add_all(ctx.files.kernels, before_each = "--kernel")
    arguments.add_all(ctx.files.released, before_each = "--released")
    arguments.add_all(["--allow-version-gaps"] if ctx.attr.allow_version_gaps else [])
    context = merged([each[CcInfo] for each in ctx.attr.deps]).compilation_context
    headers = use_headers(ctx, arguments, context)
    inputs = depset(ctx.files.srcs + ctx.files.kernels + ctx.files.released, transitive = [headers])
    run_driver(ctx, arguments, inputs, [folder] + libraries, "AscOpgen")

    own = CcInfo(
        compilation_context = cc_common.create_compilation_context(
            headers = depset([folder]),
            includes = depset([folder.path]),
        ),
        linking_context = shared_libraries(ctx, libraries),
    )
    runtime = ctx.toolchains[TOOLCHAIN_TYPE].asc.runtime
    return [DefaultInfo(files = depset([folder] + libraries)), merged([own, runtime])]

asc_operator = rule(
    _asc_operator_impl,
    doc = "The aclnn functions of operators, in the folder `NAME_aclnn`, for C or C++ to depend on.",
    attrs = {key: each for key, each in ATTRS.items() if key not in ("copts", "validate")} | {
        "srcs": attr.label_list(doc = "Definitions.", allow_empty = False, allow_files = _DEFINITIONS),
        "kernels": attr.label_list(doc = "Their Ascend C.", allow_files = [".asc", ".cpp"]),
        "library": attr.bool(doc = "Whether to build them, for the model.", default = True),
        "released": attr.label_list(doc = "What must not break.", allow_files = _DEFINITIONS),
        "allow_version_gaps": attr.bool(doc = "Whether versions such as 1 and 3 are accepted."),
    },
    fragments = ["cpp"],
    provides = [CcInfo],
    toolchains = [TOOLCHAIN_TYPE] + use_cpp_toolchain(mandatory = True),
)
