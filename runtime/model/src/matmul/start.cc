// Starts a Matmul, and checks its tiling against the chip.
#include <utility>

#include "cube/unit.h"
#include "instruction/execute.h"
#include "machine/reach.h"
#include "matmul/team.h"

namespace asc_model::matmul {
namespace {

using AscendC::TPosition;
using cube::kFractalRows;

void require_room(const Instruction& instruction, Memory memory, int64_t bytes, const char* what,
                  const char* cure) {
    const int64_t capacity = reach_of(instruction.core.chip, memory);
    if (bytes <= capacity) return;
    instruction.fail(Kind::Capacity,
                     concat("is given a tiling whose ", what, " take ", bytes, " bytes, but ",
                            memory, " has ", capacity),
                     cure);
}

void check_tiling(const Instruction& instruction, const State& state) {
    const TCubeTiling& tiling = state.tiling;
    const std::pair<Name, int64_t> lengths[] = {
        {{"M", "m"}, tiling.M},
        {{"N", "n"}, tiling.N},
        {{"Ka", "k_a"}, tiling.Ka},
        {{"Kb", "k_b"}, tiling.Kb},
        {{"singleCoreM", "single_core_m"}, tiling.singleCoreM},
        {{"singleCoreN", "single_core_n"}, tiling.singleCoreN},
        {{"singleCoreK", "single_core_k"}, tiling.singleCoreK},
    };
    for (const auto& [name, length] : lengths) {
        if (length > 0) continue;
        instruction.fail(
            Kind::Parameter,
            concat("is given a tiling whose ", instruction.spell(name), " is ", length),
            concat("Fill the tiling in on the host, and see that ",
                   instruction.spell({"GetTiling", "get_tiling"}), " does not give -1."));
    }
    const auto side = [&](Name name, int64_t length, int64_t unit) {
        instruction.require_range(name, length, 1, UINT16_MAX);
        cube::require_multiple(instruction, name, length, unit);
        return length;
    };
    const bool is_row = state.left_type.format == CubeFormat::VECTOR ||
                        state.left_type.format == CubeFormat::SCALAR;
    const int64_t m = side({"baseM", "base_m"}, tiling.baseM, is_row ? 1 : kFractalRows);
    const int64_t n = side({"baseN", "base_n"}, tiling.baseN, kFractalRows);
    const int64_t k = side({"baseK", "base_k"}, tiling.baseK,
                           std::min(kFractalRows, cube::columns_of(state.left_type.T)));
    const int64_t left = bytes_of(state.left_type.T, m * k);
    const int64_t right = bytes_of(state.right_type.T, k * n) / (state.is_sparse ? 2 : 1);
    const auto buffers = [](int64_t given) { return std::clamp<int64_t>(given, 1, 2); };
    constexpr const char* kSmaller = "Make the base block smaller, or give it one buffer.";
    require_room(instruction, Memory::L0A, left * buffers(tiling.dbL0A), "left blocks", kSmaller);
    require_room(instruction, Memory::L0B, right * buffers(tiling.dbL0B), "right blocks", kSmaller);
    require_room(instruction, Memory::L0C, m * n * sizeof(float) * buffers(tiling.dbL0C), "tiles",
                 kSmaller);
    require_room_in_l1(instruction, state, false);
}

void check_features(const Instruction& instruction, const State& state) {
    const auto refuse_if = [&](bool is_used, Name field) {
        if (is_used) refuse(instruction, instruction.spell(field));
    };
    refuse_if(state.config.intraBlockPartSum, {"intraBlockPartSum", "intra_block_part_sum"});
    refuse_if(state.config.decompMode != DecompressionMode::DECOMP_NONE,
              {"decompMode", "decomp_mode"});
    if (state.policy == Policy::NBuffer33 &&
        (is_served(instruction) || !state.config.doMultiDataLoad)) {
        instruction.fail(Kind::Parameter, "is given NBuffer33MatmulPolicy where the chip lacks it",
                         "Give it CFG_MDL, in a kernel with `#define ASCENDC_CUBE_ONLY`.");
    }
    for (const Type* type : {&state.left_type, &state.right_type, &state.result_type}) {
        const CubeFormat format = type->format;
        if (format == CubeFormat::ZN || format == CubeFormat::ZZ || format == CubeFormat::NN ||
            format == CubeFormat::COLUMN_MAJOR)
            refuse(instruction, concat("the format ", format));
    }
}

// What is known at compile time overrides what the host has sent.
TCubeTiling merged(const Instruction& instruction, const MatmulHandle& self,
                   const TCubeTiling* given) {
    const TCubeTiling* const fixed = self.static_tiling;
    if (fixed && fixed->singleCoreM > 0 && fixed->singleCoreN > 0 && fixed->singleCoreK > 0)
        return *fixed;
    if (!given) {
        instruction.fail(Kind::Parameter, "is given no tiling",
                         "Give one, or a static tiling that has the shape of a core's share.");
    }
    TCubeTiling tiling = *given;
    if (fixed && fixed->baseM > 0 && fixed->baseN > 0 && fixed->baseK > 0) {
        tiling.baseM = fixed->baseM;
        tiling.baseN = fixed->baseN;
        tiling.baseK = fixed->baseK;
    }
    return tiling;
}

void check_workspace(const Instruction& instruction, const void* workspace) {
    const GlobalMemory& memory = instruction.core.launch.memory;
    const GlobalHandle start = memory.resolve(reinterpret_cast<uintptr_t>(workspace));
    if (start.region == kNone) return;  // CANN's own launch would have set one.
    const int64_t bytes = memory[start.region].bytes - start.address;
    const int64_t needed = instruction.core.chip.architecture->system_workspace;
    if (bytes >= needed || !instruction.should_warn(Kind::OutOfBounds)) return;
    instruction.warn(Kind::OutOfBounds,
                     concat("is given a workspace of ", bytes,
                            " bytes, but the cores' messages go through ", needed),
                     concat("Give it at least ", needed, " bytes."));
}

bool join(Instruction& instruction, const void* workspace, bool cube_only, bool two_masters) {
    Core& core = instruction.core;
    if (!core.chip.architecture->split_cores) return true;
    if (core.launch.mix.cube == 0 || (!cube_only && core.launch.mix.size() == 1)) {
        instruction.fail(
            Kind::Parameter,
            concat("is in a kernel that has no ", core.launch.mix.cube ? "vector" : "cube",
                   " core"),
            concat("Give the kernel ", core.launch.spell_type("MIX_AIC_1_2"), ", or use ",
                   instruction.spell({"#define ASCENDC_CUBE_ONLY", "matmul_cube_only=True"}),
                   " with ", core.launch.spell_type("AIC_ONLY"), "."));
    }
    // No messages pass, so the cube core goes on through the kernel.
    if (two_masters && !cube_only) return core.globals.has_matmul_server = true;
    if (cube_only || core.kind == CoreKind::Cube) return cube_only == (core.kind == CoreKind::Cube);
    if (std::exchange(core.globals.has_matmul_server, true)) {
        instruction.fail(Kind::Deadlock,
                         "is called again, but the cube core never left the first call",
                         "Give all the objects and their tilings to one call.");
    }
    check_workspace(instruction, workspace);
    return true;
}

}  // namespace

void require_room_in_l1(const Instruction& instruction, const State& state, bool with_bias) {
    const TCubeTiling& tiling = state.tiling;
    const auto cached = [](const Type& type, int64_t rows, int64_t columns, int64_t depth) {
        const int64_t block = type.pos == TPosition::TSCM ? 0 : bytes_of(type.T, rows * columns);
        return block * std::clamp<int64_t>(depth, 1, UINT16_MAX);
    };
    const int64_t bytes = cached(state.left_type, tiling.baseM, tiling.baseK, tiling.depthA1) +
                          cached(state.right_type, tiling.baseK, tiling.baseN, tiling.depthB1) /
                              (state.is_sparse ? 2 : 1) +
                          cached(state.bias_type, with_bias, tiling.baseN, 1);
    require_room(instruction, Memory::L1, bytes,
                 with_bias ? "blocks of both operands and the bias" : "blocks of both operands",
                 "Lower the depths, or make the base block smaller.");
}

void init(Instruction& instruction, MatmulHandle& self, const TCubeTiling* given) {
    KernelGlobals& globals = instruction.core.globals;
    if (is_served(instruction) && !globals.has_matmul_server) {
        instruction.fail(
            Kind::Deadlock, "waits for a cube core that does not serve it",
            concat("Call ", instruction.spell({"REGIST_MATMUL_OBJ", "asc.adv.register_matmul"}),
                   " first."));
    }
    const TCubeTiling tiling = merged(instruction, self, given);
    State state{*self.types[0], *self.types[1], *self.types[2],  *self.types[3], *self.settings,
                tiling,         tiling.N,       tiling.BatchNum, tiling.BatchNum};
    state.is_sparse = self.is_sparse;
    state.policy = self.policy;
    check_features(instruction, state);
    state.team = team_for(instruction, state);
    check_tiling(instruction, state);
    if (self.state == kNone) {
        self.state = static_cast<int32_t>(globals.matmuls.size());
        globals.matmuls.emplace_back();
    }
    state.number = self.state;
    globals.matmuls[self.state] = std::make_shared<State>(std::move(state));
}

}  // namespace asc_model::matmul

namespace asc_model {

ASC_MODEL_API bool join_matmul(Site site, const void* workspace, bool cube_only,
                               const MatmulHandle& first) noexcept {
    static constexpr Api api{{"REGIST_MATMUL_OBJ", "register_matmul"}, Pipe::S};
    return execute(api, site, [&](Instruction& instruction) {
        return matmul::join(instruction, workspace, cube_only, first.settings->enableMixDualMaster);
    });
}

}  // namespace asc_model
