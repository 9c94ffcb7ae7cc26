"""`asc doctor`: shows what the SDK has found on this machine, and what to do about the rest."""

import importlib.metadata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click

from asc.cli.conventions import examples, json_option, print_json
from asc.runtime.config import default_backend
from asc.runtime.options import default_codegen
from asc_runtime.acl.errors import AclError
from asc_runtime.acl.library import cann_library, model_library
from asc_runtime.cache import Cache, CacheError
from asc_runtime.cann import HOW_TO_INSTALL
from asc_runtime.diagnostics import CheckLevel
from asc_runtime.toolchain import BishengBackend, ToolchainError
from asc_runtime.toolchain.detection import detect_soc
from asc_runtime.toolchain.host_compiler import HostCompiler
from asc_runtime.toolchain.ptoas import find_ptoas


class _Lack(Exception):
    """Something is missing or wrong. The message gives the cure."""


def _package() -> str:
    try:
        peer = importlib.metadata.version("pyasc")
    except importlib.metadata.PackageNotFoundError:
        return str(Path(__file__).parent.parent)
    raise _Lack(
        f"pyasc {peer} is installed here too, and both write the package `asc`. Run `pip uninstall"
        " pyasc asc-sdk`, then install asc-sdk again."
    )


def _compiler() -> str:
    return " ".join(HostCompiler.find().command)


def _model() -> str:
    library = model_library()
    if level := library.text("aclmodelGetSimdLevel"):
        return f"computes with {level}"
    raise _Lack(library.text("aclGetRecentErrMsg"))


def _cache() -> str:
    cache = Cache.default()
    if not cache.is_writable:
        raise _Lack(f"{cache.directory} cannot be written. Name another folder in ASC_CACHE_DIR.")
    return str(cache.directory)


def _settings() -> str:
    try:
        backend, level, codegen = default_backend(), CheckLevel.resolve(), default_codegen()
    except ValueError as error:
        raise _Lack(error) from None
    return f"backend {backend.target}, check {level}, codegen {codegen}"


def _bisheng() -> str:
    backend = BishengBackend.find()
    if not (backend.cann and backend.cann.device_includes[0].is_dir()):
        raise _Lack(
            f"{backend.compiler} is there, but Ascend C's headers are not. {HOW_TO_INSTALL}"
        )
    return f"{backend.compiler}, with {backend.linker}"


def _chip() -> str:
    soc = detect_soc()
    return f"{soc.name} ({soc.architecture.npu_arch})"


_Probes = dict[str, Callable[[], str]]
_NEEDED: _Probes = {
    "package": _package,
    "C++ compiler": _compiler,
    "CPU model": _model,
    "cache": _cache,
    "settings": _settings,
}
_FOR_AN_NPU: _Probes = {
    "bisheng": _bisheng,
    "CANN": lambda: cann_library().path,
    "chip": _chip,
    "ptoas": find_ptoas,
}


class _Row(NamedTuple):
    name: str
    status: str
    detail: str


def _row(name: str, probe: Callable[[], str], otherwise: str) -> _Row:
    try:
        return _Row(name, "ok", probe())
    except (_Lack, AclError, CacheError, ToolchainError) as error:
        return _Row(name, otherwise, str(error))


@click.command("doctor", epilog=examples("asc doctor", "asc doctor --json"))
@json_option
def command(as_json: bool) -> None:
    """Check the installation. The status is 1 if kernels cannot run on the CPU model."""
    rows = [_row(name, probe, "FAULT") for name, probe in _NEEDED.items()]
    rows += (_row(name, probe, "absent") for name, probe in _FOR_AN_NPU.items())
    if as_json:
        print_json([each._asdict() for each in rows])
    else:
        click.echo("\n".join(f"{name:<13} {status:<8} {detail}" for name, status, detail in rows))
    raise SystemExit(any(each.status == "FAULT" for each in rows))
