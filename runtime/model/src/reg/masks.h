// Moves the bits of masks.
#pragma once

#include "reg/unit.h"

namespace asc_model::reg {

inline void copy_bit(Mask& to, int to_bit, const Mask& from, int from_bit) {
    include(to.bits, to_bit, has(from.bits, from_bit));
    include(to.undefined, to_bit, has(from.undefined, from_bit));
}

// Each `step`th bit, in the first bytes of a register. A byte is undefined if any of its bits is.
inline Register packed_bits(const Mask& mask, int step) {
    Mask kept{{}, {}};
    for (int bit = 0; bit < kRegisterBytes / step; ++bit) copy_bit(kept, bit, mask, bit * step);
    Register packed = kZeros;
    std::memcpy(packed.bytes, &kept.bits, sizeof kept.bits);
    for (int byte = 0; byte < kBlockBytes; ++byte)
        include(packed.undefined, byte, part_of(kept.undefined, 8 * byte, 8) != 0);
    return packed;
}

}  // namespace asc_model::reg
