// The instructions that a cube core runs for each tile of a high-level Matmul.
#pragma once

#include <vector>

#include "profiler/steps.h"

namespace asc_model::profiler {

// It remembers what L1 holds, and which buffer comes next, from tile to tile.
class TileSteps {
public:
    explicit TileSteps(const Rates& rates) : rates_(rates) {}

    // Replaces the steps and the transfers of `program`. Returns the pipe that finishes last.
    Pipe expand(const Tile&, int origin, Program& program);

private:
    // A ring of buffers. Each has a token that says it is full, and one that says it is free.
    struct Ring {
        int first_token;
        int current = 0;
        std::vector<Transfer> contents = {};

        int full() const { return first_token + 2 * current; }
        int free() const { return full() + 1; }
        void turn(int buffers) { current = (current + 1) % buffers; }
    };
    static constexpr int kMostBuffers = 256;
    static constexpr int kFirstToken = 2048;  // Beyond those of `Sync`.

    void multiply(const Tile&);
    void store(const Tile&);
    void stage(Ring&, int buffers, const Transfer&);
    void add(Step::Kind, Pipe, int number, Cost = {});
    void copy(Pipe, const Transfer&, float least_cycles = 0);

    const Rates& rates_;
    Ring left_{kFirstToken}, right_{kFirstToken + 2 * kMostBuffers};
    Ring operands_{kFirstToken + 4 * kMostBuffers}, sums_{kFirstToken + 4 * kMostBuffers + 4};
    Program* program_ = nullptr;
    int origin_ = 0;
};

}  // namespace asc_model::profiler
