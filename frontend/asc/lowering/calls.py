"""Lowers a call, by what is called."""

import ast
import functools
import types
from typing import Any, cast

from asc.errors import CompileError, OutsideKernelError, Refusal
from asc.language.core.constexpr import Constant
from asc.language.core.ir_value import IRValue
from asc.language.core.struct import Struct
from asc.lowering import aliasing, builtin_functions, python_calls, records, special_methods
from asc.lowering.callees import Callee, callee_of
from asc.lowering.compilation import Rule
from asc.lowering.conversions import describe
from asc.lowering.expressions import evaluate_all
from asc.lowering.frame import Frame, plain
from asc.lowering.functions import call_helper
from asc.lowering.inlining import inline
from asc.source.descriptions import is_ours, is_plain_class
from asc.source.function import METHODS, SourceFunction


def _call(frame: Frame, node: ast.Call) -> Any:
    function, args = frame.evaluate(node.func), evaluate_all(frame, node.args)
    if function is super:
        return frame.compilation.born(super(*args or _implied_by_super(frame)))
    kwargs: dict[str, Any] = {}
    for keyword in node.keywords:
        value = frame.evaluate(keyword.value)
        for name, each in [(keyword.arg, value)] if keyword.arg else value.items():
            if name in kwargs:
                raise Refusal(f"the argument '{name}' is given twice.")
            kwargs[name] = each if keyword.arg else plain(each)
    try:
        return call(frame, function, args, kwargs)
    except Refusal as refusal:
        frame.refuse(_argument_node(node, refusal.argument), refusal)
    except CompileError as error:
        place = frame.source.place(node, frame.title)
        is_inner = error.places and error.places[0][:2] == place[:2] and len(error.places) == 1
        error.places = error.places if is_inner else (place, *error.places)
        raise


def _implied_by_super(frame: Frame) -> list[Any]:
    """The class and the instance that a bare `super()` stands for."""
    code = frame.source.fn.__code__
    if "__class__" not in code.co_freevars or not code.co_argcount:
        raise Refusal("super() needs a class and an instance. Call it in a method.")
    return [frame.read("__class__"), frame.read(code.co_varnames[0])]


def _argument_node(node: ast.Call, argument: int | str | None) -> ast.AST:
    if isinstance(argument, int) and argument < len(node.args):
        is_exact = not any(isinstance(each, ast.Starred) for each in node.args)
        return node.args[argument] if is_exact else node
    return next((each for each in node.keywords if argument and each.arg == argument), node)


