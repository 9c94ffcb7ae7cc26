// One run of a kernel on many cores.
#pragma once

#include <string>
#include <vector>

#include "asc_model/kernel.h"
#include "machine/chip.h"
#include "machine/global_memory.h"
#include "machine/observer.h"
#include "machine/source_text.h"

namespace asc_model {

enum class CoreKind : uint8_t { Cube, Vector };

// The cores that run each block. They are numbered block by block, cube cores first.
struct CoreMix {
    int cube = 0;
    int vector = 1;

    constexpr int size() const { return cube + vector; }
};

constexpr CoreMix mix_of(KernelMetaType type, const Chip& chip) {
    if (!chip.architecture->split_cores) return {};
    if (type == KERNEL_TYPE_AIC_ONLY || type == KERNEL_TYPE_MIX_AIC_1_0) return {1, 0};
    if (type == KERNEL_TYPE_MIX_AIC_1_1) return {1, 1};
    if (type == KERNEL_TYPE_MIX_AIC_1_2) return {1, 2};
    return {};
}

struct Launch {
    const Chip* chip = &kDefaultChip;
    Kernel kernel = {};
    const char* arguments = nullptr;
    uint64_t tiling_key = 0;
    int blocks = 1;
    CoreMix mix;
    GlobalMemory memory;

    int threads = 1;
    bool warnings = true;
    bool auto_sync = true;
    bool python = false;  // The language that reports speak.
    SourceText source;
    std::vector<Tool*> tools;
    // Called now and then on the launching thread, if not null. True ends the launch.
    bool (*interrupted)() = nullptr;

    int cores() const { return blocks * mix.size(); }
    // How many blocks the chip runs at once.
    int most_blocks() const {
        return mix.cube > 0 ? chip->cube_cores : chip->vector_cores / mix.vector;
    }
    // Such as "block 3", or "block 3's cube core".
    std::string name_of_core(int core) const;
    // One of two spellings, by the kernel's language, in backticks unless it is prose.
    std::string spell(const std::string& in_cpp, const std::string& in_python) const;
    // How a kernel is given a type, such as "AIC_ONLY".
    std::string spell_type(const char* type) const;
};

// It does not depend on the timing of threads. If cores fault, the lowest-numbered one's fault is
// the last finding, and nothing is kept of the cores after it.
struct Outcome {
    std::vector<Finding> findings;
    std::string output;
    bool interrupted = false;
};

// Throws std::bad_alloc if the host has no memory for a core.
Outcome run(const Launch&);

}  // namespace asc_model
