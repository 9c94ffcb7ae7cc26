"""The repositories that asc-sdk needs, for WORKSPACE and for MODULE.bazel."""

load("//bazel/private:builtin_rules.bzl", "forward_builtin_rules")
load("//bazel/private:host_python.bzl", "host_python", "pypi_packages")

def _python_repositories(_context = None):
    host_python(name = "asc_python")

    # One repository for each lock file, so that building a kernel does not install Sphinx.
    for group in ("run", "docs", "test"):
        pypi_packages(name = "asc_pypi_" + group, lock = Label("//:requirements/%s.txt" % group))

python = module_extension(_python_repositories, doc = "The host's Python and the locked packages.")

# buildifier: disable=unnamed-macro
def asc_workspace():
    """Sets up asc-sdk in a WORKSPACE file. Define your own rules_python or rules_cc before it."""
    forward_builtin_rules()
    _python_repositories()
    native.register_toolchains(
        "@asc_python//:toolchain",
        "@%s//bazel/toolchains:all" % Label("//bazel").repo_name,
    )
