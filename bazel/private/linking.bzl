"""Hands shared libraries to Bazel's C++ rules."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")

def declare_library(ctx):
    """The file of a rule's own shared library."""
    return ctx.actions.declare_file("lib%s.so" % ctx.label.name.replace("/", "_"))

def shared_libraries(ctx, files):
    """Describes libraries for Bazel's linker.

    Args:
      ctx: the context of a rule that has the C++ toolchain and fragment.
      files: the libraries.

    Returns:
      A LinkingContext.
    """
    cc = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = cc)
    libraries = [
        cc_common.create_library_to_link(
            actions = ctx.actions,
            feature_configuration = features,
            cc_toolchain = cc,
            dynamic_library = each,
        )
        for each in files
    ]
    linked = cc_common.create_linker_input(owner = ctx.label, libraries = depset(libraries))
    return cc_common.create_linking_context(linker_inputs = depset([linked]))

def runtime_of(ctx, library, headers, folder):
    """The CcInfo of an ACL `library`, whose `headers`, a list of Files, are under `folder`."""
    return CcInfo(
        compilation_context = cc_common.create_compilation_context(
            headers = depset(headers),
            system_includes = depset([folder]),
        ),
        linking_context = shared_libraries(ctx, [library]),
    )
