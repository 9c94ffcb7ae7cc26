"""The actions that run the `asc` command, and the attributes of each rule that has them."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":settings.bzl", "SettingInfo")

TOOLCHAIN_TYPE = Label("//bazel:toolchain_type")

ATTRS = {
    "copts": attr.string_list(doc = "Flags for the compiler itself."),
    "deps": attr.label_list(doc = "`asc_library` or `cc_library` targets.", providers = [CcInfo]),
    "hdrs": attr.label_list(doc = "Files that the sources include, or import.", allow_files = True),
    "validate": attr.bool(doc = "Whether to run the checks before compiling.", default = True),
    "_asc": attr.label(default = "//frontend:compiler", executable = True, cfg = "exec"),
    "_soc": attr.label(default = "//bazel:soc"),
}

# Bazel is the cache here.
_ENVIRONMENT = {"ASC_CACHE_SIZE": "0"}

def arguments_for(ctx, command, output):
    """The start of an `asc` command line."""
    soc = ctx.attr._soc[SettingInfo].value
    return ctx.actions.args().add(command).add("-o", output).add("--soc", soc)

def emit(ctx, arguments, inputs, outputs):
    """Runs `asc emit`, which needs no toolchain."""
    ctx.actions.run(
        executable = ctx.executable._asc,
        arguments = [arguments],
        inputs = inputs,
        outputs = outputs,
        env = _ENVIRONMENT,
        mnemonic = "AscEmit",
        progress_message = "Emitting Ascend C for %{label}",
        toolchain = None,
    )

def run_driver(ctx, arguments, inputs, outputs, mnemonic):
    """Runs `asc` with the toolchain's options. `inputs` is a depset."""
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE].asc
    ctx.actions.run(
        executable = ctx.executable._asc,
        arguments = [arguments.add_all(toolchain.arguments)],
        inputs = depset(transitive = [inputs, toolchain.files]),
        outputs = outputs,
        env = _ENVIRONMENT,
        mnemonic = mnemonic,
        progress_message = "Building %{output}",
        toolchain = TOOLCHAIN_TYPE,
        use_default_shell_env = True,
    )

def use_headers(ctx, arguments, context):
    """Adds the folders and the macros of a CompilationContext to `arguments`.

    Args:
      ctx: the context of a rule that has `hdrs`.
      arguments: what `arguments_for` gave.
      context: a CompilationContext.

    Returns:
      A depset of all headers.
    """
    root = ctx.label.workspace_root or "."
    roots = [root, "%s/%s" % (ctx.bin_dir.path, root)]
    folders = [context.quote_includes, context.includes, context.system_includes]
    arguments.add_all(depset(roots, transitive = folders), before_each = "-I")
    arguments.add_all(context.defines, before_each = "-D")
    return depset(ctx.files.hdrs, transitive = [context.headers])

def compile_source(ctx, arguments, source, context, outputs, inputs = []):
    """Compiles `source` with the headers and macros of `context`, a CompilationContext.

    Args:
      ctx: the context of a rule that has `ATTRS`.
      arguments: what `arguments_for` gave, with the rule's own options.
      source: a File of Ascend C.
      context: a CompilationContext.
      outputs: the Files that are written.
      inputs: further Files that are read.
    """
    headers = use_headers(ctx, arguments.add(source), context)
    arguments.add_all(ctx.attr.copts, before_each = "-X")
    arguments.add_all(["--debug"] if ctx.var["COMPILATION_MODE"] == "dbg" else [])
    arguments.add_all([] if ctx.attr.validate else ["--no-validate"])
    read = depset([source] + inputs, transitive = [headers])
    run_driver(ctx, arguments, read, outputs, "AscCompile")

def merged(infos):
    """One CcInfo for several."""
    return cc_common.merge_cc_infos(cc_infos = infos)
