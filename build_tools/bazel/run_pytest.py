"""The entry point of a Bazel test: pytest, writing only where Bazel allows."""

import os
import sys

import pytest

if __name__ == "__main__":
    scratch = os.environ["TEST_TMPDIR"]
    os.environ["ASC_CACHE_DIR"] = f"{scratch}/cache"
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = f"{scratch}/hypothesis"
    # For the interpreters that tests start: rules_python sets only this one's `sys.path`.
    os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)
    options = ["-p", "no:cacheprovider", f"--junitxml={os.environ['XML_OUTPUT_FILE']}"]
    options.append(f"--basetemp={scratch}/pytest")
    if expression := os.environ.get("TESTBRIDGE_TEST_ONLY"):  # --test_filter
        options += ["-k", expression]
    sys.exit(pytest.main([*options, *sys.argv[1:]]))
