"""`asc emit`: prints the Ascend C of a Python kernel, or of a file of ASC-IR."""

import ast
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from asc.cli.conventions import examples
from asc.cli.files import output_option, write_text
from asc.errors import CompileError
from asc.language.core.constexpr import Constant
from asc.language.core.dtype import DataType
from asc.language.core.struct import Struct
from asc.runtime.autotune import Autotuner
from asc.runtime.jit import JITFunction, MockTensor, MockValue
from asc.source.files import run_file
from asc_catalog.scalars import SCALARS
from asc_runtime import progress
from asc_runtime.abi import type_of
from asc_runtime.diagnostics import KernelError
from asc_runtime.toolchain.outputs import check_apart

_BUILT_AS_THEY_ARE = (".asc", ".cpp", ".pto")


@click.command(
    "emit",
    epilog=examples(
        "asc emit kernels/add.py:add_kernel --constant tile=1024 \\",
        "    --signature 'x:*float32,y:*float32,z:*float32' -o add.cpp",
        "asc emit add.mlir",
    ),
)
@click.argument("source")
@click.option(
    "--signature",
    default="",
    help="NAME:TYPE for each run-time parameter, separated by commas. A type is a dtype, *dtype"
    " for an array, or the name of a Struct. A scalar that is annotated may be left out.",
)
@click.option(
    "--constant",
    "constants",
    multiple=True,
    help="NAME=VALUE for one ConstExpr: a Python literal, or a dtype's name.",
)
@click.option("--soc", help="The chip. The default is Ascend910B1.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["ascendc", "mlir", "pto"]),
    help="The default is ascendc, unless the kernel's options or ASC_CODEGEN_PATH say pto.",
)
@output_option
@click.option(
    "--write-signature",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write every run-time parameter's type to this file, for `asc compile --signature @FILE`.",
)
def command(
    source: str,
    signature: str,
    constants: Sequence[str],
    soc: str | None,
    form: str | None,
    output: Path | None,
    write_signature: Path | None,
) -> None:
    """Print the Ascend C of SOURCE, which is FILE.py:KERNEL or FILE.mlir.

    A Python file is imported. If it has one kernel, :KERNEL may be left out.
    """
    file, _, name = source.rpartition(":") if ".py:" in source.lower() else (source, "", "")
    suffix = Path(file).suffix.lower()
    check_apart(None if source == "-" else file, output, write_signature)
    if suffix in _BUILT_AS_THEY_ARE:
        raise click.ClickException(f"{file} is no Python and no ASC-IR. `asc compile` builds it.")
    if source == "-" or suffix == ".mlir":
        from asc.cli import opt  # It imports xDSL.

        if form == "pto":
            raise click.ClickException("PTO is written from Python. Give FILE.py:KERNEL.")
        if signature or constants or soc or write_signature:
            raise click.UsageError("IR has its types, constants and chip. Leave those options out.")
        text = opt.write_module(opt.read_module(source), source, as_ascendc=form != "mlir")
    else:
        progress.say(f"translating {source}")
        names = _run(Path(file))
        kernel = _find_kernel(names, file, name)
        try:
            given = _arguments(kernel, names, signature, constants)
            args, kwargs = _split(kernel, given)
            kwargs |= {"soc": soc} | ({} if form in (None, "mlir") else {"codegen": form})
            text = (kernel.ir if form == "mlir" else kernel.emit)(*args, **kwargs)
            if write_signature:
                parameters = kernel.parameters(*args, **kwargs)
                listed = ",".join(f"{each.name}:{type_of(each)}" for each in parameters)
                write_text(f"{listed}\n", write_signature)
        except (CompileError, KernelError, TypeError, ValueError) as error:
            raise click.ClickException(str(error)) from None
    write_text(text, output)


def _run(file: Path) -> dict[str, Any]:
    if not file.is_file():
        raise click.ClickException(f"there is no file {file}. Give FILE.py:KERNEL or FILE.mlir.")
    try:
        return run_file(file)
    except ImportError as error:
        raise click.ClickException(str(error)) from None


def _find_kernel(names: Mapping[str, Any], file: str, name: str) -> JITFunction[..., Any]:
    plain = {k: each.kernel if isinstance(each, Autotuner) else each for k, each in names.items()}
    kernels = {key: each for key, each in plain.items() if isinstance(each, JITFunction)}
    if name in kernels or (not name and len(kernels) == 1):
        return kernels[name or next(iter(kernels))]
    listed = ", ".join(kernels) or "none"
    raise click.ClickException(f"name the kernel, as {file}:KERNEL. Its kernels are: {listed}.")


def _pair(text: str, separator: str, option: str) -> tuple[str, str]:
    name, found, value = text.partition(separator)
    if not found:
        raise ValueError(f"write '{text}' in {option} as NAME{separator}...")
    return name.strip(), value.strip()


def _arguments(
    kernel: JITFunction[..., Any],
    names: Mapping[str, Any],
    signature: str,
    constants: Sequence[str],
) -> dict[str, Any]:
    typed = (_pair(each, ":", "--signature") for each in signature.split(",") if each.strip())
    given = {name: _mock(type_, names) for name, type_ in typed}
    given |= {
        n: Constant(_value(text)) for n, text in (_pair(c, "=", "--constant") for c in constants)
    }
    for name, parameter in kernel.signature.parameters.items():
        annotation = kernel.annotations.get(name)
        if name not in given and isinstance(annotation, DataType):
            given[name] = MockValue(annotation)
        elif name not in given and parameter.default is parameter.empty:
            cure = (
                f"--constant {name}=VALUE" if annotation is Constant else f"--signature {name}:TYPE"
            )
            raise ValueError(f"{kernel.name} needs '{name}'. Give {cure}.")
    return given


def _split(
    kernel: JITFunction[..., Any], given: dict[str, Any]
) -> tuple[list[Any], dict[str, Any]]:
    """The arguments that can only be given by position, and the rest."""
    only = [p for p in kernel.signature.parameters.values() if p.kind is p.POSITIONAL_ONLY]
    return [given.pop(each.name, each.default) for each in only], given


def _mock(type_: str, names: Mapping[str, Any]) -> object:
    struct = names.get(type_)
    if isinstance(struct, type) and issubclass(struct, Struct):
        return struct()
    dtype = DataType(type_.removeprefix("*"))
    return MockTensor(dtype) if type_.startswith("*") else MockValue(dtype)


def _value(text: str) -> object:
    """A Python literal, a dtype's name, or else the text itself."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return DataType(text) if text in SCALARS else text
