"""Macros for the SDK's own Python packages, and for what the catalog generates into them."""

load("@rules_python//python:defs.bzl", "py_library")
load(":copy_tree.bzl", "copy_tree")

# What `make` and pip leave in the source tree. Bazel makes its own.
_BUILD_OUTPUTS = ["**/__pycache__/**", "**/generated/**", "asc_runtime/native/**", "api/**"]

def sources(*patterns):
    """Globs, leaving out the outputs of other builds."""
    return native.glob(patterns, exclude = _BUILD_OUTPUTS + ["BUILD.bazel"])

def generated_folder(name, group, folder, **kwargs):
    """A `folder` of this package, as the catalog's generators of `group` write it."""
    copy_tree(
        name = name,
        srcs = [Label("//api_catalog:%s_outputs" % group)],
        out = folder,
        prefixes = {"api_catalog/%s_outputs/%s/%s/" % (group, native.package_name(), folder): ""},
        **kwargs
    )

def python_package(name, deps, visibility, generated = None):
    """The package in the folder `name`: a library, and `:wheel_files` with all its files.

    Args:
      name: the package.
      deps: the packages that it imports.
      visibility: the packages that may import it.
      generated: the folder of it that the catalog fills, if there is one.
    """
    files = sources(name + "/**")
    if generated:
        generated_folder(name = "generated_python", group = "python", folder = generated)
        files = files + [":generated_python"]
    native.filegroup(name = "wheel_files", srcs = files, visibility = [Label("//:__pkg__")])
    py_library(
        name = name,
        data = [":wheel_files"],
        imports = ["."],
        visibility = visibility,
        deps = deps,
    )
