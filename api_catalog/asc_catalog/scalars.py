"""The scalar types, with their spellings in C++ and MLIR."""

from typing import Literal, NamedTuple


class ScalarType(NamedTuple):
    """One type that a scalar or the element of a tensor can have."""

    name: str
    cpp: str
    mlir: str
    bits: int
    kind: Literal["bool", "signed", "unsigned", "float", "opaque"]
    """The scalar unit can move an `opaque` value, but not compute with it or convert it."""

    @property
    def is_integer(self) -> bool:
        return self.kind in ("signed", "unsigned")

    @property
    def limits(self) -> tuple[int, int]:
        """The least and the greatest value of an integer type, or of bool."""
        if self.kind == "signed":
            return -(1 << self.bits - 1), (1 << self.bits - 1) - 1
        return 0, 1 if self.kind == "bool" else (1 << self.bits) - 1


SCALARS = {
    scalar.name: scalar
    for scalar in (
        ScalarType("bool", "bool", "i1", 8, "bool"),
        ScalarType("int8", "int8_t", "i8", 8, "signed"),
        ScalarType("int16", "int16_t", "i16", 16, "signed"),
        ScalarType("int32", "int32_t", "i32", 32, "signed"),
        ScalarType("int64", "int64_t", "i64", 64, "signed"),
        ScalarType("uint8", "uint8_t", "ui8", 8, "unsigned"),
        ScalarType("uint16", "uint16_t", "ui16", 16, "unsigned"),
        ScalarType("uint32", "uint32_t", "ui32", 32, "unsigned"),
        ScalarType("uint64", "uint64_t", "ui64", 64, "unsigned"),
        ScalarType("float16", "half", "f16", 16, "float"),
        ScalarType("bfloat16", "bfloat16_t", "bf16", 16, "float"),
        ScalarType("float32", "float", "f32", 32, "float"),
        ScalarType("float64", "double", "f64", 64, "float"),
        # Only the element of a tensor, two to a byte.
        ScalarType("int4", "AscendC::int4b_t", "i4", 4, "signed"),
        # The 950's own. Those of four bits are also two to a byte.
        ScalarType("float8_e4m3fn", "fp8_e4m3fn_t", "", 8, "opaque"),
        ScalarType("float8_e5m2", "fp8_e5m2_t", "", 8, "opaque"),
        ScalarType("float8_e8m0fnu", "fp8_e8m0_t", "", 8, "opaque"),
        ScalarType("hifloat8", "hifloat8_t", "", 8, "opaque"),
        ScalarType("float4_e2m1", "fp4x2_e2m1_t", "", 4, "opaque"),
        ScalarType("float4_e1m2", "fp4x2_e1m2_t", "", 4, "opaque"),
        ScalarType("complex32", "complex32", "", 32, "opaque"),
        ScalarType("complex64", "complex64", "", 64, "opaque"),
        # Pairs, which only the SIMT layer knows.
        ScalarType("half2", "half2", "", 32, "opaque"),
        ScalarType("bfloat16x2", "bfloat16x2_t", "", 32, "opaque"),
        ScalarType("float2", "float2", "", 64, "opaque"),
        ScalarType("hifloat8x2", "hifloat8x2_t", "", 16, "opaque"),
        ScalarType("float8_e4m3x2", "float8_e4m3x2_t", "", 16, "opaque"),
        ScalarType("float8_e5m2x2", "float8_e5m2x2_t", "", 16, "opaque"),
    )
}
