// The integer loops against arithmetic in 128 bits, at every level that this CPU runs.
#include <cmath>
#include <cstring>

#include "plain_integers.h"
#include "simd_rig.h"

namespace asc_model::simd {
namespace {

using Bytes = std::vector<uint8_t>;

constexpr DType kIntegers[] = {DType::Int8,  DType::UInt8,  DType::Int16, DType::UInt16,
                               DType::Int32, DType::UInt32, DType::Int64, DType::UInt64};
constexpr size_t kCounts[] = {5, 2048, 3 * 1024 + 21};
constexpr size_t kMost = kCounts[2];

// Of every length, and often a power of two or a limit, or beside one.
Bytes awkward_integers(DType type, unsigned seed) {
    std::mt19937_64 random(seed);
    const size_t width = size_of(type);
    Bytes bytes(kMost * width);
    for (size_t i = 0; i < kMost; ++i) {
        const int shift = random() % 3 ? random() % (8 * width) : random() % 2 * (8 * width - 1);
        const uint64_t power = uint64_t{1} << shift;
        const uint64_t near = power + (random() % 2 ? power >> (23 + random() % 3) : 0);
        uint64_t value = random() % 2 ? near + random() % 3 - 1 : random() % power;
        if (random() % 2) value = -value;
        std::memcpy(&bytes[i * width], &value, width);
    }
    return bytes;
}

// Each is called with a destination and a count. Neither may write past the end.
template <typename Ours, typename Plain>
void check_same(Ours ours, Plain reference) {
    for (const size_t count : kCounts) {
        CAPTURE(count);
        Bytes wanted(8 * kMost + 64, 0xa5);
        const Bytes blank = wanted;
        reference(wanted.data(), count);
        at_each_level([&] {
            Bytes got = blank;
            ours(got.data(), count);
            CHECK(std::memcmp(got.data(), wanted.data(), got.size()) == 0);
        });
    }
}

TEST_CASE("integer arithmetic wraps or saturates as exact arithmetic would") {
    for (const DType type : kIntegers) {
        CAPTURE(static_cast<int>(type));
        const Bytes a = awkward_integers(type, 1), b = awkward_integers(type, 2);
        for (const bool saturate : {false, true}) {
            CAPTURE(saturate);
            for (const Unary op :
                 {Unary::Abs, Unary::Neg, Unary::Relu, Unary::Not, Unary::Reciprocal}) {
                CAPTURE(static_cast<int>(op));
                const bool clamps = saturate && op <= Unary::Neg;
                check_same(
                    [&](void* dst, size_t n) {
                        apply(op, type, dst, a.data(), n, {false, saturate});
                    },
                    [&](void* dst, size_t n) { plain::apply(op, type, dst, a.data(), n, clamps); });
            }
            for (const Binary op :
                 {Binary::Add, Binary::Sub, Binary::Mul, Binary::Div, Binary::Max, Binary::Min,
                  Binary::And, Binary::Or, Binary::ShiftLeft, Binary::ShiftRight}) {
                CAPTURE(static_cast<int>(op));
                const bool clamps = saturate && op <= Binary::Mul;
                for (const Source other : {Source(b.data()), Source::repeating(b.data())}) {
                    check_same(
                        [&](void* dst, size_t n) {
                            apply(op, type, dst, a.data(), other, n, {false, saturate});
                        },
                        [&](void* dst, size_t n) {
                            plain::apply(op, type, dst, a.data(), other, n, clamps);
                        });
                }
            }
        }
        for (const Relation relation :
             {Relation::Less, Relation::LessEqual, Relation::Equal, Relation::NotEqual}) {
            check_same([&](uint8_t* bits,
                           size_t n) { compare(relation, type, bits, a.data(), b.data(), n); },
                       [&](uint8_t* bits, size_t n) {
                           plain::compare(relation, type, bits, a.data(), b.data(), n);
                       });
        }
    }
}

TEST_CASE("an integer becomes any other, or a float in any mode") {
    for (const DType from : kIntegers) {
        CAPTURE(static_cast<int>(from));
        const Bytes x = awkward_integers(from, 3);
        for (const DType to : kIntegers) {
            CAPTURE(static_cast<int>(to));
            for (const bool saturate : {false, true}) {
                check_same(
                    [&](void* dst, size_t n) {
                        convert(to, dst, from, x.data(), n, Rounding::NearestEven,
                                {false, false, saturate});
                    },
                    [&](void* dst, size_t n) {
                        plain::resize(to, dst, from, x.data(), n, saturate);
                    });
            }
        }
        for (const Rounding rounding : kRoundings) {
            CAPTURE(static_cast<int>(rounding));
            check_same([&](void* dst,
                           size_t n) { convert(DType::Float32, dst, from, x.data(), n, rounding); },
                       [&](void* dst, size_t n) {
                           plain::to_floats(static_cast<float*>(dst), from, x.data(), n, rounding);
                       });
        }
    }
}

TEST_CASE("a whole float becomes any integer, and wraps or saturates") {
    std::vector<float> x(kMost);
    std::memcpy(x.data(), random_bytes(4 * kMost, 4).data(), 4 * kMost);
    for (int i = 0; i < 4 * 130; ++i) {
        const float power = std::ldexp(i % 2 ? 1.0f : -1.0f, i / 4);
        x[i] = i / 2 % 2 ? power : std::nextafter(power, 0.0f);
    }
    for (float& each : x) each = std::trunc(each);
    for (const DType to : kIntegers) {
        CAPTURE(static_cast<int>(to));
        for (const bool saturate : {false, true}) {
            check_same(
                [&](void* dst, size_t n) {
                    convert(to, dst, DType::Float32, x.data(), n, Rounding::Truncate,
                            {false, false, saturate});
                },
                [&](void* dst, size_t n) {
                    plain::from_whole_floats(to, dst, x.data(), n, saturate);
                });
        }
    }
}

}  // namespace
}  // namespace asc_model::simd
