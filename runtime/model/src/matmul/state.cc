// Finds a Matmul's state, and stops the calls that its config, tiling or kernel does not allow.
#include "matmul/state.h"

namespace asc_model::matmul {

State& state_of(const Instruction& instruction, const MatmulHandle& self) {
    if (self.state != kNone) return *instruction.core.globals.matmuls[self.state];
    instruction.fail(
        Kind::State, "is called on a Matmul that has no tiling",
        concat("Give one to ", instruction.spell({"REGIST_MATMUL_OBJ", "asc.adv.register_matmul"}),
               " or to ", instruction.spell({"Init", "init"}), " first."));
}

void require_enabled(const Instruction& instruction, bool enabled, Name field) {
    if (enabled) return;
    instruction.fail(Kind::Parameter, "is turned off by the Matmul's config",
                     concat("Set ", instruction.spell(field), " there."));
}

void refuse(const Instruction& instruction, const std::string& feature) {
    instruction.fail(Kind::Parameter, concat("is not executed by the CPU model with ", feature),
                     "Do without it, or build the kernel for the chip.");
}

void require_kernel(const Instruction& instruction, bool served) {
    if (is_served(instruction) == served) return;
    instruction.fail(
        Kind::Parameter,
        concat("exists in this form only in a ", served ? "mixed" : "cube-only", " kernel"),
        "The API's page says which forms each kind of kernel has.");
}

void require_one_tile(const Instruction& instruction, const State& state) {
    const TCubeTiling& tiling = state.tiling;
    if (tiling.singleCoreM <= tiling.baseM && tiling.singleCoreN <= tiling.baseN) return;
    instruction.fail(
        Kind::Parameter,
        concat("adds to the last tile, but a share of ", tiling.singleCoreM, " by ",
               tiling.singleCoreN, " has several of ", tiling.baseM, " by ", tiling.baseN),
        "Make the share one tile, or add in global memory with an atomic store.");
}

}  // namespace asc_model::matmul
