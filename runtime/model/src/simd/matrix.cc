// Transposes in 128-bit registers, which every host has. Products go to the host's own kernel.
#include "simd/matrix.h"

#include "simd/kernels.h"
#include "simd/square.h"

namespace asc_model::simd {
namespace {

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
