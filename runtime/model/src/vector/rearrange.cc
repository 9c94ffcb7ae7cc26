// Masked copies, transposes and interleavings within UB.
#include "asc_model/api_types.h"
#include "instruction/runs.h"
#include "vector/moves.h"
#include "vector/spans.h"

namespace asc_model::vector {
namespace {

using AscendC::TransposeType;

constexpr int64_t kSide = 16;

// Transposes `count` matrices that follow one another.
void transpose_matrices(Instruction& instruction, const Operand& dst, const Operand& src,
                        int64_t count, int64_t rows, int64_t columns) {
    const int64_t width = size_of(dst.dtype), size = rows * columns;
    const Original from(src, dst);
    for (int64_t at = 0; at < count * size * width; at += size * width)
        simd::transpose(width, dst.data + at, from.data() + at, rows, columns);
    note_items(instruction, count * size, width, every(width, dst.data),
               [=, first = src.data](int64_t i) {
                   return first + (i - i % size + i % rows * columns + i % size / rows) * width;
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
void transpose_lists(Instruction& instruction, DType dtype,
                     const AscendC::TransDataTo5HDParams& params, Bind bind) {
    static constexpr Parameter kDst{{"dstList", "dst_list"}, 0, Access::Write, only_in(Memory::UB)};
    static constexpr Parameter kSrc{{"srcList", "src_list"}, 1, Access::Read, only_in(Memory::UB)};
    const BlockList dst(dtype, params.repeatTimes, params.dstRepStride, params.dstHighHalf,
                        [&](int i, const Footprint& rows) { return bind(kDst, i, rows); });
    const BlockList src(dtype, params.repeatTimes, params.srcRepStride, params.srcHighHalf,
                        [&](int i, const Footprint& rows) { return bind(kSrc, i, rows); });
    const int64_t width = size_of(dtype), per_block = src.bytes() / width;
    const auto transpose_repeats = [&](auto bytes) {
        for (int64_t repeat = 0; repeat < params.repeatTimes; ++repeat) {
            std::byte rows[kSide][bytes()], columns[kSide][bytes()];
            for (int i = 0; i < kSide; ++i) std::memcpy(rows[i], src.at(repeat, i), bytes);
            simd::transpose(width, columns, rows, kSide, per_block);
            for (int i = 0; i < kSide; ++i) std::memcpy(dst.at(repeat, i), columns[i], bytes);
        }
    };
    src.bytes() == kBlockBytes ? transpose_repeats(std::integral_constant<int, kBlockBytes>{})
                               : transpose_repeats(std::integral_constant<int, kSide>{});
    const int64_t size = kSide * per_block;
    note_items(
        instruction, params.repeatTimes * size, width,
        [=](int64_t i) { return dst.at(i / size, i % size / per_block) + i % per_block * width; },
        [=](int64_t i) { return src.at(i / size, i % kSide) + i % size / kSide * width; });
}

// The elements of two tensors of one length, those of the first and then those of the second.
auto in_sequence(const Operand& first, const Operand& second) {
    return [a = first.data, b = second.data, width = size_of(first.dtype),
            bytes = first.extent.size()](int64_t i) {
        return i * width < bytes ? a + i * width : b + (i * width - bytes);
    };
}

// The elements of two tensors, one of each in turn.
auto in_turn(const Operand& first, const Operand& second) {
    return [a = first.data, b = second.data, width = size_of(first.dtype)](int64_t i) {
        return (i % 2 ? b : a) + i / 2 * width;
    };
}

// Calls `visit(to, from, bytes)` for each run of a masked copy in count mode, where the lanes are
// those of one row.
template <typename Visit>
void for_each_copied_run(const Lanes& lanes, const Operand& dst, const Operand& src, Visit visit) {
    for (int64_t row = 0; row < dst.footprint.rows.count; ++row) {
        const auto copy_run = [&](int64_t count, std::byte* out, const std::byte* x) {
            visit(out + dst.footprint.rows.row(row).begin, x + src.footprint.rows.row(row).begin,
                  count * size_of(dst.dtype));
        };
        for_each_run(lanes, copy_run, dst, src);
    }
}

int64_t even_count(Instruction& instruction, const Operand& operand) {
    const int64_t count = operand.extent.size() / size_of(operand.dtype);
    if (count % 2 == 0) return count;
    instruction.fail(Kind::Parameter, concat("has a count of ", count), "Pass an even count.");
}

}  // namespace

void copy(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    const int64_t width = size_of(dst.dtype);
    if (dst.footprint.by_lanes) {
        const auto kernel = [width](int64_t count, void* out, const void* x) {
            std::memmove(out, x, count * width);
        };
        return for_each_span(lanes, kernel, dst, src);
    }
    for_each_copied_run(lanes, dst, src, [](void* to, const void* from, int64_t bytes) {
        std::memmove(to, from, bytes);
    });
    note_moves(instruction, [lanes, to = &dst, from = &src](auto visit) {
        for_each_copied_run(lanes, *to, *from, visit);
    });
}

void copy_elements(Instruction& instruction, const Operand& dst, const Operand& src,
                   bool /* isSetMask */) {
    std::memmove(dst.data, src.data, src.extent.size());
    note_items(instruction, 1, src.extent.size(), every(0, dst.data), every(0, src.data));
}

void transpose_matrix(Instruction& instruction, const Operand& dst, const Operand& src) {
    transpose_matrices(instruction, dst, src, 1, kSide, kSide);
}

void transpose(Instruction& instruction, const Operand& dst, const Operand& src,
               const AscendC::TransposeParamsExt& params) {
    if (params.transposeType == TransposeType::TRANSPOSE_ND2ND_B16) {
        if (size_of(dst.dtype) != 2) instruction.fail_dtype(dst.dtype);
        return transpose_matrix(instruction, dst, src);
    }
    if (dst.extent.empty()) return;
    if (dst.extent.overlaps(src.extent)) {
        instruction.fail(Kind::Parameter, "cannot move channels in place",
                         "Give the result a tensor of its own.");
    }
    const int64_t plane = params.hSize * params.wSize, channels = params.cSize;
    const bool to_nhwc = params.transposeType == TransposeType::TRANSPOSE_NCHW2NHWC;
    transpose_matrices(instruction, dst, src, params.nSize, to_nhwc ? channels : plane,
                       to_nhwc ? plane : channels);
}

void transpose_blocks(Instruction& instruction, const LocalHandle* dst, const LocalHandle* src,
                      const AscendC::TransDataTo5HDParams& params, DType dtype) {
    transpose_lists(instruction, dtype, params,
                    [&](const Parameter& list, int i, const Footprint& rows) {
                        return instruction.bind(list, (list.access == Access::Write ? dst : src)[i],
                                                dtype, rows);
                    });
}

void transpose_blocks(Instruction& instruction, const uint64_t* dst, const uint64_t* src,
                      const AscendC::TransDataTo5HDParams& params, DType dtype) {
    transpose_lists(
        instruction, dtype, params, [&](const Parameter& list, int i, const Footprint& rows) {
            return instruction.bind(
                list, ub_tensor_at(instruction, (list.access == Access::Write ? dst : src)[i]),
                dtype, rows);
        });
}

void transpose_blocks(Instruction& instruction, const Operand& dst, const Operand& src,
                      const AscendC::TransDataTo5HDParams& params, DType dtype) {
    transpose_blocks(instruction, reinterpret_cast<const uint64_t*>(dst.data),
                     reinterpret_cast<const uint64_t*>(src.data), params, dtype);
}

void interleave(Instruction& instruction, const Operand& dst0, const Operand& dst1,
                const Operand& src0, const Operand& src1) {
    const int64_t width = size_of(src0.dtype), pairs = even_count(instruction, src0) / 2;
    const Original even(src0, dst0, dst1), odd(src1, dst0, dst1);
    const int64_t half = pairs * width;
    simd::interleave(width, dst0.data, even.data(), odd.data(), pairs);
    simd::interleave(width, dst1.data, even.data() + half, odd.data() + half, pairs);
    note_items(instruction, 4 * pairs, width, in_sequence(dst0, dst1), in_turn(src0, src1));
}

void deinterleave(Instruction& instruction, const Operand& dst0, const Operand& dst1,
                  const Operand& src0, const Operand& src1) {
    const int64_t width = size_of(src0.dtype), pairs = even_count(instruction, src0) / 2;
    const Original first(src0, dst0, dst1), second(src1, dst0, dst1);
    const int64_t half = pairs * width;
    simd::deinterleave(width, dst0.data, dst1.data, first.data(), pairs);
    simd::deinterleave(width, dst0.data + half, dst1.data + half, second.data(), pairs);
    note_items(instruction, 4 * pairs, width, in_turn(dst0, dst1), in_sequence(src0, src1));
}

void deinterleave(Instruction& instruction, const Operand& dst0, const Operand& dst1,
                  const Operand& src) {
    const int64_t width = size_of(src.dtype), pairs = even_count(instruction, src) / 2;
    simd::deinterleave(width, dst0.data, dst1.data, Original(src, dst0, dst1).data(), pairs);
    note_items(instruction, 2 * pairs, width, in_turn(dst0, dst1), every(width, src.data));
}

}  // namespace asc_model::vector
