// Gives a nest the simplest footprint that has its bytes.
#include "instruction/nest.h"

#include <algorithm>

#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model {
namespace {

// No memory of a core has so many blocks, so the other operand of such a copy is refused.
constexpr int64_t kMostPlaces = 1 << 20;

// The same bytes in as few loops as can be, and in no certain order.
Nest simplified(Nest nest) {
    std::sort(nest.loops.begin(), nest.loops.end(),
              [](const Nest::Loop& a, const Nest::Loop& b) { return a.stride < b.stride; });
    Nest result{nest.offset, nest.bytes, {}};
    for (const Nest::Loop& loop : nest.loops) {
        if (loop.count == 1) continue;
        Nest::Loop* const inner = result.loops.empty() ? nullptr : &result.loops.back();
        if (!inner && loop.stride <= result.bytes) {
            result.bytes += bounded_product(loop.count - 1, loop.stride);
        } else if (inner && bounded_product(inner->count, inner->stride) == loop.stride) {
            inner->count = bounded_product(inner->count, loop.count);
        } else {
            result.loops.push_back(loop);
        }
    }
    return result;
}

}  // namespace

Nest Nest::of_any_strides(int64_t offset, int64_t bytes, std::vector<Loop> loops) {
    for (Loop& loop : loops) {
        if (loop.stride >= 0) continue;
        loop.stride = -loop.stride;
        offset -= bounded_product(std::max<int64_t>(loop.count - 1, 0), loop.stride);
    }
    return {offset, bytes, std::move(loops)};
}

int64_t Nest::runs() const {
    int64_t count = bytes != 0;
    for (const Loop& loop : loops) count = bounded_product(count, loop.count);
    return count;
}

bool Nest::overlaps_itself() const {
    if (runs() == 0) return false;
    std::vector<Loop> sorted = loops;
    std::sort(sorted.begin(), sorted.end(), [](Loop a, Loop b) { return a.stride < b.stride; });
    int64_t span = bytes;
    bool interleaves = false;
    for (const Loop& loop : sorted) {
        interleaves |= loop.count > 1 && loop.stride < span;
        span += bounded_product(loop.count - 1, loop.stride);
    }
    if (!interleaves || bounded_product(runs(), bytes) > span) return interleaves;
    std::vector<int64_t> starts;
    for_each([&](int64_t at) { starts.push_back(at); });
    std::sort(starts.begin(), starts.end());
    const auto too_near = [&](int64_t a, int64_t b) { return b - a < bytes; };
    return std::adjacent_find(starts.begin(), starts.end(), too_near) != starts.end();
}

Footprint footprint::of_nest(Instruction& instruction, Nest nest) {
    if (nest.runs() == 0) return of_rows({0, 0, 0, 0});
    nest = simplified(std::move(nest));
    int64_t span = nest.bytes;
    for (const Nest::Loop& loop : nest.loops) span += bounded_product(loop.count - 1, loop.stride);
    Footprint footprint = of_rows({nest.offset, span, 1, 0});
    if (nest.runs() > kMostPlaces || span >= bounded_offset(INT64_MAX)) return footprint;
    if (nest.loops.size() == 1) {
        footprint.rows = {nest.offset, nest.bytes, nest.loops[0].count, nest.loops[0].stride};
    } else if (!nest.loops.empty() && instruction.core.launch.warnings) {
        std::vector<Range>& places = instruction.place_lists.emplace_front();
        nest.for_each([&](int64_t at) { places.push_back({at, at + nest.bytes}); });
        footprint.places = &places;
    }
    return footprint;
}

Footprint footprint::of_nests(Instruction& instruction, Nest first, Nest second) {
    if (first.runs() == 0 || second.runs() == 0)
        return of_nest(instruction, std::move(first.runs() == 0 ? second : first));
    Range hull{0, 0};
    std::vector<Range> places;
    for (const Footprint& part : {of_nest(instruction, first), of_nest(instruction, second)}) {
        hull = hull.hull(part.rows.extent());
        if (!instruction.core.launch.warnings) continue;
        if (part.places) places.insert(places.end(), part.places->begin(), part.places->end());
        for (int64_t i = 0; !part.places && i < part.rows.count; ++i)
            places.push_back(part.rows.row(i));
    }
    Footprint footprint = of_rows({hull.begin, hull.size(), 1, 0});
    if (!places.empty())
        footprint.places = &instruction.place_lists.emplace_front(std::move(places));
    return footprint;
}

}  // namespace asc_model
