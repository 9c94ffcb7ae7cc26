// What the vector unit remembers from one instruction to the next, apart from its mask.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "asc_model/scalar.h"
#include "simd/simd.h"

namespace asc_model::vector {

// Registers that hold nothing when a kernel starts are optional, so that a use can be reported.
struct Registers {
    simd::Saturation saturation;

    // One register, read in three ways. Each setter clears the other two.
    struct Dequantization {
        std::optional<Scalar> half_scale;
        std::optional<uint64_t> for_all_lanes;
        std::optional<int64_t> table_address;
    } dequantization;

    std::optional<std::array<uint8_t, 16>> compare_mask;
    std::optional<Scalar> sum;
    std::optional<Scalar> extreme;
    uint32_t extreme_index = 0;
    std::optional<int64_t> gathered;
    std::optional<std::array<uint16_t, 4>> merged;
};

}  // namespace asc_model::vector
