// Instructions whose addresses are data: they move elements or blocks by offsets.
#include <algorithm>
#include <vector>

#include "instruction/runs.h"
#include "vector/moves.h"
#include "vector/spans.h"

namespace asc_model::vector {
namespace {

using Offsets = std::vector<uint32_t>;

void append_offsets(Offsets& offsets, const std::byte* first, int64_t count) {
    const auto* const words = reinterpret_cast<const uint32_t*>(first);
    offsets.insert(offsets.end(), words, words + count);
}

// The runs of whole grains within `hull` that the offsets lead into. A grain is a power of two.
std::vector<Range> places_of(const Offsets& offsets, int64_t base, Range hull, int64_t grain) {
    const int shift = __builtin_ctzll(grain);
    const int64_t first = hull.begin >> shift;
    std::vector<char> touched(ceil_div(hull.end, grain) - first);
    char* const grains = touched.data();
    for (const uint32_t offset : offsets) grains[((base + offset) >> shift) - first] = 1;
    std::vector<Range> places;
    for (auto end = touched.begin(); end != touched.end();) {
        const auto begin = std::find(end, touched.end(), 1);
        end = std::find(begin, touched.end(), 0);
        const Range run = Range{begin - touched.begin(), end - touched.begin()}.shifted(first);
        places.push_back(Range{run.begin << shift, run.end << shift}.clipped(hull));
    }
    return places;
}

// Checks the offsets, and makes the items of `bytes` that they lead to the tensor's footprint.
const Operand& bind_places(Instruction& instruction, const Tensor& tensor, const Offsets& offsets,
                           int64_t base, int64_t bytes) {
    if (offsets.empty()) return instruction.bind(tensor, footprint::of_rows({0, 0, 0, 0}));
    const simd::Survey survey = simd::survey(offsets.data(), offsets.size());
    for (size_t i = 0; (survey.bits | base) % bytes != 0 && i < offsets.size(); ++i) {
        if ((base + offsets[i]) % bytes == 0) continue;
        instruction.fail(
            Kind::Misaligned,
            concat("has an offset of ", base + offsets[i], " bytes into ",
                   instruction.name_of(tensor.parameter), ", which is not a multiple of ", bytes),
            concat("Offsets count bytes. Multiply each index by ", bytes, "."));
    }
    const Range hull{base + survey.least, base + survey.greatest + bytes};
    Footprint footprint = footprint::of_rows({hull.begin, hull.size(), 1, 0});
    if (!instruction.core.launch.warnings) return instruction.bind(tensor, footprint);
    // They are listed once the hull is known to lie in UB, which is read in whole blocks.
    std::vector<Range>& places = instruction.place_lists.emplace_front();
    footprint.places = &places;
    const Operand& operand = instruction.bind(tensor, footprint);
    places = places_of(offsets, base, hull, operand.access == Access::Read ? kBlockBytes : bytes);
    return operand;
}

// Neighbouring items of the operand that has no offsets.
struct Run {
    std::byte* first;
    int64_t count;
};

// Moves one item for every `step` lanes, between `regular` and the places that `steering` gives.
void move_by_offsets(Instruction& instruction, const Lanes& lanes, int step, const Operand& regular,
                     const Tensor& tensor, const Operand& steering, int64_t base) {
    const int64_t width = size_of(regular.dtype), bytes = step * width;
    std::vector<Run> runs;
    Offsets offsets;
    offsets.reserve(std::min<int64_t>(lanes.count / step, steering.extent.size()));
    const auto collect = [&](int64_t count, std::byte* first, const std::byte* own) {
        runs.push_back({first, count / step});
        append_offsets(offsets, own, count / step);
    };
    for_each_run(lanes, collect, regular, steering);
    const Operand& indexed = bind_places(instruction, tensor, offsets, base, bytes);
    if (offsets.empty()) return;

    const bool gathers = indexed.access == Access::Read;
    const Original source = gathers ? Original(indexed, regular) : Original(regular, indexed);
    const uint32_t* own = offsets.data();
    for (const auto [first, count] : runs) {
        if (gathers) {
            simd::gather(bytes, first, source.data() + base, own, count);
        } else {
            simd::scatter(bytes, indexed.data + base, source.data() + (first - regular.data), own,
                          count);
        }
        own += count;
    }

    instruction.steering = &steering;
    note_moves(instruction, [gathers, bytes, table = indexed.data + base, runs = std::move(runs),
                             offsets = std::move(offsets)](auto visit) {
        auto offset = offsets.begin();
        for (const auto [first, count] : runs) {
            for (const std::byte* item = first; item < first + count * bytes; item += bytes) {
                const std::byte* const place = table + *offset++;
                gathers ? visit(item, place, bytes) : visit(place, item, bytes);
            }
        }
    });
}

}  // namespace

void gather(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Tensor& src,
            const Operand& offsets, int64_t base) {
    move_by_offsets(instruction, lanes, 1, dst, src, offsets, base);
}

void gather_blocks(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                   const Tensor& src, const Operand& offsets) {
    move_by_offsets(instruction, lanes, kBlockBytes / size_of(dst.dtype), dst, src, offsets, 0);
}

void scatter(Instruction& instruction, const Lanes& lanes, const Tensor& dst, const Operand& src,
             const Operand& offsets, int64_t base) {
    move_by_offsets(instruction, lanes, 1, src, dst, offsets, base);
}

void bilinear_interpolation(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                            const Tensor& src0, const Operand& offsets, const Operand& weights,
                            int64_t terms, bool weight_per_block, int64_t repeat_stride) {
    constexpr int64_t kBlocks = kRepeatBytes / kBlockBytes;
    const int64_t width = size_of(dst.dtype), per_block = kBlockBytes / width;
    if (repeat_stride % per_block != 0) {
        instruction.fail(Kind::Misaligned, concat("has repeats ", repeat_stride, " elements apart"),
                         concat("Make ", instruction.spell({"vROffset", "v_r_offset"}),
                                " a multiple of ", per_block, "."));
    }
    const int64_t count = offsets.extent.size() / sizeof(uint32_t);
    Offsets places;
    append_offsets(places, offsets.data, count);
    const std::byte* const blocks = bind_places(instruction, src0, places, 0, kBlockBytes).data;

    const Alu alu(instruction, dst.dtype, lanes.per_repeat);
    // In count mode the lanes may ask for more repeats than there are offsets for.
    const int64_t repeats = std::min(lanes.repeats, count / kBlocks / terms);
    for (int64_t repeat = 0; repeat < repeats; ++repeat) {
        Buffer sum, values, factors;
        for (int64_t term = repeat * terms; term < (repeat + 1) * terms; ++term) {
            for (int64_t block = 0; block < kBlocks; ++block) {
                const int64_t number = term * kBlocks + block;
                std::memcpy(values.bytes + block * kBlockBytes, blocks + places[number],
                            kBlockBytes);
                simd::fill(width, factors.bytes + block * kBlockBytes,
                           weights.data + (weight_per_block ? number : term) * width, per_block);
            }
            const bool first = term == repeat * terms;
            alu(Binary::Mul, first ? sum : values, values, factors);
            if (!first) alu(Binary::Add, sum, sum, values);
        }
        write_repeat(dst, repeat, lanes.mask_of(repeat), sum.bytes);
    }
}

}  // namespace asc_model::vector
