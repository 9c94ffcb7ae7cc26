"""Runs a Python file of the user's, for the kernels or the definitions in it."""

import importlib.machinery
import importlib.util
import sys
import traceback
import types
from pathlib import Path
from typing import Any

from asc_runtime.files import read_input


def run_file(file: Path) -> dict[str, Any]:
    """Runs it as an import would, so that what it guards with `__main__` does not run.

    Raises ImportError, with the part of the traceback that is in the file.
    """
    sys.path.insert(0, str(file.parent))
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
    return vars(module)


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
