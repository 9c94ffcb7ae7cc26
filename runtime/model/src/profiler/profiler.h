// The profiler: records a launch, and replays it at the chip's rates to estimate its time.
#pragma once

#include <map>
#include <mutex>
#include <tuple>

#include "profiler/memory_map.h"
#include "profiler/replay.h"

namespace asc_model::profiler {

class Recorder;

// A call in the source.
struct Origin {
    Site site;
    Name api;  // An `Api` may not outlive its call.
    int64_t calls = 0;
    bool is_guessed = false;  // No rate is published for it.
};

// What the cube or the vector units computed, and their cycles for it at their full rates.
struct Arithmetic {
    double operations = 0, cycles = 0;
};

// All that one core leaves.
struct Recording {
    Program program;
    std::map<int, Origin> origins;
    MemoryMap memory;
    Arithmetic cube, vector;
};

class Profiler final : public Tool {
public:
    Profiler(const Launch& launch, const Rates& rates)
        : rates(rates), launch_(launch), recorders_(launch.cores()), programs_(launch.cores()) {}

    std::unique_ptr<Observer> observe(Core&) override;
    void conclude(std::vector<Finding>&) override {}

    // The estimate, as JSON. Empty if the launch is interrupted.
    std::string estimate(size_t most_spans) const;

    // For the cores' recorders.
    int number_of(Site, Name api);
    void submit(int core, Recording);
    Recorder* recorder(int core) const { return recorders_[core]; }

    const Rates& rates;

private:
    // The greatest use of one memory, and the first core that has it.
    struct Peak {
        int64_t bytes = 0;
        int core = 0;
        MemoryMap map;
    };

    const Launch& launch_;
    std::vector<Recorder*> recorders_;
    std::vector<Program> programs_;
    std::mutex mutex_;
    std::map<std::tuple<const char*, int, const char*>, int> numbers_;
    std::vector<Origin> origins_;
    Peak peaks_[kLocalMemories];
    Arithmetic cube_, vector_;
};

}  // namespace asc_model::profiler
