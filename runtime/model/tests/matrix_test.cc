// The matrix product and the transpose against plain loops.
#include "simd/matrix.h"

#include <doctest/doctest.h>

#include <cmath>
#include <random>
#include <vector>

#include "simd_rig.h"

namespace asc_model::simd {
namespace {

// With eleven bits each, the product of two is exact.
std::vector<float> random_factors(std::mt19937& random, size_t count, int bits) {
    std::vector<float> values(count);
    for (float& value : values) {
        const int mantissa = static_cast<int>(random() % (2u << bits)) - (1 << bits);
        value = std::ldexp(static_cast<float>(mantissa), static_cast<int>(random() % 9) - bits);
    }
    return values;
}

TEST_CASE("a product of row-major matrices adds its terms in order, at every level") {
    constexpr int64_t kPanels = 3, kStride = 70;
    std::mt19937 random(1);
    for (int64_t rows = 0; rows < 27; ++rows) {
        const int64_t depth = random() % kStride;
        const bool exact = rows % 2, accumulates = rows % 3;
        const auto a = random_factors(random, rows * kStride, exact ? 11 : 24);
        const auto b = random_factors(random, depth * kStride, exact ? 11 : 24);
        const auto before = random_factors(random, (rows + 1) * kStride, 24);
        std::vector<float> wanted = before;
        for (int64_t i = 0; i < rows; ++i) {
            for (int64_t j = 0; j < kPanels * kPanelColumns; ++j) {
                float& sum = wanted[i * kStride + j];
                if (!accumulates) sum = 0;
                for (int64_t p = 0; p < depth; ++p) sum += a[i * kStride + p] * b[p * kStride + j];
            }
        }
        CAPTURE(rows);
        at_each_level([&] {
            std::vector<float> c = before;
            multiply({rows,
                      kPanels,
                      depth,
                      a.data(),
                      kStride,
                      {b.data(), kStride, kPanelColumns},
                      {c.data(), kStride, kPanelColumns},
                      accumulates,
                      exact});
            CHECK(c == wanted);
        });
    }
}

TEST_CASE_TEMPLATE("a transpose swaps rows and columns", T, uint8_t, uint16_t, uint32_t) {
    constexpr int64_t kRows = 32, kColumns = 48, kStride = 51;
    std::mt19937 random(2);
    std::vector<T> src(kRows * kStride), dst(kColumns * kStride), wanted = dst;
    for (T& each : src) each = static_cast<T>(random());
    for (int64_t i = 0; i < kRows; ++i) {
        for (int64_t j = 0; j < kColumns; ++j) wanted[j * kStride + i] = src[i * kStride + j];
    }
    const int64_t stride = kStride * sizeof(T);
    transpose(sizeof(T), dst.data(), stride, src.data(), stride, kRows, kColumns);
    CHECK(dst == wanted);
}

}  // namespace
}  // namespace asc_model::simd
