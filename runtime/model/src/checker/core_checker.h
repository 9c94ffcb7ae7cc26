// Checks the instructions of one core against each other.
#pragma once

#include <optional>
#include <set>

#include "checker/access_log.h"
#include "checker/cover.h"
#include "checker/flag_counters.h"
#include "checker/garbage.h"
#include "checker/mailboxes.h"
#include "checker/shadow.h"
#include "machine/core.h"

namespace asc_model {

class Checker;

class CoreChecker final : public Observer {
public:
    CoreChecker(Checker& checker, Core& core) : checker_(checker), core_(core) {}

    void executed(const Instruction&) override;
    void synchronized(const Sync&) override;
    void finished() override;

private:
    // An operand of the instruction that is being checked.
    struct Use {
        const Instruction& instruction;
        const Operand& operand;
        Stamp stamp;
    };

    // The core's dealings with arrays that share bytes. A kernel that streams through them never
    // returns to bytes that it has written, so a shadow is made only when one first does.
    struct Space {
        Cover read;
        Cover written;
        std::optional<Shadow> shadow;
        std::optional<IntervalMap<OriginId>> dirty_lines;  // The store that dirtied each.
    };

    // In core_checker.cc.
    Shadow& shadow_of(Memory);
    void read_local(const Use&);
    void write_local(const Use&);
    void touch(Shadow&, const Use&, Access, Range bytes);
    void require_order(const Use& use, Stamp earlier, Range bytes) {
        const Pipe pipe = origins_[earlier.origin].pipe;
        if (!timeline_.precedes(pipe, earlier.time, use.instruction.pipe))
            settle(use, earlier, bytes);
    }
    void require_after_reads(const Use&, const History&, Range bytes);
    void settle(const Use&, Stamp earlier, Range bytes);
    bool is_ordered_for_free(const Origin& earlier, const Origin& later) const;
    void report_garbage(const Use&, Garbage, const char* destination);
    void count_flag(const Sync&);
    void hear(Pipe, int sender, const Message&);

    // In global_accesses.cc.
    void access_global(const Use&);
    void make_shadow(int space);
    void check_cache(Space&, const Use&, Range bytes);
    void check_written_back(Space&, const Use&, Range bytes);
    void write_back(const Sync&);
    uint32_t context_of(Pipe);

    // In mailboxes.cc.
    void post_flag(const Sync& store);
    void poll_flag(const Use&, int64_t address);

    Checker& checker_;
    Core& core_;
    Origins origins_;
    Timeline timeline_;
    std::optional<Shadow> local_[kLocalMemories];
    std::vector<Garbage> found_;  // In the operand that is being read.
    std::vector<std::pair<Memory, std::vector<Garbage>>> spoiled_;

    std::map<int, Space> spaces_;
    AccessLog log_;
    std::vector<Context> contexts_{Context{}};
    uint32_t context_of_pipe_[kPipes] = {};
    uint32_t generation_ = 0;
    FlagCounters counters_{core_.index, core_.launch.cores()};

    bool has_invalidated_ = false;  // Since it last stored to global memory through the cache.
    bool has_posted_ = false;       // For the store that is under way.
    int stores_since_write_back_ = 0;
    std::set<int64_t> own_flags_;
    std::map<int64_t, uint64_t> heard_;  // The version of each flag's mailbox.
};

}  // namespace asc_model
