"""What a kernel is written with: the catalog's APIs, and the types and loops that go with them."""

import sys
from typing import TYPE_CHECKING

from asc.language import pyasc_paths as _pyasc_paths
from asc.language.generated import basic as _basic
from asc.lazy import export_lazily as _export_lazily

_DTYPES = """
    DataType void bool_ int4 int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 bfloat16
    float32 float64 int_ half float_ double float8_e4m3fn float8_e5m2 float8_e8m0fnu hifloat8
    float4_e2m1 float4_e1m2 complex32 complex64 half2 bfloat16x2 float2 hifloat8x2 float8_e4m3x2
    float8_e5m2x2
"""
_CORE = {
    "array": ["array"],
    "auto_tensor": ["LocalTensorAuto"],
    "constexpr": ["ConstExpr"],
    "dtype": _DTYPES.split(),
    "intrinsics": ["ceildiv", "inline", "number", "static_assert"],
    "ir_value": ["Address", "GlobalAddress", "LocalAddress"],
    "pointers": ["address_of", "local_array", "vf_call"],
    "policies": ["MatmulPolicy"],
    "properties": ["property", "TOTAL_L0C_SIZE", "TOTAL_L1_SIZE"],
    "range": ["range", "static_range"],
    "struct": ["ArrayField", "Field", "Struct", "StructField"],
}
MODULES = _basic.MODULES | {
    name: f"asc.language.core.{module}" for module, names in _CORE.items() for name in names
}
MODULES["BaseTensor"] = "asc.language.bases"

if TYPE_CHECKING:
    from asc.language.bases import BaseTensor as BaseTensor
    from asc.language.core.array import array as array
    from asc.language.core.auto_tensor import LocalTensorAuto as LocalTensorAuto
    from asc.language.core.constexpr import ConstExpr as ConstExpr
    from asc.language.core.dtype import *  # noqa: F403
    from asc.language.core.intrinsics import *  # noqa: F403
    from asc.language.core.ir_value import Address as Address
    from asc.language.core.ir_value import GlobalAddress as GlobalAddress
    from asc.language.core.ir_value import LocalAddress as LocalAddress
    from asc.language.core.pointers import *  # noqa: F403
    from asc.language.core.policies import MatmulPolicy as MatmulPolicy
    from asc.language.core.properties import *  # noqa: F403
    from asc.language.core.range import *  # noqa: F403
    from asc.language.core.struct import *  # noqa: F403
    from asc.language.generated.basic import *  # noqa: F403
else:
    __getattr__, __dir__, __all__ = _export_lazily(globals(), MODULES)
    global_builder, TensorShape = _pyasc_paths.global_builder, _pyasc_paths.TensorShape
    _pyasc_paths.register(
        sys.modules[__name__], *(f"asc.language{each}" for each in ("", ".basic", ".core", ".fwk"))
    )
