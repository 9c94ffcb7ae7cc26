// The table of loops that each instruction set provides.
//
// The loops compute in lanes of 32 or 64 bits, and on whole groups of lanes. Narrow types and
// ragged ends are staged around them (staging.h), which keeps small the code that is built three
// times.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "simd/matrix.h"
#include "simd/rearrangement.h"
#include "simd/rounding.h"
#include "simd/simd.h"

namespace asc_model::simd {

// The `count` of every kernel is a multiple of this.
constexpr size_t kGroup = 16;

constexpr int32_t kNanBits = INT32_MAX;

// Lane i is `data[i & index_mask]`: a mask of zero repeats a group that holds one value.
struct Stream {
    const void* data;
    size_t index_mask;
};

using Map = void (*)(void* dst, const void* src, size_t count);
using RoundingMap = void (*)(void* dst, const void* src, size_t count, const RoundingRule& rule);
using Zip = void (*)(void* dst, Stream a, Stream b, size_t count);
using Test = void (*)(void* bits, Stream a, Stream b, size_t count);
using Blend = void (*)(void* dst, const uint8_t* bits, Stream set, Stream clear, size_t count);
using Split = void (*)(void* even, void* odd, const void* src, size_t pairs);
using Compress = size_t (*)(void* dst, const void* src, const uint8_t* bits, size_t count);

// Integers of up to 64 bits, as their halves in lanes of 32, which every instruction set converts.
struct Halves {
    void* low;
    void* high;
};

// The values of an integer type.
struct Limits {
    int64_t least;
    uint64_t greatest;
};

// The operations on one type of lane, by enumerator. Those that it lacks are null.
struct LaneKernels {
    Map unary[static_cast<int>(Unary::Reciprocal) + 1];
    Zip binary[static_cast<int>(Binary::ShiftRight) + 1];
    Test relation[static_cast<int>(Relation::NotEqual) + 1];
    // For integers, the operations that may overflow, in the form that saturates.
    Map clamping_unary[static_cast<int>(Unary::Neg) + 1];
    Zip clamping_binary[static_cast<int>(Binary::Mul) + 1];
};

struct Kernels {
    LaneKernels float32, int32, uint32, int64, uint64;
    Map function[static_cast<int>(Function::Sigmoid) + 1];

    Map from_int8, from_uint8, from_int16, from_uint16, from_float16, from_bfloat16;
    Map to_low_byte, to_low_half;
    Map to_nearest_float16;
    RoundingMap to_float16, to_bfloat16;
    RoundingMap to_whole_float32;
    Map whole_float32_to_int32;  // Saturates.
    Map int32_to_nearest_float32;
    Zip limit_magnitude;  // Of floats; a NaN becomes 0.

    void (*whole_float32_to_halves)(Halves dst, const void* src, size_t count, Limits,
                                    bool saturate);
    void (*halves_to_float32)(void* dst, Halves src, size_t count, bool is_signed,
                              const RoundingRule&);
    void (*halves_to_nearest_float32)(void* dst, Halves src, size_t count, bool is_signed);
    void (*clamp_halves)(Halves, size_t count, bool is_signed, Limits);

    // By the logarithm of an element's bytes.
    Blend select[4];
    Split deinterleave[4];
    Compress compress[3];

    Survey (*survey)(const uint32_t* offsets, size_t count);
    void (*rank_runs)(uint32_t* order, const int32_t* ranks, size_t count, size_t run);

    void (*fetch_lines)(void* dst, const void* src, size_t count, uintptr_t next);
    Map stream_lines;

    void (*multiply)(const Product&);
};

extern const Kernels kPortableKernels, kAvx2Kernels, kAvx512Kernels;

extern std::atomic<const Kernels*> chosen_kernels;
const Kernels& choose_kernels();

inline const Kernels& kernels() {
    const Kernels* chosen = chosen_kernels.load(std::memory_order_relaxed);
    return chosen ? *chosen : choose_kernels();
}

}  // namespace asc_model::simd
