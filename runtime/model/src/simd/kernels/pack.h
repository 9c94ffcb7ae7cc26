// One register of lanes, and the few operations on it that differ between instruction sets.
//
// The headers of this folder are compiled once for each instruction set, with ASC_SIMD_LANES as its
// number of 32-bit lanes. Their names are private to that translation unit.
#pragma once

#include "simd/kernels.h"

namespace asc_model::simd {
namespace {

constexpr size_t kLanes = ASC_SIMD_LANES;

// Integers of 64 bits fill one register. Doubles are steps on the way from lanes of 32, and fill
// two.
template <typename T>
constexpr size_t kLanesOf = sizeof(T) == 8 && std::is_integral_v<T> ? kLanes / 2 : kLanes;

template <typename T>
struct PackOf {
    typedef T type __attribute__((vector_size(kLanesOf<T> * sizeof(T))));
};

template <typename T>
using Pack = typename PackOf<T>::type;
using F32 = Pack<float>;
using I32 = Pack<int32_t>;  // Also what a comparison gives: all bits of a lane, or none.
using U32 = Pack<uint32_t>;
using U16 = Pack<uint16_t>;
using I64 = Pack<int64_t>;

constexpr int32_t kSignBit = INT32_MIN;
constexpr float kInfinity = __builtin_inff();

template <typename T>
Pack<T> load(const void* data, size_t index) {
    Pack<T> pack;
    __builtin_memcpy(&pack, static_cast<const T*>(data) + index, sizeof pack);
    return pack;
}

template <typename T>
Pack<T> load(Stream lanes, size_t index) {
    return load<T>(lanes.data, index & lanes.index_mask);
}

template <typename P>
void store(void* data, size_t index, P pack) {
    __builtin_memcpy(static_cast<char*>(data) + index * sizeof pack[0], &pack, sizeof pack);
}

// Converts the value of each lane. A C-style cast between packs keeps the bits instead.
template <typename T, typename P>
Pack<T> lanes_as(P pack) {
    return __builtin_convertvector(pack, Pack<T>);
}

inline F32 splat(float value) { return value - F32{}; }

inline F32 magnitude(F32 x) { return (F32)((I32)x & ~kSignBit); }

// Hosts disagree on the sign and payload of a NaN, and compilers may swap operands.
inline F32 canonical(F32 x) { return x == x ? x : (F32)(I32{} + kNanBits); }

// 2^exponent, for an exponent in the normal range.
inline F32 power_of_two(I32 exponent) { return (F32)((U32)(exponent + 127) << 23); }

inline I32 lane_numbers() {
    static constexpr int32_t kNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load<int32_t>(kNumbers, 0);
}

#if ASC_SIMD_LANES == 16

// The masked forms, with every lane on, spare GCC a false warning about the unmasked ones.
inline F32 square_root(F32 x) { return _mm512_maskz_sqrt_ps(0xffff, x); }
inline uint32_t bits_of(I32 truth) { return _mm512_movepi32_mask((__m512i)truth); }
inline uint32_t bits_of(I64 truth) { return _mm512_movepi64_mask((__m512i)truth); }
inline F32 native_from_float16(U16 x) { return _mm512_maskz_cvtph_ps(0xffff, (__m256i)x); }
inline U16 native_to_float16(F32 x) {
    return (U16)_mm512_maskz_cvtps_ph(0xffff, x, _MM_FROUND_TO_NEAREST_INT);
}

#elif ASC_SIMD_LANES == 8

inline F32 square_root(F32 x) { return _mm256_sqrt_ps(x); }
inline uint32_t bits_of(I32 truth) { return _mm256_movemask_ps((F32)truth); }
inline uint32_t bits_of(I64 truth) { return _mm256_movemask_pd((__m256d)truth); }
inline F32 native_from_float16(U16 x) { return _mm256_cvtph_ps((__m128i)x); }
inline U16 native_to_float16(F32 x) { return (U16)_mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT); }

#else

inline F32 square_root(F32 x) {
    for (size_t lane = 0; lane < kLanes; ++lane) x[lane] = __builtin_sqrtf(x[lane]);
    return x;
}

inline uint32_t bits_of(I32 truth) {
    const I32 bits = truth & I32{1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}

inline uint32_t bits_of(I64 truth) { return (truth[0] & 1) | (truth[1] & 2); }

#endif

template <typename T, auto Operation>
void map(void* dst, const void* src, size_t count) {
    for (size_t i = 0; i < count; i += kLanesOf<T>) store(dst, i, Operation(load<T>(src, i)));
}

template <typename T, auto Operation>
void zip(void* dst, Stream a, Stream b, size_t count) {
    for (size_t i = 0; i < count; i += kLanesOf<T>) {
        store(dst, i, Operation(load<T>(a, i), load<T>(b, i)));
    }
}

}  // namespace
}  // namespace asc_model::simd
