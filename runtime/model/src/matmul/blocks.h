// Computes a block of the result from the operands, and stores it.
#pragma once

#include "matmul/placement.h"

namespace asc_model::matmul {

// One product. The placement of a transposed operand is that of what lies in memory.
struct Factors {
    Placement left, right;
    int64_t bias_offset = 0;
};

// Those of a core's share of the whole matrices.
Factors factors_of_share(const State&);

// The sums start from the bias, unless they accumulate on those that are there.
void multiply(const Instruction&, const State&, const Factors&, const Block&, Sums&,
              bool accumulates);

// Where a result goes.
struct Target {
    std::variant<GlobalHandle, LocalHandle> tensor;
    Placement placement;
    AtomicOp atomic = AtomicOp::None;
    bool is_dense_tile = false;  // The block's first element is the placement's first.
    bool is_argument = true;
};

// Quantises the sums, and writes them.
void store(const Instruction&, const State&, const Block&, Sums&, const Target&);

// Calls `visit` with blocks that cover the share, of the size that suits the host's caches.
template <typename Visit>
void for_each_block(const TCubeTiling& tiling, Visit visit) {
    constexpr int64_t kRows = 384, kColumns = 512;
    const int64_t m = tiling.singleCoreM, n = tiling.singleCoreN;
    for (int64_t row = 0; row < m; row += kRows) {
        for (int64_t column = 0; column < n; column += kColumns) {
            visit(Block{{row, std::min(kRows, m - row)},
                        {column, std::min(kColumns, n - column)},
                        {0, tiling.singleCoreK}});
        }
    }
}

}  // namespace asc_model::matmul
