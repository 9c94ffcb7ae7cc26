// Transposes in 128-bit registers, which every host has. Products go to the host's own kernel.
#include "simd/matrix.h"

#include <cstring>
#include <utility>

#include "simd/kernels.h"

namespace asc_model::simd {
namespace {

// A square of as many rows as a register has elements.
template <typename T>
struct Square {
    typedef T Row __attribute__((vector_size(16)));
    static constexpr size_t kSide = sizeof(Row) / sizeof(T);

    // Takes the elements of `a` and `b` in turn, from `First` on.
    template <size_t First, size_t... I>
    static Row interleave(Row a, Row b, std::index_sequence<I...>) {
#if defined(__clang__)
        return __builtin_shufflevector(a, b, (First + I / 2 + I % 2 * kSide)...);
#else
        return __builtin_shuffle(a, b, Row{(First + I / 2 + I % 2 * kSide)...});
#endif
    }

    // A perfect shuffle moves one bit of an element's row number into its column number.
    static void transpose(std::byte* dst, int64_t dst_stride, const std::byte* src,
                          int64_t src_stride) {
        constexpr std::make_index_sequence<kSide> lanes;
        Row rows[kSide], next[kSide];
        for (size_t i = 0; i < kSide; ++i) std::memcpy(&rows[i], src + i * src_stride, sizeof(Row));
#pragma GCC unroll 4
        for (size_t bit = 1; bit < kSide; bit *= 2) {
            for (size_t i = 0; i < kSide / 2; ++i) {
                next[2 * i] = interleave<0>(rows[i], rows[i + kSide / 2], lanes);
                next[2 * i + 1] = interleave<kSide / 2>(rows[i], rows[i + kSide / 2], lanes);
            }
            for (size_t i = 0; i < kSide; ++i) rows[i] = next[i];
        }
        for (size_t i = 0; i < kSide; ++i) std::memcpy(dst + i * dst_stride, &rows[i], sizeof(Row));
    }
};

template <typename T>
void transpose_squares(std::byte* dst, int64_t dst_stride, const std::byte* src, int64_t src_stride,
                       int64_t rows, int64_t columns) {
    constexpr int64_t side = Square<T>::kSide, width = sizeof(T);
    for (int64_t row = 0; row < rows; row += side) {
        for (int64_t column = 0; column < columns; column += side) {
            Square<T>::transpose(dst + column * dst_stride + row * width, dst_stride,
                                 src + row * src_stride + column * width, src_stride);
        }
    }
}

}  // namespace

void multiply(const Product& product) { kernels().multiply(product); }

void transpose(size_t width, void* dst, int64_t dst_stride, const void* src, int64_t src_stride,
               int64_t rows, int64_t columns) {
    const auto squares = width == 1   ? transpose_squares<uint8_t>
                         : width == 2 ? transpose_squares<uint16_t>
                                      : transpose_squares<uint32_t>;
    squares(static_cast<std::byte*>(dst), dst_stride, static_cast<const std::byte*>(src),
            src_stride, rows, columns);
}

}  // namespace asc_model::simd
