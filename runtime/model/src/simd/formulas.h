// Runs a short formula along rows of floats, and sums one, with the same bits on every host.
//
// A formula is a generic lambda. It is given four elements of each source at once, then single
// ones.
#pragma once

#include <cstdint>
#include <cstring>

namespace asc_model::simd {
namespace formulas {

using Quad = float __attribute__((vector_size(16)));
using QuadBits = int32_t __attribute__((vector_size(16)));

inline Quad load(const float* data) {
    Quad quad;
    std::memcpy(&quad, data, sizeof quad);
    return quad;
}

inline Quad canonical(Quad x) { return x == x ? x : (Quad)(QuadBits{} + INT32_MAX); }
inline float canonical(float x) { return canonical(Quad{x})[0]; }

// Sixteen partial results, so that no step waits for the one before it, and errors stay small.
template <typename Join, typename Formula, typename... Sources>
float fold(float identity, Join join, int64_t count, Formula formula, const Sources*... sources) {
    Quad a = identity - Quad{}, b = a, c = a, d = a;
    const int64_t rest = count & 15, whole = count - rest;
    for (int64_t i = 0; i < whole; i += 16) {
        a = join(a, formula(load(sources + i)...));
        b = join(b, formula(load(sources + i + 4)...));
        c = join(c, formula(load(sources + i + 8)...));
        d = join(d, formula(load(sources + i + 12)...));
    }
    a = join(join(a, b), join(c, d));
    float result = join(join(a[0], a[1]), join(a[2], a[3]));
    for (int64_t i = 0; i < rest; ++i) result = join(result, formula(sources[whole + i]...));
    return result;
}

}  // namespace formulas

// `dst` may be one of the sources.
template <typename Formula, typename... Sources>
void evaluate(float* dst, int64_t count, Formula formula, const Sources*... sources) {
    int64_t i = 0;
    for (; i + 4 <= count; i += 4) {
        const formulas::Quad result = formulas::canonical(formula(formulas::load(sources + i)...));
        std::memcpy(dst + i, &result, sizeof result);
    }
    for (; i < count; ++i) dst[i] = formulas::canonical(formula(sources[i]...));
}

template <typename Formula, typename... Sources>
float sum_of(int64_t count, Formula formula, const float* first, const Sources*... rest) {
    return formulas::fold(
        0.0f, [](auto a, auto b) { return a + b; }, count, formula, first, rest...);
}

inline float sum_of(int64_t count, const float* src) {
    return sum_of(count, [](auto x) { return x; }, src);
}

// A NaN wins.
inline constexpr auto greater_of = [](auto a, auto b) { return (b > a) | (b != b) ? b : a; };

inline float greatest_of(int64_t count, const float* src) {
    return formulas::fold(-__builtin_inff(), greater_of, count, [](auto x) { return x; }, src);
}

}  // namespace asc_model::simd
