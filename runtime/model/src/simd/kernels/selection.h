// Loops between lanes and bit masks, and loops that only move elements.
#pragma once

#include "simd/kernels/pack.h"

namespace asc_model::simd {
namespace {

template <Relation R, typename P>
I32 holds(P a, P b) {
    if constexpr (R == Relation::Less) return a < b;
    if constexpr (R == Relation::LessEqual) return a <= b;
    if constexpr (R == Relation::Equal) return a == b;
    if constexpr (R == Relation::NotEqual) return (a < b) | (a > b);
}

template <typename T, Relation R>
void test(void* bits, Stream a, Stream b, size_t count) {
    for (size_t group = 0; group < count; group += kGroup) {
        uint16_t word = 0;
        for (size_t lane = 0; lane < kGroup; lane += kLanes) {
            word |= bits_of(holds<R>(load<T>(a, group + lane), load<T>(b, group + lane))) << lane;
        }
        __builtin_memcpy(static_cast<char*>(bits) + group / 8, &word, sizeof word);
    }
}

template <typename T>
void blend(void* dst, const uint8_t* bits, Stream set, Stream clear, size_t count) {
    const Pack<T> lane_bits = lanes_as<T>((I32{} + 1) << lane_numbers());
    for (size_t i = 0; i < count; i += kLanes) {
        uint16_t word;
        __builtin_memcpy(&word, bits + i / kGroup * sizeof word, sizeof word);
        const auto own_bits = static_cast<T>(word >> i % kGroup);
        const Pack<T> chosen = lane_bits & own_bits;
        store(dst, i, chosen != 0 ? load<T>(set, i) : load<T>(clear, i));
    }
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

}  // namespace
}  // namespace asc_model::simd
