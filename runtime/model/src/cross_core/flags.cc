// The flags and the barrier that the hardware carries between cores.
#include "cross_core/groups.h"
#include "framework/positions.h"

namespace asc_model::cross_core {
namespace {

enum Mode { kAllOfKind = 0, kVectorsOfBlock = 1, kOtherKind = 2, kOneVector = 4 };

constexpr Name kFlagId{"flagId", "flag_id"};

CoreKind other_kind(const Core& core) {
    return core.kind == CoreKind::Cube ? CoreKind::Vector : CoreKind::Cube;
}

// CANN's pages ask the same of `SyncAll`, but its own examples call that in `__vector__` kernels.
void check_kernel_type(const Instruction& instruction) {
    const Launch& launch = instruction.core.launch;
    const bool is_cube = launch.kernel.type == KERNEL_TYPE_AIC_ONLY;
    if (!is_cube && launch.kernel.type != KERNEL_TYPE_AIV_ONLY) return;
    if (!instruction.should_warn(Kind::Sync)) return;
    instruction.warn(
        Kind::Sync, "is in a kernel of a type for which the chip carries no signal between cores",
        concat("Give it the type ", launch.spell_type(is_cube ? "MIX_AIC_1_0" : "MIX_AIV_1_0"),
               ", which starts the same cores."));
}

void require_mode(const Instruction& instruction, int64_t mode) {
    const Core& core = instruction.core;
    if (mode == kAllOfKind) return;
    if (mode > kOtherKind && !(mode == kOneVector && core.is(Generation::Ascend950))) {
        instruction.fail(Kind::Parameter,
                         concat("is given mode ", mode, ", which this chip does not have"),
                         "Use mode 0, 1 or 2.");
    }
    if (core.launch.mix.size() < (mode == kOneVector ? 3 : 2)) {
        instruction.fail(Kind::Parameter,
                         concat("is given mode ", mode, ", which needs a cube core and ",
                                mode == kOneVector ? "two " : "", "vector cores in each block"),
                         concat("Use mode 0, or give the kernel the type ",
                                core.launch.spell_type("MIX_AIC_1_2"), "."));
    }
    if (mode == kVectorsOfBlock && core.kind == CoreKind::Cube) {
        instruction.fail(
            Kind::Parameter, "is given mode 1 on a cube core, which takes no part in it",
            concat("Call it under ",
                   core.launch.spell("if ASCEND_IS_AIV", "if asc.ascend_is_aiv():"), "."));
    }
}

[[noreturn]] void fail_pipe(const Instruction& instruction, pipe_t pipe) {
    instruction.fail(Kind::Parameter,
                     concat("is given ", ::name_of(pipe), ", which takes no flag between cores"),
                     "Name the pipe that touches the shared data, such as PIPE_MTE3.");
}

// In mode 4 a cube core has 16 flags for each of its vector cores.
void require_id(const Instruction& instruction, int64_t id, int64_t mode) {
    const bool doubled = mode == kOneVector && instruction.core.kind == CoreKind::Cube;
    instruction.require_range(kFlagId, id, 0, kCrossCoreFlags * (doubled ? 2 : 1) - 1);
}

// The cores that hear this one's flag, which are also those that it waits for.
CoreSet partners(const Instruction& instruction, int64_t mode, int64_t id) {
    const Core& core = instruction.core;
    if (mode == kAllOfKind) return kin_of(instruction);
    const CoreSet cores = in_block(core, mode == kVectorsOfBlock ? core.kind : other_kind(core));
    return mode == kOneVector ? CoreSet{cores[id / kCrossCoreFlags]} : cores;
}

void meet(Instruction& instruction, int channel, CoreSet cores, AscendC::SyncAllConfig pipes) {
    Core& core = instruction.core;
    for (const pipe_t pipe : {pipes.triggerPipe, pipes.waitPipe}) {
        if (pipe != PIPE_MTE2 && pipe != PIPE_MTE3 && pipe != PIPE_ALL)
            fail_pipe(instruction, pipe);
    }
    if (pipes.triggerPipe == PIPE_ALL) core.notify({Sync::Step::Drain});
    core.scheduler.post(core, pipe_of(pipes.triggerPipe).value_or(Pipe::MTE3), channel, cores);
    core.scheduler.receive(core, instruction.site, pipe_of(pipes.waitPipe).value_or(Pipe::S),
                           channel, cores, concat("a ", instruction.spell(instruction.api.name)));
}

}  // namespace

void barrier(Instruction& instruction, bool own_kind_only, const AscendC::SyncAllConfig& pipes) {
    const Launch& launch = instruction.core.launch;
    const CoreSet kin = kin_of(instruction);
    if (own_kind_only) return meet(instruction, kBarrierChannel, kin, pipes);
    if (launch.mix.size() == 1) {
        instruction.fail(
            Kind::Deadlock,
            concat("waits for the block's ", launch.mix.cube ? "vector" : "cube",
                   " core, but this kernel has none"),
            concat("Leave ", instruction.spell({"isAIVOnly", "is_aiv_only"}), " true."));
    }
    meet(instruction, kMixedBarrierChannel, {0, launch.cores()}, AscendC::DEFAULT_SYNC_ALL_CONFIG);
}

void barrier(Instruction& instruction, bool own_kind_only) {
    barrier(instruction, own_kind_only, AscendC::DEFAULT_SYNC_ALL_CONFIG);
}

void set_flag(Instruction& instruction, int64_t id, int64_t mode, pipe_t pipe) {
    Core& core = instruction.core;
    require_mode(instruction, mode);
    require_id(instruction, id, mode);
    check_kernel_type(instruction);
    const std::optional<Pipe> source = pipe_of(pipe);
    if (!source || (source == Pipe::S && mode != kOneVector)) fail_pipe(instruction, pipe);
    const std::string wait = instruction.spell({"CrossCoreWaitFlag", "asc.cross_core_wait_flag"});
    if (mode <= kVectorsOfBlock) {
        SignalState::Flag& flag = core.signals.flags[id];
        if (flag.sets > 0 && flag.mode != mode) {
            instruction.fail(Kind::Sync,
                             concat("sets flag ", id, " in mode ", mode,
                                    " while it is still set in mode ", flag.mode),
                             concat("Call ", wait, " first, or use another id."));
        }
        flag.mode = static_cast<int>(mode);
        if (++flag.sets > kMostSets) {
            instruction.fail(Kind::Sync,
                             concat("sets flag ", id, " ", flag.sets,
                                    " times with no wait, but a flag counts only to ", kMostSets),
                             concat("Call ", wait, " once for each set."));
        }
    }
    instruction.pipe = *source;
    const int number = channel(mode, id % kCrossCoreFlags);
    core.scheduler.post(core, *source, number, partners(instruction, mode, id));
    if (!core.launch.warnings) return;
    core.scheduler.expect_taken(
        core, number,
        {Kind::Sync, instruction.site,
         concat("flag ", id, " between cores is still set when the kernel ends"),
         concat("Call ", wait, " on each core that it goes to, once for each set.")});
}

// Modes 0 to 2 share one counter, so a wait does not choose among them. But only in mode 2 can the
// counter rise with no set by the core that waits.
void wait_flag(Instruction& instruction, int64_t id, int64_t mode, pipe_t pipe) {
    Core& core = instruction.core;
    if (core.is(Generation::Ascend950)) {
        require_mode(instruction, mode);
        const std::optional<Pipe> held = pipe_of(pipe);
        if (!held) fail_pipe(instruction, pipe);
        instruction.pipe = *held;
    } else {
        mode = kAllOfKind;
    }
    require_id(instruction, id, mode);
    if (mode != kOneVector) {
        SignalState::Flag& own = core.signals.flags[id];
        mode = own.sets > 0 ? own.mode : core.launch.mix.size() > 1 ? kOtherKind : kAllOfKind;
        if (own.sets > 0) --own.sets;
    }
    const CoreSet senders = partners(instruction, mode, id);
    core.scheduler.receive(core, instruction.site, instruction.pipe,
                           channel(mode, id % kCrossCoreFlags), senders, concat("flag ", id));
    // In the other modes a core's own sets bound its counter.
    if (mode < kOtherKind) return;
    Sync count{Sync::Step::Count, instruction.pipe, static_cast<int>(id), senders.count};
    count.site = instruction.site;
    core.notify(count);
}

}  // namespace asc_model::cross_core
