"""Adds generated code and the CPU model to the build that pyproject.toml describes."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any, ClassVar

from setuptools import Command, Distribution, setup
from setuptools.command.build import build

sys.path.insert(0, str(Path(__file__).parent))
# setuptools loads the SDK's own plugin once this folder has an egg-info, installed or not.
sys.path.insert(0, str(Path(__file__).parent / "runtime"))
from build_tools import native

# Build outputs that are installed, each under the folder of its package.
OUTPUTS = (
    Path("api_catalog/asc_catalog/generated"),
    Path("ir/asc_ir/generated"),
    Path("codegen/asc_codegen/generated"),
    Path("frontend/asc/language/generated"),
    native.STAGE,
)


class BuildOutputs(Command):
    """Makes the outputs in the source tree, where an editable install uses them as they lie."""

    description = "generate code from the catalog, and compile the CPU model"
    user_options: ClassVar[list[Any]] = []

    def initialize_options(self) -> None:
        self.build_lib: str | None = None
        self.editable_mode = False

    def finalize_options(self) -> None:
        self.set_undefined_options("build_py", ("build_lib", "build_lib"))

    def run(self) -> None:
        if not os.environ.get("ASC_PREBUILT"):  # Bazel brings its own outputs.
            try:
                native.build(generators=["python", "model"])
            except native.BuildError as error:
                sys.exit(f"error: {error}")
        if self.editable_mode:
            return
        for folder in OUTPUTS:
            shutil.rmtree(self._installed(folder), ignore_errors=True)
        for installed, source in self.get_output_mapping().items():
            Path(installed).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, installed)

    def get_outputs(self) -> list[str]:
        return list(self.get_output_mapping())

    def get_output_mapping(self) -> dict[str, str]:
        files = {path for folder in OUTPUTS for path in folder.rglob("*") if path.is_file()}
        for_other_pythons = set(native.STAGE.glob("*.cpython-*.so")) - {
            native.MODULE,
            native.TILING_MODULE,
        }
        return {
            str(self._installed(path)): str(path)
            for path in sorted(files - for_other_pythons)
            if path.suffix != ".pyc"
        }

    def _installed(self, path: Path) -> Path:
        return Path(self.build_lib or "", *path.parts[1:])


class Build(build):
    """The usual build, and then ours."""

    sub_commands = [*build.sub_commands, ("build_outputs", None)]  # noqa: RUF012


class NativeDistribution(Distribution):
    """Gives the wheel the tags of this Python and this platform."""

    def has_ext_modules(self) -> bool:
        return True


setup(distclass=NativeDistribution, cmdclass={"build": Build, "build_outputs": BuildOutputs})
