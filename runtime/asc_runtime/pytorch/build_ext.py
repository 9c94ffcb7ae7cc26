"""Teaches a `build_ext` command of setuptools to build extensions in Ascend C."""

import shutil
from pathlib import Path
from typing import Any

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

from asc_runtime.files import replacing
from asc_runtime.pytorch.flags import anchored, listed, sorted_flags
from asc_runtime.pytorch.recipe import Recipe
from asc_runtime.setuptools_plugin import is_ascend_c
from asc_runtime.toolchain.library_steps import LIBRARY
from asc_runtime.toolchain.process import ToolchainError


class AscendCBuild(build_ext):
    """Every other extension is built as it would be without this class."""

    def build_extension(self, ext: Extension) -> None:
        if not is_ascend_c(ext):
            super().build_extension(ext)
            return
        folder = Path(self.build_temp, "asc", ext.name).absolute()
        jobs = None if isinstance(self.parallel, bool) else self.parallel
        try:
            recipe = self._recipe(ext)
            target = recipe.target()
            recipe.announce(target)
            recipe.graph(target, folder).build(verbose=bool(self.verbose), jobs=jobs)
        except ToolchainError as error:
            raise CompileError(f"{ext.name}: {error}") from None
        with replacing(Path(self.get_ext_fullpath(ext.name))) as partial:
            shutil.copy2(folder / LIBRARY, partial)

    def _recipe(self, ext: Extension) -> Recipe:
        command: Any = self.compiler  # It has what the command line and setup.cfg say.
        macros = [*command.macros, *ext.define_macros, *((each,) for each in ext.undef_macros)]
        rpaths = [*ext.runtime_library_dirs, *command.runtime_library_dirs]
        return Recipe(
            ext.name,
            listed(ext.sources, "sources"),
            sorted_flags(ext.extra_compile_args),
            backend=getattr(ext, "asc_backend", None),
            npu_arch=getattr(ext, "npu_arch", None),
            include_dirs=[*listed(ext.include_dirs, "include_dirs"), *command.include_dirs],
            macro_flags=[_macro_flag(*each) for each in macros],
            depends=listed(ext.depends, "depends"),
            objects=[*listed(ext.extra_objects, "extra_objects"), *command.objects],
            libraries=[*listed(ext.libraries, "libraries"), *command.libraries],
            library_dirs=[*listed(ext.library_dirs, "library_dirs"), *command.library_dirs],
            link_flags=[
                *(f"-Wl,-rpath,{each}" for each in rpaths),
                *anchored(ext.extra_link_args, "extra_link_args"),
            ],
            debug=bool(self.debug),
            limited_api=ext.py_limited_api,
        )


def with_ascend_c(command: type | None) -> type:
    """Ours comes just before setuptools' class, so a project's own `build_extension` rules."""
    if command is None or issubclass(AscendCBuild, command):
        return type("build_ext", (AscendCBuild,), {})
    if issubclass(command, AscendCBuild):
        return command
    return type(command.__name__, (command, AscendCBuild), {})


def _macro_flag(name: str, *value: str | None) -> str:
    """setuptools has (name, value) and (name, None) to define a macro, and (name,) to undo one."""
    if not value:
        return f"-U{name}"
    return f"-D{name}" if value[0] is None else f"-D{name}={value[0]}"
