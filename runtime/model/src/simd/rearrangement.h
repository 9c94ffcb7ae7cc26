// Puts the elements of spans in another order. No destination may overlap a source.
//
// A `width` is the bytes of an element: 1, 2, 4 or 8.
#pragma once

#include "simd/simd.h"

namespace asc_model::simd {

// `src` has `rows` of `columns` elements, with no gap.
void transpose(size_t width, void* dst, const void* src, size_t rows, size_t columns);
void interleave(size_t width, void* dst, const void* even, const void* odd, size_t pairs);

// Element i lies `offsets[i]` bytes into `table`. Here an element may also be a block of 32 bytes.
void gather(size_t width, void* dst, const void* table, const uint32_t* offsets, size_t count);
void scatter(size_t width, void* table, const void* src, const uint32_t* offsets, size_t count);

// Packs the elements whose bits are set, and counts them. `count` is a multiple of 8, `width` is at
// most 4, and `dst` has some bytes to spare, which are overwritten.
inline constexpr size_t kCompressionSlack = 32;
size_t compress(size_t width, void* dst, const void* src, const uint8_t* bits, size_t count);

// For each byte, the numbers of its set bits, and how many they are.
struct KeptLanes {
    uint8_t lanes[256][8] = {};
    uint8_t count[256] = {};

    constexpr KeptLanes() {
        for (int byte = 0; byte < 256; ++byte) {
            for (int bit = 0; bit < 8; ++bit) {
                if (byte >> bit & 1) lanes[byte][count[byte]++] = bit;
            }
        }
    }
};
inline constexpr KeptLanes kKeptLanes;

struct Survey {
    uint32_t least, greatest;
    uint32_t bits;  // Those that are set in any.
};
Survey survey(const uint32_t* offsets, size_t count);

// Between int8 and int4, of which the first has the low half of its byte. `count` is even.
void unpack_nibbles(int8_t* dst, const void* src, size_t count);
void pack_nibbles(void* dst, const int8_t* src, size_t count, bool saturate);

}  // namespace asc_model::simd
