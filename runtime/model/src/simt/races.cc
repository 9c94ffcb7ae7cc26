// Keeps, for each element, who has reached it since the last barrier.
#include "simt/races.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "simt/block.h"

namespace asc_model::simt {
namespace {

struct Visit {
    int16_t thread = -1;
    uint16_t site = 0;  // In `Histories::sites`.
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

// Neighbouring elements share a page. Those of two sizes never meet.
struct Histories {
    static constexpr int kPage = 32;

    uint32_t phase = 0;
    std::unordered_map<uintptr_t, std::array<History, kPage>> pages;
    std::vector<Site> sites;

    History& of(const Operand& element) {
        const uintptr_t size = element.extent.size();
        const uintptr_t number =
            ((element.region ? element.region->device : 0) + element.address) / size;
        return pages[number / kPage * 16 + size][number % kPage];
    }

    uint16_t number_of(Site site) {
        const size_t found = std::find(sites.begin(), sites.end(), site) - sites.begin();
        if (found == sites.size()) sites.push_back(site);
        return found;
    }
};

}  // namespace

void check_for_race(const Instruction& instruction, const Operand& element, const void* written) {
    const Block& block = Block::of(instruction.core);
    Histories& histories = instruction.core.globals.state<Histories>();
    if (std::exchange(histories.phase, block.phase) != block.phase) histories.pages.clear();
    History& history = histories.of(element);

    const auto forbid = [&](const Visits& visits, const char* verb) {
        const Visit* const visit = visits.not_by(block.current);
        if (!visit || !instruction.should_warn(Kind::Race, histories.sites[visit->site])) return;
        instruction.warn(
            Kind::Race,
            concat(verb_of(element.access), " ", instruction.describe(element, element.extent),
                   " in thread ", block.current, ", while thread ", visit->thread, " may be ", verb,
                   " those bytes"),
            concat("Put ", instruction.core.launch.spell("asc_syncthreads()", "simt.syncthreads()"),
                   " between the two, or make both atomic."),
            {histories.sites[visit->site], "that thread is here"});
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
    own.add({static_cast<int16_t>(block.current), histories.number_of(instruction.site)});
}

}  // namespace asc_model::simt
