"""Repositories for the host's Python, and for the packages of a lock file."""

_DESCRIBE = """
import json, os, sys, sysconfig
print(json.dumps({
    "path": os.path.realpath(sys.executable),
    "include": sysconfig.get_path("include"),
    "version": sys.version_info[:2],
}))
"""

_PYTHON_BUILD = """\
load("@rules_cc//cc:defs.bzl", "cc_library")
load("@rules_python//python:defs.bzl", "py_runtime", "py_runtime_pair")

py_runtime(
    name = "runtime",
    files = ["pyvenv.cfg"],
    interpreter = "bin/python",
    python_version = "PY3",
    stub_shebang = {shebang},
)

py_runtime_pair(name = "runtimes", py3_runtime = ":runtime")

toolchain(
    name = "toolchain",
    toolchain = ":runtimes",
    toolchain_type = "@bazel_tools//tools/python:toolchain_type",
)

cc_library(
    name = "headers",
    hdrs = glob(["include/**/*.h"]),
    includes = ["include"],
    visibility = ["//visibility:public"],
)
"""

_PACKAGES_BUILD = """\
load("@rules_cc//cc:defs.bzl", "cc_library")
load("@rules_python//python:defs.bzl", "py_library")

package(default_visibility = ["//visibility:public"])

py_library(
    name = "packages",
    # Scripts, and the records that list them, hold this machine's paths.
    data = glob(["site/**"], exclude = ["site/bin/**", "site/*.dist-info/RECORD"]),
    imports = ["site"],
)

cc_library(
    name = "pybind11",
    hdrs = glob(["site/pybind11/include/**/*.h"], allow_empty = True),
    includes = ["site/pybind11/include"],
    deps = ["@asc_python//:headers"],
)
"""

def _execute(ctx, command, **kwargs):
    result = ctx.execute(command, **kwargs)
    if result.return_code != 0:
        fail("%s failed:\n%s%s" % (command, result.stdout, result.stderr))
    return result.stdout

def _find_python(ctx):
    name = ctx.getenv("ASC_PYTHON") or "python3"
    python = name if name.startswith("/") else ctx.which(name)
    cure = "Name Python 3.11 or later with --repo_env=ASC_PYTHON=/path/to/python."
    if not python or not ctx.path(python).exists:
        fail("asc-sdk found no %s. %s" % (name, cure))
    facts = json.decode(_execute(ctx, [python, "-I", "-c", _DESCRIBE]))
    if facts["version"] < [3, 11]:
        fail("%s is Python %d.%d. %s" % (python, facts["version"][0], facts["version"][1], cure))
    return struct(launcher = python, path = ctx.path(facts["path"]), include = facts["include"])

def _host_python_impl(ctx):
    python = _find_python(ctx)

    # These two make an empty virtual environment, which hides the host's own packages.
    ctx.symlink(python.path, "bin/python")
    ctx.file("pyvenv.cfg", "home = %s\ninclude-system-site-packages = false\n" % python.path.dirname)

    ctx.symlink(python.include, "include")
    ctx.file("BUILD.bazel", _PYTHON_BUILD.format(shebang = repr("#!%s -S" % python.path)))

host_python = repository_rule(
    _host_python_impl,
    doc = "A Python toolchain and the C headers, from `ASC_PYTHON` or `python3`.",
    configure = True,
)

def _pypi_packages_impl(ctx):
    lock = ctx.path(ctx.attr.lock)
    ctx.watch(lock)
    python = _find_python(ctx).launcher

    ctx.report_progress("Installing " + lock.basename)
    install = ["install", "--no-deps", "--no-compile", "--target=site", "--requirement", lock]
    _execute(ctx, [python, "-I", "-m", "pip"] + install, timeout = 3600)

    # An action cannot keep bytecode, and pip's would hold dates and paths. Some packages ship
    # files that are not meant to compile, so the status does not count.
    options = ["-q", "-f", "-j0", "-x", "/tests/", "--invalidation-mode=unchecked-hash"]
    ctx.execute(
        [python, "-m", "compileall"] + options + ["site"],
        environment = {"PYTHONHASHSEED": "0", "PYTHONPATH": ""},
    )
    ctx.file("BUILD.bazel", _PACKAGES_BUILD)

pypi_packages = repository_rule(
    _pypi_packages_impl,
    doc = "The packages of a lock file, installed by pip as the user has configured it.",
    attrs = {"lock": attr.label(mandatory = True, allow_single_file = True)},
    configure = True,
)
