"""The files that commands read and write."""

import sys
from pathlib import Path

import click

from asc_runtime import progress
from asc_runtime.files import NotTextError, decode_text, read_input
from asc_runtime.toolchain.outputs import write_outputs

STANDARD_STREAM = Path("-")

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file, and not to standard output.",
)


def read_bytes(name: str) -> bytes:
    """`-` is standard input."""
    progress.say("waiting for standard input" if name == "-" else f"reading {name}")
    try:
        return read_input(sys.stdin.buffer if name == "-" else Path(name))
    except OSError as error:
        raise click.ClickException(f"cannot read {name}: {error.strerror}.") from None


def read_text(name: str) -> str:
    try:
        return decode_text(read_bytes(name))
    except NotTextError as error:
        raise click.ClickException(f"{name}:{error.line}: {error}") from None


def write_text(text: str, output: Path | None) -> None:
    """After a failure, the file is as it was."""
    if output is None or output == STANDARD_STREAM:
        click.echo(text, nl=False)
    else:
        write_outputs({output: text.encode()}, is_program=False)
