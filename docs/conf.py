"""Sphinx's settings for the manual."""

import gc
import tomllib
from pathlib import Path
from typing import Any

gc.set_threshold(100_000)  # By default, a fifth of the build goes on looking for garbage.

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


def _navigate_by_titles(app: Any, _page: str, _template: str, context: Any, _tree: Any) -> None:
    """For each page's sidebar, Sphinx would copy the sections of all others, only to drop them."""
    toctree, env = context["toctree"], app.env

    def of_titles(**options: Any) -> Any:
        leaves = [env.metadata[each] for each in env.found_docs - env.toctree_includes.keys()]
        for each in leaves:
            each["tocdepth"] = 1
        html = toctree(**options)
        for each in leaves:
            del each["tocdepth"]
        return html

    context["toctree"] = of_titles


def setup(app: Any) -> None:
    # `{api} DataCopyPad (data_copy_pad)` lets the search find a section by its C++ name.
    app.add_crossref_type("api", "api", objname="API")
    app.connect("html-page-context", _navigate_by_titles, priority=400)  # Before the theme's.
