// Sorts and merges of records by descending score. Records of equal score keep their order.
#include <algorithm>
#include <numeric>
#include <vector>

#include "asc_model/api_types.h"
#include "simd/sorting.h"
#include "vector/moves.h"
#include "vector/records.h"
#include "vector/words.h"

namespace asc_model::vector {
namespace {

constexpr int kLists = 4;
constexpr int64_t kLongestList = 4095;

using Order = std::vector<uint32_t>;

// The order that sorts each `run` of `count` scores, which lie `stride` bytes apart.
Order sorted_order(DType dtype, const std::byte* scores, int64_t stride, int64_t count,
                   int64_t run) {
    std::vector<int32_t> ranks(count);
    simd::rank(ranks.data(), dtype, scores, stride, count);
    Order order(count);
    simd::sort(order.data(), ranks.data(), count, run);
    return order;
}

void sort_scores(Instruction& instruction, const Operand& dst, const Operand& scores,
                 const Operand& indices, bool all_together) {
    const Records layout(instruction, dst.dtype);
    const int64_t count = dst.extent.size() / layout.bytes, width = size_of(dst.dtype);
    // On the 310P the scores are in proposals already, and the other fields travel with them.
    const int64_t stride = layout.proposals ? layout.bytes : width;
    const int64_t kept = layout.proposals ? layout.score + width : width;
    const Order order = sorted_order(dst.dtype, scores.data + layout.score, stride, count,
                                     all_together ? count : layout.per_repeat);
    std::vector<std::byte> records(count * layout.bytes);
    // Copies of what the loop reads, since its stores might alias anything else.
    with_width(kept, [=, record = records.data(), next = order.data(), values = scores.data,
                      words = indices.data](auto bytes) mutable {
        for (int64_t i = 0; i < count; ++i, record += layout.bytes) {
            const int64_t place = next[i];
            std::memcpy(record, values + place * stride, bytes);
            std::memcpy(record + layout.index_low, words + 4 * place, 2);
            std::memcpy(record + layout.index_high, words + 4 * place + 2, 2);
        }
    });
    std::copy(records.begin(), records.end(), dst.data);
}

// Appends to `out` where each record of one merge lies in UB, and gives how many it took from each
// list. Those start at `starts`.
simd::Lengths merge(const Records& layout, Order& out, const std::byte* ub, const int64_t* starts,
                    simd::Lengths lengths, bool stops) {
    const int64_t total = std::accumulate(lengths.begin(), lengths.end(), 0);
    std::vector<int32_t> ranks(total);
    Order places(total), order(total);
    for (int64_t list = 0, first = 0; list < kLists; first += lengths[list++]) {
        const uint32_t start = starts[list], bytes = layout.bytes, length = lengths[list];
        simd::rank(ranks.data() + first, layout.dtype, ub + start + layout.score, bytes, length);
        for (uint32_t i = 0; i < length; ++i) places[first + i] = start + i * bytes;
    }
    const simd::Lengths taken = simd::merge(order.data(), ranks.data(), lengths, stops);
    order.resize(std::accumulate(taken.begin(), taken.end(), 0));
    for (uint32_t& each : order) each = places[each];
    out.insert(out.end(), order.begin(), order.end());
    return taken;
}

}  // namespace

void sort32(Instruction& instruction, const Operand& dst, const Operand& scores,
            const Operand& indices) {
    // Each operand starts at a multiple of what one repeat takes of it.
    const std::pair<const Operand*, int64_t> steps[] = {{&dst, kRepeatBytes},
                                                        {&scores, 32 * size_of(scores.dtype)},
                                                        {&indices, 32 * sizeof(uint32_t)}};
    for (const auto& [operand, step] : steps) {
        if (operand->address % step == 0 || !instruction.should_warn(Kind::Misaligned)) continue;
        instruction.warn(Kind::Misaligned,
                         concat("is given ", instruction.describe(*operand, operand->extent),
                                ", which does not start at a multiple of ", step),
                         "Give the sort's tensors their buffers first, in whole repeats.");
    }
    sort_scores(instruction, dst, scores, indices, false);
}

void sort(Instruction& instruction, const Operand& dst, const Operand& scores,
          const Operand& indices, bool full) {
    sort_scores(instruction, dst, scores, indices, full);
}

void sort_proposals(Instruction& instruction, const Operand& dst, const Operand& src) {
    const Records layout(instruction, dst.dtype);
    const int64_t count = src.extent.size() / layout.bytes;
    Order order =
        sorted_order(src.dtype, src.data + layout.score, layout.bytes, count, layout.per_repeat);
    move_items(instruction, count, layout.bytes, every(layout.bytes, dst.data),
               [=, first = src.data, order = std::move(order)](int64_t i) {
                   return first + order[i] * layout.bytes;
               });
}

void merge_sort(Instruction& instruction, const Tensor& dst,
                const AscendC::MrgSortSrcListFields& sources, const AscendC::MrgSort4Info& info) {
    static constexpr Parameter kSources{{"src", "sort_list"}, 1, Access::Read, only_in(Memory::UB)};
    if (info.validBit != 3 && info.validBit != 7 && info.validBit != 15) {
        instruction.fail(Kind::Parameter,
                         concat("is given ", info.validBit, " for ",
                                instruction.spell({"validBit", "valid_bit"})),
                         "Pass 3, 7 or 15, to merge two, three or four lists.");
    }
    const Records layout(instruction, dst.dtype);
    const LocalHandle* const handles[] = {&sources.src1, &sources.src2, &sources.src3,
                                          &sources.src4};
    const int count = __builtin_popcount(info.validBit);
    const int64_t step =
        std::accumulate(info.elementLengths, info.elementLengths + count, int64_t{0}) *
        layout.bytes;

    bool repeatable = count == kLists && !info.ifExhaustedSuspension;
    bool stops_at_once = false;
    int64_t starts[kLists] = {};
    simd::Lengths lengths = {};
    for (int i = 0; i < count; ++i) {
        const int64_t length = info.elementLengths[i];
        instruction.require_range({"elementLengths", "element_lengths"}, length, 0, kLongestList);
        if (handles[i]->memory == kNone && length > 0) {
            instruction.fail(
                Kind::Parameter,
                concat("is to merge ", count, " lists, but `src", i + 1, "` is no tensor"),
                concat("Pass 3 for ", instruction.spell({"validBit", "valid_bit"}),
                       " to merge two lists, and 7 for three."));
        }
        repeatable &= length == info.elementLengths[0] &&
                      handles[i]->address == handles[0]->address + i * length * layout.bytes;
        Footprint rows = footprint::of_rows({0, length * layout.bytes, info.repeatTimes, step});
        rows.alignment = layout.bytes;
        const Operand& list = instruction.bind(kSources, *handles[i], dst.dtype, rows);
        if (length > 0) starts[i] = list.address;
        lengths[i] = length;
        stops_at_once |= length == 0 && info.ifExhaustedSuspension;
    }
    if (info.repeatTimes > 1 && !repeatable) {
        instruction.fail(Kind::Parameter,
                         concat("cannot run ", info.repeatTimes, " repeats on these lists"),
                         "Repeats need four adjoining lists of one length, and a merge that does "
                         "not stop early.");
    }
    if (stops_at_once) lengths = {};
    const std::byte* const ub = instruction.core.memory(Memory::UB);
    Order merged;
    for (int64_t repeat = 0; repeat < info.repeatTimes; ++repeat) {
        const simd::Lengths taken =
            merge(layout, merged, ub, starts, lengths, info.ifExhaustedSuspension);
        if (info.ifExhaustedSuspension) registers_of(instruction).merged = taken;
        for (int64_t& start : starts) start += step;
    }
    const int64_t records = merged.size();
    Footprint rows = footprint::of_rows({0, records * layout.bytes, 1, 0});
    if (layout.proposals) rows.alignment = layout.bytes;
    move_items(instruction, records, layout.bytes,
               every(layout.bytes, instruction.bind(dst, rows).data),
               [ub, merged = std::move(merged)](int64_t i) { return ub + merged[i]; });
}

void merge_sort(Instruction& instruction, const Tensor& dst,
                const AscendC::MrgSortSrcListFields& sources, const uint16_t* lengths,
                uint32_t* taken, int64_t valid_bits, int64_t repeats, bool stops) {
    merge_sort(instruction, dst, sources, {lengths, stops, valid_bits, repeats});
    if (const auto& merged = registers_of(instruction).merged; stops && merged)
        std::copy(merged->begin(), merged->end(), taken);
}

void last_merged(Instruction& instruction, uint16_t& first, uint16_t& second, uint16_t& third,
                 uint16_t& fourth) {
    const auto taken = instruction.read(registers_of(instruction).merged, {"MrgSort", "mrg_sort"});
    first = taken[0], second = taken[1], third = taken[2], fourth = taken[3];
}

void proposal_concat(Instruction& instruction, const Operand& dst, const Operand& src) {
    const Rows& fields = dst.footprint.rows;
    move_items(instruction, fields.count, fields.bytes,
               every(fields.stride, dst.data + fields.offset), every(fields.bytes, src.data));
}

void proposal_extract(Instruction& instruction, const Operand& dst, const Operand& src) {
    const Rows& fields = src.footprint.rows;
    move_items(instruction, fields.count, fields.bytes, every(fields.bytes, dst.data),
               every(fields.stride, src.data + fields.offset));
}

void concat_scores(Instruction& instruction, LocalHandle& concat, const Tensor& src,
                   const Tensor& space, int64_t repeats) {
    if (!instruction.core.is(Generation::Ascend310P)) {
        concat = src.handle;
        return;
    }
    const footprint::Of of{instruction, src.dtype};
    const Operand& scores = instruction.bind(src, footprint::scores(of, repeats));
    proposal_concat(instruction, instruction.bind(space, footprint::concatenated(of, repeats)),
                    scores);
    concat = space.handle;
}

void extract(Instruction& instruction, const Operand& scores, const Operand& indices,
             const Operand& records) {
    const Records layout(instruction, scores.dtype);
    // In halves of 16 bits, because a proposal of float16 keeps an index in two fields.
    const int64_t count = records.extent.size() / layout.bytes,
                  score_halves = size_of(scores.dtype) / 2, halves = score_halves + 2;
    const auto from = [=](int64_t i) {
        const int64_t half = i % halves;
        const int64_t offset = half < score_halves    ? layout.score + 2 * half
                               : half == score_halves ? layout.index_low
                                                      : layout.index_high;
        return records.data + i / halves * layout.bytes + offset;
    };
    const auto to = [=](int64_t i) {
        const int64_t record = i / halves, half = i % halves;
        return half < score_halves ? scores.data + 2 * (record * score_halves + half)
                                   : indices.data + 2 * (2 * record + half - score_halves);
    };
    if (layout.proposals) return move_items(instruction, count * halves, 2, to, from);
    const Original pairs(records, scores, indices);
    if (scores.dtype == DType::Float32) {
        simd::deinterleave(4, scores.data, indices.data, pairs.data(), count);
    } else {
        std::vector<uint32_t> words(count);
        std::vector<uint16_t> unused(count);
        simd::deinterleave(4, words.data(), indices.data, pairs.data(), count);
        simd::deinterleave(2, scores.data, unused.data(), words.data(), count);
    }
    note_items(instruction, count * halves, 2, to, from);
}

int64_t elements_in_records(Instruction& instruction, int64_t records, DType dtype) {
    return records * Records(instruction, dtype).bytes / size_of(dtype);
}

}  // namespace asc_model::vector
