// How fast each part of a chip is. Times are in cycles, and the numbers are those of socs.yaml.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "machine/hardware.h"

namespace asc_model::profiler {

// An instruction holds its pipe for `cycles`. Its result is there `latency` later, and the next
// one need not wait for that.
struct Cost {
    float cycles = 0;
    float latency = 0;
};

class Rates {
public:
    // Takes lines of a name and a number. Throws std::invalid_argument if one is missing.
    explicit Rates(const char* text);

    // For each repeat of 16-bit elements, and of wider ones. Empty if none is published.
    using RepeatCycles = std::optional<std::array<float, 2>>;
    RepeatCycles of_vector_api(const std::string& name) const;
    // A copy between local memories. Empty if no rate is published.
    std::optional<Cost> of_path(Memory to, int64_t bytes) const;
    Cost of_fixpipe(int64_t elements) const;
    // The product of an m by k and a k by n matrix, whose elements have so many bits.
    float of_product(int64_t m, int64_t n, int64_t k, int bits, bool hf32) const;

    double hbm_bytes, l2_bytes;  // In a cycle, for all cores together.
    int64_t l2_capacity, l2_line;
    float gm_latency, vector_latency, scalar_latency;

private:
    std::optional<double> find(const std::string& name) const;
    double get(const std::string& name) const;

    std::map<std::string, double> values_;
    std::optional<Cost> paths_[kLocalMemories];  // For one byte.
    Cost fixpipe_;                               // For one element.
    std::map<int, int64_t> cube_depths_;         // By bits.
    int64_t hf32_depth_;
};

}  // namespace asc_model::profiler
