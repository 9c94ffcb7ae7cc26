"""`asc compile`: builds an Ascend C file with the compiler driver."""

import re
import sys
from pathlib import Path
from typing import Any

import click

from asc import toolchain
from asc.cli.conventions import examples, print_json, showing
from asc.cli.files import STANDARD_STREAM, read_bytes, read_text
from asc_catalog.chips import find_soc
from asc_runtime import progress
from asc_runtime.toolchain.facade import BackendChoice

_FILE = click.Path(dir_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_LINKED = re.compile(r"\.(o|a|so(\.\d+)*)$")


@click.command(
    "compile",
    epilog=examples(
        "asc compile add.asc -o add.o --soc 910B",
        "asc compile add.asc -o add.so --backend model --manifest add.json",
        "asc compile add.asc --validate-only --soc 310P --json",
    ),
)
@click.argument(
    "inputs",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
)
@click.option("-o", "--output", type=_FILE, help="The binary; - is standard output.")
@click.option(
    "--soc",
    help="A chip (Ascend910B3), a family (310P, 910B, 910_93, 950), an architecture (dav-2201), or"
    " `model`.  [default: this machine's NPU; on the model, Ascend910B1]",
)
@click.option(
    "--backend",
    type=click.Choice(["bisheng", "model"]),
    default="bisheng",
    show_default=True,
    help="Build for an NPU, or for the CPU model.",
)
@click.option("--shared", is_flag=True, help="Build a shared library, and not an object.")
@click.option("--executable", is_flag=True, help="Build a program.")
@click.option(
    "--flag-style",
    type=click.Choice(["cce", "npu"]),
    help="cce builds device code alone, and npu host code too.  [default: npu if it has <<<>>>]",
)
@click.option(
    "-O",
    "--opt-level",
    type=click.IntRange(0, 3),
    default=3,
    show_default=True,
    help="How much to optimise.",
)
@click.option("-g", "--debug", is_flag=True, help="Add debug information.")
@click.option("-I", "includes", multiple=True, metavar="DIR", help="A folder of headers.")
@click.option("-D", "defines", multiple=True, metavar="NAME[=VALUE]", help="A macro.")
@click.option("-L", "library_dirs", multiple=True, metavar="DIR", help="A folder of libraries.")
@click.option("-l", "libraries", multiple=True, metavar="NAME", help="A library to link.")
@click.option("-X", "flags", multiple=True, metavar="FLAG", help="A flag for the compiler itself.")
@click.option("--no-auto-sync", is_flag=True, help="Do not let bisheng add synchronisation.")
@click.option("--no-validate", is_flag=True, help="Skip the checks before compiling.")
@click.option("--validate-only", is_flag=True, help="Only run the checks, with no compiler.")
@click.option("--json", "as_json", is_flag=True, help="With that, print their problems as JSON.")
@click.option("--kernel", "kernels", multiple=True, help="A kernel to export.  [default: all]")
@click.option("--manifest", type=_FILE, help="Write a manifest, for asc.load.")
@click.option("--header", type=_FILE, help="Write a C header with the kernels' arguments.")
@click.option(
    "--signature",
    default="",
    help="For those two, NAME:TYPE of the parameters whose C++ does not tell it, separated by"
    " commas. @FILE reads it from a file.",
)
@click.option("--python-semantics", is_flag=True, help="On the model, refuse 1.0 / 0.")
@click.option("--compiler", help="bisheng, or the model's C++ compiler.")
@click.option("--cann", type=_FOLDER, help="CANN's folder.  [default: ASCEND_HOME_PATH]")
@click.option("--model-dir", type=_FOLDER, help="The model's library and headers.")
def command(
    *,
    inputs: tuple[Path, ...],
    output: Path | None,
    soc: str | None,
    validate_only: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Build Ascend C for an NPU or for the CPU model.

    INPUTS are a source, or - for standard input, and any objects or libraries to link.
    """
    if soc == "model":
        soc, given["backend"] = None, "model"
    try:
        find_soc(soc)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--soc") from None
    objects = [each for each in inputs if _LINKED.search(each.name)]
    paths = [each for each in inputs if each not in objects]
    if len(paths) > 1 or (validate_only and not paths):
        raise click.UsageError(
            "give one source. To join several, build each, and link the objects."
        )
    if as_json and not validate_only:
        raise click.UsageError("--json is for the checks. Add --validate-only, or see --manifest.")
    sources = [read_bytes("-") if each == STANDARD_STREAM else each for each in paths]
    progress.say(f"{'checking' if validate_only else 'building'} {paths[0] if paths else output}")
    try:
        if validate_only:
            counted = {name: given[name] for name in ("includes", "defines", "flag_style")}
            _validate(sources[0], soc, as_json, **counted)
        elif output is None:
            raise click.UsageError("name the output with -o, or give --validate-only.")
        else:
            with showing(toolchain.ValidationWarning):
                _build(sources[0] if sources else None, objects, output, soc, **given)
    except toolchain.ValidationError as error:
        click.echo(error, err=True)
        raise SystemExit(1) from None
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def _validate(source: bytes | Path, soc: str | None, as_json: bool, **options: Any) -> None:
    problems = toolchain.validate(source, soc, **options)
    if as_json:
        print_json([each._asdict() for each in problems])
    if any(each.is_error for each in problems):
        raise toolchain.ValidationError(problems)
    for each in problems:
        click.echo(each, err=True)


def _build(
    source: bytes | Path | None,
    objects: list[Path],
    output: Path,
    soc: str | None,
    *,
    shared: bool,
    executable: bool,
    no_auto_sync: bool,
    no_validate: bool,
    kernels: tuple[str, ...],
    manifest: Path | None,
    header: Path | None,
    signature: str,
    **options: Any,
) -> None:
    if (shared and executable) or (source is None and not (shared or executable)):
        raise click.UsageError("give one of --shared and --executable.")
    where = (options.pop(name) for name in ("backend", "compiler", "cann", "model_dir"))
    options |= {
        "backend": _backend(*where),
        "output_format": "shared" if shared else "executable" if executable else "object",
        "auto_sync": not no_auto_sync,
    }
    if source is None:
        if output == STANDARD_STREAM:
            raise click.UsageError("a link cannot write to standard output. Give -o a file.")
        toolchain.link(objects, output, soc, **options)
        return
    options |= {"objects": objects, "kernels": kernels, "validate": not no_validate}
    if output != STANDARD_STREAM:
        options |= {"manifest": manifest, "header": header, "signature": _signature(signature)}
        toolchain.compile_file(source, output, soc, **options)
    elif manifest or header:
        raise click.UsageError("a manifest names its binary, so give -o a file.")
    else:
        sys.stdout.buffer.write(toolchain.compile_source(source, soc, **options))


def _backend(
    name: BackendChoice, compiler: str | None, cann: Path | None, model: Path | None
) -> BackendChoice:
    """By name where nothing else is said, so that the checks run before a compiler is missed."""
    if name == "model":
        return toolchain.ModelBackend.find(compiler, model)
    return toolchain.BishengBackend.find(compiler, cann) if compiler or cann else name


def _signature(text: str) -> dict[str, str]:
    text = read_text(text[1:]) if text.startswith("@") else text
    pairs = [each.partition(":") for each in text.split(",") if each.strip()]
    for name, found, _ in pairs:
        if not found:
            raise click.BadParameter(f"write '{name}' as NAME:TYPE.", param_hint="--signature")
    return {name.strip(): type_.strip() for name, _, type_ in pairs}
