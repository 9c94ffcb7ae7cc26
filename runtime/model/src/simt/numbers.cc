// Conversions with a rounding mode, and the special functions that C lacks.
#include "asc_model/simt/numbers.h"

#include <algorithm>
#include <cmath>

namespace asc_model::simt {
namespace {

struct Format {
    int digits, least_exponent, most_exponent;
};

constexpr Format format_of(DType dtype) {
    if (dtype == DType::Float16) return {11, -14, 15};
    return {dtype == DType::BFloat16 ? 8 : 24, -126, 127};
}

// The x between 0 and 30 at which `is_below(x)` stops holding. Doubles are ordered as their bits.
template <typename IsBelow>
double bisect(IsBelow is_below) {
    uint64_t low = 0, high = Scalar(30.0).bits;
    while (high - low > 1) {
        const uint64_t middle = low + (high - low) / 2;
        (is_below(with_bits_of<double>(middle)) ? low : high) = middle;
    }
    return with_bits_of<double>(low);
}

}  // namespace

long double whole(long double x, Rounding rounding) noexcept {
    switch (rounding) {
        case Rounding::Zero:
            return std::trunc(x);
        case Rounding::Down:
            return std::floor(x);
        case Rounding::Up:
            return std::ceil(x);
        case Rounding::Away:
            return std::round(x);
        case Rounding::Nearest:
            break;
    }
    return std::nearbyint(x);
}

long double rounded_to(DType dtype, long double x, Rounding rounding) noexcept {
    if (dtype < DType::Float16) {
        const bool is_signed = dtype == DType::Int32 || dtype == DType::Int64;
        const long double limit = std::ldexp(1.0L, bits_of(dtype) - is_signed);
        return std::isnan(x) ? 0 : std::clamp(whole(x, rounding), -limit * is_signed, limit - 1);
    }
    if (x == 0 || !std::isfinite(x)) return x;
    const Format format = format_of(dtype);
    const int last = std::max(std::ilogb(x), format.least_exponent) - format.digits + 1;
    const long double result = std::ldexp(whole(std::ldexp(x, -last), rounding), last);
    return result != 0 && std::ilogb(result) > format.most_exponent ? result * INFINITY : result;
}

double sinpi(double x) noexcept {
    const double turn = std::remainder(x, 2);
    if (turn == std::trunc(turn)) return 0 * x;
    return std::sin(M_PI * turn);
}

double cospi(double x) noexcept { return sinpi(0.5 - std::fabs(std::remainder(x, 2))); }

double erfinv(double x) noexcept {
    const double size = std::fabs(x);
    if (!(size < 1)) return size == 1 ? x * INFINITY : NAN;
    return std::copysign(bisect([&](double y) { return std::erf(y) < size; }), x);
}

double erfcinv(double x) noexcept {
    if (!(x > 0 && x < 0.5)) return x < 0 ? NAN : erfinv(1 - x);
    return bisect([&](double y) { return std::erfc(y) > x; });
}

double erfcx(double x) noexcept {
    if (x < 25) return std::exp(x * x) * std::erfc(x);
    const double small = 0.5 / (x * x);
    return (1 - small * (1 - 3 * small * (1 - 5 * small))) / (x * std::sqrt(M_PI));
}

double bessel_j(int order, double x) noexcept { return order < 0 ? NAN : jn(order, x); }

double bessel_y(int order, double x) noexcept { return order < 0 ? NAN : yn(order, x); }

// The standard library's throws for a large or a negative x, and not every one has it.
double bessel_i(int order, double x) noexcept {
    constexpr double kOverflows = 100;  // In float32.
    x = std::clamp(x, -kOverflows, kOverflows);
    double sum = 0, term = order == 0 ? 1 : x / 2;
    for (int k = 1; k < 2 * kOverflows; ++k) {
        sum += term;
        term *= x * x / (4.0 * k * (k + order));
    }
    return sum;
}

}  // namespace asc_model::simt
