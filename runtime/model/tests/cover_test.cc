// The sets of strided rows that keep the checker's memory small.
#include "checker/cover.h"

#include <doctest/doctest.h>

#include <bitset>
#include <ostream>
#include <random>

using namespace asc_model;

namespace {

std::bitset<1024> bytes_in(const Rows& rows) {
    std::bitset<1024> bytes;
    for (int64_t i = 0; i < rows.count * rows.bytes; ++i)
        bytes.set(rows.row(i / rows.bytes).begin + i % rows.bytes);
    return bytes;
}

}  // namespace

TEST_CASE("joined rows are exactly both, and a cover misses no overlap") {
    std::mt19937 random(7);
    const auto pick = [&](int limit) { return static_cast<int64_t>(random() % limit); };
    const auto some_rows = [&] {
        return Rows{pick(12) * 4, 1 + pick(2) * 3, 1 + pick(4), 8 + pick(2) * 4};
    };
    int joined = 0;
    for (int round = 0; round < 5000; ++round) {
        Rows rows = some_rows();
        const Rows next = some_rows();
        const auto both = bytes_in(rows) | bytes_in(next);
        if (absorb(rows, next)) {
            ++joined;
            REQUIRE(bytes_in(rows) == both);
        }

        Cover cover;
        std::bitset<1024> added;
        for (int i = 0; i < 8; ++i) {
            const Rows each = some_rows();
            if ((added & bytes_in(each)).any()) REQUIRE(cover.may_overlap(each));
            cover.add(each);
            added |= bytes_in(each);
        }
    }
    CHECK(joined > 200);
}

TEST_CASE("a cover is exact for a walk over the tiles of a matrix, by rows or by columns") {
    for (const bool by_rows : {false, true}) {
        Cover cover;
        for (int i = 0; i < 100; ++i) {
            const int row = by_rows ? i / 10 : i % 10;
            const int column = by_rows ? i % 10 : i / 10;
            const Rows tile{row * 16 * 320 + column * 32, 32, 16, 320};
            REQUIRE_FALSE(cover.may_overlap(tile));
            cover.add(tile);
            REQUIRE(cover.may_overlap(tile));
        }
    }
}
