// Keeps, for each element, who has reached it since the last barrier.
#include "simt/races.h"

#include <cstring>
#include <unordered_map>
#include <utility>

#include "simt/block.h"

namespace asc_model::simt {
namespace {

struct Visit {
    int thread = -1;
    Site site;
};

// The first visit of one kind, and one by another thread.
struct Visits {
    Visit first, other;

    const Visit* not_by(int thread) const {
        const Visit& found = first.thread != thread ? first : other;
        return found.thread >= 0 ? &found : nullptr;
    }
    void add(Visit visit) {
        (first.thread < 0 || first.thread == visit.thread ? first : other) = visit;
    }
};

struct History {
    Visits reads, writes, atomics;
    uint64_t value = 0;  // Of the last write.
};

struct Histories {
    uint32_t phase = 0;
    std::unordered_map<uintptr_t, History> of_elements;
};

}  // namespace

void check_for_race(const Instruction& instruction, const Operand& element, const void* written) {
    const Block& block = Block::of(instruction.core);
    Histories& histories = instruction.core.globals.state<Histories>();
    if (std::exchange(histories.phase, block.phase) != block.phase) histories.of_elements.clear();
    History& history =
        histories.of_elements[(element.region ? element.region->device : 0) + element.address];

    const auto forbid = [&](const Visits& visits, const char* verb) {
        const Visit* const visit = visits.not_by(block.current);
        if (!visit || !instruction.should_warn(Kind::Race, visit->site)) return;
        instruction.warn(
            Kind::Race,
            concat(verb_of(element.access), " ", instruction.describe(element, element.extent),
                   " in thread ", block.current, ", while thread ", visit->thread, " may be ", verb,
                   " those bytes"),
            concat("Put ", instruction.core.launch.spell("asc_syncthreads()", "simt.syncthreads()"),
                   " between the two, or make both atomic."),
            {visit->site, "that thread is here"});
    };
    uint64_t value = 0;
    if (written) std::memcpy(&value, written, element.extent.size());
    // It does not matter which of two equal values comes last.
    if (!written || std::exchange(history.value, value) != value) forbid(history.writes, "writing");
    if (element.access != Access::Read) forbid(history.reads, "reading");
    if (element.access != Access::Atomic) forbid(history.atomics, "changing");
    Visits& own = written                          ? history.writes
                  : element.access == Access::Read ? history.reads
                                                   : history.atomics;
    own.add({block.current, instruction.site});
}

}  // namespace asc_model::simt
