// The span operations against scalar references, at every level that this CPU runs.
#include "simd/simd.h"

#include <doctest/doctest.h>

#include <cmath>
#include <cstring>
#include <random>
#include <stdexcept>
#include <vector>

#include "simd_rig.h"

namespace asc_model::simd {
namespace {

constexpr uint32_t kNan = 0x7fffffff;

template <typename To, typename From>
To bit_cast(From from) {
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

// Floats of every exponent, many on or beside a tie of the 16-bit types. The length is ragged.
std::vector<float> awkward_floats() {
    std::mt19937 random(1);
    std::vector<float> values = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 65504.0f, 65520.0f};
    for (uint32_t top = 0; top < 512; ++top) {
        for (const uint32_t low : {0u, 1u, 0xfffu, 0x1000u, 0x1001u, 0x3000u, 0x8000u, 0x18000u,
                                   0x400000u, 0x7fffffu, uint32_t(random() >> 9)}) {
            values.push_back(bit_cast<float>(top << 23 | low));
        }
    }
    return values;
}

double round_whole(double x, Rounding rounding) {
    switch (rounding) {
        case Rounding::NearestEven:
            return std::nearbyint(x);
        case Rounding::Floor:
            return std::floor(x);
        case Rounding::Ceil:
            return std::ceil(x);
        case Rounding::NearestAway:
            return std::round(x);
        case Rounding::Truncate:
            return std::trunc(x);
        default:
            return std::fmod(std::floor(x), 2) != 0 ? std::floor(x) : std::ceil(x);
    }
}

struct Format {
    DType type;
    int fraction_bits;
    int least_exponent;
    double largest;

    double round(double x, Rounding rounding) const {
        if (!std::isfinite(x) || x == 0) return x;
        const int unit = std::max(std::ilogb(x), least_exponent) - fraction_bits;
        const double rounded = std::ldexp(round_whole(std::ldexp(x, -unit), rounding), unit);
        if (std::abs(rounded) <= largest) return rounded;
        const bool inward = rounding == Rounding::Truncate || rounding == Rounding::Odd ||
                            rounding == (x > 0 ? Rounding::Floor : Rounding::Ceil);
        return std::copysign(inward ? largest : INFINITY, x);
    }

