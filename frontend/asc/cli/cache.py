"""`asc cache`: shows or empties the cache of compiled kernels."""

import dataclasses
import json

import click

from asc_runtime.cache import Cache


def _size(count: int) -> str:
    return f"{count / (1 << 20):,.1f} MiB"


@click.group("cache")
def command() -> None:
    """Show or empty the cache of compiled kernels.

    ASC_CACHE_DIR names its folder, and ASC_CACHE_SIZE its limit, such as 500M.
    """


@command.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object, with sizes in bytes.")
def info(as_json: bool) -> None:
    """Show where the cache is, and how full."""
    facts = Cache.default().info()
    if as_json:
        click.echo(json.dumps(dataclasses.asdict(facts), default=str))
        return
    note = "" if facts.writable else " (not writable: new kernels are not kept)"
    click.echo(f"Folder:  {click.format_filename(facts.directory)}{note}")
    click.echo(f"Entries: {facts.entries}")
    click.echo(f"Size:    {_size(facts.size)} of {_size(facts.limit)}")


@command.command()
def clear() -> None:
    """Remove every entry. Other files in the folder stay."""
    cache = Cache.default()
    before = cache.info()
    cache.clear()
    click.echo(f"Freed {_size(before.size)} in {click.format_filename(before.directory)}")
