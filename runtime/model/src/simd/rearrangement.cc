// Rearranges elements in the 128-bit vectors that every host has.
#include "simd/rearrangement.h"

#include <algorithm>
#include <cstring>

#include "simd/kernels.h"
#include "simd/square.h"

namespace asc_model::simd {
namespace {

// Calls `body` with an unsigned integer of the width.
template <typename Body>
void with_type(size_t width, Body body) {
    if (width == 1) return body(uint8_t{});
    if (width == 2) return body(uint16_t{});
    if (width == 4) return body(uint32_t{});
    body(uint64_t{});
}

template <typename Body>
void with_type_or_block(size_t width, Body body) {
    struct Block {
        std::byte bytes[32];
    };
    width == sizeof(Block) ? body(Block{}) : with_type(width, body);
}

std::byte* bytes_of(void* data) { return static_cast<std::byte*>(data); }
const std::byte* bytes_of(const void* data) { return static_cast<const std::byte*>(data); }

}  // namespace

void transpose(size_t width, void* dst, const void* src, size_t rows, size_t columns) {
    with_type(width, [=](auto element) {
        using Tile = Square<decltype(element)>;
        constexpr size_t kSide = Tile::kSide, kWidth = sizeof element;
        const auto to = [=](size_t r, size_t c) { return bytes_of(dst) + (c * rows + r) * kWidth; };
        const auto from = [=](size_t r, size_t c) {
            return bytes_of(src) + (r * columns + c) * kWidth;
        };
        if (rows < kSide || columns < kSide) {
            for (size_t r = 0; r < rows; ++r) {
                for (size_t c = 0; c < columns; ++c) std::memcpy(to(r, c), from(r, c), kWidth);
            }
            return;
        }
        // A ragged edge's tile steps back, and moves some elements a second time.
        for (size_t row = 0; row < rows; row += kSide) {
            for (size_t column = 0; column < columns; column += kSide) {
                const size_t r = std::min(row, rows - kSide), c = std::min(column, columns - kSide);
                Tile::transpose(to(r, c), rows * kWidth, from(r, c), columns * kWidth);
            }
        }
    });
}

void interleave(size_t width, void* dst, const void* even, const void* odd, size_t pairs) {
    with_type(width, [=](auto element) {
        using Tile = Square<decltype(element)>;
        const size_t bytes = pairs * sizeof element;
        typename Tile::Row both[2];
        size_t at = 0;
        for (; at + sizeof *both <= bytes; at += sizeof *both) {
            Tile::zip(both, Tile::load(bytes_of(even) + at), Tile::load(bytes_of(odd) + at));
            std::memcpy(bytes_of(dst) + 2 * at, both, sizeof both);
        }
        for (; at < bytes; at += sizeof element) {
            std::memcpy(bytes_of(dst) + 2 * at, bytes_of(even) + at, sizeof element);
            std::memcpy(bytes_of(dst) + 2 * at + sizeof element, bytes_of(odd) + at,
                        sizeof element);
        }
    });
}

// A host's own gather instruction is no faster than a load for each element.
void gather(size_t width, void* dst, const void* table, const uint32_t* offsets, size_t count) {
    with_type_or_block(width, [=](auto item) {
#pragma GCC unroll 8
        for (size_t i = 0; i < count; ++i)
            std::memcpy(bytes_of(dst) + i * sizeof item, bytes_of(table) + offsets[i], sizeof item);
    });
}

void scatter(size_t width, void* table, const void* src, const uint32_t* offsets, size_t count) {
    with_type_or_block(width, [=](auto item) {
#pragma GCC unroll 8
        for (size_t i = 0; i < count; ++i)
            std::memcpy(bytes_of(table) + offsets[i], bytes_of(src) + i * sizeof item, sizeof item);
    });
}

size_t compress(size_t width, void* dst, const void* src, const uint8_t* bits, size_t count) {
    return kernels().compress[__builtin_ctzll(width)](dst, src, bits, count);
}

Survey survey(const uint32_t* offsets, size_t count) { return kernels().survey(offsets, count); }

void unpack_nibbles(int8_t* __restrict dst, const void* __restrict src, size_t count) {
    for (size_t i = 0; i < count / 2; ++i) {
        const uint8_t pair = static_cast<const uint8_t*>(src)[i];
        dst[2 * i] = ((pair & 15) ^ 8) - 8;
        dst[2 * i + 1] = ((pair >> 4) ^ 8) - 8;
    }
}

void pack_nibbles(void* __restrict dst, const int8_t* __restrict src, size_t count, bool saturate) {
    const int8_t least = saturate ? -8 : INT8_MIN, greatest = saturate ? 7 : INT8_MAX;
    const auto nibble = [=](int8_t x) {
        const int8_t raised = x < least ? least : x;
        return static_cast<uint8_t>((raised > greatest ? greatest : raised) & 15);
    };
    for (size_t i = 0; i < count / 2; ++i)
        static_cast<uint8_t*>(dst)[i] = nibble(src[2 * i]) | nibble(src[2 * i + 1]) << 4;
}

}  // namespace asc_model::simd
