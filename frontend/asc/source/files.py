"""Runs a Python file of the user's, for the kernels or the definitions in it."""

import importlib.machinery
import importlib.util
import sys
import traceback
import types
from pathlib import Path
from typing import Any

from asc_runtime.files import read_input

_beside: dict[str, Path] = {}
"""The folder of each module that has been found beside such a file."""


def run_file(file: Path) -> dict[str, Any]:
    """Runs it as an import would, so that what it guards with `__main__` does not run.

    Raises ImportError, with the part of the traceback that is in the file.
    """
    folder = file.absolute().parent
    _forget_namesakes(folder)
    sys.path.insert(0, str(folder))
    known = set(sys.modules)
    loader = importlib.machinery.SourceFileLoader(file.stem, str(file))
    module = types.ModuleType(file.stem)
    module.__file__ = str(file)
    sys.modules.setdefault(file.stem, module)
    source = _source_of(file)
    try:
        # Cached bytecode may be stale, if the file has changed twice in one second.
        exec(loader.source_to_code(source, str(file)), vars(module))
    except (Exception, SystemExit) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file)]
        lines = traceback.format_list(frames) + traceback.format_exception_only(error)
        if isinstance(error, SystemExit):
            lines.append('Put what only a script does under `if __name__ == "__main__":`.')
        raise ImportError(f"cannot import {file}:\n{''.join(lines).rstrip()}") from None
    finally:
        new = sys.modules.keys() - known
        _beside.update((name, folder) for name in new if _came_from(folder, name))
    return vars(module)


def _came_from(folder: Path, name: str) -> bool:
    attributes = getattr(sys.modules[name], "__dict__", {})
    places = [attributes.get("__file__"), *attributes.get("__path__", ())]
    return str(folder / f"{name}.py") in places or str(folder / name) in places


def _has_module(folder: Path, name: str) -> bool:
    return (folder / f"{name}.py").is_file() or (folder / name).is_dir()


def _forget_namesakes(folder: Path) -> None:
    """Two releases of a definition have the same modules beside them, and each needs its own."""
    stale = {name for name, home in _beside.items() if home != folder and _has_module(folder, name)}
    for name in [each for each in sys.modules if each.partition(".")[0] in stale]:
        del sys.modules[name]
    for name in stale:
        del _beside[name]


def _source_of(file: Path) -> bytes:
    try:
        source = read_input(file)
        importlib.util.decode_source(source)
    except OSError as error:
        raise ImportError(f"cannot read {file}: {error.strerror}.") from None
    except (SyntaxError, UnicodeDecodeError):
        raise ImportError(
            f"{file} is neither UTF-8 nor in an encoding that it declares. Save it as UTF-8."
        ) from None
    return source
