"""Writes the manual's page of commands from their help: `python -m asc.cli.reference FILE`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from asc.cli import main
from asc_runtime.toolchain.cc.command_line import USAGE

MARKER = "<!-- The rest is written by `python -m asc.cli.reference docs/commands.md`. -->\n"
_WIDTH = 100


def contexts(context: click.Context | None = None) -> Iterator[click.Context]:
    """One for `asc`, and one for each command below it."""
    context = context or click.Context(
        main, info_name="asc", terminal_width=_WIDTH, **main.context_settings
    )
    yield context
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            command = group.get_command(context, name)
            assert command is not None
            yield from contexts(click.Context(command, context, name, **command.context_settings))


def updated(page: str) -> str:
    """The page, with all that follows its marker written anew."""
    helps = {each.command_path: each.get_help() for each in contexts()} | {"asc-cc": USAGE}
    sections = (f"\n## {name}\n\n```text\n{text}\n```\n" for name, text in helps.items())
    return "".join([page.partition(MARKER)[0], MARKER, *sections])


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        path.write_text(updated(path.read_text(encoding="utf-8")), encoding="utf-8")
