// How the sorting instructions lay out a score and what travels with it.
#pragma once

#include "vector/unit.h"

namespace asc_model::vector {

// On the 310P a record is a region proposal of eight elements. Elsewhere it is a score, and a
// uint32 index from its fourth byte.
struct Records {
    static constexpr int kY1Field = 1, kScoreField = 4, kLabelField = 5;

    Records(const Instruction& instruction, DType dtype)
        : dtype(dtype),
          proposals(instruction.core.is(Generation::Ascend310P)),
          bytes(proposals ? 8 * size_of(dtype) : 8),
          per_repeat(proposals ? 16 : 32),
          score(proposals ? kScoreField * size_of(dtype) : 0),
          index_low(!proposals                ? 4
                    : dtype == DType::Float16 ? 2 * kY1Field
                                              : 4 * kLabelField),
          index_high(proposals && dtype == DType::Float16 ? 2 * kLabelField : index_low + 2) {}

    DType dtype;
    bool proposals;
    int64_t bytes;
    int64_t per_repeat;
    // Offsets in bytes. A proposal of float16 has no field wide enough for a whole index.
    int64_t score, index_low, index_high;
};

}  // namespace asc_model::vector
