// The arithmetic that each `RoundMode` stands for.
#pragma once

#include "asc_model/api_types.h"
#include "simd/simd.h"

namespace asc_model::vector {

constexpr simd::Rounding rounding_of(AscendC::RoundMode mode) {
    switch (mode) {
        case AscendC::RoundMode::CAST_FLOOR:
            return simd::Rounding::Floor;
        case AscendC::RoundMode::CAST_CEIL:
            return simd::Rounding::Ceil;
        case AscendC::RoundMode::CAST_ROUND:
            return simd::Rounding::NearestAway;
        case AscendC::RoundMode::CAST_TRUNC:
            return simd::Rounding::Truncate;
        case AscendC::RoundMode::CAST_ODD:
            return simd::Rounding::Odd;
        default:
            return simd::Rounding::NearestEven;
    }
}

}  // namespace asc_model::vector
