// Selections, transposes and sorts against loops of one element, at every level that this CPU runs.
#include "simd/rearrangement.h"

#include <algorithm>
#include <numeric>

#include "simd/sorting.h"
#include "simd_rig.h"

namespace asc_model::simd {
namespace {

using Bytes = std::vector<uint8_t>;
using Order = std::vector<uint32_t>;

// The elements `place(0)`, `place(1)` and so on, but for those whose place is negative.
template <typename Place>
Bytes picked(const Bytes& src, size_t width, int count, Place place) {
    Bytes result;
    for (int i = 0; i < count; ++i) {
        if (const int at = place(i); at >= 0)
            result.insert(result.end(), &src[at * width], &src[at * width] + width);
    }
    return result;
}

TEST_CASE("a matrix of any shape is transposed") {
    const Bytes src = random_bytes(8 * 40 * 40, 1);
    for (const size_t width : {1, 2, 4, 8}) {
        for (const int rows : {1, 3, 8, 16, 37}) {
            for (const int columns : {1, 4, 17, 32}) {
                Bytes dst(rows * columns * width);
                transpose(width, dst.data(), src.data(), rows, columns);
                CHECK(dst == picked(src, width, rows * columns,
                                    [&](int i) { return i % rows * columns + i / rows; }));
            }
        }
    }
}

TEST_CASE("elements of any width are selected, packed, joined and parted") {
    constexpr int kCount = 16 * 20 + 8;
    const Bytes src = random_bytes(8 * 2 * kCount, 2), bits = random_bytes(kCount / 8, 3);
    const auto is_set = [&](int i) { return bits[i / 8] >> i % 8 & 1; };
    at_each_level([&] {
        for (const size_t width : {1, 2, 4, 8}) {
            CAPTURE(width);
            const uint8_t* const second = &src[kCount * width];
            Bytes one(kCount * width), both(2 * kCount * width);
            select(width, one.data(), bits.data(), src.data(), second, kCount);
            CHECK(one ==
                  picked(src, width, kCount, [&](int i) { return is_set(i) ? i : kCount + i; }));
            select(width, one.data(), bits.data(), src.data(), Source::repeating(second), kCount);
            CHECK(one == picked(src, width, kCount, [&](int i) { return is_set(i) ? i : kCount; }));
            interleave(width, both.data(), src.data(), second, kCount);
            CHECK(both ==
                  picked(src, width, 2 * kCount, [&](int i) { return i % 2 * kCount + i / 2; }));
            deinterleave(width, both.data(), &both[kCount * width], src.data(), kCount);
            CHECK(both == picked(src, width, 2 * kCount,
                                 [&](int i) { return i % kCount * 2 + i / kCount; }));
            if (width == 8) continue;
            both.resize(width * compress(width, both.data(), src.data(), bits.data(), kCount));
            CHECK(both == picked(src, width, kCount, [&](int i) { return is_set(i) ? i : -1; }));
        }
    });
}

// With many ties, and both ends of the range.
std::vector<int32_t> random_ranks(size_t count, std::mt19937& random) {
    std::vector<int32_t> ranks(count);
    for (int32_t& rank : ranks) {
        rank = random() % 8 == 0 ? INT32_MAX : random() % 2 ? random() % 4 : random() >> 1;
        if (random() % 2) rank = -rank;
    }
    return ranks;
}

TEST_CASE("a sort is stable, in runs of any length") {
    std::mt19937 random(4);
    for (const size_t run : {16, 32, 128, 160, 4096}) {
        const std::vector<int32_t> ranks = random_ranks(3 * run, random);
        Order wanted(ranks.size()), order(ranks.size());
        std::iota(wanted.begin(), wanted.end(), 0);
        for (auto first = wanted.begin(); first != wanted.end(); first += run)
            std::stable_sort(first, first + run, [&](int a, int b) { return ranks[a] > ranks[b]; });
        at_each_level([&] {
            sort(order.data(), ranks.data(), ranks.size(), run);
            CHECK(order == wanted);
        });
    }
}

TEST_CASE("a merge takes the greatest head each time, even of lists that are not sorted") {
    std::mt19937 random(5);
    for (int trial = 0; trial < 400; ++trial) {
        const bool stops = trial % 2;
        Lengths lengths, taken = {}, starts;
        for (uint16_t& length : lengths) length = random() % 6;
        std::exclusive_scan(lengths.begin(), lengths.end(), starts.begin(), 0);
        const std::vector<int32_t> ranks = random_ranks(starts[3] + lengths[3], random);
        const auto head = [&](int list) { return starts[list] + taken[list]; };
        Order wanted, order(ranks.size());
        while (wanted.size() < ranks.size()) {
            int best = -1;
            for (int list = 0; list < 4; ++list) {
                if (taken[list] < lengths[list] &&
                    (best < 0 || ranks[head(list)] > ranks[head(best)]))
                    best = list;
            }
            wanted.push_back(head(best));
            if (++taken[best] == lengths[best] && stops) break;
        }
        CHECK(merge(order.data(), ranks.data(), lengths, stops) == taken);
        order.resize(wanted.size());
        CHECK(order == wanted);
    }
}

}  // namespace
}  // namespace asc_model::simd