    double value(uint16_t bits) const {
        const int fraction = bits & ((1 << fraction_bits) - 1);
        const int field = (bits & 0x7fff) >> fraction_bits;
        const double size =
            field == 0x7fff >> fraction_bits
                ? (fraction ? NAN : INFINITY)
                : std::ldexp(fraction + (field ? 1 << fraction_bits : 0),
                             std::max(field, 1) - 1 + least_exponent - fraction_bits);
        return bits >> 15 ? -size : size;
    }
};

constexpr Format kFloat16{DType::Float16, 10, -14, 65504};
constexpr Format kBFloat16{DType::BFloat16, 7, -126, 0x1.fep127};
constexpr Format kFloat32{DType::Float32, 23, -126, 0x1.fffffep127};

bool same(double a, double b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

// The first index at which `holds` does not, or `count`.
template <typename Holds>
size_t first_failure(size_t count, Holds holds) {
    size_t i = 0;
    while (i < count && holds(i)) ++i;
    return i;
}

TEST_CASE("every 16-bit float widens exactly") {
    std::vector<uint16_t> all(1 << 16);
    for (size_t i = 0; i < all.size(); ++i) all[i] = i;
    std::vector<float> wide(all.size());
    at_each_level([&] {
        for (const Format& format : {kFloat16, kBFloat16}) {
            convert(DType::Float32, wide.data(), format.type, all.data(), all.size());
            CHECK(first_failure(all.size(), [&](size_t i) {
                      return same(wide[i], format.value(all[i]));
                  }) == all.size());
        }
    });
}

TEST_CASE("a float narrows as each rounding mode says, with and without saturation") {
    const std::vector<float> x = awkward_floats();
    std::vector<uint16_t> y(x.size());
    at_each_level([&] {
        for (const Format& format : {kFloat16, kBFloat16}) {
            for (const Rounding rounding : kRoundings) {
                for (const bool saturate : {false, true}) {
                    convert(format.type, y.data(), DType::Float32, x.data(), x.size(), rounding,
                            {saturate});
                    CHECK(first_failure(x.size(), [&](size_t i) {
                              double wanted = format.round(x[i], rounding);
                              if (saturate && !std::isfinite(wanted)) {
                                  wanted = std::isnan(wanted)
                                               ? 0
                                               : std::copysign(format.largest, wanted);
                              }
                              return same(format.value(y[i]), wanted);
                          }) == x.size());
                }
            }
        }
    });
}

TEST_CASE_TEMPLATE("a float becomes the nearest integer that fits", T, int8_t, uint8_t, int16_t,
                   int32_t, int64_t) {
    const std::vector<float> x = awkward_floats();
    std::vector<T> y(x.size());
    using Limits = std::numeric_limits<T>;
    at_each_level([&] {
        for (const Rounding rounding : kRoundings) {
            convert(dtype_of<T>, y.data(), DType::Float32, x.data(), x.size(), rounding);
            CHECK(first_failure(x.size(), [&](size_t i) {
                      const double whole = std::isnan(x[i]) ? 0 : round_whole(x[i], rounding);
                      return y[i] == (whole >= static_cast<double>(Limits::max()) ? Limits::max()
                                      : whole <= static_cast<double>(Limits::min())
                                          ? Limits::min()
                                          : static_cast<T>(whole));
                  }) == x.size());
        }
    });
}

TEST_CASE("the elementary functions keep their stated error") {
    struct Case {
        Unary op;
        double (*exact)(double);
        double ulps;
    };
    std::vector<float> x = awkward_floats();
    for (int i = -10500; i < 9000; ++i) x.push_back(i * 0.01003f);
    std::vector<float> y(x.size());
    at_each_level([&] {
        for (const Case& each :
             {Case{Unary::Exp, std::exp, 1}, Case{Unary::Ln, std::log, 1},
              Case{Unary::Sqrt, std::sqrt, 0.5},
              Case{Unary::Reciprocal, [](double v) { return 1 / v; }, 0.5},
              Case{Unary::Rsqrt, [](double v) { return 1 / std::sqrt(v); }, 2}}) {
            apply(each.op, DType::Float32, y.data(), x.data(), x.size());
            CHECK(first_failure(x.size(), [&](size_t i) {
                      const double exact = each.exact(x[i]);
                      const double nearest = kFloat32.round(exact, Rounding::NearestEven);
                      if (std::isnan(exact)) return bit_cast<uint32_t>(y[i]) == kNan;
                      if (std::isinf(nearest) || exact == 0) return same(y[i], nearest);
                      const double ulp = std::ldexp(1, std::max(std::ilogb(exact), -126) - 23);
                      return std::abs(y[i] - exact) <= each.ulps * ulp;
                  }) == x.size());
        }
    });
}

// Runs `compute(dst)` at each level, and checks that all give the portable level's bytes.
template <typename Compute>
void check_levels_agree(size_t bytes, Compute compute) {
    std::vector<uint8_t> portable;
    at_each_level([&] {
        std::vector<uint8_t> result(bytes + 64, 0xa5);
        compute(result.data());
        if (portable.empty()) portable = result;
        CHECK(std::memcmp(result.data(), portable.data(), bytes) == 0);
        CHECK(first_failure(64, [&](size_t i) { return result[bytes + i] == 0xa5; }) == 64);
    });
}

TEST_CASE("all levels give the same bits, and write nothing past the end") {
    constexpr size_t kCount = 2 * 1024 + 16 + 5;
    const std::vector<uint8_t> a = random_bytes(8 * kCount, 3), b = random_bytes(4 * kCount, 4);
    const auto check_type = [&](DType type, std::vector<Unary> unary, std::vector<Binary> binary) {
        CAPTURE(static_cast<int>(type));
        const size_t width = size_of(type), bytes = kCount * width;
        for (const Unary op : unary) {
            check_levels_agree(bytes, [&](void* dst) { apply(op, type, dst, a.data(), kCount); });
        }
        for (const Source other : {Source(b.data()), Source::repeating(b.data())}) {
            for (const Binary op : binary) {
                check_levels_agree(
                    bytes, [&](void* dst) { apply(op, type, dst, a.data(), other, kCount); });
            }
            for (const Relation relation :
                 {Relation::Less, Relation::LessEqual, Relation::Equal, Relation::NotEqual}) {
                check_levels_agree((kCount + 7) / 8, [&](uint8_t* bits) {
                    compare(relation, type, bits, a.data(), other, kCount);
                });
            }
            check_levels_agree(
                bytes, [&](void* dst) { select(width, dst, b.data(), a.data(), other, kCount); });
        }
        check_levels_agree(2 * bytes, [&](uint8_t* dst) {
            deinterleave(width, dst, dst + bytes, a.data(), kCount);
        });
    };
    for (const DType type : {DType::Float16, DType::BFloat16, DType::Float32}) {
        check_type(type,
                   {Unary::Abs, Unary::Neg, Unary::Relu, Unary::Exp, Unary::Ln, Unary::Sqrt,
                    Unary::Rsqrt, Unary::Reciprocal},
                   {Binary::Add, Binary::Sub, Binary::Mul, Binary::Div, Binary::Max, Binary::Min,
                    Binary::LeakyRelu});
    }
    for (const DType type :
         {DType::Int8, DType::UInt8, DType::Int16, DType::UInt16, DType::Int32, DType::UInt32}) {
        check_type(type, {Unary::Abs, Unary::Neg, Unary::Relu, Unary::Not},
                   {Binary::Add, Binary::Sub, Binary::Mul, Binary::Max, Binary::Min, Binary::And,
                    Binary::Or, Binary::ShiftLeft, Binary::ShiftRight});
    }
}

TEST_CASE("ASC_SIMD names a level that the CPU runs") {
    CHECK(parse_level("", Level::Avx2) == Level::Avx2);
    CHECK(parse_level("portable", Level::Avx512) == Level::Portable);
    CHECK(parse_level("avx512", Level::Avx512) == Level::Avx512);
    CHECK_THROWS_WITH_AS(parse_level("avx512", Level::Avx2),
                         "ASC_SIMD is 'avx512', which is not an instruction set of this CPU. Unset "
                         "it, or set it to one of: portable, avx2",
                         std::invalid_argument);
}

}  // namespace
}  // namespace asc_model::simd
