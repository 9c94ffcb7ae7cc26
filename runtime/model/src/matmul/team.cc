// The signals between the cores that ask for one product.
#include "matmul/team.h"

#include "cross_core/groups.h"

namespace asc_model::matmul {
namespace {

constexpr Name kDualMaster{"enableMixDualMaster", "enable_mix_dual_master"};
constexpr Name kShare{"IBSHARE", "ib_share"};

enum Signal { kRequest, kReply };

int channel_of(const State& state, Signal signal) {
    return cross_core::kMatmulChannels + state.number % 8 * 2 + signal;
}

int leader_of(const Core& core, const State& state) {
    const CoreKind kind = state.team == Team::TwoMasters ? CoreKind::Cube : CoreKind::Vector;
    return cross_core::in_block(core, kind).first;
}

CoreSet followers_of(const Core& core, const State& state) {
    const CoreSet vectors = cross_core::in_block(core, CoreKind::Vector);
    return state.team == Team::TwoMasters ? vectors : CoreSet{vectors[1]};
}

}  // namespace

Team team_for(const Instruction& instruction, const State& state) {
    const Core& core = instruction.core;
    if (!core.globals.has_matmul_server) return Team::None;  // Cube-only kernels ignore both.
    const bool has_pair = core.launch.mix.vector == 2;
    const bool shares_both = state.left_type.ibShare && state.right_type.ibShare;
    if (!state.config.enableMixDualMaster)
        return has_pair && shares_both ? Team::Sharing : Team::None;
    if (has_pair && !shares_both) {
        instruction.fail(
            Kind::Parameter,
            concat("has ", instruction.spell(kDualMaster), ", and two vector cores in each block"),
            concat("Set ", instruction.spell(kShare), " in the types of both operands, or give",
                   " the kernel ", core.launch.spell_type("MIX_AIC_1_1"), "."));
    }
    return Team::TwoMasters;
}

void require_no_team(const Instruction& instruction, const State& state) {
    if (state.team == Team::None) return;
    const std::string feature = state.team == Team::TwoMasters
                                    ? instruction.spell(kDualMaster)
                                    : concat(instruction.spell(kShare), " on both operands");
    instruction.fail(Kind::Parameter, concat("cannot give a result in this way with ", feature),
                     concat("Call ", instruction.spell({"IterateAll", "iterate_all"}),
                            " with a tensor in global memory."));
}

bool gather_team(const Instruction& instruction, const State& state) {
    if (state.team == Team::None) return true;
    Core& core = instruction.core;
    const int leader = leader_of(core, state), request = channel_of(state, kRequest);
    if (core.index != leader) {
        core.scheduler.post(core, Pipe::MTE3, request, {leader});
        return false;
    }
    core.scheduler.receive(core, instruction.site, is_served(instruction) ? kServer : Pipe::S,
                           request, followers_of(core, state), "a request for the same product");
    return true;
}

void release_team(const Instruction& instruction, const State& state) {
    if (state.team == Team::None) return;
    Core& core = instruction.core;
    core.scheduler.post(core, Pipe::FIX, channel_of(state, kReply), followers_of(core, state));
}

void await_team(const Instruction& instruction, const State& state) {
    Core& core = instruction.core;
    if (state.team == Team::None || core.index == leader_of(core, state)) return;
    core.scheduler.receive(core, instruction.site, Pipe::S, channel_of(state, kReply),
                           {leader_of(core, state)}, "the end of the product");
}

}  // namespace asc_model::matmul
