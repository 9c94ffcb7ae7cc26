"""A copy of the catalog that a test may add to."""

import shutil
import textwrap

import pytest

from asc_catalog.loader import INSTALLED_CATALOG

HEAD = "version: 1\ntitle: New\ndescription: A new family.\nheader: new.h\n"


@pytest.fixture
def catalog_with(tmp_path):
    """Copies the catalog, and adds a family file with these entries."""

    def make(entries, head=HEAD):
        root = tmp_path / "catalog"
        shutil.copytree(INSTALLED_CATALOG, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
        text = head + textwrap.dedent(entries).lstrip("\n")
        (root / "apis/basic/a_new.yaml").write_text(text, encoding="utf-8", newline="")
        return root

    return make
