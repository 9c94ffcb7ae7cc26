"""Stands in for the usual rule sets, with the rules that are built into Bazel 7.

Without these repositories, even a bare `py_binary` starts a download.
"""

def _forward(*rules):
    return "".join(["%s = native.%s\n" % (rule, rule) for rule in rules])

_REPOSITORIES = {
    "bazel_skylib": {
        "bzl_library.bzl": "def bzl_library(name, **_kwargs):\n    native.filegroup(name = name)\n",
    },
    "rules_cc": {
        # A file cannot both read a built-in name and define it.
        "cc/common/built_in.bzl": "common, info = cc_common, CcInfo\n",
        "cc/common/cc_common.bzl": 'load(":built_in.bzl", "common")\ncc_common = common\n',
        "cc/common/cc_info.bzl": 'load(":built_in.bzl", "info")\nCcInfo = info\n',
        "cc/defs.bzl": _forward(
            "cc_binary",
            "cc_library",
            "cc_test",
            "cc_toolchain",
            "cc_toolchain_suite",
        ),
    },
    "rules_python": {
        "python/defs.bzl": """\
load("@bazel_tools//tools/python:toolchain.bzl", _py_runtime_pair = "py_runtime_pair")
py_runtime_pair = _py_runtime_pair
""" + _forward("py_binary", "py_library", "py_runtime", "py_test"),
    },
}

def _stand_in_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text, executable = False)
        ctx.file(ctx.path(path).dirname.get_child("BUILD.bazel"), executable = False)

_stand_in = repository_rule(_stand_in_impl, attrs = {"files": attr.string_dict()})

# buildifier: disable=unnamed-macro
def forward_builtin_rules():
    """Defines each of the rule sets that the workspace has not defined."""
    for name, files in _REPOSITORIES.items():
        if not native.existing_rule(name):
            _stand_in(name = name, files = files)
