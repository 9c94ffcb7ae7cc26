// Runs of bytes in nested loops, as a copy of a matrix or of a slice touches them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "instruction/footprint.h"

namespace asc_model {

struct Nest {
    struct Loop {
        int64_t count;
        int64_t stride;  // In bytes, and not negative.
    };

    int64_t offset;
    int64_t bytes;            // Of each run.
    std::vector<Loop> loops;  // The innermost first.

    // The same bytes as those of loops whose strides may be negative.
    static Nest of_any_strides(int64_t offset, int64_t bytes, std::vector<Loop> loops);

    // The number of runs, or a number beyond every memory if it is greater.
    int64_t runs() const;

    // Whether two of its runs share a byte. It must be known to lie within a memory.
    bool overlaps_itself() const;

    // Calls `visit` with the offset of each run, in order.
    template <typename Visit>
    void for_each(Visit&& visit) const {
        if (runs() != 0) walk(loops.size(), offset, visit);
    }

private:
    template <typename Visit>
    void walk(size_t depth, int64_t start, Visit& visit) const {
        if (depth == 0) return visit(start);
        const Loop& loop = loops[depth - 1];
        for (int64_t i = 0; i < loop.count; ++i) walk(depth - 1, start + i * loop.stride, visit);
    }
};

// A product of two sizes, bounded as an offset is.
constexpr int64_t bounded_product(int64_t a, int64_t b) {
    return b != 0 && a > INT64_MAX / b ? bounded_offset(INT64_MAX) : bounded_offset(a * b);
}

namespace footprint {

// The bytes of a nest. An instruction may have any number of these.
Footprint of_nest(Instruction&, Nest);
// The bytes of two, such as the whole strips of a matrix and a narrower last one.
Footprint of_nests(Instruction&, Nest, Nest);

}  // namespace footprint
}  // namespace asc_model
