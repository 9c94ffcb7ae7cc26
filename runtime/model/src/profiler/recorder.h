// Turns the instruction records of one core into steps, each with its price.
#pragma once

#include <array>
#include <set>
#include <unordered_map>

#include "profiler/profiler.h"

namespace asc_model::profiler {

class Recorder final : public Observer {
public:
    Recorder(Profiler&, Core&);

    // Null unless the launch is profiled.
    static Recorder* of(const Core&);

    void executed(const Instruction&) override;
    void synchronized(const Sync&) override;
    void finished() override;

    // The rest is for what no record shows.

    // The shape of the Mmad whose record comes next.
    void expect_product(int64_t m, int64_t n, int64_t k, DType, bool hf32);
    void add_tile(const Instruction&, const Tile&);
    // The hint holds for the whole array, on this core.
    void set_bypass(int region, bool bypasses_l2);
    bool bypasses_l2(int region) const { return bypassed_.count(region); }
    MemoryMap& memory() { return recording_.memory; }

    // While one lives, records are passed over, because tiles stand for them.
    class Mute {
    public:
        Mute(const Core& core, bool wanted = true) : recorder_(wanted ? of(core) : nullptr) {
            if (recorder_) ++recorder_->mutes_;
        }
        Mute(const Mute&) = delete;
        ~Mute() {
            if (recorder_) --recorder_->mutes_;
        }

    private:
        Recorder* recorder_;
    };

private:
    struct Call {
        int number;
        Origin* origin;
        Rates::RepeatCycles repeat_cycles;
        bool makes_buffers;
    };
    using Key = std::pair<Site, const char*>;  // With the API's name.
    struct Hash {
        size_t operator()(const Key& key) const {
            return reinterpret_cast<uintptr_t>(key.second) * 31 + key.first.line;
        }
    };
    // Bytes of UB that a pipe has been given, and that the scalar unit has not waited for.
    struct Pending {
        Range bytes;
        bool is_written;
    };

    // What one call in a vector function has done to one array, or to none, since the last step.
    struct Inner {
        int number;
        const Region* region;
        bool writes;
        double cycles = 0;
        int64_t bytes = 0;
        Range reached = {0, 0};
    };

    Call& call_of(const Instruction&);
    void add(Step);
    void add_scalar(const Instruction&, const Call&);
    void add_vector(const Instruction&, const Call&);
    void note_inner(const Instruction&, const Call&, bool is_thread);
    void add_inner();
    void add_copy(const Instruction&, const Call&);
    void add_transfers(const Instruction&, const Call&, const Operand&, float least_cycles);
    void leave_pending(Pipe, const Operand&);
    void await_pending(const Operand&);

    Profiler& profiler_;
    const Rates& rates_;
    Core& core_;
    Recording recording_;
    std::unordered_map<Key, Call, Hash> calls_;
    float issue_ = 0;  // The scalar unit's cycles that no step has taken yet.
    float product_cycles_ = 0;
    int mutes_ = 0;
    std::set<int> bypassed_;
    std::vector<Inner> inner_;
    std::vector<Pending> pending_[kPipes];
    std::vector<int64_t> cached_lines_;  // Of the scalar unit's data cache.
};

}  // namespace asc_model::profiler
