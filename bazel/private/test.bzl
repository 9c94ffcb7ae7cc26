"""The `asc_test` macro: a test of kernels, in Python or in C++, that a checker's finding fails."""

load("@rules_cc//cc:defs.bzl", "cc_test")
load("@rules_python//python:defs.bzl", "py_test")
load(":library.bzl", "asc_library")

_FOR_THE_LIBRARY = ("copts", "defines", "hdrs", "includes", "validate")

def asc_test(name, srcs, deps = [], env = {}, **kwargs):
    """Runs on the CPU model, or with the backend bisheng on an NPU.

    Args:
      name: the test.
      srcs: Python files for pytest, or Ascend C files of which one has `main`.
      deps: Python libraries, or C++ ones. Kernels for `asc.load` go in `data`.
      env: further environment variables.
      **kwargs: what `asc_library` takes, and what every test does.
    """
    in_python = [each for each in srcs if str(each).endswith(".py")]
    if in_python and in_python != srcs:
        fail("%s has both Python and Ascend C in `srcs`. Build the latter with asc_kernel." % name)
    env = select({
        Label("//bazel:is_bisheng"): {"ASC_BACKEND": "npu"} | env,
        "//conditions:default": {"ASC_BACKEND": "model", "ASC_CHECK": "error"} | env,
    })
    kwargs.setdefault("env_inherit", select({
        Label("//bazel:is_bisheng"): ["ASCEND_HOME_PATH", "LD_LIBRARY_PATH"],
        "//conditions:default": [],
    }))
    if in_python:
        main = Label("//build_tools/bazel:run_pytest.py")
        py_test(
            name = name,
            srcs = srcs + [main],
            main = main,
            args = ["$(rootpath %s)" % each for each in srcs] + kwargs.pop("args", []),
            deps = deps + [Label("//frontend"), Label("@asc_pypi_test//:packages")],
            env = env,
            **kwargs
        )
        return
    asc_library(
        name = name + "_library",
        srcs = srcs,
        deps = deps,
        testonly = True,
        tags = ["manual"],
        visibility = ["//visibility:private"],
        **{key: kwargs.pop(key) for key in _FOR_THE_LIBRARY if key in kwargs}
    )
    cc_test(name = name, deps = [name + "_library"], env = env, **kwargs)
