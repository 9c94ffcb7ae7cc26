"""Renders the Jinja2 templates, and keeps the catalog's prose as text inside code."""

import textwrap
from functools import cache
from typing import NamedTuple

import jinja2

NOTICE = "Generated from the API catalog. Do not edit."


class GeneratedFile(NamedTuple):
    """A file's path from the root of the source tree, and its text."""

    path: str
    text: str


def docstring(text: str, indent: int) -> str:
    """A Python string literal for text, indented as a docstring whose first line is in place."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\0", "\\0")
    if "\n" not in escaped:
        return f'"""{escaped}"""'
    body = textwrap.indent(escaped, " " * indent).lstrip()
    return f'"""{body}\n{" " * indent}"""'


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("asc_catalog"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"repr": repr, "docstring": docstring}
    environment.globals["notice"] = NOTICE
    return environment


def render(path: str, template: str, **context: object) -> GeneratedFile:
    """Makes the file at `path` from a template in `templates/`."""
    return GeneratedFile(path, _environment().get_template(template).render(context))
