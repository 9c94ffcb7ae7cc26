// A square of as many rows as a 128-bit register has elements, which every host can shuffle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace asc_model::simd {

template <typename T>
struct Square {
    static constexpr size_t kSide = 16 / sizeof(T);
    typedef T Row __attribute__((vector_size(16)));

    static Row load(const std::byte* from) {
        Row row;
        std::memcpy(&row, from, sizeof row);
        return row;
    }

    // The elements of one half of two rows, in turn. GCC and Clang spell a shuffle differently.
    template <size_t kHalf, size_t... Is>
    static Row zip(Row a, Row b, std::index_sequence<Is...>) {
#if defined(__clang__)
        return __builtin_shufflevector(a, b, (kHalf * kSide / 2 + Is / 2 + Is % 2 * kSide)...);
#else
        return __builtin_shuffle(a, b, Row{kHalf * kSide / 2 + Is / 2 + Is % 2 * kSide...});
#endif
    }

    static void zip(Row* both, Row a, Row b) {
        both[0] = zip<0>(a, b, std::make_index_sequence<kSide>{});
        both[1] = zip<1>(a, b, std::make_index_sequence<kSide>{});
    }

    // Each round moves one bit of an element's row number into its column number.
    static void transpose(std::byte* to, int64_t to_pitch, const std::byte* from,
                          int64_t from_pitch) {
        Row rows[kSide], next[kSide];
        for (size_t i = 0; i < kSide; ++i) rows[i] = load(from + i * from_pitch);
#pragma GCC unroll 4
        for (size_t done = 1; done < kSide; done *= 2) {
            for (size_t i = 0; i < kSide / 2; ++i) zip(next + 2 * i, rows[i], rows[i + kSide / 2]);
            for (size_t i = 0; i < kSide; ++i) rows[i] = next[i];
        }
        for (size_t i = 0; i < kSide; ++i) std::memcpy(to + i * to_pitch, &rows[i], sizeof(Row));
    }
};

}  // namespace asc_model::simd
