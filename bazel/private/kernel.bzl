"""The `asc_kernel` rule: Python, to Ascend C, to a binary."""

load(":providers.bzl", "AscKernelInfo")
load(":settings.bzl", "SettingInfo")

_TOOLCHAIN_TYPE = Label("//bazel:toolchain_type")

def _arguments(ctx, command, output):
    arguments = ctx.actions.args().add(command).add("-o", output)
    if ctx.attr._soc[SettingInfo].value:
        arguments.add("--soc", ctx.attr._soc[SettingInfo].value)
    return arguments

def _emit(ctx, kernel):
    source = ctx.actions.declare_file(ctx.label.name + ".asc")
    arguments = _arguments(ctx, "emit", source).add("%s:%s" % (ctx.file.src.path, kernel))
    if ctx.attr.signature:
        arguments.add("--signature", ",".join(["%s:%s" % it for it in ctx.attr.signature.items()]))
    for constant in ctx.attr.constants.items():
        arguments.add("--constant", "%s=%s" % constant)
    ctx.actions.run(
        executable = ctx.executable._asc,
        arguments = [arguments],
        inputs = [ctx.file.src] + ctx.files.modules,
        outputs = [source],
        # Bazel is the cache here.
        env = {"ASC_CACHE_SIZE": "0"},
        mnemonic = "AscEmit",
        progress_message = "Emitting Ascend C for %{label}",
        toolchain = None,
    )
    return source

def _compile(ctx, kernel, source, from_python):
    toolchain = ctx.toolchains[_TOOLCHAIN_TYPE].asc
    binary = ctx.actions.declare_file(ctx.label.name + toolchain.binary_extension)
    arguments = _arguments(ctx, "compile", binary).add(source).add("--kernel", kernel)
    arguments.add("--no-cache").add_all(toolchain.arguments)
    if from_python:
        arguments.add("--python-semantics")
    if ctx.var["COMPILATION_MODE"] == "dbg":
        arguments.add("--debug")
    ctx.actions.run(
        executable = ctx.executable._asc,
        arguments = [arguments],
        inputs = depset([source], transitive = [toolchain.files]),
        outputs = [binary],
        mnemonic = "AscCompile",
        progress_message = "Compiling the kernel %{label}",
        toolchain = _TOOLCHAIN_TYPE,
        use_default_shell_env = True,
    )
    return binary

def _asc_kernel_impl(ctx):
    kernel = ctx.attr.kernel or ctx.label.name
    from_python = ctx.file.src.extension == "py"
    if not from_python and (ctx.attr.signature or ctx.attr.constants or ctx.attr.modules):
        fail("`signature`, `constants` and `modules` are for a Python `src`: remove them.")
    source = _emit(ctx, kernel) if from_python else ctx.file.src
    binary = _compile(ctx, kernel, source, from_python)
    return [
        DefaultInfo(files = depset([source, binary]), runfiles = ctx.runfiles([source, binary])),
        OutputGroupInfo(source = [source], binary = [binary]),
        AscKernelInfo(name = kernel, source = source, binary = binary),
    ]

asc_kernel = rule(
    _asc_kernel_impl,
    doc = "Builds one kernel ahead of time. The outputs are its Ascend C and its binary.",
    attrs = {
        "src": attr.label(
            doc = "A Python file with an `@asc.jit` function, or an Ascend C file.",
            mandatory = True,
            allow_single_file = [".py", ".asc", ".cpp"],
        ),
        "kernel": attr.string(doc = "The function. By default it has the target's name."),
        "signature": attr.string_dict(doc = "Each run-time parameter's type: `*float16`, `int32`."),
        "constants": attr.string_dict(doc = "Each `ConstExpr` parameter's value."),
        "modules": attr.label_list(
            doc = "The Python files beside `src` that it imports.",
            allow_files = [".py"],
        ),
        "_asc": attr.label(default = "//frontend:compiler", executable = True, cfg = "exec"),
        "_soc": attr.label(default = "//bazel:soc"),
    },
    provides = [AscKernelInfo],
    toolchains = [_TOOLCHAIN_TYPE],
)
