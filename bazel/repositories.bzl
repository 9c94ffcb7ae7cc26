"""The repositories that asc-sdk needs, for WORKSPACE and for MODULE.bazel."""

load("//bazel/private:builtin_rules.bzl", "forward_builtin_rules")
load("//bazel/private:cann.bzl", "CANN_ATTRS", _asc_cann = "asc_cann")
load("//bazel/private:host_python.bzl", "host_python", "pypi_packages")

asc_cann = _asc_cann

def _python_repositories(_context = None):
    host_python(name = "asc_python")

    # One repository for each lock file, so that building a kernel does not install Sphinx.
    for group in ("run", "docs", "test"):
        pypi_packages(name = "asc_pypi_" + group, lock = Label("//:requirements/%s.txt" % group))

python = module_extension(_python_repositories, doc = "The host's Python and the locked packages.")

def _cann_repository(ctx):
    # The root module comes first.
    tags = [tag for module in ctx.modules for tag in module.tags.toolkit]
    asc_cann(name = "asc_cann", **{key: getattr(tags[0], key) for key in CANN_ATTRS if tags})

cann = module_extension(
    _cann_repository,
    doc = "CANN: the one that `toolkit` names, or else the installed one.",
    tag_classes = {"toolkit": tag_class(attrs = CANN_ATTRS)},
)

# buildifier: disable=unnamed-macro
def asc_workspace():
    """Sets up asc-sdk in a WORKSPACE file. Your rules_python, rules_cc or asc_cann go before it."""
    forward_builtin_rules()
    _python_repositories()
    if not native.existing_rule("asc_cann"):
        asc_cann(name = "asc_cann")
    native.register_toolchains(
        "@asc_python//:toolchain",
        "@%s//bazel/toolchains:all" % Label("//bazel").repo_name,
    )
