"""The dtypes, formats and chips of operator definitions, with their spellings in CANN."""

from asc_catalog.errors import suggest

DTYPES = {
    **{
        name: f"DT_{name.upper()}"
        for name in "bool int4 int8 int16 int32 int64 uint1 uint8 uint16 uint32 uint64 float16"
        " complex32 complex64 complex128 hifloat8 float8_e5m2 float8_e4m3fn float6_e3m2"
        " float6_e2m3 float4_e2m1 float4_e1m2 string".split()
    },
    "bfloat16": "DT_BF16",
    "float32": "DT_FLOAT",
    "float64": "DT_DOUBLE",
    "float8_e8m0fnu": "DT_FLOAT8_E8M0",
}
"""Each is in the namespace `ge`."""
FORMATS = (
    "ND NCHW NHWC NC1HWC0 FRACTAL_Z NC1HWC0_C04 FRACTAL_Z_C04 CHWN HWCN NDHWC FRACTAL_ZZ FRACTAL_NZ"
    " NCDHW DHWCN NDC1HWC0 FRACTAL_Z_3D NC NCL".split()
)
CHIPS = {
    "ascend910": 1,
    "ascend910b": 2,
    "ascend910_93": 3,
    "ascend950": 4,
    "ascend310p": 5,
    "ascend310b": 6,
}
"""The number by which CANN's executor knows each family."""
UNKNOWN_CHIP = 99
MODELLED_CHIPS = ("ascend310p", "ascend910b", "ascend910_93", "ascend950")

_DTYPE_SPELLINGS = {
    **{cpp.lower().removeprefix("dt_"): name for name, cpp in DTYPES.items()},
    **{name: name for name in DTYPES},
    "half": "float16",
    "fp16": "float16",
    "fp32": "float32",
    "fp64": "float64",
}


def dtype_named(text: str) -> str:
    """`float16`, `FP16` and `ge::DT_FLOAT16` are one."""
    key = text.strip().lower().removeprefix("ge::").removeprefix("dt_")
    if key not in _DTYPE_SPELLINGS:
        raise ValueError(f"there is no dtype '{text}'. {suggest(key, DTYPES)}")
    return _DTYPE_SPELLINGS[key]


def format_named(text: str) -> str:
    key = text.strip().upper().removeprefix("GE::").removeprefix("FORMAT_")
    key = "FRACTAL_NZ" if key == "NZ" else key
    if key not in FORMATS:
        raise ValueError(f"there is no format '{text}'. {suggest(key, FORMATS)}")
    return key


def family_of(soc: str) -> str:
    """What a definition calls the chip `soc`, such as Ascend910B1."""
    return next(each for each in MODELLED_CHIPS if soc.lower().startswith(each))
