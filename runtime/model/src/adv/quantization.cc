// Scales floats to integers, and integers back to floats.
#include <vector>

#include "adv/rows_of.h"

namespace asc_model::adv {
namespace {

// Scales or offsets, in the type in which a call computes.
class Factors {
public:
    Factors(DType dtype, DType from, const void* data, int64_t count)
        : width_(size_of(dtype)), count_(count), bytes_(count * width_) {
        if (from == DType::UInt64) {  // The low half of each is a float32.
            std::vector<uint32_t> controls(count);
            simd::deinterleave(4, bytes_.data(), controls.data(), data, count);
        } else {
            copy_as(dtype, bytes_.data(), from, data, count);
        }
    }
    Factors(DType dtype, const Scalar& number) : Factors(dtype, number.dtype, &number.bits, 1) {}
    Factors(Instruction& instruction, DType dtype, const Tensor& tensor, int64_t count)
        : Factors(dtype, tensor.dtype, RowsOf(instruction, tensor, 1, count, count).row(0), count) {
    }

    // Those from the i-th on, or the i-th for every element.
    simd::Source from(int64_t i, bool repeats = false) const {
        const std::byte* const data = &bytes_[count_ == 1 ? 0 : i * width_];
        return repeats || count_ == 1 ? simd::Source::repeating(data) : data;
    }

private:
    int64_t width_, count_;
    std::vector<std::byte> bytes_;
};

// Calls `body(first, column, count)` on pieces that each lie within a row.
template <typename Body>
void in_rows(int64_t elements, int64_t columns, Body body) {
    for (int64_t row = 0; row < elements; row += columns) {
        in_pieces(std::min(columns, elements - row),
                  [&](int64_t column, int64_t count) { body(row + column, column, count); });
    }
}

void store_as(const Alu& alu, DType dtype, std::byte* to, const Buffer& values) {
    copy_as(dtype, to, alu.dtype, values.bytes, alu.count, alu.saturation);
}

// The chip computes in float16, whatever the source's type.
constexpr DType kQuantizing = DType::Float16;

void quantize_rows(Instruction& instruction, const Operand& dst, const Operand& src,
                   int64_t columns, const Factors& scales, const Factors& offsets) {
    in_rows(instruction.lanes.count, columns, [&](int64_t first, int64_t column, int64_t count) {
        const Alu alu(instruction, kQuantizing, count);
        Buffer values;
        alu(Binary::Mul, values,
            alu.converted(src.dtype, src.data + bytes_of(src.dtype, first), values),
            scales.from(column));
        alu(Binary::Add, values, values, offsets.from(column));
        store_as(alu, DType::Int8, dst.data + first, values);
    });
}

Factors channels(Instruction& instruction, const Tensor& tensor, int64_t count) {
    require_whole_blocks(instruction, {"scaleCount", "scale_count"}, count, DType::Int8);
    if (count > 0 && instruction.lanes.count % count != 0) {
        instruction.fail(
            Kind::Parameter,
            concat("is given ", instruction.lanes.count, " elements in rows of ", count),
            "Give it a whole number of rows.");
    }
    return {instruction, kQuantizing, tensor, count};
}

// A config that is filled in takes the place of the argument.
int64_t channels_of(const AscendC::AscendQuantConfig& config, int64_t given) {
    return config.scaleCount && config.calcCount && config.workLocalSize ? config.scaleCount
                                                                         : given;
}

void dequantize_piece(Instruction& instruction, DType dtype, std::byte* to, const std::byte* from,
                      simd::Source scales, int64_t count) {
    const Alu alu(instruction, DType::Float32, count);
    Buffer values;
    alu(Binary::Mul, values, alu.converted(DType::Int32, from, values), scales);
    store_as(alu, dtype, to, values);
}

void dequantize_rows(Instruction& instruction, const Tensor& dst_tensor, const Tensor& src_tensor,
                     const Factors& scales, const AscendC::DequantParams& params,
                     AscendC::DeQuantMode mode) {
    int64_t rows = params.m, pitch = params.n;
    const int64_t columns = params.calCount;
    require_whole_blocks(instruction, {"n", "n"}, pitch, DType::Int32);
    instruction.require_range({"calCount", "cal_count"}, columns, 1, pitch);
    if (mode == AscendC::DeQuantMode::DEQUANT_WITH_SINGLE_ROW && rows == 1 &&
        pitch % columns == 0 && columns == padded_to_blocks(columns, dst_tensor.dtype)) {
        rows = std::exchange(pitch, columns) / columns;
    }
    const RowsOf src(instruction, src_tensor, rows, columns, pitch);
    const RowsOf dst(instruction, dst_tensor, rows, columns,
                     padded_to_blocks(pitch, dst_tensor.dtype));
    for (int64_t i = 0; i < rows; ++i) {
        in_pieces(columns, [&](int64_t first, int64_t count) {
            dequantize_piece(instruction, dst_tensor.dtype, dst.at(i, first), src.at(i, first),
                             scales.from(first), count);
        });
    }
    src.maps_to(instruction, dst.pitch);
}

// How the elements of a matrix of weights share their scales.
struct Groups {
    int64_t columns;  // Of the matrix as it lies.
    int64_t length;   // Of a group, along K.
    int64_t scales;
    bool transposed;  // If so, K runs along each row.
};

Groups groups_of(Instruction& instruction, const Tensor& scale, int64_t k,
                 const AscendC::AntiQuantShapeInfo& info, bool transposed) {
    const int64_t elements = instruction.lanes.count;
    instruction.require_range({"k", "k"}, k, 1, elements);
    const int64_t n = elements / k;
    int64_t count = transposed ? info.scaleWidth : info.scaleHeight;
    if (count == 0 && scale.handle.shape) count = scale.handle.shape->shape[transposed];
    if (count == 0) count = elements_in(scale.handle, scale.dtype) / n;
    if (elements % k != 0 || count == 0 || k % count != 0) {
        instruction.fail(Kind::Parameter,
                         concat("cannot cut ", elements, " elements into ", count,
                                " equal groups along a K of ", k),
                         concat("Give the shape of the scales in ",
                                instruction.spell({"shapeInfo", "shape_info"}),
                                ", and a K that divides the source's size."));
    }
    if (transposed) require_whole_blocks(instruction, {"k", "k"}, k, DType::Int8);
    return {transposed ? k : n, k / count, n * count, transposed};
}

constexpr DType restoring(const Operand& dst) {
    return dst.dtype == DType::Float16 ? dst.dtype : DType::Float32;
}

void restore(Instruction& instruction, const Operand& dst, const Operand& src, Groups groups,
             const Factors& offsets, const Factors& scales) {
    const int64_t run = groups.transposed ? groups.length : groups.columns;
    in_rows(instruction.lanes.count, run, [&](int64_t first, int64_t column, int64_t count) {
        const Alu alu(instruction, restoring(dst), count);
        Buffer integers, values;
        const std::byte* from = src.data + first;
        if (src.dtype == DType::Int4) {
            for (int64_t i = 0; i < count; ++i) {
                const int nibble =
                    std::to_integer<int>(src.data[(first + i) / 2] >> ((first + i) % 2 * 4)) & 15;
                integers.bytes[i] = static_cast<std::byte>((nibble ^ 8) - 8);
            }
            from = integers.bytes;
        }
        const int64_t which =
            groups.transposed ? first / run : first / run / groups.length * run + column;
        alu(Binary::Add, values, alu.converted(DType::Int8, from, values),
            offsets.from(which, groups.transposed));
        alu(Binary::Mul, values, values, scales.from(which, groups.transposed));
        store_as(alu, dst.dtype, dst.data + bytes_of(dst.dtype, first), values);
    });
}

}  // namespace

void quantize(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
              float scale, float offset) {
    quantize_rows(instruction, dst, src, lanes.count, {kQuantizing, scale}, {kQuantizing, offset});
}

void quantize(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src,
              const Tensor& scales, Scalar offset, int64_t count,
              const AscendC::AscendQuantConfig& config) {
    count = channels_of(config, count);
    quantize_rows(instruction, dst, src, count, channels(instruction, scales, count),
                  {kQuantizing, offset});
}

void quantize(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src,
              const Tensor& scales, const Tensor& offsets, int64_t count, int64_t offset_count,
              const AscendC::AscendQuantConfig& config) {
    instruction.require_range({"offsetCount", "offset_count"}, offset_count, count, count);
    count = channels_of(config, count);
    quantize_rows(instruction, dst, src, count, channels(instruction, scales, count),
                  channels(instruction, offsets, count));
}

void dequantize(Instruction& instruction, const Tensor& dst, const Tensor& src,
                const Tensor& scales, const AscendC::DequantParams& params,
                AscendC::DeQuantMode mode) {
    dequantize_rows(instruction, dst, src, {instruction, DType::Float32, scales, params.calCount},
                    params, mode);
}

void dequantize(Instruction& instruction, const Tensor& dst, const Tensor& src, Scalar scale,
                const AscendC::DequantParams& params, AscendC::DeQuantMode mode) {
    dequantize_rows(instruction, dst, src, {DType::Float32, scale}, params, mode);
}

void dequantize(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                const Operand& src, const Tensor& tensor) {
    const int64_t columns = elements_in(tensor.handle, tensor.dtype);
    require_whole_blocks(instruction, {"deqScale", "deq_scale"}, columns, dst.dtype);
    const Factors scales(instruction, DType::Float32, tensor, columns);
    in_rows(lanes.count, columns, [&](int64_t first, int64_t column, int64_t count) {
        dequantize_piece(instruction, dst.dtype, dst.data + bytes_of(dst.dtype, first),
                         src.data + first * 4, scales.from(column), count);
    });
}

void anti_quantize(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src,
                   const Tensor& offset, const Tensor& scale, int64_t k,
                   const AscendC::AntiQuantShapeInfo& info, bool transposed) {
    const Groups groups = groups_of(instruction, scale, k, info, transposed);
    restore(instruction, dst, src, groups, {instruction, restoring(dst), offset, groups.scales},
            {instruction, restoring(dst), scale, groups.scales});
}

void anti_quantize(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src,
                   const Tensor& scale, int64_t k, const AscendC::AntiQuantShapeInfo& info,
                   bool transposed) {
    const Groups groups = groups_of(instruction, scale, k, info, transposed);
    restore(instruction, dst, src, groups, {restoring(dst), 0.0f},
            {instruction, restoring(dst), scale, groups.scales});
}

void anti_quantize(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                   const Operand& src, Scalar offset, Scalar scale) {
    restore(instruction, dst, src, {lanes.count, 1, 1, false}, {restoring(dst), offset},
            {restoring(dst), scale});
}

void anti_quantize(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                   const Operand& src, Scalar scale) {
    anti_quantize(instruction, lanes, dst, src, 0.0f, scale);
}

}  // namespace asc_model::adv
