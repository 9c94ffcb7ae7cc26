// Structs of two to four numbers, such as `float4`, and the functions that make them.
#pragma once

#include "asc_model/type_sets.h"

// The calls that take a `float2` only move it, and take the others of two and of four as well.
#define ASC_MODEL_SHORT_VECTORS(name, T)                               \
    struct name##2 { T x, y; };                                        \
    struct name##3 { T x, y, z; };                                     \
    struct name##4 { T x, y, z, w; };                                  \
    template <>                                                        \
    inline constexpr bool asc_model::is_alike<name##2, float2> = true; \
    template <>                                                        \
    inline constexpr bool asc_model::is_alike<name##4, float2> = true; \
    inline name##2 make_##name##2(T x, T y) { return {x, y}; }         \
    inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
    inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

ASC_MODEL_SHORT_VECTORS(float, float)
ASC_MODEL_SHORT_VECTORS(char, signed char)
ASC_MODEL_SHORT_VECTORS(uchar, unsigned char)
ASC_MODEL_SHORT_VECTORS(short, short)
ASC_MODEL_SHORT_VECTORS(ushort, unsigned short)
ASC_MODEL_SHORT_VECTORS(int, int)
ASC_MODEL_SHORT_VECTORS(uint, unsigned)
ASC_MODEL_SHORT_VECTORS(long, long)
ASC_MODEL_SHORT_VECTORS(ulong, unsigned long)
ASC_MODEL_SHORT_VECTORS(longlong, long long)
ASC_MODEL_SHORT_VECTORS(ulonglong, unsigned long long)
#undef ASC_MODEL_SHORT_VECTORS

struct half2 {
    half x, y;
};

struct bfloat16x2_t {
    bfloat16_t x, y;
};

#define ASC_MODEL_PAIR_OPERATOR(Pair, op)                                        \
    inline Pair operator op(Pair a, Pair b) { return {a.x op b.x, a.y op b.y}; } \
    inline Pair& operator op## = (Pair & a, Pair b) { return a = a op b; }
#define ASC_MODEL_PAIR_OPERATORS(op) \
    ASC_MODEL_PAIR_OPERATOR(half2, op) ASC_MODEL_PAIR_OPERATOR(bfloat16x2_t, op)

ASC_MODEL_PAIR_OPERATORS(+)
ASC_MODEL_PAIR_OPERATORS(-)
ASC_MODEL_PAIR_OPERATORS(*)
ASC_MODEL_PAIR_OPERATORS(/)
#undef ASC_MODEL_PAIR_OPERATORS
#undef ASC_MODEL_PAIR_OPERATOR

inline half2 make_half2(half x, half y) { return {x, y}; }
inline bfloat16x2_t make_bfloat162(bfloat16_t x, bfloat16_t y) { return {x, y}; }

struct hifloat8x2_t {
    uint16_t bits;
};

struct float8_e4m3x2_t {
    uint16_t bits;
};

struct float8_e5m2x2_t {
    uint16_t bits;
};
