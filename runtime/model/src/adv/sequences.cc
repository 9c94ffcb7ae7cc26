// Fills a tensor with a progression, or global memory with a constant.
#include "adv/elementwise.h"

namespace asc_model::adv {
namespace {

template <typename Wide>
void progress(Instruction& instruction, const Operand& dst, DType wide, const Scalar& start,
              const Scalar& step) {
    Wide first_value, difference;
    copy_as(wide, &first_value, dst.dtype, &start.bits, 1);
    copy_as(wide, &difference, dst.dtype, &step.bits, 1);
    in_pieces(instruction.lanes.count, [&](int64_t first, int64_t count) {
        Wide values[vector::kShortSpan];
        for (int64_t i = 0; i < count; ++i)
            values[i] = first_value + difference * static_cast<Wide>(first + i);
        std::byte* const to = dst.data + first * size_of(dst.dtype);
        Alu alu(instruction, wide, count);
        alu.saturation.casts = false;
        copy_as(dst.dtype, to, wide, values, count, alu.saturation);
    });
}

}  // namespace

void arange(Instruction& instruction, const Lanes&, const Operand& dst, Scalar start, Scalar step) {
    if (dst.dtype >= DType::Float16)
        return progress<float>(instruction, dst, DType::Float32, start, step);
    progress<uint64_t>(instruction, dst, DType::Int64, start, step);  // Unsigned, so that it wraps.
}

// The vector unit fills the scratch space, and the copy waits for that.
void fill_global(Instruction& instruction, const Operand& dst, Scalar value) {
    instruction.core.order(Pipe::V, Pipe::MTE3);
    Buffer values;
    simd::fill(size_of(dst.dtype), values, &value.bits, sizeof values / size_of(dst.dtype));
    if (dst.extent.empty()) return;
    const int64_t end = std::min(dst.extent.end, dst.region->bytes) - dst.address;
    for (int64_t at = 0; at < end; at += sizeof values)
        dst.write({at, std::min<int64_t>(at + sizeof values, end)}, values.bytes);
}

}  // namespace asc_model::adv
