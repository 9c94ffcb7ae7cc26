// Which part of the launch a core is.
#include "asc_model/built_ins.h"
#include "instruction/instruction.h"
#include "machine/core.h"

int32_t asc_model::core_type() noexcept {
    const Core* const core = Core::current();
    if (!core || !core->chip.architecture->split_cores) return AscendC::MIX;
    return core->kind == CoreKind::Cube ? AscendC::AIC : AscendC::AIV;
}

asc_model::BlockIndex::operator int64_t() const noexcept {
    const Core* const core = Core::current();
    return core ? core->block : 0;
}

asc_model::BlockCount::operator int64_t() const noexcept {
    const Core* const core = Core::current();
    return core ? core->launch.blocks : 0;
}

namespace asc_model::identity {

int64_t sub_block_count(Instruction& instruction) {
    const Core& core = instruction.core;
    return core.kind == CoreKind::Cube ? core.launch.mix.cube : core.launch.mix.vector;
}

int64_t sub_block_index(Instruction& instruction) { return instruction.core.sub_block; }

int64_t block_count(Instruction& instruction) { return instruction.core.launch.blocks; }

int64_t block_index(Instruction& instruction) {
    return instruction.core.block * sub_block_count(instruction) + instruction.core.sub_block;
}

}  // namespace asc_model::identity
