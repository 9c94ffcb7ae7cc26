// GroupBarrier: one group of vector cores waits for another, round after round.
#include <algorithm>

#include "asc_model/api_names.h"
#include "cross_core/groups.h"
#include "instruction/pointer.h"

namespace asc_model::group_barrier {
namespace {

// Each core has a line of this size, with the count of arrivals and the count of waits.
constexpr int64_t kLineBytes = 512;
constexpr int64_t kArrivals = 0;
constexpr int64_t kWaits = 64;

// Every line holds the same counts, so the model keeps only the first.
std::byte* word(const Instruction& instruction, const GroupBarrierHandle& self, int64_t offset) {
    return instruction.core.launch.memory[self.workspace.region].host + self.workspace.address +
           offset;
}

void count_up(Instruction& instruction, const GroupBarrierHandle& self, int64_t offset) {
    Core& core = instruction.core;
    core.order(Pipe::S, Pipe::MTE3);
    const bool intact = core.scheduler.count_up(core, Pipe::MTE3, word(instruction, self, offset));
    if (!intact && instruction.should_warn(Kind::Sync)) {
        instruction.warn(Kind::Sync, "finds a workspace that did not start as zeros",
                         "Fill the workspace with zeros before each launch.");
    }
}

void await_round(Instruction& instruction, const GroupBarrierHandle& self, int64_t offset,
                 int round, int cores, Name awaited) {
    Core& core = instruction.core;
    core.scheduler.await_count(core, instruction.site, word(instruction, self, offset),
                               (round - 1) * cores, round * cores,
                               concat(cores, " calls of ", instruction.spell(awaited)));
}

}  // namespace

uint64_t workspace_bytes(Instruction&, GroupBarrierHandle& self) {
    return std::max(self.arrivers, self.waiters) * kLineBytes;
}

void create(Instruction& instruction, GroupBarrierHandle& self, const void* address,
            int64_t arrivers, int64_t waiters, AscendC::PipeMode mode) {
    const Core& core = instruction.core;
    if (mode != AscendC::PipeMode::MTE3_MODE)
        instruction.fail(Kind::Parameter, concat("is given ", mode), "Give MTE3_MODE.");
    cross_core::require_all_resident(instruction);
    const int cores = core.launch.blocks * core.launch.mix.vector;
    instruction.require_range({"arriveSizeIn", "arrive_size"}, arrivers, 1, cores);
    instruction.require_range({"waitSizeIn", "wait_size"}, waiters, 1, cores);
    self = {};
    self.workspace = global_at(instruction, address);
    self.arrivers = static_cast<int32_t>(arrivers);
    self.waiters = static_cast<int32_t>(waiters);
    const auto bytes = static_cast<int64_t>(workspace_bytes(instruction, self));
    const Region* const region =
        self.workspace.region == kNone ? nullptr : &core.launch.memory[self.workspace.region];
    if (!region || !region->writable ||
        !Range{0, region->bytes}.contains(Range{0, bytes}.shifted(self.workspace.address))) {
        instruction.fail(Kind::OutOfBounds,
                         concat("needs ", bytes, " bytes of global memory that it can write"),
                         "Give it 512 bytes for each core of the larger group.");
    }
    if (self.workspace.address % kLineBytes != 0) {
        instruction.fail(Kind::Misaligned,
                         concat("is given a workspace at byte ", self.workspace.address),
                         "Start it at a multiple of 512 bytes.");
    }
}

void arrive(Instruction& instruction, GroupBarrierHandle& self, int64_t index) {
    if (!instruction.core.is(CoreKind::Vector)) return;
    instruction.require_range({"arriveIndex", "arrive_index"}, index, 0, self.arrivers - 1);
    if (self.rounds > 0)
        await_round(instruction, self, kWaits, self.rounds, self.waiters, {"Wait", "wait"});
    count_up(instruction, self, kArrivals);
    ++self.rounds;
    self.has_arrived = true;
}

void wait(Instruction& instruction, GroupBarrierHandle& self, int64_t index) {
    if (!instruction.core.is(CoreKind::Vector)) return;
    instruction.require_range({"waitIndex", "wait_index"}, index, 0, self.waiters - 1);
    if (!self.has_arrived) ++self.rounds;
    self.has_arrived = false;
    await_round(instruction, self, kArrivals, self.rounds, self.arrivers, {"Arrive", "arrive"});
    count_up(instruction, self, kWaits);
}

}  // namespace asc_model::group_barrier
