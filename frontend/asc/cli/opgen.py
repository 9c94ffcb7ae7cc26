"""`asc opgen`: generates the aclnn functions of operators, or checks that they stay compatible."""

from pathlib import Path
from typing import Any

import click

from asc import opdef
from asc.cli.conventions import examples, print_json, showing
from asc.errors import CompileError
from asc_catalog.chips import find_soc
from asc_runtime import progress
from asc_runtime.diagnostics import KernelError
from asc_runtime.toolchain import ModelBackend
from asc_runtime.toolchain.outputs import check_apart

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(
    "opgen",
    epilog=examples(
        "asc opgen add.json -o aclnn",
        "asc opgen add_host.cpp -o aclnn --kernel add_kernel.cpp --library libadd.so",
        "asc opgen --check-compatible released/add.json add.json",
    ),
)
@click.argument("files", nargs=-1, required=True, type=_FILE)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the generated files.",
)
@click.option("--check-compatible", is_flag=True, help="FILES are OLD and NEW. Nothing is written.")
@click.option(
    "--released", multiple=True, type=_FILE, help="Check against this, and then generate."
)
@click.option("--allow-version-gaps", is_flag=True, help="Accept versions such as 1 and 3.")
@click.option(
    "--library",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also build this shared library, for the CPU model.",
)
@click.option("--kernel", "kernels", multiple=True, type=_FILE, help="Ascend C, for the library.")
@click.option("--soc", help="The library's chip.  [default: Ascend910B1]")
@click.option("-I", "includes", multiple=True, metavar="DIR", help="A folder of headers.")
@click.option("-D", "defines", multiple=True, metavar="NAME[=VALUE]", help="A macro.")
@click.option("--backend", type=click.Choice(["model", "bisheng"]), default="model", hidden=True)
@click.option("--cann", hidden=True, expose_value=False)  # These two come from Bazel's toolchain.
@click.option("--compiler", help="The C++ compiler.")
@click.option(
    "--model-dir", type=click.Path(exists=True, path_type=Path), help="The model's folder."
)
@click.option("--json", "as_json", is_flag=True, help="Print the files and the problems as JSON.")
def command(
    files: tuple[Path, ...],
    output: Path | None,
    check_compatible: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Generate versioned aclnn functions from the operators in FILES: JSON, YAML, Python or C++."""
    if check_compatible:
        if len(files) != 2 or output or given["library"]:
            raise click.UsageError(
                "--check-compatible takes two files, OLD and NEW, and no output."
            )
        files, given["released"] = files[1:], files[:1]
    elif output is None:
        raise click.UsageError("name the folder for the generated files, with -o.")
    if given["kernels"] and not given["library"]:
        raise click.UsageError("--kernel is for a library. Name one with --library.")
    for each in (*files, *given["kernels"], *given["released"]):
        check_apart(each, given["library"])
    if given.pop("backend") == "bisheng":
        if given["library"]:
            raise click.UsageError(
                "an operator's library is built only for the CPU model. For an NPU, generate with"
                " no library, and put the files in CANN's operator package."
            )
        given["compiler"] = None
    try:
        find_soc(given["soc"])
        with showing(opdef.DefinitionWarning, "Warning: "):
            written = _run(files, output, **given)
    except (opdef.DefinitionError, CompileError, KernelError, TypeError, ValueError) as error:
        if as_json and isinstance(error, opdef.DefinitionError):
            problems = [vars(place) | {"cause": cause} for place, cause in error.problems]
            print_json({"files": [], "problems": problems})
        raise click.ClickException(str(error)) from None
    if as_json:
        print_json({"files": written, "problems": []})


def _run(
    files: tuple[Path, ...],
    output: Path | None,
    *,
    released: tuple[Path, ...],
    compiler: str | None,
    model_dir: Path | None,
    **options: Any,
) -> list[Path]:
    progress.say(f"reading {', '.join(map(str, files))}")
    options["model"] = ModelBackend.find(compiler, model_dir) if compiler or model_dir else None
    for_cpp = {name: options[name] for name in ("includes", "defines", "model")}
    definitions = opdef.load(*files, **for_cpp)
    if released:
        gaps = options["allow_version_gaps"]
        opdef.check_compatible(
            opdef.load(*released, **for_cpp), definitions, allow_version_gaps=gaps
        )
    progress.say(f"building {options['library']}" if options["library"] else "generating")
    return opdef.generate(definitions, output, **options) if output else []
