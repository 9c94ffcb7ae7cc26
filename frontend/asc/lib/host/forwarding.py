"""Sends each call to the tiling library of the back end that is chosen when the call is made.

Programs import their names before they call `set_platform`, so no name is bound to one library.
Enums and plain structs are those of our own, and are translated on their way to CANN's and back.
"""

import functools
import importlib
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from asc.runtime import config

_OURS = importlib.import_module("asc_runtime.native._tiling")


class Forwarder:
    """Stands for an object of one library, such as a platform or a matmul's tiler."""

    _class_name: str
    _library: ModuleType
    _native: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._library = library = _current_library()
        self._native = _invoke(library, getattr(library, self._class_name), args, kwargs)

    def _within(self, library: ModuleType) -> Any:
        if library is not self._library:
            made = "the model" if self._library is _OURS else "an NPU"
            raise RuntimeError(
                f"this {self._class_name} was made for {made}, and kernels now run on"
                f" Backend.{config.current_backend().name}, which has another tiling library."
                " Make it after the call of set_platform."
            )
        return self._native


def exports() -> Iterator[tuple[str, Any]]:
    """The names of `asc.lib.host` that the libraries have."""
    for name, native in _public(_OURS):
        if not isinstance(native, type):
            yield name, _forward(native, name)
        else:
            yield name, native if _is_value(native) else _forwarder(native)


def _current_library() -> ModuleType:
    return _canns() if config.current_backend() is config.Backend.NPU else _OURS


@functools.cache
def _canns() -> ModuleType:
    from asc_runtime import cann  # The model needs no toolchain to tile.
    from asc_runtime.toolchain.cann_tiling import load_cann_tiling

    return load_cann_tiling(cann.find_cann().home)


def _public(owner: object) -> list[tuple[str, Any]]:
    return [(name, each) for name, each in vars(owner).items() if not name.startswith("_")]


def _fields(cls: type) -> list[str]:
    return [name for name, each in _public(cls) if isinstance(each, property)]


def _is_value(cls: type) -> bool:
    return hasattr(cls, "__members__") or bool(_fields(cls))


@functools.cache
def _forwarder(native: type) -> type[Forwarder]:
    name = native.__name__
    members = {"__module__": __package__, "__doc__": native.__init__.__doc__, "_class_name": name}  # type: ignore[misc]
    methods = {
        key: staticmethod(_forward(each.__func__, name, key))
        if isinstance(each, staticmethod)
        else _method(each, key)
        for key, each in _public(native)
    }
    bases = [_forwarder(each) for each in native.__bases__ if each.__module__ == _OURS.__name__]
    return type(name, (*bases,) or (Forwarder,), members | methods)


def _forward(native: Callable[..., Any], *path: str) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        library = _current_library()
        # A function that takes no platform asks the manager for the one that was named.
        library.PlatformAscendCManager.get_instance(config.current_soc().name)
        function: Any = functools.reduce(getattr, path, library)
        return _translate(_invoke(library, function, args, kwargs), library, _OURS)

    return _named(call, native, path[-1])


def _method(native: Callable[..., Any], name: str) -> Callable[..., Any]:
    def call(self: Forwarder, /, *args: Any, **kwargs: Any) -> Any:
        library = _current_library()
        method = getattr(self._within(library), name)
        return _translate(_invoke(library, method, args, kwargs), library, _OURS)

    return _named(call, native, name)


def _named(call: Callable[..., Any], native: object, name: str) -> Callable[..., Any]:
    call.__name__ = call.__qualname__ = name
    call.__doc__ = native.__doc__
    return call


def _invoke(
    library: ModuleType, callee: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    def passed(value: Any) -> Any:
        if isinstance(value, Forwarder):
            return value._within(library)
        return _translate(value, _OURS, library)

    return callee(*map(passed, args), **{name: passed(each) for name, each in kwargs.items()})


def _translate(value: Any, source: ModuleType, target: ModuleType) -> Any:
    """A value of one library as one of another. Anything else, such as a number, stays as it is."""
    cls = type(value)
    if getattr(source, cls.__name__, None) is not cls:
        return value
    twin = getattr(target, cls.__name__)
    if not _is_value(cls):
        forwarder = object.__new__(_forwarder(twin))
        forwarder._library, forwarder._native = source, value
        return forwarder
    if source is target:
        return value
    if hasattr(cls, "__members__"):  # CANN may name a member that we lack, or number it otherwise.
        return twin.__members__.get(value.name, twin(int(value)))
    return twin(**{name: _translate(getattr(value, name), source, target) for name in _fields(cls)})