def call(frame: Frame, function: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
    compilation = frame.compilation
    if isinstance(function, METHODS):
        if is_ours(method := function.__func__):
            return cast("Any", method)(function.__self__, *args, **kwargs)
        return _call_method(frame, function, args, kwargs)
    if isinstance(function, type) and issubclass(function, Struct):
        if args:
            raise Refusal(f"give the fields of {function.__name__} by name.", 0)
        return records.make_record(frame.builder, function, kwargs)
    if is_ours(function) or (isinstance(function, IRValue) and callable(function)):
        return function(*args, **kwargs)
    if isinstance(function, SourceFunction):
        callee = callee_of(compilation, function)
        return call_helper(callee, callee.bind(args, kwargs))
    if isinstance(function, Callee):
        return inline(function, function.bind(args, kwargs))
    if isinstance(function, IRValue) or not callable(function):
        raise Refusal(f"{describe(function)} cannot be called.")
    if compilation.is_born(function) and isinstance(
        function, functools.partial | types.FunctionType
    ):
        return function(*args, **kwargs)
    return _call_python(frame, function, [Constant.unwrap(each) for each in args], kwargs)


def _call_python(frame: Frame, function: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
    """Calls something that is neither the SDK's nor a part of a kernel."""
    compilation = frame.compilation
    at_run_time = python_calls.has_run_time(compilation, (args, kwargs))
    if isinstance(function, type | types.BuiltinFunctionType):
        special = builtin_functions.ALWAYS.get(function)
        if at_run_time:
            special = special or builtin_functions.AT_RUN_TIME.get(function)
        if special:
            return special(frame, *args, **kwargs)
    if python_calls.is_pure(function) and not isinstance(function, functools.partial):
        return _call_builtin(frame, function, args, kwargs)
    is_stateful = isinstance(function, type) and function.__qualname__ in compilation.stateful
    is_function = isinstance(function, types.FunctionType)
    prints = is_function and "print" in function.__code__.co_names
    if not (at_run_time or is_stateful or prints or compilation.is_born(function)):
        try:
            result = python_calls.call_host(frame, function, args, kwargs)
        except OutsideKernelError:  # It calls an API, and so it is a part of the kernel.
            pass
        except AssertionError:  # It is a fault only if the call is reached.
            if not is_function:
                raise
        else:
            if (
                type(result) is function
                and is_plain_class(function)
                and hasattr(result, "__dict__")
            ):
                compilation.made_on_host(result)
            return plain(result)
    return _lower_python(frame, function, args, kwargs)


def _call_method(frame: Frame, method: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
    try:
        return call(frame, method.__func__, [method.__self__, *args], kwargs)
    except Refusal as refusal:
        if isinstance(refusal.argument, int):
            refusal.argument = refusal.argument - 1 if refusal.argument else None
        raise


def _call_builtin(frame: Frame, function: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
    if function is range and any(isinstance(each, float) for each in args):
        return builtin_functions.AT_RUN_TIME[range](frame, *args)  # It gives the hint to use //.
    result = plain(python_calls.call_pure(frame, function, args, kwargs))
    return frame.compilation.born(result) if isinstance(result, functools.partial) else result


def _lower_python(frame: Frame, function: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
    """Calls ordinary Python that has run-time values to work on."""
    compilation, read = frame.compilation, frame.compilation.captures.read
    if isinstance(function, types.FunctionType):
        callee = callee_of(compilation, function)
        return inline(callee, callee.bind(args, kwargs))
    if isinstance(function, functools.partial):
        inner, first, named = (read("attribute", function, n) for n in ("func", "args", "keywords"))
        return call(frame, inner, [*first, *args], named | kwargs)
    if isinstance(function, type):
        return _instantiate(frame, function, args, kwargs)
    method = getattr(type(function), "__call__", None)  # noqa: B004
    if isinstance(method, SourceFunction | types.FunctionType):
        return call(frame, read("attribute", type(function), "__call__"), [function, *args], kwargs)
    name = getattr(function, "__name__", type(function).__name__)
    raise Refusal(f"{name} runs on the host, so it takes only values known at compile time.")


def _instantiate(frame: Frame, cls: type, args: list[Any], kwargs: dict[str, Any]) -> Any:
    """Makes an object of the author's, which holds run-time values at compile time."""
    compilation = frame.compilation
    initialize = compilation.captures.read("attribute", cls, "__init__")
    is_generated = getattr(getattr(initialize, "__code__", None), "co_filename", "") == "<string>"
    if initialize is object.__init__ and is_plain_class(cls):
        return compilation.born(cls(*args, **kwargs))
    if special_methods.is_authored(initialize):
        instance: object = compilation.born(object.__new__(cls))
        call(frame, initialize, [instance, *args], kwargs)
        return instance
    # A named tuple or a dataclass, which only stores what it is given.
    if hasattr(cls, "__post_init__") or not (is_generated or issubclass(cls, tuple)):
        raise Refusal(f"{cls.__name__} cannot hold run-time values. Give it a plain __init__.")
    constructor = cls.__new__ if issubclass(cls, tuple) else initialize
    compilation.captures.read("defaults", constructor, "__defaults__")
    aliasing.claim(frame.builder, (args, kwargs), aliasing.IN_CONTAINER)
    instance = cls(*args, **kwargs)
    return instance if isinstance(instance, tuple) else compilation.born(instance)


RULES: dict[type[ast.AST], Rule] = {ast.Call: _call}
