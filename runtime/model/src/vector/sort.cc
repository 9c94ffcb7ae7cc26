// Sorts and merges of records by descending score. Records of equal score keep their order.
#include <algorithm>
#include <numeric>
#include <vector>

#include "asc_model/api_types.h"
#include "vector/records.h"
#include "vector/words.h"

namespace asc_model::vector {
namespace {

constexpr int kLists = 4;
constexpr int64_t kLongestList = 4095;
constexpr unsigned kInUb = 1 << index(Memory::UB);

// An integer that orders as the score does. Both zeros are equal, and a NaN lies beyond infinity.
int32_t rank_of(const Records& layout, const std::byte* record) {
    const int bits = bits_of(layout.dtype);
    const uint64_t score = element_at(layout.dtype, record + layout.score).bits;
    const auto size = static_cast<int32_t>(score & ((uint64_t{1} << (bits - 1)) - 1));
    return score >> (bits - 1) ? -size : size;
}

// Sorts each `run` records of `src` into `dst`, which it does not overlap.
void sort_runs(const Records& layout, std::byte* dst, const std::vector<std::byte>& src,
               int64_t run) {
    // Each key has the rank above the place, so the keys differ and any sort is stable.
    std::vector<int64_t> keys(src.size() / layout.bytes);
    for (size_t i = 0; i < keys.size(); ++i)
        keys[i] = -int64_t{rank_of(layout, &src[i * layout.bytes])} * (int64_t{1} << 32) + i;
    for (auto first = keys.begin(); first != keys.end(); first += run)
        std::sort(first, first + run);
    for (const int64_t key : keys)
        dst = std::copy_n(&src[static_cast<uint32_t>(key) * layout.bytes], layout.bytes, dst);
}

// Copies `count` items of `bytes` between two strided rows.
void copy_strided(std::byte* dst, int64_t dst_stride, const std::byte* src, int64_t src_stride,
                  int64_t count, int64_t bytes) {
    with_width(bytes, [&](auto width) {
        for (int64_t i = 0; i < count; ++i)
            std::memmove(dst + i * dst_stride, src + i * src_stride, width);
    });
}

void sort_scores(Instruction& instruction, const Operand& dst, const Operand& scores,
                 const Operand& indices, bool all_together) {
    const Records layout(instruction, dst.dtype);
    const int64_t count = dst.extent.size() / layout.bytes, width = size_of(dst.dtype);
    if (count == 0) return;
    std::vector<std::byte> records(count * layout.bytes);
    if (layout.proposals) {
        std::copy_n(scores.data, scores.extent.end - scores.address, records.begin());
    } else {
        copy_strided(records.data(), layout.bytes, scores.data, width, count, width);
    }
    copy_strided(&records[layout.index_low], layout.bytes, indices.data, 4, count, 2);
    copy_strided(&records[layout.index_high], layout.bytes, indices.data + 2, 4, count, 2);
    sort_runs(layout, dst.data, records, all_together ? count : layout.per_repeat);
}

// Merges one set of lists into `out`, and gives the number of records that it took from each.
std::array<uint16_t, kLists> merge(const Records& layout, std::vector<std::byte>& out,
                                   const std::byte* const* lists, const AscendC::MrgSort4Info& info,
                                   int count) {
    std::array<uint16_t, kLists> taken{};
    for (;;) {
        const std::byte* best = nullptr;
        int winner = 0;
        for (int i = 0; i < count; ++i) {
            if (taken[i] == info.elementLengths[i]) {
                if (info.ifExhaustedSuspension) return taken;
                continue;
            }
            const std::byte* head = lists[i] + taken[i] * layout.bytes;
            if (!best || rank_of(layout, head) > rank_of(layout, best)) best = head, winner = i;
        }
        if (!best) return taken;
        out.insert(out.end(), best, best + layout.bytes);
        ++taken[winner];
    }
}

}  // namespace

void sort32(Instruction& instruction, const Operand& dst, const Operand& scores,
            const Operand& indices) {
    sort_scores(instruction, dst, scores, indices, false);
}

void sort(Instruction& instruction, const Operand& dst, const Operand& scores,
          const Operand& indices, bool full) {
    sort_scores(instruction, dst, scores, indices, full);
}

void sort_proposals(Instruction& instruction, const Operand& dst, const Operand& src) {
    const Records layout(instruction, dst.dtype);
    sort_runs(layout, dst.data, {src.data, src.data + src.extent.size()}, layout.per_repeat);
}

void merge_sort(Instruction& instruction, const Tensor& dst,
                const AscendC::MrgSortSrcListFields& sources, const AscendC::MrgSort4Info& info) {
    static constexpr Parameter kSources{{"src", "sort_list"}, 1, Access::Read, kInUb};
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
    const std::byte* lists[kLists];
    for (int i = 0; i < count; ++i) {
        const int64_t length = info.elementLengths[i];
        instruction.require_range({"elementLengths", "element_lengths"}, length, 0, kLongestList);
        repeatable &= length == info.elementLengths[0] &&
                      handles[i]->address == handles[0]->address + i * length * layout.bytes;
        Footprint rows = footprint::of_rows({0, length * layout.bytes, info.repeatTimes, step});
        rows.alignment = layout.bytes;
        lists[i] = instruction.bind(kSources, *handles[i], dst.dtype, rows).data;
    }
    if (info.repeatTimes > 1 && !repeatable) {
        instruction.fail(Kind::Parameter,
                         concat("cannot run ", info.repeatTimes, " repeats on these lists"),
                         "Repeats need four adjoining lists of one length, and a merge that does "
                         "not stop early.");
    }
    std::vector<std::byte> merged;
    for (int64_t repeat = 0; repeat < info.repeatTimes; ++repeat) {
        const std::array<uint16_t, kLists> taken = merge(layout, merged, lists, info, count);
        if (info.ifExhaustedSuspension) registers_of(instruction).merged = taken;
        for (int i = 0; i < count; ++i) lists[i] += step;
    }
    Footprint rows = footprint::of_rows({0, static_cast<int64_t>(merged.size()), 1, 0});
    if (layout.proposals) rows.alignment = layout.bytes;
    std::copy(merged.begin(), merged.end(), instruction.bind(dst, rows).data);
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
    const auto taken =
        read_register(instruction, registers_of(instruction).merged, {"MrgSort", "mrg_sort"});
    first = taken[0], second = taken[1], third = taken[2], fourth = taken[3];
}

void proposal_concat(Instruction&, const Operand& dst, const Operand& src) {
    const Rows& fields = dst.footprint.rows;
    copy_strided(dst.data + fields.offset, fields.stride, src.data, fields.bytes, fields.count,
                 fields.bytes);
}

void proposal_extract(Instruction&, const Operand& dst, const Operand& src) {
    const Rows& fields = src.footprint.rows;
    copy_strided(dst.data, fields.bytes, src.data + fields.offset, fields.stride, fields.count,
                 fields.bytes);
}

void concat_scores(Instruction& instruction, LocalHandle& concat, const Tensor& src,
                   const Tensor& space, int64_t repeats) {
    if (!runs_on(instruction, Generation::Ascend310P)) {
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
    const int64_t count = records.extent.size() / layout.bytes, width = size_of(scores.dtype);
    const std::vector<std::byte> kept(records.data, records.data + records.extent.size());
    if (count == 0) return;
    copy_strided(scores.data, width, &kept[layout.score], layout.bytes, count, width);
    copy_strided(indices.data, 4, &kept[layout.index_low], layout.bytes, count, 2);
    copy_strided(indices.data + 2, 4, &kept[layout.index_high], layout.bytes, count, 2);
}

int64_t elements_in_records(Instruction& instruction, int64_t records, DType dtype) {
    return records * Records(instruction, dtype).bytes / size_of(dtype);
}

}  // namespace asc_model::vector
