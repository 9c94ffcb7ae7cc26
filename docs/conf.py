"""Sphinx's settings for the manual."""

import tomllib
from pathlib import Path
from typing import Any

_PYPROJECT = Path(__file__).parent.parent / "pyproject.toml"
_metadata = tomllib.loads(_PYPROJECT.read_text(encoding="utf-8"))["project"]

project = _metadata["name"]
release = _metadata["version"]

extensions = ["myst_parser"]
myst_enable_extensions = ["attrs_block", "colon_fence", "deflist", "fieldlist"]
myst_heading_anchors = 3

html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_title = f"{project} {release}"
html_show_copyright = False
html_copy_source = False
html_search_scorer = str(Path(__file__).parent / "scorer.js")


def setup(app: Any) -> None:
    """`{api} DataCopyPad (data_copy_pad)` lets the search find a section by its C++ name."""
    app.add_crossref_type("api", "api", objname="API")
