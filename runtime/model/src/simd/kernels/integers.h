// The operations of integers, wrapping and saturating, on one register.
#pragma once

#include "simd/kernels/pack.h"

namespace asc_model::simd {
namespace {

// T has 32 or 64 bits. What wraps is computed on unsigned lanes, whatever the type.
template <typename T>
struct Integers {
    using Unsigned = std::make_unsigned_t<T>;
    using P = Pack<T>;
    using U = Pack<Unsigned>;

    static constexpr bool kSigned = std::is_signed_v<T>;
    static constexpr Unsigned kBits = 8 * sizeof(T);
    static constexpr T kGreatest = ~Unsigned{0} >> kSigned;

    static P neg(P x) { return (P) - (U)x; }
    static P abs(P x) { return x < P{} ? neg(x) : x; }
    static P relu(P x) { return max(x, P{}); }
    static P complement(P x) { return ~x; }
    static P reciprocal(P x) { return div(P{} + 1, x); }

    static P add(P a, P b) { return (P)((U)a + (U)b); }
    static P sub(P a, P b) { return (P)((U)a - (U)b); }
    static P mul(P a, P b) { return (P)((U)a * (U)b); }
    static P max(P a, P b) { return a > b ? a : b; }
    static P min(P a, P b) { return a < b ? a : b; }
    static P both(P a, P b) { return a & b; }
    static P either(P a, P b) { return a | b; }

    static P shift_left(P a, P b) { return (U)b < kBits ? (P)((U)a << ((U)b & (kBits - 1))) : P{}; }

    static P shift_right(P a, P b) {
        const P shifted = a >> ((U)b < kBits ? b : P{} + (kBits - 1));
        return kSigned ? shifted : (U)b < kBits ? shifted : P{};
    }

    static P div(P a, P b) {
        // The least integer over -1 would trap.
        const auto negates = kSigned ? b == ~P{} : b != b;
        const P divisor = (b == 0) | negates ? P{} + 1 : b;
        P quotient;
        if constexpr (kBits == 32) {
            // A double's quotient is never rounded as far as a whole number.
            quotient = lanes_as<T>(lanes_as<double>(a) / lanes_as<double>(divisor));
        } else {
            quotient = a / divisor;  // No host has this for vectors.
        }
        return b == 0 ? ~P{} : negates ? neg(a) : quotient;
    }

    static P clamping_neg(P x) { return clamping_sub(P{}, x); }
    static P clamping_abs(P x) { return x < P{} ? clamping_neg(x) : x; }

    static P clamping_add(P a, P b) {
        const P sum = add(a, b);
        if constexpr (kSigned) return ((a ^ sum) & (b ^ sum)) < 0 ? limit_toward(a) : sum;
        return sum < a ? ~P{} : sum;
    }

    static P clamping_sub(P a, P b) {
        const P rest = sub(a, b);
        if constexpr (kSigned) return ((a ^ b) & (a ^ rest)) < 0 ? limit_toward(a) : rest;
        return a < b ? P{} : rest;
    }

    static P clamping_mul(P a, P b) {
        P product = mul(a, b);
        const P limit = limit_toward(a ^ b);
        if constexpr (kBits == 32) {
            // What wrapping takes off is a multiple of 2^32, far more than rounding does.
            const F32 lost = lanes_as<float>(a) * lanes_as<float>(b) - lanes_as<float>(product);
            return magnitude(lost) > 0x1p30f ? limit : product;
        } else {
            for (size_t lane = 0; lane < kLanesOf<T>; ++lane) {
                if (T unused; __builtin_mul_overflow(a[lane], b[lane], &unused))
                    product[lane] = limit[lane];
            }
            return product;
        }
    }

private:
    // The end of the type's range on the side of `x`.
    static P limit_toward(P x) { return x < P{} ? ~(P{} + kGreatest) : P{} + kGreatest; }
};

}  // namespace
}  // namespace asc_model::simd
