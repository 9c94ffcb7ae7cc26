// The dtypes and formats of the host's tensors, which ACL and the graph engine number alike.
#pragma once

// Each has its name, its number and its bits.
#define ASC_MODEL_DTYPES(X) \
    X(FLOAT, 0, 32)         \
    X(FLOAT16, 1, 16)       \
    X(INT8, 2, 8)           \
    X(INT32, 3, 32)         \
    X(UINT8, 4, 8)          \
    X(INT16, 6, 16)         \
    X(UINT16, 7, 16)        \
    X(UINT32, 8, 32)        \
    X(INT64, 9, 64)         \
    X(UINT64, 10, 64)       \
    X(DOUBLE, 11, 64)       \
    X(BOOL, 12, 8)          \
    X(STRING, 13, 0)        \
    X(COMPLEX64, 16, 64)    \
    X(COMPLEX128, 17, 128)  \
    X(BF16, 27, 16)         \
    X(INT4, 29, 4)          \
    X(UINT1, 30, 1)         \
    X(COMPLEX32, 33, 32)    \
    X(HIFLOAT8, 34, 8)      \
    X(FLOAT8_E5M2, 35, 8)   \
    X(FLOAT8_E4M3FN, 36, 8) \
    X(FLOAT8_E8M0, 37, 8)   \
    X(FLOAT6_E3M2, 38, 6)   \
    X(FLOAT6_E2M3, 39, 6)   \
    X(FLOAT4_E2M1, 40, 4)   \
    X(FLOAT4_E1M2, 41, 4)

#define ASC_MODEL_FORMATS(X) \
    X(NCHW, 0)               \
    X(NHWC, 1)               \
    X(ND, 2)                 \
    X(NC1HWC0, 3)            \
    X(FRACTAL_Z, 4)          \
    X(NC1HWC0_C04, 12)       \
    X(FRACTAL_Z_C04, 13)     \
    X(CHWN, 14)              \
    X(HWCN, 16)              \
    X(NDHWC, 27)             \
    X(FRACTAL_ZZ, 28)        \
    X(FRACTAL_NZ, 29)        \
    X(NCDHW, 30)             \
    X(DHWCN, 31)             \
    X(NDC1HWC0, 32)          \
    X(FRACTAL_Z_3D, 33)      \
    X(NC, 35)                \
    X(NCL, 47)
