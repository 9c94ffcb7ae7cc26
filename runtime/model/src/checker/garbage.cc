// Follows undefined bytes through the footprints of an instruction.
#include "checker/garbage.h"

#include <algorithm>

#include "instruction/runs.h"

namespace asc_model {
namespace {

// Calls `visit` with each part of the garbage that lies within `bytes`.
template <typename Visit>
void within(const std::vector<Garbage>& garbage, Range bytes, Visit&& visit) {
    auto each = std::partition_point(garbage.begin(), garbage.end(),
                                     [&](const Garbage& g) { return g.bytes.end <= bytes.begin; });
    for (; each != garbage.end() && each->bytes.begin < bytes.end; ++each) {
        visit(Garbage{each->bytes.clipped(bytes), each->cause});
    }
}

void append(std::vector<Garbage>& spoiled, Garbage next) {
    Garbage* const last = spoiled.empty() ? nullptr : &spoiled.back();
    if (last && last->cause == next.cause && last->bytes.begin <= next.bytes.begin &&
        next.bytes.begin <= last->bytes.end) {
        last->bytes = last->bytes.hull(next.bytes);
    } else {
        spoiled.push_back(next);
    }
}

void spread_by_lanes(const Instruction& instruction, const Operand& src,
                     const std::vector<Garbage>& garbage, const Operand& dst,
                     std::vector<Garbage>& spoiled) {
    const Lanes& lanes = instruction.lanes;
    const LaneMap& from = src.footprint.map;
    const LaneMap& to = dst.footprint.map;
    // Lanes that are neighbours in both operands.
    const auto follow = [&](int64_t repeat, int first, int end) {
        const Range read =
            Range{from.offset(repeat, first), from.item(repeat, end - 1).end}.shifted(src.address);
        const int64_t first_bit =
            (int64_t{first >> from.group_shift} * from.item_bits) & ~int64_t{7};
        within(garbage, read, [&](Garbage part) {
            const Range bits{first_bit + (part.bytes.begin - read.begin) * 8,
                             first_bit + (part.bytes.end - read.begin) * 8};
            const Range items{bits.begin / from.item_bits, ceil_div(bits.end, from.item_bits)};
            Range hit =
                Range{items.begin << from.group_shift, items.end << from.group_shift}.clipped(
                    {first, end});
            if (to.item_bits < 8) {
                // A byte that also holds the result of a sound lane is given the benefit of the
                // doubt.
                const int per_byte = 8 / to.item_bits;
                hit = {hit.begin == first ? first : round_up(hit.begin, per_byte),
                       hit.end == end ? end : hit.end / per_byte * per_byte};
                if (hit.empty()) return;
            }
            const Range written{to.offset(repeat, static_cast<int>(hit.begin)),
                                to.item(repeat, static_cast<int>(hit.end) - 1).end};
            append(spoiled, {written.shifted(dst.address), part.cause});
        });
    };
    const Instruction::Choice& choice = instruction.choice;
    const bool chosen = &src == choice.if_set || &src == choice.if_clear;
    if (!chosen && lanes.dense && from.packed && to.packed)
        return follow(0, 0, static_cast<int>(lanes.count));
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        LaneMask mask = lanes.mask_of(repeat);
        if (chosen)
            mask = mask & (&src == choice.if_set ? choice.masks[repeat] : ~choice.masks[repeat]);
        for_each_lane_run(mask, [&](int first, int end) { follow(repeat, first, end); }, from, to);
    }
}

void spread_by_moves(const Instruction::Moves& moves, const std::vector<Garbage>& garbage,
                     const Operand& dst, std::vector<Garbage>& spoiled) {
    for (const Instruction::Move& move : moves) {
        within(garbage, move.from, [&](Garbage part) {
            const Range landed = part.bytes.shifted(move.distance);
            if (dst.extent.contains(landed)) append(spoiled, {landed, part.cause});
        });
    }
}

// A byte for each of an operand's extent.
class Marks {
public:
    explicit Marks(const Operand& operand) : operand_(operand), bytes_(operand.extent.size()) {}

    std::byte* at(int64_t address) { return bytes_.data() + (address - operand_.extent.begin); }
    std::byte* first_element() { return at(operand_.address); }

private:
    const Operand& operand_;
    std::vector<std::byte> bytes_;
};

void spread_by_trace(const Instruction& instruction, const Operand& src,
                     const std::vector<Garbage>& garbage, const Operand& dst,
                     std::vector<Garbage>& spoiled) {
    Marks read(src), written(dst);
    for (const Garbage& each : garbage)
        std::fill_n(read.at(each.bytes.begin), each.bytes.size(), std::byte{Instruction::kMark});
    instruction.trace(written.first_element(), src, read.first_element());
    const std::byte* const first = written.at(dst.extent.begin);
    const std::byte* const last = first + dst.extent.size();
    const auto is_marked = [](std::byte mark) { return mark != std::byte{0}; };
    for (const std::byte* end = first; end != last;) {
        const std::byte* const begin = std::find_if(end, last, is_marked);
        end = std::find(begin, last, std::byte{0});
        const Range run = Range{begin - first, end - first}.shifted(dst.extent.begin);
        if (!run.empty()) spoiled.push_back({run, garbage.front().cause});
    }
}

void spread_by_dependence(const Instruction::Dependence& on, const std::vector<Garbage>& garbage,
                          const Operand& dst, std::vector<Garbage>& spoiled) {
    const int64_t from_bits = bits_of(on.src->dtype), to_bits = bits_of(dst.dtype);
    for (const Garbage& part : garbage) {
        const Range bytes = part.bytes.shifted(-on.src->address);
        const Range elements{bytes.begin * 8 / from_bits, ceil_div(bytes.end * 8, from_bits)};
        for (int64_t row = elements.begin / on.pitch; row * on.pitch < elements.end; ++row) {
            const Range columns = elements.shifted(-row * on.pitch).clipped({0, on.pitch});
            const Rows hit = on.reach(dst, row, columns);
            for (int64_t i = 0; i < hit.count; ++i) {
                const Range landed{hit.row(i).begin * to_bits / 8, hit.row(i).end * to_bits / 8};
                const Range inside = landed.shifted(dst.address).clipped(dst.extent);
                if (!inside.empty()) append(spoiled, {inside, part.cause});
            }
        }
    }
}

}  // namespace

void spread(const Instruction& instruction, const Operand& src, const std::vector<Garbage>& garbage,
            const Operand& dst, std::vector<Garbage>& spoiled) {
    const Footprint& from = src.footprint;
    const Footprint& to = dst.footprint;
    if (instruction.trace) return spread_by_trace(instruction, src, garbage, dst, spoiled);
    for (const Instruction::Dependence& on : instruction.dependences) {
        if (on.src == &src) return spread_by_dependence(on, garbage, dst, spoiled);
    }
    if (const auto* moves = &src == instruction.steering ? nullptr : instruction.moves())
        return spread_by_moves(*moves, garbage, dst, spoiled);
    if (from.by_lanes && to.by_lanes)
        return spread_by_lanes(instruction, src, garbage, dst, spoiled);
    if (from.copied && to.copied) {
        for (int64_t i = 0; i < from.rows.count; ++i) {
            const Range row = from.rows.row(i).shifted(src.address);
            const int64_t distance = dst.address + to.rows.row(i).begin - row.begin;
            within(garbage, row, [&](Garbage part) {
                append(spoiled, {part.bytes.shifted(distance), part.cause});
            });
        }
        return;
    }
    for_each_range(dst, instruction.lanes,
                   [&](Range bytes) { append(spoiled, {bytes, garbage.front().cause}); });
}

}  // namespace asc_model
