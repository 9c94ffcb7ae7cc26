"""Runs `asc-cc`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from asc_runtime import progress
from asc_runtime.cache import CacheError
from asc_runtime.toolchain.cc.build import Build
from asc_runtime.toolchain.cc.command_line import CANN_LIBRARIES, USAGE, parse
from asc_runtime.toolchain.cc.messages import SourceError, explained
from asc_runtime.toolchain.model import ModelBackend
from asc_runtime.toolchain.process import CommandError, ToolchainError
from asc_runtime.version import version_line


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        command = parse(sys.argv[1:] if arguments is None else arguments)
        if command.query:
            print(_answer(command.query))
        else:
            model = ModelBackend.find(command.host_compiler, command.model_dir)
            with progress.shown("asc-cc"):
                progress.say(f"building {command.output or 'its sources'}")
                Build(command, model).run()
    except CommandError as error:
        print(explained(error), file=sys.stderr)
    except SourceError as error:
        print(error, file=sys.stderr)
    except (ToolchainError, CacheError, OSError) as error:
        print(f"asc-cc: error: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    return 1


def _answer(query: str) -> str | Path:
    if query == "--print-cmake-dir":
        return Path(__file__).absolute().with_name("cmake")
    if query == "--print-model-dir":
        return ModelBackend.find().root
    if query == "--print-cann-libraries":
        return "\n".join(sorted(CANN_LIBRARIES))
    if query == "--version":
        return f"{version_line('asc-cc')}\n{_host()}"
    return USAGE


def _host() -> str:
    try:
        return f"For the CPU model, with {ModelBackend.find().compiler.identity}"
    except ToolchainError as error:
        return f"It cannot build: {error}"


if __name__ == "__main__":
    sys.exit(main())
