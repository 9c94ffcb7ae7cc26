"""Decides what each argument of a launch is to the kernel: a run-time value, or a constant."""

import enum
import numbers
from collections.abc import Hashable
from typing import Any, NamedTuple

from asc.language.core.constexpr import Constant
from asc.language.core.dtype import DataType, bool_, float32, float64, int32
from asc.language.core.struct import Struct
from asc.source.descriptions import describe
from asc.source.function import Annotation
from asc_catalog.scalars import SCALARS
from asc_runtime.abi import SCALAR_DTYPES
from asc_runtime.arrays import array_dtype


class MockTensor:
    """Stands for an array of a dtype, where a kernel is only compiled."""

    def __init__(self, dtype: DataType) -> None:
        self.dtype = dtype


class MockValue:
    """Stands for a scalar of a dtype, where a kernel is only compiled."""

    def __init__(self, dtype: DataType) -> None:
        self.dtype = dtype


class Role(enum.Enum):
    ADDRESS = "address"
    SCALAR = "scalar"
    STRUCT = "struct"
    CONSTANT = "constant"


class Argument(NamedTuple):
    """`value` is the dtype of an address or a scalar, the class of a struct, or the constant."""

    name: str
    role: Role
    value: Any

    @property
    def key(self) -> Hashable:
        """Equal for two arguments that the same code serves."""
        has_dtype = self.role is Role.ADDRESS or self.role is Role.SCALAR
        return self.role.name, self.value.name if has_dtype else describe(self.value)


_NUMBER_DTYPES = {int: int32, float: float32, bool: bool_}


def classify(name: str, annotation: Annotation, value: Any) -> Argument:
    """As in Python, the value decides. An annotation only gives a number its width."""
    if annotation is Constant or isinstance(value, Constant):
        return Argument(name, Role.CONSTANT, Constant.unwrap(value))
    if dtype := _NUMBER_DTYPES.get(type(value)):
        if annotation is None or isinstance(annotation, DataType):
            return Argument(name, Role.SCALAR, _scalar_dtype(name, annotation, dtype))
    elif element := array_dtype(value):
        if not isinstance(annotation, DataType):
            return Argument(name, Role.ADDRESS, _known_dtype(name, element))
    elif isinstance(value, numbers.Real) or type(value).__name__ in ("bool", "bool_", "bfloat16"):
        if annotation is not None or not isinstance(value, enum.Enum):
            return Argument(name, Role.SCALAR, _scalar_dtype(name, annotation, _own_dtype(value)))
    elif isinstance(value, Struct):
        return Argument(name, Role.STRUCT, type(value))
    elif isinstance(value, MockTensor | MockValue):
        role = Role.ADDRESS if isinstance(value, MockTensor) else Role.SCALAR
        return Argument(name, role, value.dtype)
    if value is not None and annotation is not None:
        wanted = "a number" if isinstance(annotation, DataType) else "an array or a tensor"
        raise TypeError(
            f"the argument '{name}' must be {wanted}, not {type(value).__name__}. For a value that"
            " is known at compile time, annotate the parameter with asc.ConstExpr."
        )
    return Argument(name, Role.CONSTANT, value)


def _known_dtype(name: str, dtype: str) -> DataType:
    if dtype not in SCALARS:
        known = ", ".join(name for name, each in SCALARS.items() if each.bits >= 8)
        raise TypeError(f"the argument '{name}' holds {dtype}. Convert it to one of: {known}.")
    return DataType(dtype)


def _own_dtype(value: Any) -> DataType:
    """The dtype of a NumPy scalar, or of some other kind of number."""
    name = str(getattr(value, "dtype", ""))
    if name in SCALAR_DTYPES and name != "float64":
        return DataType(name)
    return int32 if isinstance(value, numbers.Integral) else float32


def _scalar_dtype(name: str, annotation: Annotation, own: DataType) -> DataType:
    if not isinstance(annotation, DataType):
        return own
    if annotation is float64:
        raise TypeError(f"'{name}' cannot be a float64, which a core lacks. Annotate it as float.")
    if annotation.name not in SCALAR_DTYPES:
        raise TypeError(
            f"'{name}' cannot be a {annotation}, which a launch does not pass as a number. Annotate"
            " it as int or float, or pass an array."
        )
    loses_value = (own.is_float() and not annotation.is_float()) or (
        annotation is bool_ and own is not bool_
    )
    return own if loses_value else annotation
