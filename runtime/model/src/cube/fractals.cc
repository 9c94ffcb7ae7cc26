// Transposes a matrix of fractals.
#include "cube/fractals.h"

#include "simd/matrix.h"

namespace asc_model::cube {
namespace {

// A tile of 16 by 16. The element with the lower number is the low half of its byte.
void transpose_nibbles(std::byte* dst, const std::byte* src) {
    for (int64_t row = 0; row < kFractalRows; row += 2) {
        for (int64_t column = 0; column < kFractalRows; column += 2) {
            const std::byte upper = src[row * kBlockBytes + column / 2];
            const std::byte lower = src[(row + 1) * kBlockBytes + column / 2];
            constexpr std::byte kLow{0x0f};
            dst[column * kBlockBytes + row / 2] = (upper & kLow) | lower << 4;
            dst[(column + 1) * kBlockBytes + row / 2] = upper >> 4 | (lower & ~kLow);
        }
    }
}

}  // namespace

void transpose(DType dtype, std::byte* dst, const Layout& to, const std::byte* src,
               const Layout& from) {
    // A tile of this side lies within one fractal, before and after.
    const int64_t side = std::min(kFractalRows, columns_of(dtype)), bits = bits_of(dtype);
    const int64_t rows = from.high * kFractalRows, columns = from.wide * columns_of(dtype);
    for (int64_t column = 0; column < columns; column += side) {
        for (int64_t row = 0; row < rows; row += side) {
            std::byte* const out = dst + to.at(column, row * bits / 8);
            const std::byte* const in = src + from.at(row, column * bits / 8);
            if (bits == 4) {
                transpose_nibbles(out, in);
            } else {
                simd::transpose(size_of(dtype), out, kBlockBytes, in, kBlockBytes, side, side);
            }
        }
    }
}

}  // namespace asc_model::cube
