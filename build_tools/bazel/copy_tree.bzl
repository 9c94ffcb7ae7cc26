"""Lays files out in one output directory."""

_COPY_PAIRS = """
while IFS= read -r from && IFS= read -r to; do
  install -D -m 644 -- "$from" "$1/$to" || exit
done < "$2"
"""

def _source_path(file):
    """The path in the file's own repository, be it the main one or not."""
    path = file.short_path
    return path.split("/", 2)[2] if path.startswith("../") else path

def _copy_tree_impl(ctx):
    prefixes = ctx.attr.prefixes

    def from_and_to(file):
        path = _source_path(file)
        for old, new in prefixes.items():
            if path.startswith(old):
                return [file.path, new + path.removeprefix(old)]
        return None

    pairs = ctx.actions.args()
    pairs.add_all(ctx.files.srcs, map_each = from_and_to, allow_closure = True)
    pairs.set_param_file_format("multiline")
    pairs.use_param_file("%s", use_always = True)

    out = ctx.actions.declare_directory(ctx.attr.out or ctx.label.name)
    ctx.actions.run_shell(
        command = _COPY_PAIRS,
        arguments = [out.path, pairs],
        inputs = ctx.files.srcs,
        outputs = [out],
        mnemonic = "CopyTree",
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))

copy_tree = rule(
    _copy_tree_impl,
    attrs = {
        "srcs": attr.label_list(allow_files = True, doc = "Files and directories."),
        "out": attr.string(doc = "The directory, if it is not to have the target's name."),
        "prefixes": attr.string_dict(
            default = {"": ""},
            doc = "What the start of a path becomes. A file that matches none is left out.",
        ),
    },
)
