"""Runs ordinary Python at compile time, in a way that cannot go stale.

A pure function of plain data is simply run. Any other call is recorded, and is run again at each
launch to see that it still gives the same.
"""

from __future__ import annotations

import enum
import types
from collections.abc import Callable, Iterator, Mapping, MutableSequence, Sequence
from typing import TYPE_CHECKING, Any

from asc.errors import Refusal
from asc.language.core.ir_value import IRValue
from asc.language.semantics import ACTIVE
from asc.lowering import aliasing, special_methods
from asc.lowering.records import InnerRecord
from asc.source.captures import Replay
from asc.source.descriptions import (
    ATOMS,
    CONTAINERS,
    describe,
    is_composite,
    is_data,
    is_ours,
    parts,
)
from asc.source.function import METHODS, SourceFunction

if TYPE_CHECKING:
    from asc.lowering.compilation import Compilation
    from asc.lowering.frame import Frame

_PURE_MODULES = frozenset(
    ("builtins", "cmath", "functools", "_functools", "itertools", "math", "_operator")
)
_MUTATORS = frozenset(
    """append extend insert pop popitem remove clear sort reverse update setdefault add discard
    difference_update intersection_update symmetric_difference_update fill put resize
    __setitem__ __delitem__ __iadd__ __imul__ setitem delitem iadd iconcat imul ior iand isub
    ixor""".split()
)
# These only arrange what a container holds, and never look inside it.
_STRUCTURAL = frozenset(
    """getitem setitem delitem len bool iter next enumerate zip reversed list tuple dict add mul
    iadd items keys values get copy append extend insert pop setdefault""".split()
)
# These call a function that they are given by position. Others take one only as `key`.
_CALLERS = frozenset(
    """map filter reduce partial partialmethod call cmp_to_key cache lru_cache accumulate starmap
    takewhile dropwhile filterfalse groupby""".split()
)
# These give an object that nothing else has.
_MAKERS = frozenset("list dict set sorted copy add mul or_ and_ sub split".split())


def has_run_time(compilation: Compilation, value: object) -> bool:
    """Whether a value exists, or may hold something that exists, only in this compilation."""
    if type(value) in ATOMS:
        return False
    if is_composite(value):
        return any(has_run_time(compilation, part) for part in parts(value))
    return isinstance(value, IRValue | InnerRecord) or compilation.is_born(value)


def is_pure(function: object) -> bool:
    if isinstance(function, types.BuiltinMethodType) and is_composite(function):
        return is_data(function.__self__) or isinstance(function.__self__, CONTAINERS)
    owner = getattr(function, "__objclass__", function)
    module = getattr(owner, "__module__", None) or type(function).__module__
    if module == "numpy":  # Its other functions may read files, or give memory that is not set.
        return isinstance(function, type) or type(function).__name__ == "ufunc"
    return module in _PURE_MODULES and not isinstance(function, types.MethodType)


def _is_opaque(compilation: Compilation, value: object, *, deep: bool) -> bool:
    """Whether it is a host object whose behaviour its description does not settle."""
    if is_composite(value):
        return deep and any(_is_opaque(compilation, part, deep=True) for part in parts(value))
    return not (
        is_data(value)
        or is_ours(value)
        or has_run_time(compilation, value)
        or (callable(value) and is_pure(value))
        or type(value).__name__ in ("dict_keys", "dict_values", "dict_items")
    )


def operate(frame: Frame, function: Callable[..., Any], *args: Any) -> Any:
    """Applies one of Python's operators."""
    for each in args:
        if type(each) not in ATOMS and not isinstance(each, IRValue | enum.Enum):
            return call_pure(frame, function, args, {})
    return function(*args)


