"""The `asc_library` rule: Ascend C with its host code, as a library for Bazel's C++ rules."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":actions.bzl", "ATTRS", "TOOLCHAIN_TYPE", "arguments_for", "compile_source", "merged", "run_driver")
load(":linking.bzl", "declare_library", "shared_libraries")

def _own_context(ctx):
    package = [each for each in (ctx.label.workspace_root, ctx.label.package) if each]
    folders = ["/".join(package + [each]) for each in ctx.attr.includes]
    return cc_common.create_compilation_context(
        headers = depset(ctx.files.hdrs),
        defines = depset(ctx.attr.defines),
        includes = depset(folders + ["%s/%s" % (ctx.bin_dir.path, each) for each in folders]),
        quote_includes = depset([ctx.label.workspace_root or "."]),
    )

def _compile(ctx, index, source, context):
    output = ctx.actions.declare_file("_objs/%s/%d/%s.o" % (ctx.label.name, index, source.basename))
    arguments = arguments_for(ctx, "compile", output).add("--flag-style=npu")
    compile_source(ctx, arguments, source, context, [output])
    return output

def _link(ctx, objects):
    """Only bisheng can join device code, so that is done here, and not with the program."""
    output = declare_library(ctx)
    arguments = arguments_for(ctx, "compile", output).add("--shared").add_all(objects)
    run_driver(ctx, arguments, depset(objects), [output], "AscLink")
    return output

def _asc_library_impl(ctx):
    own = CcInfo(compilation_context = _own_context(ctx))
    info = merged([own] + [each[CcInfo] for each in ctx.attr.deps])
    objects = [
        _compile(ctx, index, source, info.compilation_context)
        for index, source in enumerate(ctx.files.srcs)
    ]
    libraries = [_link(ctx, objects)] if objects else []
    if libraries:
        runtime = ctx.toolchains[TOOLCHAIN_TYPE].asc.runtime
        info = merged([CcInfo(linking_context = shared_libraries(ctx, libraries)), info, runtime])
    runfiles = ctx.runfiles().merge_all([each.default_runfiles for each in ctx.attr.deps])
    return [DefaultInfo(files = depset(libraries), runfiles = runfiles), info]

asc_library = rule(
    _asc_library_impl,
    doc = "Headers for kernels, or sources that launch their own kernels, for C++ to depend on.",
    attrs = ATTRS | {
        "srcs": attr.label_list(doc = "Ascend C files.", allow_files = [".asc", ".cpp"]),
        "defines": attr.string_list(doc = "Macros, for what depends on it too."),
        "includes": attr.string_list(doc = "Folders of headers, for what depends on it too."),
    },
    fragments = ["cpp"],
    provides = [CcInfo],
    toolchains = [TOOLCHAIN_TYPE] + use_cpp_toolchain(mandatory = True),
)
