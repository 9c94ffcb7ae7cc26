"""Reads and assigns attributes."""

from __future__ import annotations

import functools
import re
import types
from typing import Any

from asc.errors import Refusal
from asc.language.core.ir_value import IRValue
from asc.language.core.struct import BaseField, Struct
from asc.lowering import aliasing, records, special_methods
from asc.lowering.frame import Frame, plain
from asc.source.descriptions import is_composite, is_data, is_ours
from asc.source.function import SourceFunction


def mangle(frame: Frame, name: str) -> str:
    """`self.__x` in a method of `Kernel` is `self._Kernel__x`."""
    if not name.startswith("__") or name.endswith("__"):
        return name
    classes = re.findall(r"(\w+)\.(?!<locals>)", frame.source.fn.__qualname__)
    return f"_{classes[-1].lstrip('_')}{name}" if classes else name


def get_attribute(frame: Frame, owner: Any, name: str) -> Any:
    compilation = frame.compilation
    if isinstance(owner, records.AnyRecord):
        cls = records.class_of(owner)
        if isinstance(getattr(cls, name, None), BaseField) or not hasattr(cls, name):
            return records.get_field(frame.builder, owner, name)
        if getattr(cls, name) is Struct.create_local:
            return compilation.born(functools.partial(records.copy_record, frame.builder, owner))
        return _from_class(frame, cls, owner, name)
    if isinstance(owner, IRValue) or is_ours(owner):
        return getattr(owner, name)
    if isinstance(owner, super):
        return _from_base(frame, owner, name)
    if not (compilation.is_born(owner) or is_data(owner) or is_composite(owner)):
        return plain(compilation.captures.read("attribute", owner, name))
    # The object is settled, but its class's methods are the author's, and may change.
    if isinstance(getattr(type(owner), name, None), _AUTHORED) and not is_ours(type(owner)):
        return _from_class(frame, type(owner), owner, name)
    is_instance = compilation.is_born(owner) and hasattr(owner, "__dict__")
    if name not in getattr(owner, "__dict__", ()) and hasattr(type(owner), name):
        member = getattr(type(owner), name)
        if is_instance or (is_composite(owner) and not hasattr(member, "__get__")):
            compilation.captures.read("attribute", type(owner), name)
        if isinstance(member, functools.cached_property):
            raise Refusal(f"'{name}' would be cached at compile time. Make it a plain @property.")
    elif is_instance and name not in vars(owner) and special_methods.defines(owner, "__getattr__"):
        return compilation.call(
            frame, _from_class(frame, type(owner), owner, "__getattr__"), [name], {}
        )
    return plain(getattr(owner, name))


_AUTHORED = (property, types.FunctionType, SourceFunction)


def _from_class(frame: Frame, cls: type, instance: object, name: str) -> Any:
    captures = frame.compilation.captures
    member = captures.read("attribute", cls, name)
    if isinstance(member, property):
        getter = captures.read("attribute", member, "fget")
        return frame.compilation.call(frame, getter, [instance], {})
    is_static = any(isinstance(vars(base).get(name), staticmethod) for base in cls.__mro__)
    if isinstance(member, _AUTHORED) and callable(member) and not is_static:
        return types.MethodType(member, instance)
    return plain(member)


def _from_base(frame: Frame, proxy: Any, name: str) -> Any:
    """An attribute of `super()`."""
    order = proxy.__self_class__.__mro__
    for base in order[order.index(proxy.__thisclass__) + 1 :]:
        if isinstance(vars(base).get(name), _AUTHORED):
            return _from_class(frame, base, proxy.__self__, name)
        if name in vars(base):
            frame.compilation.captures.read("attribute", base, name)
            break
    return plain(getattr(proxy, name))


def set_attribute(frame: Frame, owner: Any, name: str, value: object) -> None:
    if isinstance(owner, records.AnyRecord):
        records.set_field(frame.builder, owner, name, value)
        return
    if not isinstance(owner, IRValue):
        if getattr(getattr(type(owner), name, None), "fset", None):
            read = frame.compilation.captures.read
            setter = read("attribute", read("attribute", type(owner), name), "fset")
            frame.compilation.call(frame, setter, [owner, value], {})
            return
        frame.compilation.check_can_change(owner)
        aliasing.claim(frame.builder, value, aliasing.IN_CONTAINER)
        frame.name_value(value, name)
    setattr(owner, name, value)
