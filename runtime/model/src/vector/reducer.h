// The tree in which the chip reduces neighbouring lanes.
#pragma once

#include <vector>

#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {

// Reduces the active lanes of one operand. Results are of `dtype`, which is the operand's, except
// that the 950 sums 16-bit integers in 32 bits.
class Reducer {
public:
    using Results = std::vector<std::byte>;

    struct Place {
        int64_t repeat;
        int lane;
    };

    Reducer(Instruction&, const Lanes&, const Operand& src, Binary op, DType dtype);

    // One result for each `group` lanes of each repeat. A group is a power of two.
    Results of_groups(int group) const;
    Results of_repeats() const { return of_groups(lanes_.per_repeat); }
    // Reduces the results of `of_repeats` as repeats of their own, until one is left.
    Scalar combine(Results results) const;
    Scalar of_all() const;

    // The first active lane of a repeat that holds its extreme.
    int find(int64_t repeat, const void* extreme) const;
    // The same for the extreme of all, given those of the repeats.
    Place find(const Results& extremes, const Scalar& extreme) const;

private:
    struct Batch;

    const std::byte* load(int64_t first, int64_t repeats, Batch& batch) const;
    void fold(const std::byte* values, int64_t count, int group, Batch& out) const;
    Scalar extreme_of_span() const;

    Instruction& instruction_;
    const Lanes& lanes_;
    const Operand& src_;
    const Binary op_;
    const DType dtype_;
    const int64_t width_;
    Scalar identity_;
};

}  // namespace asc_model::vector
