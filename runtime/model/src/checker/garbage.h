// How undefined bytes spread from an instruction's sources to its destination.
#pragma once

#include <vector>

#include "checker/origins.h"

namespace asc_model {

// Bytes of a local memory that hold no defined value, and the access that is to blame.
struct Garbage {
    Range bytes;
    OriginId cause;
};

// Appends the bytes of `dst` that depend on garbage in `src`, which is sorted. An element depends
// on its own lanes, and a copied or moved byte on its source. Any other result depends on all that
// was read.
void spread(const Instruction&, const Operand& src, const std::vector<Garbage>&, const Operand& dst,
            std::vector<Garbage>& spoiled);

}  // namespace asc_model
