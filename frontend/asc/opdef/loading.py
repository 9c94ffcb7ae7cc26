"""Finds the definitions in files of any of the three kinds."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from asc.opdef import values
from asc.opdef.builder import OpDef, created
from asc.opdef.documents import parse_json, parse_yaml, read_text
from asc.opdef.entries import Entry
from asc.source.files import run_file
from asc_catalog.chips import find_soc
from asc_catalog.errors import Location, unread_version
from asc_codegen.aclnn.model import DefinitionError, Problem
from asc_runtime.toolchain import BuildOptions, ModelBackend

FORMAT_VERSION = 1
_CPP = (".cpp", ".cc", ".cxx")


def load(
    *files: str | os.PathLike[str],
    includes: Sequence[str | os.PathLike[str]] = (),
    defines: Sequence[str] = (),
    model: ModelBackend | None = None,
) -> list[OpDef]:
    """The operators of JSON, YAML, Python and C++ files. Those in C++ are built together."""
    paths = [*dict.fromkeys(map(Path, files))]
    in_cpp = [each for each in paths if each.suffix.lower() in _CPP]
    found = [each for path in paths if path not in in_cpp for each in _some(path, _load(path))]
    if in_cpp:
        from asc.opdef.cpp import read_cpp

        options = BuildOptions(find_soc().name, includes=includes, defines=defines)
        found += _some(in_cpp[0], read_cpp(in_cpp, options, model or ModelBackend.find()))
    return found


def _error(path: Path, cause: str) -> DefinitionError:
    return DefinitionError(Problem(Location(str(path), 1), cause))


def _some(path: Path, found: list[OpDef]) -> list[OpDef]:
    if not found:
        raise _error(
            path, "this defines no operator. Write an entry with `op`, an OpDef, or OP_ADD."
        )
    return found


def _load(path: Path) -> list[OpDef]:
    suffix = path.suffix.lower()
    if suffix == ".py":
        return _load_python(path)
    if suffix == ".json":
        documents = [parse_json(read_text(path), str(path))]
    elif suffix in (".yaml", ".yml"):
        documents = parse_yaml(read_text(path), str(path))
    else:
        raise _error(path, "definitions are in a .json, .yaml, .py or .cpp file. Rename this one.")
    return [OpDef.from_entry(each) for top in documents for each in _operators(top, path)]


def _operators(top: Any, path: Path) -> list[Entry]:
    """A document is a list of operators, one of them, or `operators` with the format's version."""
    if isinstance(top, Entry) and "op" not in top:
        if (version := top.read("version", values.integer, 1)) != FORMAT_VERSION:
            raise top.error(f"the file {unread_version(version, FORMAT_VERSION)}")
        top.check_keys(("version", "operators", "op"))
        return top.children("operators")
    listed = [] if top is None else top if isinstance(top, list) else [top]
    if not all(isinstance(each, Entry) for each in listed):
        raise _error(path, "write a list of operators, each with `op` and `input_desc`.")
    return listed


def _load_python(path: Path) -> list[OpDef]:
    made: list[OpDef] = []
    token = created.set(made)
    try:
        names = run_file(path)
    except ImportError as error:
        raise _error(path, str(error)) from None
    finally:
        created.reset(token)
    return [*dict.fromkeys([*made, *(e for e in names.values() if isinstance(e, OpDef))])]
