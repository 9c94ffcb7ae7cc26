// Sets of bytes as strided rows, which is how a kernel's tiles lie in global memory.
#pragma once

#include "instruction/footprint.h"

namespace asc_model {

// Grows `rows` to hold `next` too, if the two together are still rows.
bool absorb(Rows& rows, const Rows& next);

// A set of a fixed size that holds all the bytes added to it. It is exact for the usual walks over
// the tiles of a matrix, and holds more than it was given when they are too irregular.
class Cover {
public:
    void add(Rows);
    bool may_overlap(const Rows&) const;

private:
    static constexpr int kCapacity = 4;

    Rows parts_[kCapacity];
    int size_ = 0;
};

}  // namespace asc_model
