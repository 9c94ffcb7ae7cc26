// Barriers, events and turns that vector cores build from words of global memory.
#include <algorithm>
#include <cstring>

#include "cross_core/groups.h"

namespace asc_model::cross_core {
namespace {

// The 32 bytes number `slot` of a workspace. The checker is not shown these accesses: they are the
// signal itself.
std::byte* slot_of(const Instruction& instruction, const GlobalHandle& workspace, int64_t slot) {
    const std::string name = instruction.spell({"gmWorkspace", "gm_workspace"});
    if (workspace.region == kNone) {
        instruction.fail(
            Kind::Parameter, concat("is given a ", name, " that points at no global memory"),
            concat("Call ", instruction.spell({"SetGlobalBuffer", "set_global_buffer"}),
                   " with an argument's address first."));
    }
    const Region& region = instruction.core.launch.memory[workspace.region];
    const Range bytes = Range{0, (slot + 1) * kBlockBytes}.shifted(workspace.address);
    if (!Range{0, region.bytes}.contains(bytes)) {
        instruction.fail(Kind::OutOfBounds,
                         concat("needs bytes ", bytes.begin, " to ", bytes.end - 1,
                                " of the array behind ", name, ", which has ", region.bytes),
                         "Give the workspace 32 bytes for each block, and that for each event.");
    }
    if (!region.writable) {
        instruction.fail(Kind::OutOfBounds, concat("writes ", name, ", which is read-only"),
                         "Pass an array that can be written, such as a copy.");
    }
    return region.host + bytes.end - kBlockBytes;
}

// The calls with a workspace wait for every pipe, both before and after they use it.
void use_scratch(const Instruction& instruction, const Tensor& workspace, int64_t slots) {
    Core& core = instruction.core;
    Instruction use(core, instruction.api, instruction.site);
    use.bind(workspace, footprint::scratch({use, DType::UInt8}, slots * kBlockBytes));
    core.notify({Sync::Step::Drain});
    core.notify(use);
    core.notify({Sync::Step::Drain});
}

void change_event(Instruction& instruction, const GlobalHandle& shared, const Tensor& scratch,
                  int64_t block, int64_t event, bool vector_only, bool set) {
    Core& core = instruction.core;
    require_all_resident(instruction);
    const bool doubled = !vector_only && core.chip.architecture->split_cores;
    const int64_t blocks = core.launch.blocks * (doubled ? 2 : 1);
    instruction.require_range({"blockIdx", "block_idx"}, block, 0, blocks - 1);
    std::byte* const word = slot_of(instruction, shared, blocks * event + block);
    use_scratch(instruction, scratch, 1);
    const Name partner = set ? Name{"IBWait", "ib_wait"} : Name{"IBSet", "ib_set"};
    core.scheduler.toggle(
        core, instruction.site, word, set,
        concat("an ", instruction.spell(partner), " of block ", block, "'s event ", event));
}

// Checks the workspaces of the calls with which blocks take turns, and gives those blocks' cores.
CoreSet prepare_turn(const Instruction& instruction, const GlobalHandle& shared,
                     const Tensor& scratch) {
    const Core& core = instruction.core;
    const CoreSet cores = kin_of(instruction);
    if (cores.count != core.launch.blocks) {
        instruction.fail(
            Kind::Parameter, "counts one vector core to a block, and this kernel has two",
            concat("Give the kernel the type ", core.launch.spell_type("MIX_AIC_1_1"), "."));
    }
    if (!core.signals.takes_turns) {
        instruction.fail(Kind::Sync, "finds its workspaces not set up. The core would hang",
                         concat("Call ",
                                instruction.spell({"InitDetermineComputeWorkspace",
                                                   "asc.init_determine_compute_workspace"}),
                                " first."));
    }
    slot_of(instruction, shared, cores.count - 1);
    use_scratch(instruction, scratch, cores.count + 1);
    return cores;
}

}  // namespace

// Each core counts its barriers in its own slot of the workspace.
void barrier(Instruction& instruction, const GlobalHandle& shared, const Tensor& scratch,
             int64_t used, bool vector_only) {
    Core& core = instruction.core;
    const CoreSet cores = kin_of(instruction);
    if (vector_only && cores.count > core.launch.blocks && instruction.should_warn(Kind::Sync)) {
        instruction.warn(
            Kind::Sync, "gives the two vector cores of a block one slot of the workspace",
            concat("Set ", instruction.spell({"isAIVOnly", "is_aiv_only"}), " to false."));
    }
    instruction.require_range({"usedCores", "used_cores"}, used, 0, cores.count);
    CoreSet awaited = cores;
    if (used != 0) awaited.count = static_cast<int>(used);
    const int rank = rank_of(core);
    const int slots = std::max(awaited.count, rank + 1);
    slot_of(instruction, shared, slots - 1);
    use_scratch(instruction, scratch, slots);

    // Barriers of different sizes do not meet.
    const int flag = kWorkspaceChannels + awaited.count;
    if (rank < awaited.count) core.scheduler.post(core, Pipe::S, flag, cores);
    core.scheduler.receive(core, instruction.site, Pipe::S, flag, awaited,
                           concat("a ", instruction.spell(instruction.api.name)));

    std::byte* const slot = slot_of(instruction, shared, rank);
    uint32_t count;
    std::memcpy(&count, slot, sizeof count);
    if (core.signals.barrier_slots.insert(slot).second && count != 0 &&
        instruction.should_warn(Kind::Sync)) {
        instruction.warn(Kind::Sync,
                         concat("finds ", static_cast<int32_t>(count), " in ",
                                instruction.spell({"gmWorkspace", "gm_workspace"}),
                                ", where it needs 0. A core may pass too soon, or hang"),
                         "Fill the workspace with zeros before each launch.");
    }
    ++count;
    std::memcpy(slot, &count, sizeof count);
}

void set_event(Instruction& instruction, const GlobalHandle& shared, const Tensor& scratch,
               int64_t block, int64_t event, bool vector_only) {
    change_event(instruction, shared, scratch, block, event, vector_only, true);
}

void wait_event(Instruction& instruction, const GlobalHandle& shared, const Tensor& scratch,
                int64_t block, int64_t event, bool vector_only) {
    change_event(instruction, shared, scratch, block, event, vector_only, false);
}

// The workspace holds zeros again after each whole round, so the model writes nothing else there.
void start_turns(Instruction& instruction, GlobalHandle& shared, const Tensor& scratch) {
    Core& core = instruction.core;
    core.signals.takes_turns = true;
    const int64_t slots = prepare_turn(instruction, shared, scratch).count;
    if (core.block == 0) std::memset(slot_of(instruction, shared, 0), 0, slots * kBlockBytes);
}

// The first block's turn follows the last one's of the round before.
void await_turn(Instruction& instruction, GlobalHandle& shared, const Tensor& scratch) {
    Core& core = instruction.core;
    const CoreSet cores = prepare_turn(instruction, shared, scratch);
    const int previous = cores[(core.block + cores.count - 1) % cores.count];
    const std::string what =
        concat("a ", instruction.spell({"NotifyNextBlock", "notify_next_block"}));
    const int due = core.signals.turns_ended + (core.block > 0);
    for (int& begun = core.signals.turns_begun; begun < due; ++begun)
        core.scheduler.receive(core, instruction.site, Pipe::S, kTurnChannel, {previous}, what);
}

void end_turn(Instruction& instruction, GlobalHandle& shared, const Tensor& scratch) {
    Core& core = instruction.core;
    const CoreSet cores = prepare_turn(instruction, shared, scratch);
    ++core.signals.turns_ended;
    core.scheduler.post(core, Pipe::S, kTurnChannel, {cores[(core.block + 1) % cores.count]});
}

}  // namespace asc_model::cross_core
