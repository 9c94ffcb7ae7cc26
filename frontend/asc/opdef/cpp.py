"""Reads definitions in C++, by building them into a program that prints them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from asc.opdef.builder import CppOrigin, OpDef
from asc.opdef.documents import parse_json
from asc.opdef.entries import Entry
from asc_catalog.errors import Location
from asc_runtime.toolchain import BuildOptions, ModelBackend
from asc_runtime.toolchain.host_code import run_program

_PRINTER = """
#include "asc_model/definition_record.h"
int main(int, char** argv) {
    asc_model::Record all;
    for (const char* kind : {"operators", "tiling"}) all.set(kind, asc_model::recorded(kind));
    FILE* const file = fopen(argv[1], "w");
    return !file || fputs(all.json().c_str(), file) < 0 || fclose(file) != 0;
}
"""


def read_cpp(files: Sequence[Path], options: BuildOptions, model: ModelBackend) -> list[OpDef]:
    printed = run_program({"asc_print_definitions.cpp": _PRINTER}, files, options, model)
    found = parse_json(printed.decode(errors="surrogateescape"), str(files[0]))
    definitions = []
    for entry in found["operators"]:
        _take_places(entry)
        made = OpDef.from_entry(entry)
        made.cpp = CppOrigin(files, _tiling_struct(found["tiling"], entry["op"]))
        definitions.append(made)
    return definitions


def _take_places(value: Any) -> None:
    if isinstance(value, Entry) and "line" in value:
        value.location = Location(value.pop("file"), int(value.pop("line")))
    if isinstance(value, list | Entry):
        for each in value.values() if isinstance(value, Entry) else value:
            _take_places(each)


def _tiling_struct(notes: Sequence[Entry], operator: str) -> str:
    """The operator's struct, and those that it holds, with their fields under their own names."""
    fields: dict[str, list[str]] = {}
    for each in notes:
        fields.setdefault(each["type"], []).extend([each["field"]] if "field" in each else [])
    own = next((each["type"] for each in notes if each.get("op") == operator), None)
    if own is None:
        return ""
    lines = [
        f"struct {name} {{ {' '.join(f'{each};' for each in members)} }};"
        for name, members in fields.items()
    ]
    return "\n".join([*lines, f"REGISTER_TILING_DEFAULT({own});", ""])
