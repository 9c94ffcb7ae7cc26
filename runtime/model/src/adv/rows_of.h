// Binds a tensor of a high-level call as a matrix whose rows may be padded.
#pragma once

#include "adv/elementwise.h"
#include "adv/scratch.h"
#include "instruction/scalar.h"

namespace asc_model::adv {

// Everything counts elements.
struct RowsOf {
    RowsOf(Instruction& instruction, const Tensor& tensor, int64_t rows, int64_t columns,
           int64_t pitch)
        : rows(rows),
          columns(columns),
          pitch(pitch),
          operand(instruction.bind(tensor, footprint_of(instruction, tensor.dtype))) {}

    std::byte* row(int64_t i) const { return operand.data + bytes_of(operand.dtype, i * pitch); }
    std::byte* at(int64_t i, int64_t column) const {
        return row(i) + bytes_of(operand.dtype, column);
    }

    // Tells the checker which results depend on some columns of a row.
    template <typename Reach>
    void reaches(Instruction& instruction, Reach reach) const {
        if (instruction.core.launch.warnings)
            instruction.dependences.push_back({&operand, pitch, reach});
    }

    // The same, where an element reaches its own place in a result.
    void maps_to(Instruction& instruction, int64_t result_pitch) const {
        reaches(instruction, [=](const Operand&, int64_t i, Range part) {
            return Rows{i * result_pitch + part.begin, part.size(), 1, 0};
        });
    }

    const int64_t rows, columns, pitch;
    const Operand& operand;

private:
    Footprint footprint_of(Instruction& instruction, DType dtype) const {
        constexpr int64_t kMost = 1 << 24;  // More than any UB holds, so that no product overflows.
        instruction.require_range({"the number of rows", "the number of rows"}, rows, 1, kMost);
        instruction.require_range({"the length of a row", "the length of a row"}, columns, 1,
                                  std::min(pitch, kMost));
        return footprint::of_rows({0, bytes_of(dtype, columns), rows, bytes_of(dtype, pitch)});
    }
};

// Stops the kernel unless so many elements are a whole number of blocks.
inline void require_whole_blocks(const Instruction& instruction, Name name, int64_t count,
                                 DType dtype) {
    const int64_t per_block = kBlockBytes * 8 / bits_of(dtype);
    if (count % per_block == 0) return;
    instruction.fail(Kind::Misaligned,
                     concat("is given ", count, " for ", instruction.spell(name),
                            ", which is no whole number of blocks"),
                     concat("Pad each row to a multiple of ", per_block, " elements."));
}

inline int64_t padded_to_blocks(int64_t count, DType dtype) {
    return round_up(count, kBlockBytes / size_of(dtype));
}

}  // namespace asc_model::adv
