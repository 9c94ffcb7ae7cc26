// Pad, UnPad and Broadcast.
#include "adv/grid.h"
#include "adv/rearrangement.h"
#include "adv/row_words.h"
#include "vector/unit.h"

namespace asc_model::adv {
namespace {

void require_area(const Instruction& instruction, int64_t rows, int64_t columns) {
    if (rows > 0 && columns > 0) return;
    instruction.fail(Kind::Parameter,
                     concat("is told of ", rows, " rows of ", columns, " elements"),
                     "Fill in the shape. The host has a function for each tiling.");
}

void require_filled_blocks(const Instruction& instruction, const char* what, int64_t count,
                           DType dtype) {
    const int64_t unit = kBlockBytes / size_of(dtype);
    if (count % unit == 0) return;
    instruction.fail(
        Kind::Parameter,
        concat("is given ", what, " of ", count, " elements, which is no multiple of ", unit),
        concat("Pad it to ", round_up(count, unit), " elements."));
}

}  // namespace

void pad(Instruction& instruction, const Tensor& dst, const Tensor& src,
         const AscendC::PadParams& params, const AscendC::tiling::PadTiling& tiling) {
    const int64_t rows = tiling.srcHeight, columns = tiling.srcWidth, width = size_of(dst.dtype);
    require_area(instruction, rows, columns);
    const int64_t pitch = round_up(columns, kBlockBytes / width), right = params.rightPad;
    const bool is_whole = pitch == columns;
    const int64_t left = params.leftPad, end = left + (is_whole ? tiling.srcOriWidth : columns);
    if (is_whole ? left != 0 || end + right > pitch || (pitch - end) * width > kBlockBytes
                 : end + right != pitch) {
        instruction.fail(
            Kind::Parameter,
            concat("cannot make rows of ", pitch, " elements from ", left, " + ", end - left, " + ",
                   right),
            "Pad up to the next block, and on the left only rows that fill no whole blocks.");
    }
    const Operand& to = bind_elements(instruction, dst, product(rows, pitch));
    const Operand& from = bind_elements(instruction, src, product(rows, columns));
    rearrange(instruction, to, from, [=](Mover move) {
        for (int64_t row = 0; row < rows; ++row) {
            move(row * pitch + left, row * columns, end - left);
            if (is_whole)
                move(row * pitch + end + right, row * pitch + end + right, pitch - end - right);
        }
    });
    auto value = static_cast<int32_t>(params.padValue);
    const float number = value;
    if (dst.dtype == DType::Float32) std::memcpy(&value, &number, sizeof value);
    if (dst.dtype == DType::Float16) simd::convert(dst.dtype, &value, DType::Float32, &number, 1);
    for (int64_t row = 0; row < rows; ++row) {
        simd::fill(width, to.data + row * pitch * width, &value, left);
        simd::fill(width, to.data + (row * pitch + end) * width, &value, right);
    }
}

void unpad(Instruction& instruction, const Tensor& dst, const Tensor& src,
           const AscendC::UnPadParams& params, const AscendC::tiling::UnPadTiling& tiling) {
    const int64_t rows = tiling.srcHeight, pitch = tiling.srcWidth, kept = pitch - params.rightPad;
    require_area(instruction, rows, pitch);
    require_filled_blocks(instruction, "a row", pitch, src.dtype);
    instruction.require_range({"rightPad", "right_pad"}, params.rightPad, 0, pitch - 1);
    const Operand& to = bind_elements(instruction, dst, product(rows, kept));
    const Operand& from = bind_elements(instruction, src, product(rows, pitch));
    rearrange(instruction, to, from, [=](Mover move) {
        for (int64_t row = 0; row < rows; ++row) move(row * kept, row * pitch, kept);
    });
}

void broadcast(Instruction& instruction, const Tensor& dst, const Tensor& src,
               const uint32_t* dst_shape, const uint32_t* src_shape, int64_t rank, int64_t axis) {
    instruction.require_range({"dim", "dim"}, rank, 1, 2);
    instruction.require_range({"axis", "axis"}, axis, 0, rank - 1);
    const scratch::Table big = flattened(dst_shape, rank), small = flattened(src_shape, rank);
    require_area(instruction, big.rows, big.columns);
    const bool is_one = small.rows == 1 && small.columns == 1;
    const bool is_same = small.rows == big.rows && small.columns == big.columns;
    const bool is_row = axis == 0 && small.rows == 1 && small.columns == big.columns;
    const bool is_column = axis == 1 && small.columns == 1 && small.rows == big.rows;
    if (!(is_one || is_same || is_row || is_column)) {
        instruction.fail(
            Kind::Parameter,
            concat("cannot make ", big.rows, " x ", big.columns, " from ", small.rows, " x ",
                   small.columns, " along axis ", axis),
            "Give the source a length of 1 on that axis, and the result's on the other.");
    }
    if (!is_one && !is_same) {
        if (is_row && !instruction.core.is(Generation::Ascend950))
            require_filled_blocks(instruction, "a row", small.columns, src.dtype);
        if (is_column && instruction.core.is(Generation::Ascend310P))
            require_filled_blocks(instruction, "a column", small.rows, src.dtype);
    }
    const Operand& to = bind_elements(instruction, dst, product(big.rows, big.columns));
    const Operand& from = bind_elements(instruction, src, small.rows * small.columns);
    rearrange(instruction, to, from, [=](Mover move) {
        for (int64_t row = 0; row < big.rows; ++row) {
            const int64_t first = small.rows == 1 ? 0 : row * small.columns;
            if (small.columns == 1) {
                simd::fill(move.width, move.to + row * big.columns * move.width,
                           move.from + first * move.width, big.columns);
            } else {
                move(row * big.columns, first, big.columns);
            }
        }
    });
}

}  // namespace asc_model::adv
