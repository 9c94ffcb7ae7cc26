// Numbers the cores of a launch, whose blocks each have their cube core first.
#include "cross_core/groups.h"

namespace asc_model::cross_core {

void require_all_resident(const Instruction& instruction) {
    const Core& core = instruction.core;
    const int limit = core.launch.most_blocks();
    if (core.launch.blocks <= limit) return;
    instruction.fail(Kind::Deadlock,
                     concat("needs all ", core.launch.blocks, " blocks to run at once, but ",
                            core.chip.name, " has cores for ", limit),
                     concat("Launch at most ", limit,
                            " blocks: later ones start only when earlier ones have ended."));
}

CoreSet kin_of(const Instruction& instruction) {
    require_all_resident(instruction);
    const Core& core = instruction.core;
    const CoreSet own = in_block(core, core.kind);
    const int step = core.launch.mix.size();
    return {own.first % step, own.count * core.launch.blocks, step, own.count};
}

CoreSet in_block(const Core& core, CoreKind kind) {
    const CoreMix mix = core.launch.mix;
    const int first = core.block * mix.size();
    return kind == CoreKind::Cube ? CoreSet{first, mix.cube}
                                  : CoreSet{first + mix.cube, mix.vector};
}

int rank_of(const Core& core) {
    return core.block * in_block(core, core.kind).count + core.sub_block;
}

}  // namespace asc_model::cross_core
