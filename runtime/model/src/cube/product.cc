// Widens the operands to float32, in the panels that the host's matrix kernel takes, and runs it.
#include "cube/product.h"

#include <array>
#include <cfloat>
#include <cmath>
#include <cstring>

#include "instruction/scalar.h"
#include "simd/matrix.h"
#include "simd/simd.h"

namespace asc_model::cube {
namespace {

constexpr int64_t kMostInFractal = kFractalBytes * 2;

thread_local Workspace left_space, right_space, result_space;

void round_to_hf32(float* values, int64_t count, Hf32 hf32) {
    const int dropped = FLT_MANT_DIG - 1 - hf32.mantissa_bits;
    if (dropped == 0) return;
    for (int64_t i = 0; i < count; ++i) {
        uint32_t bits;
        std::memcpy(&bits, &values[i], sizeof bits);
        bits += (1u << (dropped - 1)) - 1 + (hf32.ties_to_zero ? 0 : bits >> dropped & 1);
        bits = bits >> dropped << dropped;
        if (!std::isnan(values[i])) std::memcpy(&values[i], &bits, sizeof bits);
    }
}

// The values of a type with one sign bit and `mantissa_bits`. Only e5m2 has infinities.
std::array<float, 256> float8_values(int mantissa_bits) {
    const int top = (1 << (7 - mantissa_bits)) - 1, bias = top / 2, one = 1 << mantissa_bits;
    std::array<float, 256> values;
    for (int bits = 0; bits < 128; ++bits) {
        const int exponent = bits / one, mantissa = bits % one;
        float value = std::ldexp(exponent ? one + mantissa : mantissa,
                                 std::max(exponent, 1) - bias - mantissa_bits);
        if (mantissa_bits == 2 && exponent == top) value = mantissa ? NAN : INFINITY;
        if (bits == 127) value = NAN;
        values[bits] = value;
        values[128 + bits] = -value;
    }
    return values;
}

// Row-major, with rows of whole fractals.
const float* pack_left(const Shape& shape, const Factors& factors) {
    const Operand& left = factors.left;
    const int64_t columns = columns_of(left.dtype), stride = shape.left.wide * columns;
    float* const packed = left_space.floats(shape.rows * stride);
    if (shape.rows == 1) {
        widen_operand(left.dtype, packed, left.data, shape.depth, factors.hf32);
        return packed;
    }
    for (int64_t i = 0; i < shape.left.high; ++i) {
        for (int64_t j = 0; j < shape.left.wide; ++j) {
            alignas(kCacheLineBytes) float fractal[kMostInFractal];
            widen_operand(left.dtype, fractal,
                          left.data + i * shape.left.down + j * shape.left.across,
                          kFractalRows * columns, factors.hf32);
            float* const corner = packed + i * kFractalRows * stride + j * columns;
            for (int64_t row = 0; row < kFractalRows; ++row) {
                for (int64_t column = 0; column < columns; column += 8) {
                    std::memcpy(corner + row * stride + column, fractal + row * columns + column,
                                8 * sizeof(float));
                }
            }
        }
    }
    return packed;
}

// Puts each pair of a fractal's elements back among their four. The second is never the first.
void expand_sparse(float* panel, const float* fractal, const uint8_t* indices) {
    constexpr int64_t kKept = kBlockBytes;
    std::fill_n(panel, 2 * kKept * simd::kPanelColumns, 0.0f);
    for (int64_t i = 0; i < kFractalBytes; ++i) {
        const int64_t column = i / kKept, kept = i % kKept;
        const int64_t place = std::min<int64_t>((indices[i / 4] >> i % 4 * 2 & 3) + kept % 2, 3);
        panel[(kept / 2 * 4 + place) * simd::kPanelColumns + column] += fractal[i];
    }
}

simd::Panels<const float> pack_right(const Shape& shape, const Factors& factors) {
    const Operand& right = factors.right;
    const int64_t columns = columns_of(right.dtype);
    const int64_t step = columns * simd::kPanelColumns * (factors.sparse_indices ? 2 : 1);
    float* const packed = right_space.floats(shape.panels * shape.right.wide * step);
    for (int64_t j = 0; j < shape.right.wide; ++j) {
        for (int64_t panel = 0; panel < shape.panels; ++panel) {
            alignas(kCacheLineBytes) float fractal[kMostInFractal];
            const int64_t offset = panel * shape.right.down + j * shape.right.across;
            widen_operand(right.dtype, fractal, right.data + offset, kFractalRows * columns,
                          factors.hf32);
            float* const rows = packed + (panel * shape.right.wide + j) * step;
            if (factors.sparse_indices) {
                expand_sparse(rows, fractal, factors.sparse_indices + offset / 4);
            } else {
                simd::transpose(sizeof(float), rows, simd::kPanelColumns * sizeof(float), fractal,
                                columns * sizeof(float), kFractalRows, columns);
            }
        }
    }
    return {packed, simd::kPanelColumns, shape.right.wide * step};
}

// Calls `visit(panel, count)` with the number of each panel and of its elements.
template <typename Visit>
void for_each_panel(const Shape& shape, Visit visit) {
    for (int64_t i = 0; i < shape.panels; ++i) visit(i, shape.rows * simd::kPanelColumns);
}

// One product's sum fits 32 bits. Only its addition to an earlier result saturates.
void compute_integers(const Shape& shape, int32_t* result, simd::Product product) {
    const int64_t count = shape.rows * simd::kPanelColumns;
    float* const part = result_space.floats(2 * count);
    auto* const sums = reinterpret_cast<int32_t*>(part + count);
    for_each_panel(shape, [&](int64_t panel, int64_t) {
        for (int64_t first = 0; first < shape.depth; first += kExactTerms) {
            const float* const b =
                product.b.data + panel * product.b.panel_stride + first * simd::kPanelColumns;
            simd::multiply({shape.rows,
                            1,
                            std::min(kExactTerms, shape.depth - first),
                            product.a + first,
                            product.a_row_stride,
                            {b, simd::kPanelColumns, 0},
                            {part, simd::kPanelColumns, 0},
                            false,
                            true});
            simd::convert(DType::Int32, first ? part : static_cast<void*>(sums), DType::Float32,
                          part, count);
            if (first) simd::apply(simd::Binary::Add, DType::Int32, sums, sums, part, count);
        }
        int32_t* const out = result + panel * shape.panel_stride();
        if (!product.accumulates) return static_cast<void>(std::copy_n(sums, count, out));
        for (int64_t i = 0; i < count; ++i) {
            out[i] = std::clamp<int64_t>(int64_t{out[i]} + sums[i], INT32_MIN, INT32_MAX);
        }
    });
}

// The 310P may keep its result as float16, which is rounded once for each product.
void compute_halves(const Shape& shape, std::byte* result, simd::Product product, bool saturates) {
    const int64_t stride = shape.panel_stride(), panel_bytes = bytes_of(DType::Float16, stride);
    float* const sums = product.c.data = result_space.floats(shape.panels * stride);
    for_each_panel(shape, [&](int64_t i, int64_t count) {
        simd::convert(DType::Float32, sums + i * stride, DType::Float16, result + i * panel_bytes,
                      count);
    });
    simd::multiply(product);
    for_each_panel(shape, [&](int64_t i, int64_t count) {
        simd::convert(DType::Float16, result + i * panel_bytes, DType::Float32, sums + i * stride,
                      count, simd::Rounding::NearestEven, {saturates});
    });
}

}  // namespace

void widen_operand(DType dtype, float* to, const std::byte* from, int64_t count, Hf32 hf32) {
    if (dtype == DType::Float32) {
        std::memcpy(to, from, count * sizeof(float));
        round_to_hf32(to, count, hf32);
    } else if (dtype == DType::Int4) {
        for (int64_t i = 0; i < count; ++i) {
            to[i] = ((static_cast<int>(from[i / 2]) >> i % 2 * 4 & 15) ^ 8) - 8;
        }
    } else if (dtype == DType::Float8_e4m3fn || dtype == DType::Float8_e5m2) {
        static const std::array<float, 256> kE4m3 = float8_values(3), kE5m2 = float8_values(2);
        const auto& values = dtype == DType::Float8_e4m3fn ? kE4m3 : kE5m2;
        for (int64_t i = 0; i < count; ++i) to[i] = values[static_cast<int>(from[i])];
    } else {
        simd::convert(DType::Float32, to, dtype, from, count);
    }
}

void compute(const Shape& shape, const Operand& result, const Factors& factors, bool accumulates,
             bool saturates) {
    auto* const floats = reinterpret_cast<float*>(result.data);
    const simd::Product product{shape.rows,
                                shape.panels,
                                shape.depth,
                                pack_left(shape, factors),
                                shape.left.wide * columns_of(factors.left.dtype),
                                pack_right(shape, factors),
                                {floats, simd::kPanelColumns, shape.panel_stride()},
                                accumulates,
                                factors.left.dtype == DType::Float16};
    if (result.dtype == DType::Int32)
        return compute_integers(shape, reinterpret_cast<int32_t*>(result.data), product);
    if (result.dtype == DType::Float16)
        return compute_halves(shape, result.data, product, saturates);
    simd::multiply(product);
    if (!saturates) return;
    for_each_panel(shape, [&](int64_t panel, int64_t count) {
        float* const values = floats + panel * shape.panel_stride();
        std::transform(values, values + count, values, [](float value) {
            return std::isnan(value) ? 0.0f : std::clamp(value, -FLT_MAX, FLT_MAX);
        });
    });
}

}  // namespace asc_model::cube
