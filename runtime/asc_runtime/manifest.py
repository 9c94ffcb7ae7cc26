"""The manifest: a JSON file beside a binary, which says what its kernels take."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from asc_catalog.chips import CORES_OF_KERNEL_TYPE, find_soc
from asc_catalog.errors import unread_version
from asc_runtime import abi
from asc_runtime.files import read_input

FORMAT = "asc-kernel-manifest"
VERSION = 1


class ManifestError(ValueError):
    """A manifest cannot be read, or does not match its binary."""


class ModelBuild(NamedTuple):
    """What a binary for the CPU model was made from, so that another model can make it again."""

    digest: str
    file: str
    source: str
    defines: Sequence[str]
    auto_sync: bool
    python_semantics: bool


class Manifest(NamedTuple):
    soc: str
    binary: str
    """The path of its file, from the manifest's folder."""
    sha256: str
    kernels: Sequence[abi.Interface]
    model: ModelBuild | None
    """None if the binary is for an NPU."""

    def to_json(self) -> str:
        fields = {
            "format": FORMAT,
            "version": VERSION,
            "target": "model" if self.model else "npu",
            **self._asdict(),
            "kernels": [*map(_kernel_fields, self.kernels)],
            "model": self.model and self.model._asdict(),
        }
        return json.dumps(fields, indent=2) + "\n"

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            fields = json.loads(read_input(path))
        except OSError as error:
            raise ManifestError(f"cannot read {path}: {error.strerror}.") from None
        except ValueError as error:
            raise ManifestError(f"{path} is not JSON: {error}. Build it again.") from None
        except RecursionError:
            fields = None
        if not isinstance(fields, dict) or fields.get("format") != FORMAT:
            raise ManifestError(
                f"{path} is no kernel manifest. `asc compile --manifest` writes one."
            )
        if fields.get("version") != VERSION:
            cause = unread_version(fields.get("version"), VERSION)
            raise ManifestError(f"{path} {cause} Or build the kernel again.")
        try:
            if not _field(fields, "kernels", list):
                raise ValueError("it has no kernel.")
            return cls(
                find_soc(_field(fields, "soc", str)).name,
                _field(fields, "binary", str),
                _field(fields, "sha256", str),
                [*map(_kernel, _field(fields, "kernels", list))],
                None if fields.get("target") == "npu" else _model(_field(fields, "model", dict)),
            )
        except ValueError as error:
            raise ManifestError(f"{path}: {error} Build the kernel again.") from None

    def read_binary(self, manifest: Path) -> bytes:
        path = manifest.parent / self.binary
        try:
            binary = path.read_bytes()
        except OSError as error:
            raise ManifestError(
                f"cannot read {path}, the binary of {manifest}: {error.strerror}. Keep the two"
                " together."
            ) from None
        if hashlib.sha256(binary).hexdigest() != self.sha256:
            raise ManifestError(
                f"{path} is not the binary that {manifest} describes. Build them again, together."
            )
        return binary


def _kernel_fields(kernel: abi.Interface) -> dict[str, Any]:
    layout = kernel.layout
    parameters = [
        {"name": each.name, "type": abi.type_of(each), "offset": offset}
        for each, offset in zip(kernel.parameters, layout.offsets, strict=False)
    ]
    return kernel._asdict() | {"parameters": parameters, "argument_bytes": layout.size}


def _kernel(fields: Any) -> abi.Interface:
    parameters = [
        abi.parameter_of(_field(each, "name", str), _field(each, "type", str))
        for each in _field(fields, "parameters", list)
    ]
    if (kernel_type := _field(fields, "kernel_type", str)) not in CORES_OF_KERNEL_TYPE:
        raise ValueError(f"{kernel_type!r} is no kernel type.")
    flags = (_field(fields, name, bool) for name in ("takes_sync_address", "prints"))
    return abi.Interface(_field(fields, "name", str), parameters, kernel_type, *flags)


def _model(fields: Mapping[str, Any]) -> ModelBuild:
    types = (str, str, str, list, bool, bool)
    if not all(isinstance(each, str) for each in _field(fields, "defines", list)):
        raise ValueError("each of 'defines' should be a str.")
    return ModelBuild(*map(_field, [fields] * len(types), ModelBuild._fields, types))


def _field(fields: Any, name: str, type_: type) -> Any:
    value = fields.get(name) if isinstance(fields, dict) else None
    if not isinstance(value, type_):
        raise ValueError(f"'{name}' is {value!r:.80}, and should be a {type_.__name__}.")
    return value
