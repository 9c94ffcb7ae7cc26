// Sums and extremes of pairs, blocks, repeats and whole tensors, in the order that the chip takes.
#include "asc_model/api_types.h"
#include "vector/reducer.h"

namespace asc_model::vector {
namespace {

using AscendC::ReduceOrder;
using AscendC::ReduceType;

constexpr Binary operation_of(ReduceType type) {
    return type == ReduceType::SUM   ? Binary::Add
           : type == ReduceType::MAX ? Binary::Max
                                     : Binary::Min;
}

void reduce_groups(Instruction& instruction, const Lanes& lanes, Binary op, int group,
                   const Operand& dst, const Operand& src) {
    const int64_t width = size_of(dst.dtype);
    // Only the 950 stores a result for a group with no active lane.
    const bool stores_all = instruction.core.is(Generation::Ascend950);
    const Reducer::Results all = Reducer(instruction, lanes, src, op, dst.dtype).of_groups(group);
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        const std::byte* results = &all[repeat * (lanes.per_repeat / group) * width];
        const LaneMask active =
            stores_all ? LaneMask::first(lanes.per_repeat) : lanes.mask_of(repeat);
        active.for_each_run([&](int first, int end) {
            std::memcpy(dst.at(repeat, first), results + first / group * width,
                        (ceil_div(end, group) - first / group) * width);
        });
    }
}

void reduce_blocks(Instruction& instruction, const Lanes& lanes, Binary op, const Operand& dst,
                   const Operand& src) {
    reduce_groups(instruction, lanes, op, kBlockBytes / size_of(src.dtype), dst, src);
}

void remember_extreme(Instruction& instruction, Scalar extreme, uint32_t index) {
    registers_of(instruction).extreme = extreme;
    registers_of(instruction).extreme_index = index;
}

void extremes_of_repeats(Instruction& instruction, const Lanes& lanes, Binary op,
                         const Operand& dst, const Operand& src, ReduceOrder order) {
    const bool paired =
        order == ReduceOrder::ORDER_VALUE_INDEX || order == ReduceOrder::ORDER_INDEX_VALUE;
    if (!paired && instruction.core.is(Generation::Ascend310P)) {
        instruction.fail(Kind::Parameter, "stores both the value and the index on this chip",
                         "Pass ORDER_VALUE_INDEX or ORDER_INDEX_VALUE.");
    }
    if (lanes.repeats == 0) return;
    const int64_t width = size_of(dst.dtype);
    const Reducer reducer(instruction, lanes, src, op, dst.dtype);
    // The results may overwrite the source, so the register is filled first.
    const Reducer::Results extremes = reducer.of_repeats();
    const Scalar best = reducer.combine(extremes);
    const Reducer::Place place = reducer.find(extremes, best);
    remember_extreme(instruction, best, place.repeat * lanes.per_repeat + place.lane);

    const bool index_first = order == ReduceOrder::ORDER_INDEX_VALUE;
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        const std::byte* value = &extremes[repeat * width];
        const uint32_t index =
            order == ReduceOrder::ORDER_ONLY_VALUE ? 0 : reducer.find(repeat, value);
        std::byte* out = dst.at(repeat, 0);
        if (order == ReduceOrder::ORDER_ONLY_INDEX) {
            std::memcpy(out, &index, sizeof index);
            continue;
        }
        std::memcpy(out + (index_first ? width : 0), value, width);
        if (paired) std::memcpy(out + (index_first ? 0 : width), &index, width);
    }
}

void extreme_of_all(Instruction& instruction, const Lanes& lanes, Binary op, const Operand& dst,
                    const Operand& src, bool with_index) {
    if (lanes.repeats == 0) return;
    const int64_t width = size_of(dst.dtype);
    const Reducer reducer(instruction, lanes, src, op, dst.dtype);
    const Scalar extreme = reducer.of_all();
    uint64_t index = 0;
    if (with_index) {
        const Reducer::Place place = reducer.find(reducer.of_repeats(), extreme);
        index = src.footprint.map.offset(place.repeat, place.lane) / width;
    }
    if (width == 2 && index > UINT16_MAX && instruction.should_warn(Kind::Arithmetic)) {
        instruction.warn(Kind::Arithmetic,
                         concat("finds its result at index ", index, ", which 16 bits cannot hold"),
                         "Reduce at most 65,536 elements at a time.");
    }
    std::memcpy(dst.data, &extreme.bits, width);
    if (with_index) std::memcpy(dst.data + width, &index, width);
    remember_extreme(instruction, extreme, index);
}

}  // namespace

