// What becomes of the elements of a result on their way out of L0C.
#pragma once

#include <vector>

#include "asc_model/api_types.h"
#include "instruction/instruction.h"
#include "simd/simd.h"

namespace asc_model::cube {

// Where a mode takes its factors from.
enum class Scaling { None, ForAll, ByColumn };

// Stops the kernel unless the mode turns the one type into the other on this chip.
Scaling scaling_of(const Instruction&, QuantMode_t, DType to, DType from);

// Converts the rows of one result.
class Quantizer {
public:
    // There is a word for each column, or none if nothing is scaled.
    Quantizer(const Instruction&, DType to, DType from, bool relu,
              const std::vector<uint64_t>& words);

    // Returns the converted row, which may lie in `row`, and overwrites that.
    const std::byte* operator()(std::byte* row, int64_t columns);

private:
    void narrow_to_bytes(std::byte* row, int64_t columns);

    DType to_, from_;
    bool relu_;
    simd::Saturation saturation_;
    std::vector<float> factors_;
    std::vector<uint8_t> shifts_;  // Empty if no column has one.
    std::vector<int32_t> offsets_, least_, greatest_;
    std::vector<std::byte> converted_;
};

}  // namespace asc_model::cube
