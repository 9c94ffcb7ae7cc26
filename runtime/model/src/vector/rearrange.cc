// Masked copies, transposes and interleavings within UB.
#include <vector>

#include "asc_model/api_types.h"
#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {
namespace {

using AscendC::TransposeType;

constexpr int64_t kSide = 16;
constexpr unsigned kInUb = 1 << index(Memory::UB);

// `dst` takes the `columns` by `rows` transpose of `src`, and does not overlap it.
void transpose_rows(int64_t width, std::byte* dst, const std::byte* src, int64_t rows,
                    int64_t columns) {
    with_width(width, [&](auto bytes) {
        for (int64_t column = 0; column < columns; ++column) {
            for (int64_t row = 0; row < rows; ++row) {
                std::memcpy(dst + (column * rows + row) * bytes,
                            src + (row * columns + column) * bytes, bytes);
            }
        }
    });
}

// One side of TransDataTo5HD: 16 blocks in each repeat.
class BlockList {
public:
    // `bind(i, footprint)` binds the tensor that starts at block i.
    template <typename Bind>
    BlockList(DType dtype, int64_t repeats, int64_t stride, bool upper_half, Bind bind) {
        const bool halves = size_of(dtype) == 1;
        const int64_t step = stride * kBlockBytes;
        const int64_t start = (repeats == 1 ? step : 0) + (halves && upper_half ? kSide : 0);
        rows_ = {start, halves ? kSide : kBlockBytes, repeats, step};
        for (int i = 0; i < kSide; ++i) data_[i] = bind(i, footprint::of_rows(rows_)).data;
    }

    int64_t bytes() const { return rows_.bytes; }
    std::byte* at(int64_t repeat, int i) const { return data_[i] + rows_.row(repeat).begin; }

private:
    Rows rows_;
    std::byte* data_[kSide];
};

// `bind(list, i, footprint)` binds one of the 32 tensors.
template <typename Bind>
void transpose_lists(DType dtype, const AscendC::TransDataTo5HDParams& params, Bind bind) {
    static constexpr Parameter kDst{{"dstList", "dst_list"}, 0, Access::Write, kInUb};
    static constexpr Parameter kSrc{{"srcList", "src_list"}, 1, Access::Read, kInUb};
    const BlockList dst(dtype, params.repeatTimes, params.dstRepStride, params.dstHighHalf,
                        [&](int i, const Footprint& rows) { return bind(kDst, i, rows); });
    const BlockList src(dtype, params.repeatTimes, params.srcRepStride, params.srcHighHalf,
                        [&](int i, const Footprint& rows) { return bind(kSrc, i, rows); });
    const int64_t bytes = src.bytes();
    for (int64_t repeat = 0; repeat < params.repeatTimes; ++repeat) {
        Buffer in, out;
        for (int i = 0; i < kSide; ++i) std::memcpy(in.bytes + i * bytes, src.at(repeat, i), bytes);
        transpose_rows(size_of(dtype), out.bytes, in.bytes, kSide, bytes / size_of(dtype));
        for (int i = 0; i < kSide; ++i)
            std::memcpy(dst.at(repeat, i), out.bytes + i * bytes, bytes);
    }
}

void require_even(Instruction& instruction, int64_t count) {
    if (count % 2 != 0)
        instruction.fail(Kind::Parameter, concat("has a count of ", count), "Pass an even count.");
}

int64_t elements_of(const Operand& operand) {
    return operand.extent.size() / size_of(operand.dtype);
}

}  // namespace

void copy(Instruction&, const Lanes& lanes, const Operand& dst, const Operand& src) {
    const auto kernel = [&](int64_t count, void* out, const void* x) {
        std::memmove(out, x, count * size_of(dst.dtype));
    };
    if (dst.footprint.by_lanes) return for_each_span(lanes, kernel, dst, src);
    // Count mode: the lanes are those of one row.
    Operand to = dst, from = src;
    for (int64_t row = 0; row < dst.footprint.rows.count; ++row) {
        to.data = dst.data + dst.footprint.rows.row(row).begin;
        from.data = src.data + src.footprint.rows.row(row).begin;
        for_each_span(lanes, kernel, to, from);
    }
}

