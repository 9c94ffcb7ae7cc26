"""`asc catalog`: looks APIs up."""

import collections
import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from asc.cli.conventions import examples, print_json
from asc_catalog.descriptions import (
    Description,
    describe_class,
    describe_function,
    describe_handwritten,
)
from asc_catalog.errors import CatalogError, suggest
from asc_catalog.host.families import LAYER, HostFamily
from asc_catalog.host.python_forms import forms_of
from asc_catalog.loader import INSTALLED_CATALOG, load_catalog
from asc_catalog.model import Catalog, Enum, Layer


@click.group("catalog", epilog=examples("asc catalog show DataCopyPad"))
@click.option(
    "--catalog",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=INSTALLED_CATALOG,
    help="Read this catalog folder, and not the installed one.",
)
@click.pass_context
def command(context: click.Context, folder: Path) -> None:
    """Look up the APIs of Ascend C."""
    context.obj = folder


@functools.cache
def _installed() -> Catalog:
    return load_catalog()


def _load(folder: Path) -> Catalog:
    try:
        return _installed() if folder == INSTALLED_CATALOG else load_catalog(folder)
    except CatalogError as error:
        raise click.ClickException(str(error)) from None


def _inventory(catalog: Catalog) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    for layer, family in ((one, each) for one in catalog.layers for each in one.joined_families):
        entries = [
            (
                describe_function(each, catalog)._replace(cpp_name=layer.listed_name(each)),
                len(each.overloads),
            )
            for each in family.callables
        ]
        entries += (
            (
                describe_class(each, catalog)._replace(
                    cpp_name=f"{layer.listed_name(each)}::{each.name}"
                ),
                len(each.constructors),
            )
            for each in family.classes
            if not (each.is_struct or each.made_by)
        )
        # A name may have both generated overloads and hand-written ones.
        more = {each.name: each for each in family.handwritten}
        for number, (api, count) in enumerate(entries):
            if extra := more.pop(api.cpp_name, None):
                entries[number] = api, count + len(extra.declared)
        entries += ((describe_handwritten(e, catalog), len(e.declared)) for e in more.values())
        rows += (
            {
                "cpp_name": api.cpp_name,
                "layer": family.layer,
                "family": family.name,
                "python_name": api.name or None,
                "overloads": overloads,
                "model": api.on_model,
            }
            for api, overloads in entries
        )
    rows += (
        {
            "cpp_name": each.full_name,
            "layer": LAYER,
            "family": f"host_{family.name}",
            "python_name": ".".join(filter(None, (each.owner, each.python_name)))
            if forms_of(each)
            else None,
            "overloads": len(each.prototypes),
            "model": each.provided,
        }
        for family in catalog.host
        for each in family.callables
    )
    return rows


