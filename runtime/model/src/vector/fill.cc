// Instructions that write constants, indices and broadcast elements.
#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {

void duplicate(Instruction&, const Lanes& lanes, const Operand& dst, Scalar value) {
    const auto kernel = [&](int64_t count, void* out) {
        simd::fill(size_of(dst.dtype), out, &value.bits, count);
    };
    for_each_span(lanes, kernel, dst);
}

void duplicate(Instruction& instruction, const Lanes& lanes, const Operand& dst,
               const Operand& src) {
    duplicate(instruction, lanes, dst, element_at(src.dtype, src.data));
}

// The chip counts the first block out, then adds a step to get each next block, and each next
// repeat.
void create_vec_index(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                      Scalar first) {
    const int64_t width = size_of(dst.dtype), per_block = kBlockBytes / width;
    const auto add_step = [&](std::byte* to, const std::byte* from, int64_t count, int32_t step) {
        Scalar typed;
        simd::convert(dst.dtype, &typed.bits, DType::Int32, &step, 1, simd::Rounding::NearestEven,
                      {false, false, false});
        Alu(instruction, dst.dtype, count)(Binary::Add, to, from, each(typed));
    };
    Buffer indices;
    const auto lane = [&](int64_t i) { return indices.bytes + i * width; };
    for (int32_t i = 0; i < per_block; ++i) {
        add_step(lane(i), reinterpret_cast<const std::byte*>(&first.bits), 1, i);
    }
    for (int64_t i = per_block; i < lanes.per_repeat; i += per_block) {
        add_step(lane(i), lane(i - per_block), per_block, per_block);
    }
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        write_repeat(dst, repeat, lanes.mask_of(repeat), lane(0));
        add_step(lane(0), lane(0), lanes.per_repeat, lanes.per_repeat);
    }
}

void brcb(Instruction&, const Lanes& lanes, const Operand& dst, const Operand& src) {
    with_width(size_of(dst.dtype), [&](auto width) {
        const std::byte* element = src.data;
        for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
            for (int lane = 0; lane < lanes.per_repeat; lane += kBlockBytes / width) {
                std::byte block[kBlockBytes];
                for (int64_t at = 0; at < kBlockBytes; at += width)
                    std::memcpy(block + at, element, width);
                std::memcpy(dst.at(repeat, lane), block, kBlockBytes);
                element += width;
            }
        }
    });
}

}  // namespace asc_model::vector
