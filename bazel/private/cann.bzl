"""The repository `asc_cann`: an installed CANN, or an archive of one."""

_USUAL_HOMES = ["/usr/local/Ascend/cann", "/usr/local/Ascend/ascend-toolkit/latest"]

# A whole CANN is several gigabytes. These hold what a compilation reads, in one release or another.
_INPUTS = [
    "bin/bisheng",
    "bin/ld.lld",
    "*/ccec_compiler/**",
    "tools/bisheng_compiler/**",
    "compiler/bin/**",
    "compiler/version.info",
    "version.cfg",
    "*/tikcpp/**",
    "*/ascendc/**",
    "*/asc/**",
    "asc/**",
    "include/**",
    "lib64/libascendcl.so",
    "lib64/libascendc_runtime.a",
]

_FOUND = """\
load("{rules}", "asc_bisheng_toolchain")

asc_bisheng_toolchain(
    name = "tools",
    srcs = glob({patterns}, allow_empty = True),
    home = "cann",
    origin = {origin},
    visibility = ["//visibility:public"],
)
"""

_MISSING = """\
load("{rules}", "missing_toolchain")

missing_toolchain(name = "tools", message = {message}, visibility = ["//visibility:public"])
"""

_RULES = Label(":bisheng_toolchain.bzl")
_CURE = (
    "Install CANN and source its set_env.sh, or give --repo_env=ASCEND_HOME_PATH=DIR, or name an" +
    " archive with asc_cann(). Without it, build with --@asc_sdk//bazel:backend=model."
)

def _local_path(ctx, path):
    return ctx.path(path) if path.startswith("/") else ctx.workspace_root.get_child(path)

def _unpack(ctx):
    archive, pinned, prefix = ctx.attr.archive, ctx.attr.sha256.lower(), ctx.attr.strip_prefix
    if not pinned:
        fail("asc_cann: give the `sha256` of %s, as sha256sum prints it." % archive)
    if "://" in archive:
        ctx.download_and_extract(archive, "cann", pinned, stripPrefix = prefix)
        return
    file = _local_path(ctx, archive)
    if not file.exists:
        fail("asc_cann: there is no %s. Correct `archive`." % file)

    # For a name with a backslash, the line starts with one.
    actual = ctx.execute(["sha256sum", file]).stdout.lstrip("\\")[:64]
    if actual != pinned:
        fail("asc_cann: the SHA-256 of %s is %s, and not %s. Get the archive again, or pin this one." % (file, actual, pinned))
    ctx.extract(file, "cann", stripPrefix = prefix)

def _installed_home(ctx):
    """By attribute, environment and PATH, and then in the usual places."""
    named = ctx.attr.path or ctx.getenv("ASCEND_HOME_PATH")
    if named:
        return _local_path(ctx, named)
    ctx.getenv("PATH")  # The answer depends on it.
    parts = str(ctx.which("bisheng") or "").split("/")
    around = ["/".join(parts[:end]) for end in range(len(parts) - 1, 1, -1)]
    homes = [each for each in around + _USUAL_HOMES if ctx.path(each + "/compiler/tikcpp").exists]
    return ctx.path(homes[0]) if homes else None

def _asc_cann_impl(ctx):
    if ctx.attr.archive and ctx.attr.path:
        fail("asc_cann: give `path` or `archive`, and not both.")
    origin = ctx.attr.archive or _installed_home(ctx)
    if ctx.attr.archive:
        _unpack(ctx)
    elif origin and origin.is_dir:
        ctx.symlink(origin, "cann")
    else:
        cause = "%s is no folder" % origin if origin else "none was found"
        message = "The backend bisheng needs CANN, and %s. %s" % (cause, _CURE)
        ctx.file("BUILD.bazel", _MISSING.format(rules = _RULES, message = repr(message)))
        return
    patterns = ["cann/" + each for each in _INPUTS]
    ctx.file("BUILD.bazel", _FOUND.format(rules = _RULES, patterns = patterns, origin = repr(str(origin))))

CANN_ATTRS = {
    "archive": attr.string(doc = "A tar or zip file of an installed CANN: its path, or its URL."),
    "path": attr.string(doc = "An installed CANN. By default, `ASCEND_HOME_PATH`."),
    "sha256": attr.string(doc = "Of the archive."),
    "strip_prefix": attr.string(doc = "CANN's folder in the archive."),
}

asc_cann = repository_rule(
    _asc_cann_impl,
    doc = "CANN, for the toolchain of the backend bisheng. Its name has to be `asc_cann`.",
    attrs = CANN_ATTRS,
    configure = True,
)
