"""`asc opt`: parses ASC-IR, runs passes on it, and prints it."""

from pathlib import Path

import click
from xdsl.dialects.builtin import ModuleOp
from xdsl.utils.exceptions import DiagnosticException

from asc.cli.conventions import examples
from asc.cli.files import output_option, read_text, write_text
from asc_codegen.ascendc import emit_module
from asc_codegen.errors import EmitError
from asc_ir.dialect import AscContext
from asc_ir.errors import PassError
from asc_ir.passes import all_passes
from asc_ir.text import IRError, parse_module, print_module
from asc_ir.traversal import deep_stack
from asc_runtime import progress
from asc_runtime.toolchain.outputs import check_apart

PASSES = all_passes()


def read_module(name: str) -> ModuleOp:
    try:
        return parse_module(read_text(name), "<stdin>" if name == "-" else name)
    except IRError as error:
        raise click.ClickException(str(error)) from None


@deep_stack()
def write_module(module: ModuleOp, name: str, *, as_ascendc: bool) -> str:
    try:
        return emit_module(module, keep_names=False).text if as_ascendc else print_module(module)
    except EmitError as error:
        raise click.ClickException(f"{name}: {error}.") from None


@click.command(
    "opt",
    epilog="\n\n".join(
        (
            examples("asc opt kernel.mlir -p simplify-division"),
            "\b\nPasses:\n"
            + "\n".join(
                f"  {name}: {str(each.__doc__).splitlines()[0]}" for name, each in PASSES.items()
            ),
        )
    ),
)
@click.argument("file", default="-")
@click.option("-p", "--passes", default="", help="The passes to run, separated by commas.")
@click.option("--emit", is_flag=True, help="Print Ascend C, and not the IR.")
@output_option
@deep_stack()
def command(file: str, passes: str, emit: bool, output: Path | None) -> None:
    """Parse and verify ASC-IR from FILE or standard input, run passes, and print it."""
    names = [each.strip() for each in passes.split(",") if each.strip()]
    for name in names:
        if name not in PASSES:
            raise click.ClickException(f"there is no pass '{name}'. Name: {', '.join(PASSES)}.")
    if emit and file != "-":
        check_apart(file, output)
    module = read_module(file)
    for name in names:
        progress.say(f"running {name}")
        try:
            PASSES[name]().apply(AscContext(), module)
            module.verify()
        except PassError as error:
            raise click.ClickException(f"{file}: {name}, at {error.op.name}: {error}") from None
        except DiagnosticException as error:
            raise click.ClickException(f"{file}: {name} cannot take this IR: {error}") from None
    write_text(write_module(module, file, as_ascendc=emit), output)
