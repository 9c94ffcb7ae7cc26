"""Has setuptools pack a source tree that holds Bazel's outputs: `pack_wheel TREE OUT`."""

import contextlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

from setuptools import build_meta

# The earliest date that a zip file can hold.
_EPOCH = "315532800"


def pack(tree: Path, out: Path) -> None:
    os.environ.update(ASC_PREBUILT="1", SOURCE_DATE_EPOCH=_EPOCH)
    with tempfile.TemporaryDirectory() as scratch:
        # setuptools writes into the tree, and an action's inputs are read-only.
        for folder, _, names in os.walk(tree, followlinks=True):
            copy = Path(scratch, Path(folder).relative_to(tree))
            copy.mkdir(exist_ok=True)
            for name in names:
                shutil.copyfile(Path(folder, name), copy / name)
        with contextlib.chdir(scratch):
            build_meta.build_wheel(str(out), {"--global-option": "--quiet"})


if __name__ == "__main__":
    pack(*(Path(argument).absolute() for argument in sys.argv[1:]))
