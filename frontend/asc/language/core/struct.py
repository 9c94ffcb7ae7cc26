"""Structs that the host fills in and a kernel takes as one argument."""

from __future__ import annotations

import copy
import numbers
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

from asc.language.core.dtype import DataType
from asc_catalog.scalars import SCALARS
from asc_runtime import abi

__all__ = ["ArrayField", "Field", "Struct", "StructField"]

_FIELD_DTYPES = [DataType(name) for name in abi.SCALAR_DTYPES - {"float64"}]


class BaseField:
    """A field's declaration. On an instance it gives the field's value."""

    attribute: str
    size: int
    alignment: int

    def __init__(self, default: Any, name: str | None) -> None:
        self.default = default
        self.name = name
        """Its name in C++, if that is not the attribute's."""

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.attribute = attribute

    def __get__(self, instance: Struct | None, owner: type) -> Any:
        return self if instance is None else instance.__dict__[self.attribute]

    def __set__(self, instance: Struct, value: Any) -> None:
        place = f"{type(instance).__name__}.{self.attribute}"
        instance.__dict__[self.attribute] = self.accept(value, place)

    def accept(self, value: Any, place: str) -> Any:
        """The value as the field holds it. Raises if the field cannot hold it."""
        raise NotImplementedError

    def encode(self, value: Any) -> bytes:
        raise NotImplementedError

    def decode(self, data: bytes) -> Any:
        raise NotImplementedError


class Field(BaseField):
    """A scalar field. pyasc's `enum` is ignored, since the field is declared with its dtype."""

    def __init__(
        self, dtype: DataType, default: float = 0, name: str | None = None, enum: str | None = None
    ) -> None:
        if dtype not in _FIELD_DTYPES:
            raise TypeError(f"a Field needs a dtype such as asc.int32 or asc.float32, not {dtype}.")
        super().__init__(default, name)
        self.dtype = dtype
        self.size = self.alignment = dtype.sizeof()

    def accept(self, value: Any, place: str) -> Any:
        wanted = numbers.Real if self.dtype.is_float() else numbers.Integral
        number = value.item() if hasattr(value, "item") else value
        if not issubclass(type(number), wanted):
            raise TypeError(f"{place} is of type {self.dtype}, and cannot hold {value!r}.")
        if self.dtype.is_float():
            return float(number)
        least, greatest = SCALARS[self.dtype.name].limits
        if not least <= int(number) <= greatest:
            raise OverflowError(
                f"{place} is of type {self.dtype}, and cannot hold {value}. Give the field a wider"
                " type, such as asc.int64."
            )
        return int(number) if self.dtype.is_int() else bool(number)

    def encode(self, value: Any) -> bytes:
        return abi.pack_scalar(value, self.dtype.name)

    def decode(self, data: bytes) -> Any:
        return abi.unpack_scalar(data, self.dtype.name)


class ArrayField(BaseField):
    """A fixed number of scalars. The host assigns it whole, and those that it leaves out are 0."""

    def __init__(
        self, dtype: DataType, length: int, default: Iterable[float] = (), name: str | None = None
    ) -> None:
        if type(length) is not int or length < 1:
            raise ValueError(f"an ArrayField needs a length of at least 1, not {length!r}.")
        super().__init__(tuple(default), name)
        self.element, self.length = Field(dtype), length
        self.size, self.alignment = length * self.element.size, self.element.alignment

    def accept(self, value: Any, place: str) -> Any:
        if not isinstance(value, Iterable):
            raise TypeError(f"{place} is an array, and cannot hold {value!r}. Give a list.")
        items = list(value)
        if len(items) > self.length:
            raise ValueError(f"{place} has room for {self.length} elements, not {len(items)}.")
        items += [0] * (self.length - len(items))
        return tuple(self.element.accept(each, f"{place}[{i}]") for i, each in enumerate(items))

    def encode(self, value: Any) -> bytes:
        return b"".join(map(self.element.encode, value))

    def decode(self, data: bytes) -> Any:
        step = self.element.size
        return tuple(self.element.decode(data[i : i + step]) for i in range(0, self.size, step))


class StructField(BaseField):
    """A field that is itself a struct. It holds a copy of what is assigned to it."""

    def __init__(
        self, struct_cls: type[Struct], default: Struct | None = None, name: str | None = None
    ) -> None:
        super().__init__(struct_cls() if default is None else default, name)
        self.struct_cls = struct_cls
        self.size, self.alignment = struct_cls.struct_size, struct_cls.struct_alignment

    def accept(self, value: Any, place: str) -> Any:
        if type(value) is not self.struct_cls:
            raise TypeError(f"{place} holds a {self.struct_cls.__name__}, not {value!r}.")
        return copy.deepcopy(value)

    def encode(self, value: Any) -> bytes:
        return bytes(value.pack())

    def decode(self, data: bytes) -> Any:
        value = self.struct_cls()
        value.unpack(data)
        return value


class Struct:
    """Subclass it with `Field`, `ArrayField` and `StructField` attributes. The layout is C's.

    A kernel gets its own copy, so what it assigns to a field does not reach the host.
    """

    struct_fields: ClassVar[Mapping[str, BaseField]] = {}
    struct_cpp_name: ClassVar[str | None] = None
    """Its qualified name, if Ascend C's own headers declare it."""
    struct_pack: ClassVar[int] = 8
    struct_size: ClassVar[int] = 0
    struct_alignment: ClassVar[int] = 1
    _offsets: ClassVar[Mapping[str, int]] = {}

    def __init_subclass__(cls, pack: int | None = None, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        pack = cls.struct_pack if pack is None else pack
        if pack not in (1, 2, 4, 8):
            raise ValueError(f"{cls.__name__}: pack must be 1, 2, 4 or 8, not {pack}.")
        own = {name: each for name, each in vars(cls).items() if isinstance(each, BaseField)}
        if own and "struct_cpp_name" not in vars(cls):
            cls.struct_cpp_name = None
        cls.struct_fields, cls.struct_pack = {**cls.struct_fields, **own}, pack
        offsets, end, cls.struct_alignment = {}, 0, 1
        for name, field in cls.struct_fields.items():
            alignment = min(field.alignment, pack)
            offsets[name] = end + -end % alignment
            end = offsets[name] + field.size
            cls.struct_alignment = max(cls.struct_alignment, alignment)
        cls._offsets, cls.struct_size = offsets, max(1, end + -end % cls.struct_alignment)

    def __init__(self, **fields: Any) -> None:
        defaults = {name: field.default for name, field in self.struct_fields.items()}
        for name, value in (defaults | fields).items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        self.get_field(name).__set__(self, value)

    @classmethod
    def get_field(cls, name: str) -> BaseField:
        if name not in cls.struct_fields:
            known = ", ".join(cls.struct_fields)
            raise AttributeError(f"{cls.__name__} has no field '{name}'. Its fields are: {known}.")
        return cls.struct_fields[name]

    def pack(self) -> bytes:
        """The bytes that a kernel gets."""
        packed = bytearray(self.struct_size)
        for name, field in self.struct_fields.items():
            start = self._offsets[name]
            packed[start : start + field.size] = field.encode(self.__dict__[name])
        return bytes(packed)

    def unpack(self, packed: bytes) -> None:
        """Sets every field from bytes such as `pack` gives."""
        for name, field in self.struct_fields.items():
            start = self._offsets[name]
            self.__dict__[name] = field.decode(packed[start : start + field.size])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def create_local(self) -> Self:
        """A copy that can be changed without changing this one."""
        return copy.deepcopy(self)
