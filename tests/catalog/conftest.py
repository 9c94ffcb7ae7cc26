"""The catalog, and copies of it that a test may add to."""

import re
import shutil
import textwrap

import pytest

from asc_catalog.loader import INSTALLED_CATALOG, load_catalog

HEAD = "version: 1\ntitle: New\ndescription: A new family.\nheader: new.h\n"


@pytest.fixture(scope="session")
def catalog():
    return load_catalog()


@pytest.fixture(scope="session")
def catalog_with(tmp_path_factory):
    """Copies the layers that every kernel has, and adds a family file with these entries."""
    layers = INSTALLED_CATALOG.glob("apis/*/layer.yaml")
    ignored = shutil.ignore_patterns(
        *(p.parent.name for p in layers if "on_demand" in p.read_text())
    )

    def make(entries, head=HEAD):
        root = tmp_path_factory.mktemp("catalog")
        shutil.copytree(
            INSTALLED_CATALOG, root, False, ignored, shutil.copyfile, dirs_exist_ok=True
        )
        omissions = root / "omissions.yaml"
        omissions.write_text(re.sub(r"(?m)^  - layer:.*\n(    .*\n)*", "", omissions.read_text()))
        text = head + textwrap.dedent(entries).lstrip("\n")
        (root / "apis/basic/a_new.yaml").write_text(text, encoding="utf-8", newline="")
        return root

    return make
