"""Turns a directory of C++ sources into files whose names are known in advance.

Bazel 7 compiles a directory of sources, but can then leave its objects out of the link.
"""

_DEAL_OUT = """
folder=$1; shift; units=("$@"); count=0
touch "${units[@]}"
for source in "$folder"/*.cc; do
  cat "$source" >> "${units[count++ % ${#units[@]}]}" || exit
done
"""

def _unity_sources_impl(ctx):
    units = [
        ctx.actions.declare_file("%s_%d.cc" % (ctx.label.name, index))
        for index in range(ctx.attr.units)
    ]
    ctx.actions.run_shell(
        command = _DEAL_OUT,
        arguments = [ctx.file.folder.path] + [unit.path for unit in units],
        inputs = [ctx.file.folder],
        outputs = units,
        mnemonic = "UnitySources",
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset(units))

unity_sources = rule(
    _unity_sources_impl,
    attrs = {
        "folder": attr.label(mandatory = True, allow_single_file = True),
        "units": attr.int(default = 8, doc = "How many files to make, to compile side by side."),
    },
)
