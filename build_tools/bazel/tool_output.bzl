"""Runs a tool whose outputs are known only once it has run."""

def _tool_output_impl(ctx):
    out = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        executable = ctx.executable.tool,
        arguments = [ctx.expand_location(arg, ctx.attr.srcs) for arg in ctx.attr.args] + [out.path],
        inputs = ctx.files.srcs,
        outputs = [out],
        env = {"PYTHONHASHSEED": "0"},
        mnemonic = "AscTool",
        progress_message = "Making %{label}",
    )
    return DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))

tool_output = rule(
    _tool_output_impl,
    doc = "A directory with the target's name. Its path is the tool's last argument.",
    attrs = {
        "tool": attr.label(mandatory = True, executable = True, cfg = "exec"),
        "args": attr.string_list(doc = "May hold `$(execpath)` of `srcs`."),
        "srcs": attr.label_list(allow_files = True),
    },
)
