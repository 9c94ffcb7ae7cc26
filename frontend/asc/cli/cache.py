"""`asc cache`: shows or empties the cache of compiled kernels."""

import dataclasses

import click

from asc.cli.conventions import examples, json_option, print_json
from asc_runtime.cache import Cache


def _size(count: int) -> str:
    return f"{count / (1 << 20):,.1f} MiB"


@click.group("cache", epilog=examples("asc cache info", "asc cache clear"))
def command() -> None:
    """Show or empty the cache of compiled kernels.

    ASC_CACHE_DIR names its folder, and ASC_CACHE_SIZE its limit, such as 500M.
    """


@command.command(epilog=examples("asc cache info --json"))
@json_option
def info(as_json: bool) -> None:
    """Show where the cache is, and how full. JSON has the sizes in bytes."""
    facts = Cache.default().info()
    if as_json:
        print_json(dataclasses.asdict(facts))
        return
    note = "" if facts.writable else " (not writable: new kernels are not kept)"
    click.echo(f"Folder:  {click.format_filename(facts.directory)}{note}")
    click.echo(f"Entries: {facts.entries}")
    click.echo(f"Size:    {_size(facts.size)} of {_size(facts.limit)}")


@command.command(epilog=examples("asc cache clear"))
@json_option
def clear(as_json: bool) -> None:
    """Remove every entry. Other files in the folder stay."""
    cache = Cache.default()
    before = cache.info()
    cache.clear()
    freed = before.size - cache.info().size
    if as_json:
        print_json({"directory": before.directory, "freed": freed})
        return
    click.echo(f"Freed {_size(freed)} in {click.format_filename(before.directory)}")