@command.command("list", epilog=examples("asc catalog list --family vec_binary"))
@click.option("--family", help="List only this family.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.pass_obj
def list_(folder: Path, family: str | None, as_json: bool) -> None:
    """List every function and method."""
    rows = _inventory(_load(folder))
    families = dict.fromkeys(row["family"] for row in rows)
    if family and family not in families:
        raise click.ClickException(f"there is no family '{family}'. {suggest(family, families)}")
    rows = [row for row in rows if family in (None, row["family"])]
    if as_json:
        print_json(rows)
        return
    table = [("C++", "Python", "Family", "Overloads", "Runs on the model")]
    table += (
        (
            r["cpp_name"],
            r["python_name"] or "-",
            r["family"],
            str(r["overloads"]),
            "yes" if r["model"] else "no",
        )
        for r in rows
    )
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        click.echo("  ".join(map(str.ljust, cells, widths)).rstrip())


@command.command("show", epilog=examples("asc catalog show DataCopyPad"))
@click.argument("name")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list of the matches.")
@click.pass_obj
def show(folder: Path, name: str, as_json: bool) -> None:
    """Describe one API, class, struct or enum, by its C++ or its Python name."""
    catalog = _load(folder)
    texts = [each for layer in catalog.layers for each in _layer_texts(layer, catalog)]
    texts += (each for family in catalog.host for each in _host_texts(family, catalog))
    wanted = name.removeprefix("AscendC::").removeprefix("asc.")
    found = [(*names, text) for names, text in texts if wanted in names] or [
        (cpp, python, text)
        for (cpp, python), text in texts
        if cpp.endswith(f"::{wanted}") or python.endswith(f".{wanted}")
    ]
    if not found:
        known = [each for names, _ in texts for each in names]
        raise click.ClickException(f"the catalog has no '{name}'. {suggest(wanted, known)}")
    rows = [{"cpp_name": cpp, "python_name": python, "text": text} for cpp, python, text in found]
    if as_json:
        print_json(rows)
    else:
        click.echo("\n\n".join(each["text"] for each in rows))


def _layer_texts(layer: Layer, catalog: Catalog) -> Iterator[tuple[tuple[str, str], str]]:
    """Each entry's C++ name and its Python name below `asc`, with the text that shows it."""
    prefix = f"{layer.module}.".removeprefix("asc.")
    for family in layer.joined_families:
        for function in family.callables:
            api = describe_function(function, catalog)
            api = api._replace(cpp_name=layer.listed_name(function), name=prefix + api.name)
            yield (api.cpp_name, api.name), _api_text(api)
    for family in layer.families:
        apis = [describe_class(e, catalog)._replace(name=prefix + e.name) for e in family.classes]
        apis += (describe_handwritten(each, catalog) for each in family.handwritten)
        yield from (((api.cpp_name, api.name), _api_text(api)) for api in apis)
        for enum in family.enums:
            name = prefix + enum.python_name
            yield (enum.name, name), _enum_text(enum, name)


def _host_texts(family: HostFamily, catalog: Catalog) -> Iterator[tuple[tuple[str, str], str]]:
    for each in family.callables:
        lines = [each.description, *(prototype.text for prototype in each.prototypes)]
        yield (each.full_name, each.python_name), "\n".join(lines)
    for owner in family.classes:
        lines = [owner.description, *([f"It derives from {owner.base}."] if owner.base else [])]
        lines += (f"{field.type} {field.name}" for field in owner.fields.values())
        lines += (prototype.text for method in owner.methods for prototype in method.prototypes)
        yield (owner.name, owner.name), "\n".join(lines)
    for enum in family.enums:
        if enum.name not in catalog.enums or catalog.enums[enum.name].namespace != enum.namespace:
            members = (f"{name} = {value}" for name, value in enum.values.items())
            lines = [f"{enum.namespace}::{enum.name}".removeprefix("::"), enum.description]
            yield (enum.name, enum.name), "\n".join((*lines, *members))


@command.command("check", epilog=examples("asc catalog check --headers $ASCEND_HOME_PATH/asc"))
@click.option(
    "--headers",
    multiple=True,
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with CANN's headers, at any depth. Repeatable.",
)
@click.option("--draft", is_flag=True, help="Print YAML for the names that the catalog lacks.")
@click.option("--json", "as_json", is_flag=True, help="Print the differences as a JSON list.")
@click.pass_obj
def check(folder: Path, headers: tuple[Path, ...], draft: bool, as_json: bool) -> None:
    """Compare the catalog with CANN's headers. The status is 1 if they differ."""
    from asc_catalog.headers import comparison, drafting, host_comparison  # They load a parser.

    catalog = _load(folder)
    # Layers use the same names for different things, so each is compared with its own headers.
    every = ((part, *comparison.read_headers(part, headers)) for part in catalog.parts)
    readings = [(part, found, expected) for part, found, expected in every if expected]
    if not readings:
        raise click.ClickException(
            f"no header that the catalog names is under {headers[0]}. Give the folder that has"
            " basic_api/ in it."
        )
    if draft:
        for part, found, expected in readings:
            known = {each.full_name for family in part.families for each in family.callables}
            known |= {f"{name}::{name}" for name in part.classes}
            known |= {each.name for each in part.handwritten}
            if wanted := sorted(name for name in expected - known if not part.omits(name)):
                click.echo(drafting.draft_entries(wanted, found), nl=False)
        return
    differences = [each for reading in readings for each in comparison.compare(*reading)]
    differences += host_comparison.compare_host(catalog, headers)
    if as_json:
        rows = [each._asdict() | {"location": str(each.location)} for each in differences]
        print_json(rows)
    else:
        for each in differences:
            click.echo(f"{each.location}: {each.kind}: {each.name}: {each.detail}")
        counts = collections.Counter(each.kind for each in differences)
        click.echo(
            ", ".join(f"{counts[kind]} {kind}" for kind in ("missing", "extra", "different"))
        )
    raise SystemExit(bool(differences))


def _section(title: str, lines: list[str]) -> list[str]:
    indented = ("  " + line.replace("\n", "\n  ") for line in lines)
    return ["", f"{title}:", *indented] if lines else []


def _api_text(api: Description) -> str:
    is_name = api.name.replace(".", "_").isidentifier()
    facts = [f"header: {api.header}", f"runs on the model: {'yes' if api.on_model else 'no'}"]
    facts += [f"pipe: {', '.join(api.pipes)}"] * bool(api.pipes)
    facts += [f"another name for: {api.alias_of}"] * bool(api.alias_of)
    return "\n".join(
        [
            f"{api.cpp_name} (asc.{api.name})" if is_name else api.cpp_name,
            *filter(None, (api.summary, api.formula)),
            *_section("Python", [*dict.fromkeys(s.python for s in api.spellings if s.python)]),
            *_section("C++", [each.cpp for each in api.spellings]),
            *_section("Parameters", [f"{name}: {doc}" for name, doc in api.params]),
            *_section("Returns", [api.returns] if api.returns else []),
            *_section("Chips and dtypes", [f"{chip}: {dtypes}" for chip, dtypes in api.chips]),
            *_section("Constraints", list(api.constraints)),
            *_section("Facts", facts),
        ]
    )


def _enum_text(enum: Enum, python_name: str) -> str:
    members = [f"{each.name} = {each.value}  {each.doc}".rstrip() for each in enum.members]
    heading = f"{enum.name} (asc.{python_name})"
    return "\n".join([heading, enum.description, *_section("Members", members)])
