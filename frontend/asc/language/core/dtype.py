"""The types of scalars and of tensors' elements."""

from __future__ import annotations

from typing import ClassVar, Self

from asc_catalog.scalars import SCALARS

__all__ = [
    "DataType",
    "bfloat16",
    "bfloat16x2",
    "bool_",
    "complex32",
    "complex64",
    "double",
    "float2",
    "float4_e1m2",
    "float4_e2m1",
    "float8_e4m3fn",
    "float8_e4m3x2",
    "float8_e5m2",
    "float8_e5m2x2",
    "float8_e8m0fnu",
    "float16",
    "float32",
    "float64",
    "float_",
    "half",
    "half2",
    "hifloat8",
    "hifloat8x2",
    "int4",
    "int8",
    "int16",
    "int32",
    "int64",
    "int_",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "void",
]


class DataType:
    """A dtype. There is one object for each name."""

    __slots__ = ("_kind", "bitwidth", "name")
    _known: ClassVar[dict[str, DataType]] = {}

    name: str
    bitwidth: int | None
    _kind: str

    def __new__(cls, name: str) -> DataType:
        if name not in cls._known:
            if name not in SCALARS and name != "void":
                raise ValueError(f"'{name}' is not a dtype. Name one of: {', '.join(SCALARS)}.")
            dtype, scalar = super().__new__(cls), SCALARS.get(name)
            dtype.name = name
            dtype.bitwidth = scalar.bits if scalar else None
            dtype._kind = scalar.kind if scalar else "void"
            cls._known.setdefault(name, dtype)
        return cls._known[name]

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.name,)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"asc.{'bool_' if self.name == 'bool' else self.name}"

    def is_signed(self) -> bool:
        return self._kind == "signed"

    def is_unsigned(self) -> bool:
        return self._kind == "unsigned"

    def is_int(self) -> bool:
        return self._kind in ("signed", "unsigned")

    def is_float(self) -> bool:
        return self._kind == "float"

    def is_numeric(self) -> bool:
        return self.is_int() or self.is_float()

    def is_opaque(self) -> bool:
        """Whether only the vector and cube units can compute with it, as with float8."""
        return self._kind == "opaque"

    def is_void(self) -> bool:
        return self._kind == "void"

    def sizeof(self) -> int:
        """The bytes in one element."""
        if not self.bitwidth or self.bitwidth % 8:
            raise ValueError(f"an element of {self} is not a whole number of bytes.")
        return self.bitwidth // 8


void = DataType("void")
bool_ = DataType("bool")
int4 = DataType("int4")
int8 = DataType("int8")
int16 = DataType("int16")
int32 = int_ = DataType("int32")
int64 = DataType("int64")
uint8 = DataType("uint8")
uint16 = DataType("uint16")
uint32 = DataType("uint32")
uint64 = DataType("uint64")
float16 = half = DataType("float16")
bfloat16 = DataType("bfloat16")
float32 = float_ = DataType("float32")
float64 = double = DataType("float64")
float8_e4m3fn = DataType("float8_e4m3fn")
float8_e5m2 = DataType("float8_e5m2")
float8_e8m0fnu = DataType("float8_e8m0fnu")
hifloat8 = DataType("hifloat8")
float4_e2m1 = DataType("float4_e2m1")
float4_e1m2 = DataType("float4_e1m2")
complex32 = DataType("complex32")
complex64 = DataType("complex64")
half2 = DataType("half2")
bfloat16x2 = DataType("bfloat16x2")
float2 = DataType("float2")
hifloat8x2 = DataType("hifloat8x2")
float8_e4m3x2 = DataType("float8_e4m3x2")
float8_e5m2x2 = DataType("float8_e5m2x2")


class KnownTypes:
    """The dtypes as pyasc's programs also name them."""

    void, bool_, bit, int1 = void, bool_, bool_, bool_
    int8, int16, int32, int64, int_ = int8, int16, int32, int64, int_
    uint8, uint16, uint32, uint64 = uint8, uint16, uint32, uint64
    float16, bfloat16, float32, float64 = float16, bfloat16, float32, float64
    half, float_, double = half, float_, double
