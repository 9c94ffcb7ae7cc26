"""Sphinx's settings for the manual."""

import tomllib
from pathlib import Path

_PYPROJECT = Path(__file__).parent.parent / "pyproject.toml"
_metadata = tomllib.loads(_PYPROJECT.read_text(encoding="utf-8"))["project"]

project = _metadata["name"]
release = _metadata["version"]

extensions = ["myst_parser"]
myst_enable_extensions = ["colon_fence", "deflist", "fieldlist"]
myst_heading_anchors = 3

html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = False
html_copy_source = False