def call_pure(
    frame: Frame, function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Any:
    """Calls a builtin. It may be given run-time values, whose operators then add to the kernel."""
    compilation, name = frame.compilation, getattr(function, "__name__", "")
    if is_composite(function):
        if name in _MUTATORS:
            compilation.check_can_change(getattr(function, "__self__", None))
    elif (result := _call_special(frame, name, args)) is not NotImplemented:
        return result
    elif name in _MUTATORS and args and isinstance(args[0], list | dict | set):
        compilation.check_can_change(args[0])  # As in `list.append(items, 1)`.
    if name in _CALLERS:
        args = [_as_callback(frame, each) for each in args]
    if name not in _STRUCTURAL:
        kwargs = {
            k: _as_callback(frame, v) if k in ("key", "func") else v for k, v in kwargs.items()
        }
    given = [*args, *kwargs.values()]
    for each in given:
        if isinstance(each, Iterator):
            compilation.check_can_change(each)
    is_opaque = any(_is_opaque(compilation, each, deep=name not in _STRUCTURAL) for each in given)
    if is_opaque and not has_run_time(compilation, given):
        return call_host(frame, function, args, kwargs)
    if name not in _MUTATORS and any(
        special_methods.has_any(each, deep=name not in _STRUCTURAL) for each in given
    ):
        compilation.captures.is_complete = False
    aliasing.claim(frame.builder, given, aliasing.IN_CONTAINER)
    if name in ("list", "tuple", "sorted") and args and hasattr(args[0], "__len__"):
        compilation.count_unrolled(0, ahead=len(args[0]))
    result = function(*args, **kwargs)
    is_slice = name == "getitem" and isinstance(args[1], slice) and isinstance(args[0], list)
    is_new = isinstance(result, list | dict | set) and (name in _MAKERS or is_slice)
    if is_new or (isinstance(result, Iterator) and not compilation.is_born(result)):
        compilation.born(result)
    return result


def _call_special(frame: Frame, operation: str, args: Sequence[Any]) -> Any:
    """Applies an operator through the author's own methods. If none does, it is NotImplemented."""
    compilation = frame.compilation
    for method, operands in special_methods.candidates(operation, args):
        function = compilation.captures.read("attribute", type(operands[0]), method)
        if (result := compilation.call(frame, function, operands, {})) is not NotImplemented:
            return result
    return NotImplemented


def _as_callback(frame: Frame, value: object) -> object:
    """A function that a builtin is to call, such as `key=`, is lowered like any other."""
    if isinstance(value, (SourceFunction, types.FunctionType, *METHODS)):
        call = frame.compilation.call
        return frame.compilation.born(lambda *args, **kwargs: call(frame, value, [*args], kwargs))
    return value


def call_host(
    frame: Frame, function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Any:
    """Calls a function whose result may depend on anything, and records the call."""
    compilation = frame.compilation
    copies = _copy((tuple(args), dict(kwargs)))
    before = describe(copies)
    given = [getattr(function, "__self__", function), *args, *kwargs.values()]
    objects = [each for each in given if _is_opaque(compilation, each, deep=False)]
    states = [_visible_state(compilation, each) for each in objects]
    token = ACTIVE.set(None)
    try:
        result = function(*copies[0], **copies[1])
    finally:
        ACTIVE.reset(token)
    if describe(copies) != before:
        name = getattr(function, "__name__", "this call")
        raise Refusal(f"{name} changes its arguments. Decorate it with @asc.jit, or return a copy.")
    for each, state in zip(objects, states, strict=True):
        after = _visible_state(compilation, each)
        if any(after.get(key) != value for key, value in state.items()):
            compilation.check_can_change(each)
    if isinstance(result, Iterator):  # It can be compared, and used again, only as a sequence.
        return compilation.born(iter(call_host(frame, _listed, [function, *args], kwargs)))
    compilation.captures.replays.append(
        Replay(function, copies[0], copies[1], describe(result, deep=True), result)
    )
    return result


def _visible_state(compilation: Compilation, value: object) -> Mapping[str, str]:
    """What a call must leave as it is. An object from outside may fill its caches."""
    if isinstance(value, MutableSequence):
        return {"": describe(list(value))}
    attributes = getattr(value, "__dict__", None)
    if not isinstance(attributes, dict) or isinstance(value, types.ModuleType | types.FunctionType):
        return {}
    if compilation.is_made_on_host(value):
        return {"": describe(attributes)}
    return {
        name: describe(each)
        for name, each in attributes.items()
        if not (name.startswith("_") and (each is None or isinstance(each, dict)))
    }


def _listed(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
    return tuple(function(*args, **kwargs))


def _copy(value: Any) -> Any:
    """Copies the containers, which the kernel may go on to change."""
    if type(value) in (tuple, list, set):
        return type(value)(_copy(each) for each in value)
    if type(value) is dict:
        return {key: _copy(each) for key, each in value.items()}
    return value


def iterate(frame: Frame, value: Any) -> Iterator[Any]:
    """The items of something that is iterated at compile time."""
    compilation = frame.compilation
    if hasattr(value, "__len__") and not isinstance(value, type):
        compilation.count_unrolled(0, ahead=len(value))
    if isinstance(value, Iterator):
        compilation.check_can_change(value)
    elif _is_opaque(compilation, value, deep=False):
        value = call_host(frame, tuple, [value], {})
    elif special_methods.has_any(value, deep=False) and not is_composite(value):
        compilation.captures.is_complete = False
    for item in value:
        compilation.count_unrolled()
        yield item
