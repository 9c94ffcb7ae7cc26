"""`@asc.jit`: makes a Python function a kernel, or a helper that kernels call."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from types import FunctionType
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

from asc.language.core.constexpr import Constant
from asc.runtime.call_shape import CallShape
from asc.runtime.launch_options import Launch, LaunchOptions, launch_options
from asc.runtime.launcher import Launcher
from asc.runtime.options import Options
from asc.runtime.specialization import print_ir
from asc.source.arguments import MockTensor, MockValue
from asc.source.function import BoundFunction, SourceFunction, VectorMark
from asc_runtime.abi import Parameter
from asc_runtime.arrays import array_dtype

__all__ = ["JITFunction", "MockTensor", "MockValue", "jit"]

_P = ParamSpec("_P")
_Q = ParamSpec("_Q")
_R = TypeVar("_R")


class JITFunction(SourceFunction, Generic[_P, _R]):
    """`kernel[blocks](...)` launches it. Called from a kernel, it is a helper."""

    def __init__(
        self, fn: Callable[_P, _R], scope: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        if not isinstance(fn, FunctionType):
            raise TypeError(
                f"asc.jit takes a function, not {type(fn).__name__}. Put it right above the `def`,"
                " below any other decorator."
            )
        functools.update_wrapper(self, fn, updated=())
        super().__init__(fn, scope)
        self.vector = VectorMark.of(options.pop("vf", None), options.pop("max_threads", None))
        self.options = Options().updated(options)
        self._shapes: dict[Hashable, CallShape] = {}

    def __repr__(self) -> str:
        return f"<asc.jit {self.fn.__qualname__}>"

    def __reduce__(self) -> str:
        """It is pickled by its name, as a function is."""
        return self.fn.__qualname__

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        """Runs it as ordinary Python, which a helper that calls no API can do."""
        result: _R = self.fn(*args, **kwargs)
        return result

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(
        self: JITFunction[Concatenate[Any, _Q], _R], instance: object, owner: type
    ) -> BoundKernel[_Q, _R]: ...
    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else BoundKernel(self, instance)

    def __getitem__(self, launch: Launch) -> Callable[..., None]:
        """`kernel[blocks]` or `kernel[blocks, stream]`: the function that launches it."""
        options = (
            LaunchOptions(launch) if type(launch) is int else launch_options(self.name, launch)
        )
        return functools.partial(self._launch, Launcher(options))

    def emit(self, /, *args: Any, **kwargs: Any) -> str:
        """The Ascend C for these arguments. No C++ compiler runs."""
        shape, values = self.shape_of(args, kwargs)
        specialization = shape.specialization(values)
        specialization.report_findings()
        return specialization.translation.text

    def parameters(self, /, *args: Any, **kwargs: Any) -> Sequence[Parameter]:
        """What the kernel takes at run time, when it is compiled for these arguments."""
        shape, values = self.shape_of(args, kwargs)
        return shape.specialization(values).parameters

    def ir(self, /, *args: Any, **kwargs: Any) -> str:
        """The ASC-IR for these arguments, as MLIR text."""
        shape, values = self.shape_of(args, kwargs)
        return print_ir(self, shape.arguments(values), shape.options(values))

    def _launch(self, launcher: Launcher, /, *args: Any, **kwargs: Any) -> None:
        shape, values = self.shape_of(args, kwargs)
        launcher.run(shape.specialization(values), self.name, shape.passed(values))

    def shape_of(
        self, args: tuple[Any, ...], kwargs: Mapping[str, Any]
    ) -> tuple[CallShape, tuple[Any, ...]]:
        """The shape of a call, and its values."""
        given = (*args, *kwargs.values()) if kwargs else args
        key = (*map(type, given), *map(array_dtype, given), *kwargs)
        shape = self._shapes.get(key)
        if shape is None:
            try:
                shape = self._shapes[key] = CallShape(self, self.options, given, [*kwargs])
            except TypeError as error:
                names = ", ".join(self.signature.parameters)
                raise TypeError(f"{self.name}({names}): {error}") from None
        return shape, given + shape.defaults


class BoundKernel(BoundFunction, Generic[_P, _R]):
    """A kernel or helper that is a method. `self` is known at compile time."""

    __func__: Any

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        result: _R = self.__func__(self.__self__, *args, **kwargs)
        return result

    def __getitem__(self, launch: Launch) -> Callable[..., None]:
        return functools.partial(self.__func__[launch], Constant(self.__self__))

    def emit(self, /, *args: Any, **kwargs: Any) -> str:
        return str(self.__func__.emit(Constant(self.__self__), *args, **kwargs))

    def ir(self, /, *args: Any, **kwargs: Any) -> str:
        return str(self.__func__.ir(Constant(self.__self__), *args, **kwargs))


@overload
def jit(fn: Callable[_P, _R], /) -> JITFunction[_P, _R]: ...
@overload
def jit(**options: Any) -> Callable[[Callable[_P, _R]], JITFunction[_P, _R]]: ...
def jit(fn: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Makes a function a kernel or a helper: `@asc.jit`, or `@asc.jit(check="error")`.

    It is compiled at its first launch, and again whenever the types of its arguments, its
    constants, or a Python value that it reads have changed. `Options` lists the options.

    With `vf="simd"` or `vf="simt"` it is a vector function of the 950, which a kernel starts with
    `asc.vf_call`. A SIMT one may say `max_threads`, which is 1024 by default.
    """
    scope = sys._getframe(1).f_locals  # For annotations that are postponed.
    if fn is None:
        return lambda decorated: JITFunction(decorated, scope, **options)
    return JITFunction(fn, scope, **options)
