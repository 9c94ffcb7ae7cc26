"""`asc compile`: builds an Ascend C file with the compiler driver."""

from pathlib import Path

import click

from asc_catalog.chips import find_soc
from asc_runtime.files import replacing
from asc_runtime.toolchain import BuildOptions, ModelBackend, build_kernel


@click.command("compile")
@click.argument("source", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--kernel", "kernels", required=True, multiple=True, help="A kernel to export. Repeatable."
)
@click.option("--soc", help="The chip, such as Ascend910B1.")
@click.option("--debug", is_flag=True, help="Add debug information.")
@click.option("--python-semantics", is_flag=True, help="Refuse to divide a float by zero.")
@click.option("--compiler", help="The C++ compiler.  [default: ASC_CXX, CXX, g++ or clang++]")
@click.option(
    "--model-dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The model's library and headers.  [default: those of this SDK]",
)
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
def command(
    *,
    source: Path,
    output: Path,
    kernels: tuple[str, ...],
    soc: str | None,
    debug: bool,
    python_semantics: bool,
    compiler: str | None,
    model_dir: Path | None,
    no_cache: bool,
) -> None:
    """Build Ascend C into a binary for the CPU model.

    \b
    Example:
      asc compile add.asc --kernel add_kernel -o add.so
    """
    try:
        chip = find_soc(soc)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--soc") from None
    if output.exists() and output.samefile(source):
        raise click.BadParameter("that would overwrite SOURCE.", param_hint="--output")

    binary = build_kernel(
        # Bytes that are not UTF-8, as in a GBK comment, reach the compiler as they are.
        source.read_text(encoding="utf-8-sig", errors="surrogateescape"),
        kernels,
        BuildOptions(chip.name, debug=debug, python_semantics=python_semantics),
        backend=ModelBackend.find(compiler, model_dir),
        use_cache=not no_cache,
    )
    try:
        with replacing(output) as partial:
            partial.write_bytes(binary)
    except OSError as error:
        raise click.ClickException(f"cannot write {output}: {error.strerror}") from None
