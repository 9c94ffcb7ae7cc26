"""The files that commands read and write."""

import sys
from pathlib import Path

import click

from asc_runtime import progress
from asc_runtime.files import read_input
from asc_runtime.toolchain.facade import write_outputs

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
    """A file as editors save it, in UTF-8 or UTF-16."""
    try:
        content = read_bytes(name)
        is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff"))
        return (
            content.decode("utf-16" if is_utf16 else "utf-8-sig")
            .replace("\r\n", "\n")
            .replace("\r", "\n")
        )
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise click.ClickException(f"{name}:{line}: not valid text. Save it as UTF-8.") from None


def write_text(text: str, output: Path | None) -> None:
    """After a failure, the file is as it was."""
    if output is None or output == Path("-"):
        click.echo(text, nl=False)
    else:
        write_outputs({output: text.encode()}, is_program=False)
