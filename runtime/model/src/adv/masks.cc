// Keeps or replaces each element of a matrix, as a mask says.
#include "adv/rows_of.h"

namespace asc_model::adv {
namespace {

Bits zeros_in(const RowsOf& mask, int64_t row, int64_t first, int64_t count) {
    Bits bits;
    simd::compare(simd::Relation::Equal, vector::unsigned_like(mask.operand.dtype), bits.bytes,
                  mask.at(row, first), vector::zeros(), count);
    return bits;
}

void replace(Instruction& instruction, const Tensor& dst_tensor, const Tensor& src_tensor,
             const Scalar& number, bool number_if_zero, const Tensor& mask_tensor,
             const AscendC::SelectWithBytesMaskShapeInfo& info) {
    const int64_t rows = info.firstAxis, columns = info.srcLastAxis;
    require_whole_blocks(instruction, {"srcLastAxis", "src_last_axis"}, columns, src_tensor.dtype);
    require_whole_blocks(instruction, {"maskLastAxis", "mask_last_axis"}, info.maskLastAxis,
                         mask_tensor.dtype);
    const RowsOf dst(instruction, dst_tensor, rows, columns, columns),
        src(instruction, src_tensor, rows, columns, columns);
    const RowsOf mask(instruction, mask_tensor, rows, columns, info.maskLastAxis);
    for (int64_t i = 0; i < rows; ++i) {
        in_pieces(columns, [&](int64_t first, int64_t count) {
            simd::Source if_zero = src.at(i, first), otherwise = each(number);
            if (number_if_zero) std::swap(if_zero, otherwise);
            simd::select(size_of(src_tensor.dtype), dst.at(i, first),
                         zeros_in(mask, i, first, count).bytes, if_zero, otherwise, count);
        });
    }
    mask.maps_to(instruction, columns);
    // Padding that the mask replaces is harmless, so only an element that is kept spoils its place.
    src.reaches(instruction, [=](const Operand&, int64_t i, Range part) {
        const auto is_kept = [&](int64_t j) {
            return (zeros_in(mask, i, j, 1).bytes[0] & 1) != number_if_zero;
        };
        while (!part.empty() && !is_kept(part.begin)) ++part.begin;
        while (!part.empty() && !is_kept(part.end - 1)) --part.end;
        return Rows{i * columns + part.begin, part.size(), 1, 0};
    });
}

enum MaskLayout { kInferred, kPaddedBytes, kBytes, kBits, kPaddedBits };

MaskLayout layout_of(const AscendC::DropOutShapeInfo& info) {
    if (info.srcLastAxis <= info.maskLastAxis)
        return info.srcLastAxis == info.maskLastAxis ? kBytes : kPaddedBytes;
    return info.srcLastAxis == 8 * info.maskLastAxis ? kBits : kPaddedBits;
}

}  // namespace

void select(Instruction& instruction, const Tensor& dst, const Tensor& src0, Scalar src1,
            const Tensor& mask, const AscendC::SelectWithBytesMaskShapeInfo& info) {
    replace(instruction, dst, src0, src1, false, mask, info);
}

void select(Instruction& instruction, const Tensor& dst, Scalar src0, const Tensor& src1,
            const Tensor& mask, const AscendC::SelectWithBytesMaskShapeInfo& info) {
    replace(instruction, dst, src1, src0, true, mask, info);
}

void drop_out(Instruction& instruction, const Tensor& dst_tensor, const Tensor& src_tensor,
              const Tensor& mask_tensor, float keep, const AscendC::DropOutShapeInfo& info,
              int64_t mode) {
    instruction.require_range({"dropOutMode", "drop_out_mode"}, mode, kInferred, kPaddedBits);
    if (!(keep > 0 && keep <= 1)) {
        instruction.fail(Kind::Parameter,
                         concat("is given ", std::to_string(keep), " for ",
                                instruction.spell({"keepProb", "keep_prob"})),
                         "Give a probability above 0, and below 1.");
    }
    const MaskLayout layout = mode == kInferred ? layout_of(info) : static_cast<MaskLayout>(mode);
    const bool by_bits = layout >= kBits, padded = layout == kPaddedBytes || layout == kPaddedBits;
    // With no padding, the rows make one.
    const int64_t rows = padded ? info.firstAxis : 1;
    const int64_t columns =
        padded ? info.srcLastAxis : std::min<int64_t>(info.firstAxis, INT32_MAX) * info.srcLastAxis;
    const int64_t used = by_bits ? ceil_div(columns, 8) : columns;
    const RowsOf dst(instruction, dst_tensor, rows, columns, columns),
        src(instruction, src_tensor, rows, columns, columns);
    const RowsOf mask(instruction, mask_tensor, rows, used, padded ? info.maskLastAxis : used);
    const Scalar factor =
        instruction.convert({"keepProb", "keep_prob"}, 1 / keep, src_tensor.dtype);
    for (int64_t i = 0; i < rows; ++i) {
        in_pieces(columns, [&](int64_t first, int64_t count) {
            Buffer scaled;
            Alu(instruction, src_tensor.dtype, count)(Binary::Mul, scaled, src.at(i, first),
                                                      each(factor));
            const int64_t width = size_of(src_tensor.dtype);
            if (by_bits) {
                simd::select(width, dst.at(i, first),
                             reinterpret_cast<const uint8_t*>(mask.at(i, first / 8)), scaled,
                             vector::zeros(), count);
            } else {
                simd::select(width, dst.at(i, first), zeros_in(mask, i, first, count).bytes,
                             vector::zeros(), scaled, count);
            }
        });
    }
    src.maps_to(instruction, columns);
    mask.reaches(instruction, [=, step = by_bits ? 8 : 1](const Operand&, int64_t i, Range part) {
        return Rows{i * columns + part.begin * step, part.size() * step, 1, 0};
    });
}

}  // namespace asc_model::adv
