// Sets of a register's bytes: masks, and what is undefined.
#pragma once

#include <algorithm>
#include <cstdint>

#include "asc_model/reg/handles.h"

namespace asc_model {

inline constexpr int kRegisterBytes = sizeof(RegisterHandle::bytes);

template <typename Change>
constexpr ByteSet each_word(ByteSet a, ByteSet b, Change change) {
    for (int i = 0; i < 4; ++i) a.words[i] = change(a.words[i], b.words[i]);
    return a;
}

constexpr ByteSet operator&(ByteSet a, ByteSet b) {
    return each_word(a, b, [](uint64_t x, uint64_t y) { return x & y; });
}
constexpr ByteSet operator|(ByteSet a, ByteSet b) {
    return each_word(a, b, [](uint64_t x, uint64_t y) { return x | y; });
}
constexpr ByteSet operator^(ByteSet a, ByteSet b) {
    return each_word(a, b, [](uint64_t x, uint64_t y) { return x ^ y; });
}
constexpr ByteSet operator~(ByteSet a) { return a ^ kEveryByte; }

constexpr bool any(ByteSet a) { return a.words[0] | a.words[1] | a.words[2] | a.words[3]; }
constexpr bool has(const ByteSet& a, int byte) { return a.words[byte >> 6] >> (byte & 63) & 1; }

// These two take runs that lie within 64 aligned bytes, as elements and blocks do.
constexpr uint64_t part_of(const ByteSet& a, int first, int count) {
    return a.words[first >> 6] >> (first & 63) & ~uint64_t{0} >> (64 - count);
}
constexpr void include(ByteSet& a, int first, uint64_t bits = 1) {
    a.words[first >> 6] |= bits << (first & 63);
}

constexpr ByteSet first_bytes(int64_t count) {
    ByteSet set{};
    for (int i = 0; i < 4 && count > 0; ++i, count -= 64)
        set.words[i] = count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
    return set;
}

// The first byte of each element.
constexpr ByteSet leaders(int width) {
    const uint64_t word = width == 1   ? ~uint64_t{0}
                          : width == 2 ? 0x5555555555555555
                          : width == 4 ? 0x1111111111111111
                                       : 0x0101010101010101;
    return {{word, word, word, word}};
}

// Every byte of the elements whose first bytes are in a mask.
constexpr ByteSet chosen(ByteSet mask, int width) {
    return each_word(mask, leaders(width),
                     [width](uint64_t x, uint64_t y) { return (x & y) * ((1u << width) - 1); });
}

// Every byte of the elements that have any byte in a set.
constexpr ByteSet touched(ByteSet set, int width) {
    for (int step = 1; step < width; step *= 2)
        set = each_word(set, set, [step](uint64_t x, uint64_t) { return x | x >> step; });
    return chosen(set, width);
}

// Calls `visit(first, count)` for each run of neighbouring bytes.
template <typename Visit>
void for_each_byte_run(const ByteSet& set, Visit&& visit) {
    const auto next = [&](int from, uint64_t flip) {
        for (; from < kRegisterBytes; from = (from | 63) + 1) {
            const uint64_t rest = (set.words[from >> 6] ^ flip) >> (from & 63);
            if (rest != 0) return from + __builtin_ctzll(rest);
        }
        return kRegisterBytes;
    };
    for (int first = next(0, 0); first < kRegisterBytes;) {
        const int end = next(first, ~uint64_t{0});
        visit(first, end - first);
        first = next(end, 0);
    }
}

}  // namespace asc_model
