"""Joins C++ sources into few units, since most of a small source's time goes on its headers."""

_DEAL_OUT = """
folder=$1; shift; units=("$@"); count=0
touch "${units[@]}"
for source in "$folder"/*.cc; do
  cat "$source" >> "${units[count++ % ${#units[@]}]}" || exit
done
"""

def _units_of_directory_impl(ctx):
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

units_of_directory = rule(
    _units_of_directory_impl,
    doc = "For a generated directory, whose objects Bazel 7 can leave out of the link.",
    attrs = {
        "folder": attr.label(mandatory = True, allow_single_file = True),
        "units": attr.int(default = 4, doc = "How many files to make, to compile side by side."),
    },
)

def _units_by_folder_impl(ctx):
    folders = {}
    for source in ctx.files.srcs:
        folders.setdefault(source.dirname.rpartition("/")[2], []).append(source)
    units = []
    for name, sources in folders.items():
        units.append(ctx.actions.declare_file("%s/%s.cc" % (ctx.label.name, name)))
        ctx.actions.write(units[-1], "".join(['#include "%s"\n' % each.path for each in sources]))
    return DefaultInfo(files = depset(units))

units_by_folder = rule(
    _units_by_folder_impl,
    doc = "A source that includes each folder's `srcs`, which must be `textual_hdrs` as well.",
    attrs = {"srcs": attr.label_list(allow_files = [".cc"])},
)
