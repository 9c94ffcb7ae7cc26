"""The `asc` command. Each subcommand is a module, imported only when it runs."""

import importlib
from typing import Any

import click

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
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CacheError, ToolchainError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="asc-sdk")
def main() -> None:
    """Write Ascend C kernels in Python, and run and check them on any CPU."""
