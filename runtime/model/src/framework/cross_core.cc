// Barriers, flags and events between the cores of a kernel whose blocks are vector cores.
#include <algorithm>
#include <cstring>

#include "framework/positions.h"
#include "machine/scheduler.h"

namespace asc_model::cross_core {
namespace {

constexpr int kBarrierFlag = 14;
constexpr int kMostSets = 15;
constexpr Name kFlagId{"flagId", "flag_id"};

bool is_950(const Core& core) { return core.chip.architecture->npu_arch == 3510; }

// All the cores of the launch. They can wait for each other only if all are under way at once.
CoreSet everyone(const Instruction& instruction) {
    const Core& core = instruction.core;
    if (core.launch.mix.cube > 0) {
        instruction.fail(Kind::Parameter,
                         "is not executed by the model in a kernel with cube cores",
                         "Run this kernel on an NPU.");
    }
    const int limit = core.scheduler.most_blocks();
    if (core.launch.blocks > limit) {
        instruction.fail(Kind::Deadlock,
                         concat("needs all ", core.launch.blocks, " blocks to run at once, but ",
                                core.chip.name, " has cores for ", limit),
                         concat("Launch at most ", limit,
                                " blocks: later ones start only when earlier ones have ended."));
    }
    return {0, core.launch.cores()};
}

void require_mode_zero(const Instruction& instruction, int64_t mode) {
    if (mode == 0) return;
    const bool exists = mode <= 2 || (mode == 4 && is_950(instruction.core));
    instruction.fail(Kind::Parameter,
                     concat("is given mode ", mode,
                            exists ? ", which needs a cube core in each block. This kernel has none"
                                   : ", which this chip does not have"),
                     "Use mode 0, in which all vector cores take part.");
}

[[noreturn]] void fail_pipe(const Instruction& instruction, pipe_t pipe) {
    instruction.fail(Kind::Parameter,
                     concat("is given ", ::name_of(pipe), ", which takes no flag between cores"),
                     "Name the pipe that touches the shared data, such as PIPE_MTE3.");
}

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
    const bool doubled = !vector_only && core.chip.architecture->npu_arch != 2002;
    const int64_t blocks = everyone(instruction).count * (doubled ? 2 : 1);
    instruction.require_range({"blockIdx", "block_idx"}, block, 0, blocks - 1);
    std::byte* const word = slot_of(instruction, shared, blocks * event + block);
    use_scratch(instruction, scratch, 1);
    const Name partner = set ? Name{"IBWait", "ib_wait"} : Name{"IBSet", "ib_set"};
    core.scheduler.toggle(
        core, instruction.site, word, set,
        concat("an ", instruction.spell(partner), " of block ", block, "'s event ", event));
}

}  // namespace

void barrier(Instruction& instruction, bool vector_only) {
    Core& core = instruction.core;
    const CoreSet cores = everyone(instruction);
    if (!vector_only) {
        instruction.fail(
            Kind::Deadlock, "waits for the block's cube core, but this kernel has none",
            concat("Leave ", instruction.spell({"isAIVOnly", "is_aiv_only"}), " true."));
    }
    core.notify({Sync::Step::Drain});
    core.scheduler.post(core, Pipe::MTE3, kBarrierFlag, cores);
    core.scheduler.receive(core, instruction.site, Pipe::S, kBarrierFlag, cores,
                           concat("a ", instruction.spell(instruction.api.name)));
}

// Each core counts its barriers in its own slot of the workspace.
void barrier(Instruction& instruction, const GlobalHandle& shared, const Tensor& scratch,
             int64_t used) {
    Core& core = instruction.core;
    const CoreSet cores = everyone(instruction);
    instruction.require_range({"usedCores", "used_cores"}, used, 0, cores.count);
    const CoreSet awaited{0, used == 0 ? cores.count : static_cast<int>(used)};
    const int slots = std::max(awaited.count, core.index + 1);
    slot_of(instruction, shared, slots - 1);
    use_scratch(instruction, scratch, slots);

    // It takes no flag of the hardware's, and barriers of different sizes do not meet.
    const int flag = kCrossCoreFlags + awaited.count;
    if (core.index < awaited.count) core.scheduler.post(core, Pipe::S, flag, cores);
    core.scheduler.receive(core, instruction.site, Pipe::S, flag, awaited,
                           concat("a ", instruction.spell(instruction.api.name)));

    std::byte* const slot = slot_of(instruction, shared, core.index);
    uint32_t count;
    std::memcpy(&count, slot, sizeof count);
    if (core.barrier_slots.insert(slot).second && count != 0 &&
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

void set_flag(Instruction& instruction, int64_t id, int64_t mode, pipe_t pipe) {
    Core& core = instruction.core;
    require_mode_zero(instruction, mode);
    instruction.require_range(kFlagId, id, 0, kCrossCoreFlags - 1);
    const std::optional<Pipe> source = pipe_of(pipe);
    if (!source || source == Pipe::S) fail_pipe(instruction, pipe);
    CrossCoreFlag& flag = core.cross_core_flags[id];
    if (++flag.sets > kMostSets) {
        instruction.fail(
            Kind::Sync,
            concat("sets flag ", id, " ", flag.sets,
                   " times with no wait, but a flag counts only to ", kMostSets),
            concat("Call ", instruction.spell({"CrossCoreWaitFlag", "asc.cross_core_wait_flag"}),
                   " once for each set."));
    }
    flag.set_at = instruction.site;
    instruction.pipe = *source;
    core.scheduler.post(core, *source, static_cast<int>(id), everyone(instruction));
}

void wait_flag(Instruction& instruction, int64_t id, int64_t mode, pipe_t pipe) {
    Core& core = instruction.core;
    instruction.pipe = Pipe::S;
    if (is_950(core)) {
        require_mode_zero(instruction, mode);
        const std::optional<Pipe> held = pipe_of(pipe);
        if (!held) fail_pipe(instruction, pipe);
        instruction.pipe = *held;
    }
    instruction.require_range(kFlagId, id, 0, kCrossCoreFlags - 1);
    core.scheduler.receive(core, instruction.site, instruction.pipe, static_cast<int>(id),
                           everyone(instruction));
    --core.cross_core_flags[id].sets;
}

void set_event(Instruction& instruction, const GlobalHandle& shared, const Tensor& scratch,
               int64_t block, int64_t event, bool vector_only) {
    change_event(instruction, shared, scratch, block, event, vector_only, true);
}

void wait_event(Instruction& instruction, const GlobalHandle& shared, const Tensor& scratch,
                int64_t block, int64_t event, bool vector_only) {
    change_event(instruction, shared, scratch, block, event, vector_only, false);
}

}  // namespace asc_model::cross_core
