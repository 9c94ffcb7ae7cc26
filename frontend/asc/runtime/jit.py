"""`@asc.jit`: makes a Python function a kernel, or a helper that kernels call."""

from __future__ import annotations

import functools
import inspect
import operator
import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from types import FunctionType
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

from asc.language.core.constexpr import Constant
from asc.runtime.config import current_soc
from asc.runtime.options import Options
from asc.runtime.specialization import Specialization, print_ir
from asc.runtime.translation import MAX_VARIANTS, roots_of
from asc.source.arguments import Argument, MockTensor, MockValue, Role, classify
from asc.source.function import BoundFunction, SourceFunction
from asc_runtime.diagnostics import CheckLevel

__all__ = ["JITFunction", "MockTensor", "MockValue", "jit"]

_P = ParamSpec("_P")
_Q = ParamSpec("_Q")
_R = TypeVar("_R")
_Launch = int | tuple[int] | tuple[int, Any]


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
        self.options = Options().updated(options)
        self._specializations: dict[Hashable, list[Specialization]] = {}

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

    def __getitem__(self, launch: _Launch) -> Callable[..., None]:
        """`kernel[blocks]` or `kernel[blocks, stream]`: the function that launches it."""
        if type(launch) is int:
            return functools.partial(self._launch, launch, None)
        given: Any = launch if isinstance(launch, tuple) else (launch,)
        if len(given) not in (1, 2) or not hasattr(given[0], "__index__"):
            raise TypeError(
                f"launch {self.name} as {self.name}[blocks] or {self.name}[blocks, stream], where"
                f" blocks is an integer, and not with [{launch!r}]."
            )
        stream = given[1] if len(given) == 2 else None
        return functools.partial(self._launch, operator.index(given[0]), stream)

    def emit(self, /, *args: Any, **kwargs: Any) -> str:
        """The Ascend C for these arguments. No C++ compiler runs."""
        arguments, _, options = self._bind(args, kwargs)
        specialization = self._specialize(arguments, options)
        specialization.report_findings(CheckLevel.resolve(options.check))
        return specialization.translation.text

    def ir(self, /, *args: Any, **kwargs: Any) -> str:
        """The ASC-IR for these arguments, as MLIR text."""
        arguments, _, options = self._bind(args, kwargs)
        return print_ir(self, arguments, _with_soc(options))

    def _launch(self, blocks: int, stream: Any, /, *args: Any, **kwargs: Any) -> None:
        arguments, given, options = self._bind(args, kwargs)
        values = [
            value.pack() if argument.role is Role.STRUCT else value
            for argument, value in zip(arguments, given, strict=False)
            if argument.role is not Role.CONSTANT
        ]
        level = CheckLevel.resolve(options.check)
        self._specialize(arguments, options).launch(blocks, stream, tuple(values), level)

    @functools.cached_property
    def _parameters(self) -> tuple[list[str], list[Any], int]:
        """The names, their annotations, and how many arguments need no binding, or else -1."""
        parameters = self.signature.parameters.values()
        kinds = {each.kind for each in parameters}
        if kinds & {inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD}:
            raise TypeError(f"the kernel {self.name} cannot take *args or **kwargs. Name each one.")
        names = [each.name for each in parameters]
        positional = -1 if inspect.Parameter.KEYWORD_ONLY in kinds else len(names)
        return names, [self.annotations.get(name) for name in names], positional

    def _bind(
        self, args: Sequence[Any], kwargs: dict[str, Any]
    ) -> tuple[list[Argument], Sequence[Any], Options]:
        """What each argument is, the arguments in order, and the options of this call."""
        (names, annotations, positional), options = self._parameters, self.options
        try:
            if given := kwargs and [n for n in kwargs if n in Options._fields and n not in names]:
                options = options.updated({name: kwargs.pop(name) for name in given})
            if kwargs or len(args) != positional:
                bound = self.signature.bind(*args, **kwargs)
                bound.apply_defaults()
                args = [*bound.arguments.values()]
            return [*map(classify, names, annotations, args)], args, options
        except TypeError as error:
            raise TypeError(f"{self.name}({', '.join(names)}): {error}") from None

    def _specialize(self, arguments: list[Argument], options: Options) -> Specialization:
        key = (options[1:], options.soc or current_soc().name, *[each.key for each in arguments])
        variants = self._specializations.get(key, ())
        if not options.always_compile:
            roots = roots_of(self, arguments)
            for variant in variants:
                if variant.translation.captures.still_hold(roots):
                    return variant
        made = Specialization(self, arguments, _with_soc(options))
        self._specializations[key] = [made, *variants][:MAX_VARIANTS]
        return made


def _with_soc(options: Options) -> Options:
    return options._replace(soc=options.soc or current_soc().name)


class BoundKernel(BoundFunction, Generic[_P, _R]):
    """A kernel or helper that is a method. `self` is known at compile time."""

    __func__: Any

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        result: _R = self.__func__(self.__self__, *args, **kwargs)
        return result

    def __getitem__(self, launch: _Launch) -> Callable[..., None]:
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
    """
    scope = sys._getframe(1).f_locals  # For annotations that are postponed.
    if fn is None:
        return lambda decorated: JITFunction(decorated, scope, **options)
    return JITFunction(fn, scope, **options)
