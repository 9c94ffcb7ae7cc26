"""Builds the Python binding of the host's tiling API against CANN's own library."""

import importlib.machinery
import importlib.util
import platform
import sysconfig
import tempfile
from pathlib import Path
from types import ModuleType

from asc_runtime.cache import Cache
from asc_runtime.fingerprint import digest
from asc_runtime.installation import NATIVE
from asc_runtime.toolchain.host_compiler import HostCompiler
from asc_runtime.toolchain.process import CommandError, ToolchainError, run, scratch_folder

# They are copied, so that no header of the model's is at hand to stand in for one of CANN's.
_SOURCES = {
    "module.cc": "tiling/module.cc",
    "asc_model/host_bindings.inc": "include/asc_model/host_bindings.inc",
}
_MODULE = "_tiling"
_HEADER = "include/tiling/tiling_api.h"
_LIBRARY_FOLDERS = ("lib64", f"{platform.machine()}-linux/lib64", "runtime/lib64")
_LIBRARIES = ("tiling_api", "register", "platform")
# What those need in turn. Not every release has each.
_FURTHER_LIBRARIES = ("graph_base", "unified_dlog", "c_sec")
_FLAGS = (
    "-std=c++17",
    "-O0",  # The work is done in the library.
    "-w",
    "-fPIC",
    "-fvisibility=hidden",
    "-D_GLIBCXX_USE_CXX11_ABI=0",  # As CANN is built.
    # The model has classes of the same names. These keep pybind11 and the loader from mixing them.
    '-DPYBIND11_COMPILER_TYPE="_cann"',
    "-Wl,-Bsymbolic",
    "-shared",
    "-s",
    "-I.",
)
_CURE = "Install the whole CANN toolkit, and source its set_env.sh."


def load_cann_tiling(home: Path) -> ModuleType:
    """The binding for the CANN in `home`, from the cache if it has been built before."""
    home = home.absolute()
    if not (home / _HEADER).is_file():
        raise ToolchainError(f"CANN's tiling library lacks {home / _HEADER}. {_CURE}")
    libraries = _find_libraries(home)
    compiler = HostCompiler.find()
    folders = dict.fromkeys(each.parent for each in libraries)
    arguments = [
        *_FLAGS,
        *(f"-I{each}" for each in (home / "include", *_python_includes())),
        "module.cc",
        "-Wl,--no-as-needed",
        *map(str, libraries),
        *(word for each in folders for word in ("-Xlinker", "-rpath", "-Xlinker", str(each))),
    ]
    sources = {name: (NATIVE / origin).read_bytes() for name, origin in _SOURCES.items()}
    stamps = (each.stat() for each in (home / _HEADER, *libraries))
    key = digest(
        "CANN's tiling",
        compiler.identity,
        importlib.machinery.EXTENSION_SUFFIXES[0],
        *arguments,
        *sources.values(),
        *(f"{each.st_size} {each.st_mtime_ns}" for each in stamps),
    )
    cache = Cache.default()
    if not (entry := cache.get(key)):
        entry = {"binary": _build([*compiler.command, *arguments], sources)}
        cache.put(key, entry)
    return _load(entry["binary"], key, home)


def _find_libraries(home: Path) -> list[Path]:
    found = []
    for name in (*_LIBRARIES, *_FURTHER_LIBRARIES):
        files = (home / at / f"lib{name}.{end}" for at in _LIBRARY_FOLDERS for end in ("so", "a"))
        if path := next(filter(Path.is_file, files), None):
            found.append(path)
        elif name in _LIBRARIES:
            raise ToolchainError(f"CANN has no lib{name} in {home / 'lib64'}. {_CURE}")
    return found


def _python_includes() -> tuple[str, str]:
    import pybind11  # Only an NPU needs it.

    python = sysconfig.get_path("include")
    if not Path(python, "Python.h").is_file():
        raise ToolchainError(
            f"binding CANN's tiling library needs Python.h, which is not in {python}. Install"
            " Python's headers (`apt install python3-dev`, `dnf install python3-devel`)."
        )
    return pybind11.get_include(), python


def _build(command: list[str], sources: dict[str, bytes]) -> bytes:
    try:
        with scratch_folder() as directory:
            for name, text in sources.items():
                (directory / name).parent.mkdir(exist_ok=True)
                (directory / name).write_bytes(text)
            run([*command, "-o", _MODULE], directory)
            return (directory / _MODULE).read_bytes()
    except CommandError as error:
        raise ToolchainError(
            f"{error}\n\nThat was the binding of CANN's tiling library. It is written for the"
            " headers of CANN 9.1: `asc catalog check --headers DIR` lists what differs in yours."
        ) from None


def _load(binary: bytes, key: str, home: Path) -> ModuleType:
    with tempfile.NamedTemporaryFile(prefix=f"asc-{key[:16]}-", suffix=".so") as file:
        file.write(binary)
        file.flush()
        # pybind11 knows a module by its whole name, and Python finds its entry by the last part.
        spec = importlib.util.spec_from_file_location(f"cann_{key[:16]}.{_MODULE}", file.name)
        assert spec is not None
        assert spec.loader is not None
        try:
            module = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
        except ImportError as error:
            cause = f"the tiling library of the CANN in {home} does not load: {error}."
            raise ToolchainError(f"{cause} {_CURE}") from None
    return module
