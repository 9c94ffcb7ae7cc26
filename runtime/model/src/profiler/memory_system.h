// The L2 cache and the HBM behind it, which all cores share.
#pragma once

#include <vector>

#include "machine/global_memory.h"
#include "machine/mapping.h"
#include "profiler/steps.h"

namespace asc_model::profiler {

// L2 starts empty, drops the line that was used least recently, and writes back only what it drops.
// Each of the two serves copies in the order in which they begin.
class MemorySystem {
public:
    MemorySystem(const Rates&, const GlobalMemory&);

    // When the last byte has passed. No call has an earlier `start` than the one before it. A pipe
    // has one share of what L2 can move, of as many as the chip has `cores` of its kind, and it
    // takes as long for a part of a line as for a whole one.
    double serve(const Transfer&, double start, int cores);

    int64_t read_bytes = 0, written_bytes = 0;  // As the cores asked for them.
    int64_t l2_bytes = 0, hbm_bytes = 0;        // As they passed through each.

private:
    // A link of the ring of the lines in L2. Line 0 is none: it comes before the newest.
    struct Line {
        uint32_t newer, older;
        bool present, dirty;
    };

    static std::vector<Range> lay_out(const Rates&, const GlobalMemory&);
    int64_t touch(uint32_t line, bool writes);
    void unlink(uint32_t line);

    const Rates& rates_;
    const std::vector<Range> regions_;  // In one space of addresses.
    Mapping storage_;
    Line* const lines_;
    int64_t room_;  // In lines.
    double l2_free_ = 0, hbm_free_ = 0;
};

}  // namespace asc_model::profiler
