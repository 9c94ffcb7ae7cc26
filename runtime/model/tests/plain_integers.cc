// Integer operations in 128 bits.
#include "plain_integers.h"

#include <cmath>
#include <cstring>

#include "simd/staging.h"

namespace asc_model::simd::plain {
namespace {

using Wide = __int128;
using WideBits = unsigned __int128;

constexpr Wide kWideMax = ~WideBits{0} >> 1;

// Reads and writes the elements of one integer type.
class Format {
public:
    explicit Format(DType type)
        : width_(size_of(type)),
          least_(is_signed(type) ? -(Wide{1} << (bits() - 1)) : 0),
          greatest_(least_ + (Wide{1} << bits()) - 1) {}

    unsigned bits() const { return width_ * 8; }

    Wide load(Source source, size_t index) const {
        uint64_t raw = 0;
        std::memcpy(&raw, advanced(source, index * width_).data, width_);
        return raw > greatest_ ? raw - (Wide{1} << bits()) : raw;
    }

    void store(void* dst, size_t index, Wide value, bool saturate) const {
        const auto raw =
            static_cast<uint64_t>(saturate ? std::clamp(value, least_, greatest_) : value);
        std::memcpy(advanced(dst, index * width_), &raw, width_);
    }

private:
    size_t width_;
    Wide least_, greatest_;
};

Wide evaluate(Unary op, Wide x) {
    switch (op) {
        case Unary::Abs:
            return x < 0 ? -x : x;
        case Unary::Neg:
            return -x;
        case Unary::Relu:
            return x < 0 ? 0 : x;
        case Unary::Not:
            return ~x;
        case Unary::Reciprocal:
            return x == 0 ? -1 : 1 / x;
        default:
            __builtin_trap();  // The catalog admits no integer type to the others.
    }
}

Wide evaluate(Binary op, Wide a, Wide b, unsigned bits, bool saturate) {
    const bool shifts_out = b < 0 || b >= bits;
    switch (op) {
        case Binary::Add:
            return a + b;
        case Binary::Sub:
            return a - b;
        case Binary::Mul: {
            // Only a product of two uint64 can pass 127 bits.
            const auto product = static_cast<Wide>(WideBits(a) * WideBits(b));
            return saturate && a > 0 && b > 0 && product < 0 ? kWideMax : product;
        }
        case Binary::Div:
            return b == 0 ? -1 : a / b;
        case Binary::Max:
            return std::max(a, b);
        case Binary::Min:
            return std::min(a, b);
        case Binary::And:
            return a & b;
        case Binary::Or:
            return a | b;
        case Binary::ShiftLeft:
            return shifts_out ? 0 : static_cast<Wide>(WideBits(a) << b);
        case Binary::ShiftRight:
            return a >> (shifts_out ? bits : b);
        default:
            __builtin_trap();  // The catalog admits no integer type to the others.
    }
}

bool holds(Relation relation, Wide a, Wide b) {
    if (relation == Relation::Less) return a < b;
    if (relation == Relation::LessEqual) return a <= b;
    return (a == b) == (relation == Relation::Equal);
}

// Whether a magnitude gains a unit, given twice the part of one that was cut off.
bool rounds_up(Rounding rounding, uint64_t twice_rest, uint64_t unit, bool negative, bool odd) {
    if (twice_rest == 0) return false;
    switch (rounding) {
        case Rounding::NearestEven:
            return twice_rest > unit || (twice_rest == unit && odd);
        case Rounding::NearestAway:
            return twice_rest >= unit;
        case Rounding::Floor:
            return negative;
        case Rounding::Ceil:
            return !negative;
        case Rounding::Odd:
            return !odd;
        default:
            return false;
    }
}

float to_float(Wide value, Rounding rounding) {
    constexpr int kSignificandBits = 24;
    const auto size = static_cast<uint64_t>(value < 0 ? -value : value);
    const int cut = std::max(0, 64 - __builtin_clzll(size | 1) - kSignificandBits);
    const uint64_t unit = uint64_t{1} << cut;
    const uint64_t kept = size >> cut;
    const bool up = rounds_up(rounding, size % unit * 2, unit, value < 0, kept & 1);
    const float rounded = static_cast<float>(kept + up) * static_cast<float>(unit);
    return value < 0 ? -rounded : rounded;
}

}  // namespace

void apply(Unary op, DType type, void* dst, const void* src, size_t count, bool saturate) {
    const Format format(type);
    for (size_t i = 0; i < count; ++i) {
        format.store(dst, i, evaluate(op, format.load(src, i)), saturate);
    }
}

void apply(Binary op, DType type, void* dst, Source a, Source b, size_t count, bool saturate) {
    const Format format(type);
    for (size_t i = 0; i < count; ++i) {
        const Wide result =
            evaluate(op, format.load(a, i), format.load(b, i), format.bits(), saturate);
        format.store(dst, i, result, saturate);
    }
}

void compare(Relation relation, DType type, uint8_t* bits, Source a, Source b, size_t count) {
    const Format format(type);
    for (size_t first = 0; first < count; first += 8) {
        uint8_t byte = 0;
        for (size_t i = first; i < std::min(first + 8, count); ++i) {
            byte |= holds(relation, format.load(a, i), format.load(b, i)) << i % 8;
        }
        bits[first / 8] = byte;
    }
}

void resize(DType to, void* dst, DType from, const void* src, size_t count, bool saturate) {
    const Format in(from), out(to);
    for (size_t i = 0; i < count; ++i) out.store(dst, i, in.load(src, i), saturate);
}

void to_floats(float* dst, DType from, const void* src, size_t count, Rounding rounding) {
    const Format format(from);
    for (size_t i = 0; i < count; ++i) dst[i] = to_float(format.load(src, i), rounding);
}

void from_whole_floats(DType to, void* dst, const float* src, size_t count, bool saturate) {
    // From here up, every float is out of range for any type, and has 64 low bits of zero.
    constexpr float kBeyond = 0x1p100f;
    const Format format(to);
    for (size_t i = 0; i < count; ++i) {
        const float value = std::isnan(src[i]) ? 0.0f : std::clamp(src[i], -kBeyond, kBeyond);
        format.store(dst, i, static_cast<Wide>(value), saturate || std::isinf(src[i]));
    }
}

}  // namespace asc_model::simd::plain
