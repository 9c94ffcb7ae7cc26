"""`asc.load`: launches a kernel that was built ahead of time, with no compiler."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from asc.runtime.launch_options import Launch, launch_options
from asc_catalog.chips import find_soc
from asc_runtime import abi
from asc_runtime.acl.session import session
from asc_runtime.arrays import array_dtype
from asc_runtime.diagnostics import CheckLevel, SourceLine
from asc_runtime.launch import LoadedKernel
from asc_runtime.manifest import Manifest, ManifestError, ModelBuild
from asc_runtime.npu_launch import NpuKernel
from asc_runtime.toolchain import BuildOptions, ToolchainError, build_kernel
from asc_runtime.toolchain.detection import detect_soc
from asc_runtime.toolchain.model import model_digest


def load(path: str | os.PathLike[str], kernel: str | None = None) -> "PrebuiltKernel":
    """A kernel that `asc_kernel` or `asc compile --manifest` has built.

    `path` is the manifest, or the binary beside it. `kernel` chooses one of several.
    """
    file = Path(path)
    if (
        file.suffix.lower() in (".so", ".o", ".asc", "")
        and (beside := file.with_suffix(".json")).is_file()
    ):
        file = beside
    manifest = Manifest.read(file)
    found = [each for each in manifest.kernels if kernel in (None, each.name)]
    if len(found) != 1:
        names = ", ".join(each.name for each in manifest.kernels)
        raise ManifestError(
            f"{file} has the kernels {names}. Name one, as in load(path, kernel=...)."
        )
    return PrebuiltKernel(manifest, found[0], manifest.read_binary(file))


class PrebuiltKernel:
    """`kernel[blocks](...)` launches it, on the model or on an NPU: whichever it was built for."""

    def __init__(self, manifest: Manifest, interface: abi.Interface, binary: bytes) -> None:
        self.name, self.soc = interface.name, manifest.soc
        given = (each for each in interface.parameters if not getattr(each, "scratch", 0))
        self.signature = {each.name: abi.type_of(each) for each in given}
        """Each parameter's type, in order."""
        self._interface, self._model, self._binary = interface, manifest.model, binary

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}: {type_}" for name, type_ in self.signature.items())
        return f"<kernel {self.name}({listed}) for {'the model of ' * bool(self._model)}{self.soc}>"

    def __getitem__(self, launch: Launch) -> Callable[..., None]:
        return functools.partial(self._launch, *launch_options(self.name, launch))

    def _launch(self, blocks: int, stream: Any, /, *args: Any, **kwargs: Any) -> None:
        names = [*self.signature]
        if len(args) + len(kwargs) != len(names) or kwargs.keys() != set(names[len(args) :]):
            given = ", ".join([*(type(each).__name__ for each in args), *(f"{k}=" for k in kwargs)])
            raise TypeError(f"{self.name} takes ({', '.join(names)}), but is given ({given}).")
        values = dict(zip(names, args, strict=False)) | kwargs
        passed = tuple(
            self._passed(each, values[each.name])
            if each.name in values
            else abi.Scratch(getattr(each, "scratch", 0) * blocks)
            for each in self._interface.parameters
        )
        self._loaded.launch(blocks, stream, passed, CheckLevel.resolve())

    def _passed(self, parameter: abi.Parameter, value: Any) -> object:
        if isinstance(parameter, abi.Record):
            return value.pack() if hasattr(value, "struct_size") else value
        is_typed = isinstance(parameter, abi.Address) and parameter.dtype != abi.ANY_DTYPE
        if is_typed and (dtype := array_dtype(value)) not in (None, parameter.dtype):
            raise TypeError(
                f"the argument '{parameter.name}' of {self.name} holds {dtype}, and the kernel was"
                f" built for {parameter.dtype}. Convert it, or build the kernel for {dtype}."
            )
        return value

    @functools.cached_property
    def _loaded(self) -> LoadedKernel | NpuKernel:
        if self._model:
            return self._load_on_model(self._model)
        session("npu").enter()
        if (actual := detect_soc()).architecture != find_soc(self.soc).architecture:
            raise ManifestError(
                f"{self.name} was built for an {self.soc}, and this NPU is an {actual.name}."
                " Build it again for that chip."
            )
        return NpuKernel(self._binary, self._interface)

    def _load_on_model(self, model: ModelBuild) -> LoadedKernel:
        lines = ["", *model.source.split("\n")]
        return LoadedKernel(
            self._binary if model.digest == model_digest() else self._rebuild(model),
            self.name,
            self._interface.parameters,
            soc=self.soc,
            source=model.source,
            auto_sync=model.auto_sync,
            locate=lambda line: SourceLine(model.file, line, "", "".join(lines[line : line + 1])),
            language="c++",
        )

    def _rebuild(self, model: ModelBuild) -> bytes:
        options = BuildOptions(
            self.soc, python_semantics=model.python_semantics, defines=model.defines
        )
        try:
            return build_kernel(model.source, [self.name], options)
        except ToolchainError as error:
            raise ManifestError(
                f"{self.name} was built for the CPU model of another release, and building it again"
                f" from the manifest has failed. Build it from its sources.\n{error}"
            ) from None
