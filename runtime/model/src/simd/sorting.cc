// Sorts and merges with no branch that depends on a score.
#include "simd/sorting.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#include "simd/kernels.h"

namespace asc_model::simd {
namespace {

// Up to here, comparing every pair of a run is quicker than a sort by digits.
constexpr size_t kLongestCounted = 128;

template <typename Bits>
void rank_bits(int32_t* __restrict ranks, const std::byte* scores, size_t stride, size_t count) {
    constexpr int kSign = 8 * sizeof(Bits) - 1;
    const auto with_stride = [&](auto step) {
        for (size_t i = 0; i < count; ++i) {
            Bits score;
            std::memcpy(&score, scores + i * step, sizeof score);
            const int32_t size = score & ((1u << kSign) - 1), negative = score >> kSign;
            ranks[i] = (size ^ -negative) + negative;
        }
    };
    with_width(stride, with_stride);
}

// From the lowest byte of the keys to the highest. Each has its index below it.
void sort_by_digits(uint32_t* order, const int32_t* ranks, size_t first, size_t count) {
    constexpr int kDigits = 4;
    const auto digit_of = [](uint64_t item, int digit) { return item >> (32 + 8 * digit) & 255; };
    std::vector<uint64_t> items(count), moved(count);
    uint32_t places[kDigits][256] = {};
    for (size_t i = 0; i < count; ++i) {
        const auto key = static_cast<uint64_t>(int64_t{INT32_MAX} - ranks[first + i]);
        items[i] = key << 32 | (first + i);
        for (int digit = 0; digit < kDigits; ++digit) ++places[digit][digit_of(items[i], digit)];
    }
    for (int digit = 0; digit < kDigits; ++digit) {
        uint32_t* const next = places[digit];
        std::exclusive_scan(next, next + 256, next, 0u);
        for (const uint64_t item : items) moved[next[digit_of(item, digit)]++] = item;
        items.swap(moved);
    }
    std::copy(items.begin(), items.end(), order + first);
}

}  // namespace

void rank(int32_t* ranks, DType type, const void* scores, size_t stride, size_t count) {
    (size_of(type) == 2
         ? rank_bits<uint16_t>
         : rank_bits<uint32_t>)(ranks, static_cast<const std::byte*>(scores), stride, count);
}

void sort(uint32_t* order, const int32_t* ranks, size_t count, size_t run) {
    if (run <= kLongestCounted) return kernels().rank_runs(order, ranks, count, run);
    for (size_t first = 0; first < count; first += run) sort_by_digits(order, ranks, first, run);
}

// Each choice waits for the one before it, so vectors have nothing to do here.
Lengths merge(uint32_t* order, const int32_t* ranks, Lengths lengths, bool stops) {
    // A key has the rank above the index, which is inverted so that the earlier list wins a tie.
    constexpr int64_t kNoMore = INT64_MIN;
    const uint32_t total = std::accumulate(lengths.begin(), lengths.end(), 0u);
    std::vector<int64_t> followers(total);
    const auto key_of = [ranks](uint32_t i) { return ranks[i] * (int64_t{1} << 32) + ~i; };
    for (uint32_t i = 1; i < total; ++i) followers[i - 1] = key_of(i);
    int64_t heads[4];
    uint32_t starts[4];
    for (uint32_t list = 0, start = 0; list < 4; start += lengths[list++]) {
        starts[list] = start;
        heads[list] = lengths[list] ? key_of(start) : kNoMore;
        if (lengths[list]) followers[start + lengths[list] - 1] = kNoMore;
    }
    // The heads are kept in descending order, and the newcomer sinks to its place.
    std::sort(heads, heads + 4, std::greater<>());
    int64_t a = heads[0], b = heads[1], c = heads[2], d = heads[3];
    for (uint32_t done = 0; done < total;) {
        const uint32_t index = order[done++] = ~static_cast<uint32_t>(a);
        const int64_t next = followers[index];
        if (stops && next == kNoMore) {
            Lengths taken = lengths;
            for (const int64_t head : {b, c, d}) {
                const uint32_t left = ~static_cast<uint32_t>(head);
                const auto list = std::upper_bound(starts, starts + 4, left) - starts - 1;
                if (head != kNoMore) taken[list] = left - starts[list];
            }
            return taken;
        }
        a = std::max(b, next);
        b = std::max(c, std::min(b, next));
        c = std::max(d, std::min(c, next));
        d = std::min(d, next);
    }
    return lengths;
}

}  // namespace asc_model::simd
