// What a core did, as the replay takes it.
#pragma once

#include <cstdint>
#include <vector>

#include "instruction/footprint.h"
#include "profiler/rates.h"

namespace asc_model::profiler {

// Bytes of global memory that a copy moves.
struct Transfer {
    static constexpr int kWorkspace = -1;  // Between the cores of a block. It stays in L2.

    int region = kWorkspace;
    bool writes = false;
    bool bypasses_l2 = false;
    Rows rows = {};  // From the start of the region.

    int64_t bytes() const { return rows.bytes * rows.count; }
};

struct Step {
    enum class Kind : uint8_t {
        Work,      // Holds the pipe.
        Transfer,  // The same, and for longer if global memory is busy. `number` says which.
        // As those of `Sync`. `number` is the token, and a Receive's `origin` is the sender.
        Set,
        Wait,
        Drain,
        Post,
        Receive,
        Tile,     // Stands for the steps of the tile `number` of a Matmul.
        Request,  // The same, but the block's cube core takes them. It holds the pipe until then.
        Reply,    // Ends the Request of the block's core `number`.
    };

    Kind kind;
    Pipe pipe;
    int32_t origin = 0;  // The call that made it.
    int32_t number = 0;
    Cost cost = {};
    float issue = 1;  // The scalar unit's cycles since the step before.
};

// A matrix in memory, or a part of one.
struct Matrix {
    enum class Place : uint8_t { Global, L1 };

    Place place = Place::Global;
    Transfer transfer;  // With no rows.
    int bits = 16;
    // Its elements lie in lines, which run along its rows unless it is transposed.
    int64_t offset = 0, line_stride = 0;  // In elements.
    int64_t strip = 0, strip_stride = 0;  // In NZ, the lines are cut into strips.
    bool transposed = false;
};

// One tile of a high-level Matmul. The model computes it in its own way, so the steps that the chip
// would take are worked out from the tiling.
struct Tile {
    // How an operand is kept in L1: in `buffers` buffers, each of `slices` base blocks along K.
    struct Staging {
        int slices, buffers;
    };

    bool stores = false;       // It moves the result out. Otherwise it multiplies.
    bool accumulates = false;  // On the sums that L0C holds.
    bool is_first = false;     // Nothing in L1 is of use to it.
    bool hf32 = false, sparse = false;
    int64_t row = 0, column = 0, term = 0, rows = 0, columns = 0, terms = 0, base_k = 0;
    Matrix left, right, result;
    Staging of_left = {1, 1}, of_right = {1, 1};
    int operand_buffers = 1, result_buffers = 1;  // In L0A and L0B, and in L0C.
};

struct Program {
    std::vector<Step> steps;
    std::vector<Transfer> transfers;
    std::vector<Tile> tiles;
};

}  // namespace asc_model::profiler
