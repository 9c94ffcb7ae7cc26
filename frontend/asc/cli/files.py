"""The files that commands read and write."""

import sys
from pathlib import Path

import click

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file, and not to standard output.",
)


def read_text(name: str) -> str:
    """A file as editors save it, in UTF-8 or UTF-16. `-` is standard input."""
    try:
        content = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff"))
        return (
            content.decode("utf-16" if is_utf16 else "utf-8-sig")
            .replace("\r\n", "\n")
            .replace("\r", "\n")
        )
    except OSError as error:
        raise click.ClickException(f"cannot read {name}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise click.ClickException(f"{name}:{line}: not valid text. Save it as UTF-8.") from None


def write_text(text: str, output: Path | None) -> None:
    if output is None:
        click.echo(text, nl=False)
        return
    try:
        output.write_text(text, encoding="utf-8")
    except OSError as error:
        raise click.ClickException(f"cannot write {output}: {error.strerror}.") from None
