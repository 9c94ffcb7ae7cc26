"""The `asc` command. Each subcommand is a module, imported only when it runs."""

import importlib
from typing import Any

import click

from asc.cli.conventions import examples, with_version
from asc_catalog.errors import suggest
from asc_runtime import progress
from asc_runtime.cache import CacheError
from asc_runtime.toolchain import ToolchainError

_COMMANDS = ("cache", "catalog", "compile", "doctor", "emit", "opgen", "opt", "profile")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"asc.cli.{cmd_name}").command
        return with_version(command)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"there is no command '{args[0]}'. {suggest(args[0], _COMMANDS)}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress.shown("asc"):
                return super().invoke(ctx)
        except (CacheError, ToolchainError) as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if not error.filename:  # Such as a closed pipe, which click deals with.
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}.") from None


@with_version
@click.group(
    "asc",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples("asc doctor", "asc catalog show DataCopyPad", "asc profile my_script.py"),
)
def main() -> None:
    """Write Ascend C kernels in Python, and run and check them on any CPU."""
