"""Every public name and flag that public_api.txt lists is still there, and takes the same calls.

To add the new ones to the list, as before a release, run this file as a script.
"""

import enum
import importlib
import inspect
import typing
from pathlib import Path

import click

from asc.cli import main

PINNED = Path(__file__).with_name("public_api.txt")
MODULES = """
    adv tile reg simt c te debug acl toolchain testing opdef lib.host lib.runtime runtime.config
"""
_MARKS = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}


def _forms(function):
    """The parameters of each overload. One that may be left out ends in `=`, or has stars."""
    try:
        overloads = typing.get_overloads(function) if inspect.isfunction(function) else ()
        signatures = [*map(inspect.signature, overloads or [function])]
    except (TypeError, ValueError):
        return []
    return sorted(
        {
            ",".join(
                _MARKS.get(p.kind, "") + p.name + "=" * (p.default is not p.empty)
                for p in each.parameters.values()
                if p.name != "self"
            )
            for each in signatures
        }
    )


def _entries(name, value):
    if isinstance(value, enum.EnumType):
        yield name, [*value.__members__]
    elif inspect.isclass(value):
        yield name, _forms(vars(value).get("__init__", value))
        members = (each for each in vars(value).items() if not each[0].startswith("_"))
        yield from ((f"{name}.{key}", _forms(each)) for key, each in members)
    else:
        yield name, _forms(value)


def _commands(name, command):
    yield name, [option for each in command.params for option in each.opts if option[0] == "-"]
    context = click.Context(command)
    for each in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from _commands(f"{name}:{each}", command.get_command(context, each))


def surface():
    found = dict(_commands("command", main))
    for path in ("asc", *(f"asc.{each}" for each in MODULES.split())):
        module = importlib.import_module(path)
        for name in getattr(module, "__all__", None) or dir(module):
            if not name.startswith("_") and not inspect.ismodule(value := getattr(module, name)):
                found.update(_entries(f"{path}.{name}", value))
    return found


def still_takes(old, new):
    """A form may gain parameters at its end, and defaults."""
    before, after = (each.split(",") if each else [] for each in (old, new))
    kept = all(b in (a, f"{a}=") for a, b in zip(before, after, strict=False))
    added = all(each[0] == "*" or each[-1] == "=" for each in after[len(before) :])
    return len(after) >= len(before) and kept and added


def breaks(pinned, current):
    for name, *forms in (line.split() for line in pinned.splitlines()):
        if name not in current:
            yield f"{name} is gone"
            continue
        for old in (each.strip("()") for each in forms):
            if not any(still_takes(old, new) for new in current[name]):
                yield f"{name} has lost ({old})"


def test_nothing_that_is_pinned_has_broken():
    assert [*breaks(PINNED.read_text(encoding="utf-8"), surface())] == []


def test_each_kind_of_break_is_seen():
    current = {"renamed": ["y"], "needs_more": ["x,y"], "lost_default": ["x"], "fine": ["x=,y="]}
    pinned = "gone\nrenamed (x)\nneeds_more (x)\nlost_default (x=)\nfine (x)"
    assert [*breaks(pinned, current)] == [
        "gone is gone",
        "renamed has lost (x)",
        "needs_more has lost (x)",
        "lost_default has lost (x=)",
    ]


if __name__ == "__main__":
    lines = (" ".join([name, *map("({})".format, forms)]) for name, forms in surface().items())
    PINNED.write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")
