// What the tests of the span operations share.
#pragma once

#include <doctest/doctest.h>

#include <random>
#include <vector>

#include "simd/level.h"
#include "simd/simd.h"

namespace asc_model::simd {

inline constexpr Rounding kRoundings[] = {Rounding::NearestEven, Rounding::Floor,    Rounding::Ceil,
                                          Rounding::NearestAway, Rounding::Truncate, Rounding::Odd};

template <typename Body>
void at_each_level(Body body) {
    for (int level = 0; level <= static_cast<int>(widest_level()); ++level) {
        CAPTURE(level);
        use_level(static_cast<Level>(level));
        body();
    }
}

inline std::vector<uint8_t> random_bytes(size_t count, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<uint8_t> bytes(count);
    for (uint8_t& byte : bytes) byte = random() % 3 ? random() : random() % 2 * 255;
    return bytes;
}

}  // namespace asc_model::simd
