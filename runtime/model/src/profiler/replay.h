// Plays the steps of every core through its pipes, against one clock.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "machine/launch.h"
#include "profiler/steps.h"

namespace asc_model::profiler {

using PipeCycles = std::array<double, kPipes>;

// The time for which a call held a pipe.
struct Span {
    int32_t origin, block;
    Pipe pipe;
    double start;
    float cycles;
};

// A core of the chip, which may run one block after another.
struct Track {
    PipeCycles busy = {};
    double end = 0;
    std::vector<Span> spans;
    std::optional<double> cut_at;  // The start of the first span that is not kept.
};

struct Timing {
    struct Use {
        PipeCycles busy = {};
        std::array<int64_t, kPipes> bytes = {};
    };

    double cycles = 0;
    std::vector<Track> tracks;  // Numbered as the cores of the first blocks are.
    std::vector<Use> origins;
    int64_t read_bytes = 0, written_bytes = 0, l2_bytes = 0, hbm_bytes = 0;
};

// There is a program for each core of the launch. Empty if the launch is interrupted.
std::optional<Timing> replay(const Launch&, const Rates&, const std::vector<Program>&,
                             size_t origins, size_t most_spans);

}  // namespace asc_model::profiler