void reduce_sum(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                const Operand& src) {
    if (lanes.repeats == 0) return;
    const Scalar sum = Reducer(instruction, lanes, src, Binary::Add, dst.dtype).of_all();
    std::memcpy(dst.data, &sum.bits, size_of(dst.dtype));
}

void reduce_sum_by_count(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                         const Operand& src) {
    if (lanes.repeats == 0) return;
    const int64_t width = size_of(dst.dtype), bytes = lanes.count * width;
    if (instruction.core.is(Generation::A2)) {
        const Reducer::Results sums =
            Reducer(instruction, lanes, src, Binary::Add, dst.dtype).of_repeats();
        simd::accumulate(dst.dtype, dst.data, sums.data(), lanes.repeats,
                         registers_of(instruction).saturation);
    } else if (instruction.core.is(Generation::Ascend950) && lanes.dense && bytes > kRepeatBytes &&
               bytes <= 4 * kRepeatBytes) {
        // A few repeats are added lane by lane first.
        Buffer sums;
        std::memcpy(sums, src.data, kRepeatBytes);
        for (int64_t i = 1; i < lanes.repeats; ++i) {
            Alu(instruction, dst.dtype, lanes.mask_of(i).end())(Binary::Add, sums, sums,
                                                                src.at(i, 0));
        }
        Operand merged = src;
        merged.data = sums.bytes;
        reduce_sum(instruction,
                   {1, lanes.per_repeat, lanes.mask, lanes.mask, lanes.per_repeat, true}, dst,
                   merged);
    } else {
        reduce_sum(instruction, lanes, dst, src);
    }
    registers_of(instruction).sum = element_at(dst.dtype, dst.data);
}

void reduce_max(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                const Operand& src, bool with_index) {
    extreme_of_all(instruction, lanes, Binary::Max, dst, src, with_index);
}

void reduce_min(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                const Operand& src, bool with_index) {
    extreme_of_all(instruction, lanes, Binary::Min, dst, src, with_index);
}

void whole_reduce_sum(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                      const Operand& src) {
    reduce_groups(instruction, lanes, Binary::Add, lanes.per_repeat, dst, src);
}

void whole_reduce_max(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                      const Operand& src, ReduceOrder order) {
    extremes_of_repeats(instruction, lanes, Binary::Max, dst, src, order);
}

void whole_reduce_min(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                      const Operand& src, ReduceOrder order) {
    extremes_of_repeats(instruction, lanes, Binary::Min, dst, src, order);
}

void reduce_repeat(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                   const Operand& src, ReduceType type, ReduceOrder order) {
    if (type == ReduceType::SUM) return whole_reduce_sum(instruction, lanes, dst, src);
    extremes_of_repeats(instruction, lanes, operation_of(type), dst, src, order);
}

void block_reduce_sum(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                      const Operand& src) {
    reduce_blocks(instruction, lanes, Binary::Add, dst, src);
}

void block_reduce_max(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                      const Operand& src) {
    reduce_blocks(instruction, lanes, Binary::Max, dst, src);
}

void block_reduce_min(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                      const Operand& src) {
    reduce_blocks(instruction, lanes, Binary::Min, dst, src);
}

void reduce_data_block(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                       const Operand& src, ReduceType type) {
    reduce_blocks(instruction, lanes, operation_of(type), dst, src);
}

void pair_reduce_sum(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                     const Operand& src) {
    reduce_groups(instruction, lanes, Binary::Add, 2, dst, src);
}

void last_extreme(Instruction& instruction, Output value) {
    value.set_bits(
        instruction.read(registers_of(instruction).extreme, {"ReduceRepeat", "reduce_repeat"})
            .bits);
}

void last_extreme(Instruction& instruction, Output value, Output index) {
    last_extreme(instruction, value);
    index.set_bits(registers_of(instruction).extreme_index);
}

Scalar last_sum(Instruction& instruction, DType) {
    return instruction.read(registers_of(instruction).sum, {"ReduceSum", "reduce_sum"});
}

}  // namespace asc_model::vector
