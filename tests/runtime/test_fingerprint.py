"""Digests follow content, and ignore places and dates."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import asc_runtime
from asc_runtime.fingerprint import digest, sdk_fingerprint, tree_digest


def test_the_bounds_between_parts_count():
    assert len({digest("ab", "c"), digest("a", "bc"), digest("abc"), digest("abc", "")}) == 4


def test_a_tree_is_known_by_its_names_and_contents(tmp_path):
    header = tmp_path / "include/a.h"
    header.parent.mkdir()
    header.write_text("1")
    first, status = tree_digest(tmp_path), header.stat()

    header.write_text("2")
    os.utime(header, ns=(status.st_atime_ns, status.st_mtime_ns))
    edited = tree_digest(tmp_path)
    header.rename(tmp_path / "a.h")
    assert len({first, edited, tree_digest(tmp_path)}) == 3


def test_the_sdk_keeps_its_fingerprint_when_moved_and_loses_it_when_edited(tmp_path):
    def fingerprint_of_copy():
        code = "from asc_runtime.fingerprint import *; print(sdk_fingerprint())"
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
        return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)

    copy = tmp_path / "asc_runtime"
    shutil.copytree(Path(asc_runtime.__file__).parent, copy, copy_function=shutil.copyfile)
    assert fingerprint_of_copy().strip() == sdk_fingerprint()
    with (copy / "environment.py").open("a") as file:
        file.write("\n")
    assert fingerprint_of_copy().strip() != sdk_fingerprint()
