"""Runs test files with pytest."""

load("@rules_python//python:defs.bzl", "py_test")

def pytest_test(name, paths, data = [], deps = [], **kwargs):
    """A test that runs pytest on `paths`, which are relative to this package and are in `data`."""
    main = Label(":run_pytest.py")
    py_test(
        name = name,
        srcs = [main],
        main = main,
        args = ["%s/%s" % (native.package_name(), path) for path in paths],
        data = data + [Label("//:pyproject.toml")],
        deps = deps + [Label("@asc_pypi_test//:packages")],
        **kwargs
    )
