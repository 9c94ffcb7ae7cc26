"""`asc doctor`: shows what the SDK has found on this machine, and what to do about the rest."""

import importlib.metadata
import os
from collections.abc import Callable
from pathlib import Path

import click

from asc_runtime.acl.devices import Acl, Device
from asc_runtime.acl.errors import AclError
from asc_runtime.acl.library import cann_library, model_library
from asc_runtime.cache import Cache, CacheError
from asc_runtime.toolchain import ToolchainError
from asc_runtime.toolchain.host_compiler import HostCompiler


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
    folder = Cache.default().directory
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise _Lack(f"{folder} cannot be written. Name another folder in ASC_CACHE_DIR.")
    return str(folder)


def _chip() -> str:
    with Acl("npu") as acl, Device(acl):
        return f"{acl.device_count} x {acl.soc_name}"


_Probes = dict[str, Callable[[], str]]
_NEEDED: _Probes = {
    "package": _package,
    "C++ compiler": _compiler,
    "CPU model": _model,
    "cache": _cache,
}
_FOR_AN_NPU: _Probes = {"CANN": lambda: cann_library().path, "chip": _chip}


def _report(name: str, probe: Callable[[], str], verdict: str) -> bool:
    try:
        click.echo(f"{name:<13} ok       {probe()}")
    except (_Lack, AclError, CacheError, ToolchainError) as error:
        click.echo(f"{name:<13} {verdict:<8} {error}")
        return False
    return True


@click.command("doctor")
def command() -> None:
    """Check the installation. The status is 1 if kernels cannot run on the CPU model."""
    healthy = [_report(name, probe, "FAULT") for name, probe in _NEEDED.items()]
    for name, probe in _FOR_AN_NPU.items():
        if not _report(name, probe, "absent"):
            break
    raise SystemExit(not all(healthy))
