// Loops between lanes and bit masks, and loops that only move elements.
#pragma once

#include "simd/kernels/pack.h"

namespace asc_model::simd {
namespace {

template <Relation R, typename P>
auto holds(P a, P b) {
    if constexpr (R == Relation::Less) return a < b;
    if constexpr (R == Relation::LessEqual) return a <= b;
    if constexpr (R == Relation::Equal) return a == b;
    if constexpr (R == Relation::NotEqual) return (a < b) | (a > b);
}

template <typename T, Relation R>
void test(void* bits, Stream a, Stream b, size_t count) {
    for (size_t group = 0; group < count; group += kGroup) {
        uint16_t word = 0;
        for (size_t lane = 0; lane < kGroup; lane += kLanesOf<T>) {
            const auto truth = holds<R>(load<T>(a, group + lane), load<T>(b, group + lane));
            word |= bits_of((std::conditional_t<sizeof(T) == 8, I64, I32>)truth) << lane;
        }
        __builtin_memcpy(static_cast<char*>(bits) + group / 8, &word, sizeof word);
    }
}

template <typename T>
void blend(void* dst, const uint8_t* bits, Stream set, Stream clear, size_t count) {
    // A lane of 8 bits cannot hold a bit for each lane.
    using Wide = std::conditional_t<sizeof(T) == 1, uint16_t, T>;
    Pack<Wide> lane_bits;
    for (size_t lane = 0; lane < kLanesOf<T>; ++lane) lane_bits[lane] = 1 << lane;
    for (size_t i = 0; i < count; i += kLanesOf<T>) {
        uint16_t word;
        __builtin_memcpy(&word, bits + i / kGroup * sizeof word, sizeof word);
        const auto own_bits = static_cast<Wide>(word >> i % kGroup);
        const auto chosen = __builtin_convertvector((lane_bits & own_bits) != 0, Pack<T>);
        store(dst, i, (chosen & load<T>(set, i)) | (~chosen & load<T>(clear, i)));
    }
}

// Writes eight elements, of which the first are those that `lanes` names.
template <typename T>
void permute_eight(T* dst, const T* src, const uint8_t* lanes) {
#if ASC_SIMD_LANES >= 8
    const __m128i numbers = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(lanes));
    if constexpr (sizeof(T) == 4) {
        const __m256i all = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(src));
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(dst),
                            _mm256_permutevar8x32_epi32(all, _mm256_cvtepu8_epi32(numbers)));
    } else {
        __m128i all = {};
        __builtin_memcpy(&all, src, 8 * sizeof(T));
        const __m128i twice = _mm_add_epi8(numbers, numbers);
        const __m128i pairs = _mm_unpacklo_epi8(twice, _mm_add_epi8(twice, _mm_set1_epi8(1)));
        all = _mm_shuffle_epi8(all, sizeof(T) == 2 ? pairs : numbers);
        __builtin_memcpy(dst, &all, 8 * sizeof(T));
    }
#else
    for (int i = 0; i < 8; ++i) __builtin_memcpy(dst + i, src + lanes[i], sizeof(T));
#endif
}

template <typename T>
size_t compress_groups(void* dst, const void* src, const uint8_t* bits, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i += 8) {
        const uint8_t own = bits[i / 8];
        permute_eight(static_cast<T*>(dst) + kept, static_cast<const T*>(src) + i,
                      kKeptLanes.lanes[own]);
        kept += kKeptLanes.count[own];
    }
    return kept;
}

// Left to the compiler's vectoriser, since GCC and Clang spell a shuffle differently.
template <typename T>
void split(void* __restrict even, void* __restrict odd, const void* __restrict src, size_t pairs) {
    typedef T Element __attribute__((aligned(1)));
    for (size_t i = 0; i < pairs / kGroup * kGroup; ++i) {
        static_cast<Element*>(even)[i] = static_cast<const Element*>(src)[2 * i];
        static_cast<Element*>(odd)[i] = static_cast<const Element*>(src)[2 * i + 1];
    }
}

// Left to the vectoriser too, and so for any count.
Survey survey_offsets(const uint32_t* offsets, size_t count) {
    uint32_t least = UINT32_MAX, greatest = 0, bits = 0;
    for (size_t i = 0; i < count; ++i) {
        least = offsets[i] < least ? offsets[i] : least;
        greatest = offsets[i] > greatest ? offsets[i] : greatest;
        bits |= offsets[i];
    }
    return {least, greatest, bits};
}

}  // namespace
}  // namespace asc_model::simd
