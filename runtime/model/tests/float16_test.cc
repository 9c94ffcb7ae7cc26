// The conversions of single 16-bit floats.
#include "asc_model/float16.h"

#include <doctest/doctest.h>

#include <cmath>

using namespace asc_model;

TEST_CASE("16-bit floats round to the nearest, and ties to even") {
    for (uint16_t bits = 0; bits < 0x7bff; ++bits) {
        const double middle = (double{half_value(bits)} + half_value(bits + 1)) / 2;
        REQUIRE(half_bits(half_value(bits)) == bits);
        REQUIRE(half_bits(middle) == bits + bits % 2);
        REQUIRE(half_bits(std::nextafter(middle, 0)) == bits);
    }
    CHECK(half(1).bits == 0x3c00);
    CHECK(half_value(1) == std::ldexp(1.0f, -24));
    CHECK(half(-65520.0f).bits == 0xfc00);
    CHECK(std::isnan(static_cast<float>(half(NAN))));
    CHECK(bfloat16_t(3.140625f).bits == 0x4049);
    CHECK(bfloat16_t(257).bits == bfloat16_t(256).bits);
    CHECK(bfloat16_value(0x7f80) == INFINITY);
}
