"""What makes the commands alike: examples in their help, `--version`, `--json` and warnings."""

import json
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from asc_runtime.version import version_line

_Command = TypeVar("_Command", bound=click.Command)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for a program.")


def examples(*lines: str) -> str:
    """An epilog whose lines click leaves as they are."""
    return "\n  ".join([f"\b\nExample{'s' * (len(lines) > 1)}:", *lines])


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2, default=str))


@contextmanager
def showing(category: type[Warning], prefix: str = "") -> Iterator[None]:
    """Each such warning goes to stderr as a plain message, whatever Python's filters say."""
    with warnings.catch_warnings(action="always", category=category):
        warnings.showwarning = lambda message, *_, **__: click.echo(f"{prefix}{message}", err=True)
        yield


def with_version(command: _Command) -> _Command:
    """Gives `--version` to a command, and to all that are below it."""
    if all(each.name != "version" for each in command.params):
        command.params.append(
            click.Option(
                ["--version"],
                is_flag=True,
                is_eager=True,
                expose_value=False,
                callback=_print_version,
                help="Show the version and exit.",
            )
        )
        for each in getattr(command, "commands", {}).values():
            with_version(each)
    return command


def _print_version(context: click.Context, _: click.Parameter, is_given: bool) -> None:
    if is_given and not context.resilient_parsing:
        click.echo(version_line("asc"))
        context.exit()
