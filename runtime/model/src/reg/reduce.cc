// Sums and extremes of a register, of its blocks and of its pairs, and histograms.
#include <cmath>

#include "reg/unit.h"

namespace asc_model::reg {
namespace {

using AscendC::ReduceType;

// What an element counts as if the mask leaves it out.
Scalar neutral(ReduceType type, DType dtype) {
    const bool least = type == ReduceType::MAX;
    if (type == ReduceType::SUM) return uint64_t{0};
    if (dtype == DType::Float32) return least ? -INFINITY : INFINITY;
    if (dtype == DType::Float16) return half(least ? -INFINITY : INFINITY);
    const uint64_t sign = uint64_t{dtype != vector::unsigned_like(dtype)} << (bits_of(dtype) - 1);
    return least ? sign : ~sign;
}

// Reduces each `group` neighbouring elements to one, pair by pair.
Register reduce_groups(Instruction& instruction, const Register& src, const Mask& mask,
                       ReduceType type, int group, DType to, DType from) {
    Register taken = filled(neutral(type, from), from);
    taken.undefined = {};
    commit(taken, src, mask, width_of(from), Merge::MERGING);

    const Binary op = type == ReduceType::SUM   ? Binary::Add
                      : type == ReduceType::MAX ? Binary::Max
                                                : Binary::Min;
    uint8_t values[2 * kRegisterBytes], even[kRegisterBytes], odd[kRegisterBytes];
    if (to == from) {
        std::memcpy(values, taken.bytes, kRegisterBytes);
    } else {
        simd::convert(to, values, from, taken.bytes, lanes_of(from));
    }
    const int groups = lanes_of(from) / group;
    for (int count = lanes_of(from) / 2; count >= groups; count /= 2) {
        simd::deinterleave(width_of(to), even, odd, values, count);
        vector::Alu(instruction, to, count)(op, values, even, odd);
    }
    Register result = kZeros;
    std::memcpy(result.bytes, values, groups * size_of(to));
    for_each_byte_run(taken.undefined, [&](int first, int count) {
        const int bytes = group * width_of(from);
        for (int i = first / bytes; i <= (first + count - 1) / bytes; ++i)
            spoil(result, width_of(to), i);
    });
    return result;
}

int first_place_of(Scalar extreme, const Register& src, const Mask& mask) {
    const auto is_nan = [](Scalar value) {
        return is_real(value.dtype) && std::isnan(real_value(value));
    };
    const bool wants_nan = is_nan(extreme);
    for (int lane = 0; lane < lanes_of(extreme.dtype); ++lane) {
        if (!has(mask.bits, lane * width_of(extreme.dtype))) continue;
        const Scalar value = scalar_at(src, extreme.dtype, lane);
        if (wants_nan ? is_nan(value) : value.bits == extreme.bits) return lane;
    }
    return 0;
}

}  // namespace

void reduce(Instruction& instruction, Register& dst, Register& src, Mask& mask, ReduceType type,
            Merge, DType to, DType from) {
    Register result = reduce_groups(instruction, src, mask, type, lanes_of(from), to, from);
    if (type != ReduceType::SUM) {
        set_element(result, width_of(to), 1, first_place_of(scalar_at(result, to, 0), src, mask));
        if (is_undefined(result, width_of(to), 0)) spoil(result, width_of(to), 1);
    }
    dst = result;
}

void reduce_blocks(Instruction& instruction, Register& dst, Register& src, Mask& mask,
                   ReduceType type, Merge, DType to, DType from) {
    dst = reduce_groups(instruction, src, mask, type, kBlockBytes / width_of(from), to, from);
}

void reduce_blocks(Instruction& instruction, Register& dst, Register& src, Mask& mask,
                   ReduceType type, Merge mode, DType dtype) {
    reduce_blocks(instruction, dst, src, mask, type, mode, dtype, dtype);
}

void add_pairs(Instruction& instruction, Register& dst, Register& src, Mask& mask, PairReduce,
               Merge, DType dtype) {
    dst = reduce_groups(instruction, src, mask, ReduceType::SUM, 2, dtype, dtype);
}

void histogram(Instruction&, Register& counters, Register& src, Mask& mask, HistogramsBinType bins,
               HistogramsType type, DType, DType counter) {
    int counts[256] = {};
    for (int lane = 0; lane < kRegisterBytes; ++lane)
        counts[src.bytes[lane]] += has(mask.bits, lane);
    for (int value = 1; type == HistogramsType::ACCUMULATE && value < 256; ++value)
        counts[value] += counts[value - 1];
    const int width = width_of(counter), first = static_cast<int>(bins) * lanes_of(counter);
    const bool is_spoiled = any((src.undefined & mask.bits) | mask.undefined);
    for (int lane = 0; lane < lanes_of(counter); ++lane)
        set_element(counters, width, lane, element(counters, width, lane) + counts[first + lane]);
    counters.undefined = is_spoiled ? kEveryByte : touched(counters.undefined, width);
}

}  // namespace asc_model::reg
