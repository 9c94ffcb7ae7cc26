"""`asc profile`: runs a script, and estimates the time of each kernel that it launches."""

import contextlib
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from asc.cli.conventions import examples
from asc.cli.files import STANDARD_STREAM, write_text
from asc.runtime.config import Backend, set_platform
from asc_runtime import progress
from asc_runtime.profiler.profile import Profile
from asc_runtime.profiler.recording import ProfileError, Recording


def _output(name: str, what: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    kind = click.Path(dir_okay=False, writable=True, allow_dash=True, path_type=Path)
    return click.option(
        f"--{name}", type=kind, help=f"Write {what} to this file, or with - print it."
    )


@click.command(
    "profile",
    context_settings={"allow_interspersed_args": False},
    epilog=examples(
        "asc profile add.py", "asc profile --html add.html --json - add.py --size 4096"
    ),
)
@click.argument("script", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@_output("json", "the figures")
@_output("trace", "the timeline, for Perfetto,")
@_output("html", "a page with the timeline, the memories and a roofline")
@click.option("--soc", help="The chip, unless the script chooses one.")
@click.option(
    "--lines",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    help="How many source lines the table shows.",
)
def command(
    script: Path, arguments: tuple[str, ...], soc: str | None, lines: int, **outputs: Path | None
) -> None:
    """Estimate the time of each kernel that SCRIPT launches, and show where it goes.

    The script runs on the CPU model. Options come before SCRIPT: all that follows is its own.
    """
    wanted = {
        form: path.absolute() if path != STANDARD_STREAM else None
        for form, path in outputs.items()
        if path
    }
    _check_outputs(script, wanted)
    try:
        set_platform(Backend.Model, soc)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--soc") from None

    screen = sys.stderr if None in wanted.values() else sys.stdout
    with (
        Recording(timeline=True).of_every_thread() as recording,
        contextlib.redirect_stdout(screen),
    ):
        progress.say(lambda: f"running {script}, after {len(recording.estimates)} launches")
        status = _run(script, arguments)
    if recording.estimates:
        profile = Profile(recording.estimates)
        try:
            for form, path in wanted.items():
                write_text(getattr(profile, form)(), path)
        finally:  # It comes last, since a reader such as `head` may end the process.
            profile.show(Console(file=screen, width=None if screen.isatty() else 120), lines)
        flags = [f"--{form}" for form in outputs]
        if given := [each for each in arguments if each.partition("=")[0] in flags]:
            click.echo(f"{given[0]} went to the script. Put the profiler's before it.", err=True)
    elif not status:
        raise click.ClickException(
            f"{script} launched no kernel on the CPU model. Have it launch one when it is run,"
            " and not choose `Backend.NPU`."
        )
    sys.exit(status)


def _check_outputs(script: Path, wanted: dict[str, Path | None]) -> None:
    """Before the script runs, which may take long."""
    taken: dict[Path | None, str] = {script.resolve(): "the script"}
    for form, path in wanted.items():
        if path and not path.parent.is_dir():
            raise click.BadParameter(f"{path.parent} is not a folder.", param_hint=f"--{form}")
        owner = taken.setdefault(path and path.resolve(), f"--{form}")
        if owner != f"--{form}":
            message = f"{path or '-'} is that of {owner} too. Name another file."
            raise click.BadParameter(message, param_hint=f"--{form}")


def _run(script: Path, arguments: tuple[str, ...]) -> Any:
    """As Python would. Returns the status, so that what has run before a failure is still shown."""
    sys.argv = [str(script), *arguments]
    sys.path.insert(0, str(script.resolve().parent))
    try:
        runpy.run_path(str(script.absolute()), run_name="__main__")
    except SystemExit as stop:
        return stop.code
    except ProfileError as error:
        raise click.ClickException(str(error)) from None
    except (Exception, KeyboardInterrupt) as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != str(script.absolute()):
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        return 1
    return 0
