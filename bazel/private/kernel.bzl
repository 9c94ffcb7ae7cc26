"""The `asc_kernel` rule: Python, to Ascend C, to a binary that ACL loads."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":actions.bzl", "ATTRS", "TOOLCHAIN_TYPE", "arguments_for", "compile_source", "emit", "merged")
load(":providers.bzl", "AscKernelInfo")

def _signature(ctx):
    return ",".join(["%s:%s" % each for each in ctx.attr.signature.items()])

def _constants(ctx):
    return ["%s=%s" % each for each in ctx.attr.constants.items()]

def _emit(ctx):
    source = ctx.actions.declare_file(ctx.label.name + ".asc")
    signature = ctx.actions.declare_file(ctx.label.name + ".signature")
    arguments = arguments_for(ctx, "emit", source).add("--write-signature", signature)
    arguments.add("%s:%s" % (ctx.file.src.path, ctx.attr.kernel))
    arguments.add("--signature", _signature(ctx))
    arguments.add_all(_constants(ctx), before_each = "--constant")
    emit(ctx, arguments, [ctx.file.src] + ctx.files.modules, [source, signature])
    return source, signature

def _asc_kernel_impl(ctx):
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE].asc
    binary, manifest, header = [
        ctx.actions.declare_file(ctx.label.name + ending)
        for ending in (toolchain.binary_extension, ".json", "_args.h")
    ]
    arguments = arguments_for(ctx, "compile", binary).add("--flag-style=cce")
    arguments.add("--manifest", manifest).add("--header", header)
    if ctx.file.src.extension == "py":
        source, signature = _emit(ctx)
        inputs = [signature]
        arguments.add("--python-semantics").add(signature, format = "--signature=@%s")
    elif ctx.attr.modules:
        fail("`modules` is for a Python `src`. List headers in `hdrs`.")
    else:
        source, inputs = ctx.file.src, []
        arguments.add("--signature", _signature(ctx)).add_all(_constants(ctx), before_each = "-D")
        arguments.add_all("--kernel", [ctx.attr.kernel] if ctx.attr.kernel else [])
    context = merged([each[CcInfo] for each in ctx.attr.deps]).compilation_context
    compile_source(ctx, arguments, source, context, [binary, manifest, header], inputs)

    files = {"source": source, "binary": binary, "manifest": manifest, "header": header}
    for_host = cc_common.create_compilation_context(
        headers = depset([header]),
        quote_includes = depset(["%s/%s" % (ctx.bin_dir.path, ctx.label.workspace_root)]),
    )
    return [
        DefaultInfo(files = depset(files.values()), runfiles = ctx.runfiles([binary, manifest])),
        OutputGroupInfo(**{name: [file] for name, file in files.items()}),
        AscKernelInfo(**files),
        merged([CcInfo(compilation_context = for_host), toolchain.runtime]),
    ]

asc_kernel = rule(
    _asc_kernel_impl,
    doc = "Builds device code ahead of time: its Ascend C, binary, manifest and C header.",
    attrs = ATTRS | {
        "src": attr.label(
            doc = "A Python file with an `@asc.jit` function, or an Ascend C file.",
            mandatory = True,
            allow_single_file = [".py", ".asc", ".cpp"],
        ),
        "kernel": attr.string(doc = "The function, if the file has several."),
        "signature": attr.string_dict(doc = "Each run-time parameter's type: `*float16`, `int32`."),
        "constants": attr.string_dict(doc = "Each `ConstExpr` parameter's value; in C++, macros."),
        "modules": attr.label_list(
            doc = "The Python files beside `src` that it imports.",
            allow_files = [".py"],
        ),
    },
    provides = [AscKernelInfo, CcInfo],
    toolchains = [TOOLCHAIN_TYPE],
)