void copy_elements(Instruction&, const Operand& dst, const Operand& src, bool /* isSetMask */) {
    std::memmove(dst.data, src.data, src.extent.size());
}

void transpose_matrix(Instruction&, const Operand& dst, const Operand& src) {
    Buffer copy;
    std::memcpy(copy, src.data, kSide * kSide * 2);
    transpose_rows(2, dst.data, copy.bytes, kSide, kSide);
}

void transpose(Instruction& instruction, const Operand& dst, const Operand& src,
               const AscendC::TransposeParamsExt& params) {
    const int64_t width = size_of(dst.dtype);
    if (params.transposeType == TransposeType::TRANSPOSE_ND2ND_B16) {
        if (width != 2) instruction.fail_dtype(dst.dtype);
        return transpose_matrix(instruction, dst, src);
    }
    if (dst.extent.empty()) return;
    if (dst.extent.overlaps(src.extent)) {
        instruction.fail(Kind::Parameter, "cannot move channels in place",
                         "Give the result a tensor of its own.");
    }
    const int64_t plane = params.hSize * params.wSize, image = plane * params.cSize * width;
    const bool to_nhwc = params.transposeType == TransposeType::TRANSPOSE_NCHW2NHWC;
    for (int64_t n = 0; n < params.nSize; ++n) {
        transpose_rows(width, dst.data + n * image, src.data + n * image,
                       to_nhwc ? params.cSize : plane, to_nhwc ? plane : params.cSize);
    }
}

void transpose_blocks(Instruction& instruction, const LocalHandle* dst, const LocalHandle* src,
                      const AscendC::TransDataTo5HDParams& params, DType dtype) {
    transpose_lists(dtype, params, [&](const Parameter& list, int i, const Footprint& rows) {
        return instruction.bind(list, (list.access == Access::Write ? dst : src)[i], dtype, rows);
    });
}

void transpose_blocks(Instruction& instruction, const uint64_t* dst, const uint64_t* src,
                      const AscendC::TransDataTo5HDParams& params, DType dtype) {
    transpose_lists(dtype, params, [&](const Parameter& list, int i, const Footprint& rows) {
        return instruction.bind(
            list, ub_tensor_at(instruction, (list.access == Access::Write ? dst : src)[i]), dtype,
            rows);
    });
}

void transpose_blocks(Instruction& instruction, const Operand& dst, const Operand& src,
                      const AscendC::TransDataTo5HDParams& params, DType dtype) {
    transpose_blocks(instruction, reinterpret_cast<const uint64_t*>(dst.data),
                     reinterpret_cast<const uint64_t*>(src.data), params, dtype);
}

void interleave(Instruction& instruction, const Operand& dst0, const Operand& dst1,
                const Operand& src0, const Operand& src1) {
    const int64_t count = elements_of(src0), width = size_of(src0.dtype), bytes = count * width;
    require_even(instruction, count);
    std::vector<std::byte> sources(src0.data, src0.data + bytes), mixed(2 * bytes);
    sources.insert(sources.end(), src1.data, src1.data + bytes);
    transpose_rows(width, mixed.data(), sources.data(), 2, count);
    std::copy_n(mixed.begin(), bytes, dst0.data);
    std::copy_n(mixed.begin() + bytes, bytes, dst1.data);
}

void deinterleave(Instruction& instruction, const Operand& dst0, const Operand& dst1,
                  const Operand& src) {
    require_even(instruction, elements_of(src));
    simd::deinterleave(size_of(src.dtype), dst0.data, dst1.data, src.data, elements_of(src) / 2);
}

void deinterleave(Instruction& instruction, const Operand& dst0, const Operand& dst1,
                  const Operand& src0, const Operand& src1) {
    deinterleave(instruction, dst0, dst1, src0);
    const int64_t half = src0.extent.size() / 2;
    simd::deinterleave(size_of(src1.dtype), dst0.data + half, dst1.data + half, src1.data,
                       elements_of(src1) / 2);
}

}  // namespace asc_model::vector
