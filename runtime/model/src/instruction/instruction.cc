// Runs a call, checks its scalar arguments, and words its findings.
#include "instruction/instruction.h"

#include <cstdio>
#include <cstdlib>

#include "instruction/execute.h"
#include "instruction/naming.h"
#include "machine/core.h"

namespace asc_model {

void execute(const Api& api, Site site, void (*body)(void*, Instruction&), void* closure) noexcept {
    Core* const core = Core::current();
    if (!core) {
        std::fprintf(stderr,
                     "%s:%d: %s was called outside a kernel. Launch the kernel through ACL.\n",
                     site.file ? site.file : "?", site.line, api.name.cpp);
        std::abort();
    }
    core->poll();
    core->serve([&] {
        Instruction instruction(*core, api, site);
        if (!instruction.runs_on_one_of(api.architectures)) {
            instruction.fail(Kind::Parameter,
                             concat("does not exist in this form on ", core->chip.name),
                             "The API's page lists the chips that have it.");
        }
        core->globals.calls_c_layer |= api.twin != nullptr;
        body(closure, instruction);
        if (core->registers.scalar.watching) scalar::check_watches(instruction);
        core->notify(instruction);
        if (api.drains) core->notify({Sync::Step::Drain});
    });
}

void Instruction::fail(Kind kind, const std::string& message, std::string cure,
                       Related related) const {
    core.fail(
        {kind, site, concat(spell(api.name), " ", message), std::move(cure), std::move(related)});
}

bool Instruction::should_warn(Kind kind, Site related) const {
    return core.should_warn(kind, site, related);
}

void Instruction::warn(Kind kind, const std::string& message, std::string cure,
                       Related related) const {
    core.report(
        {kind, site, concat(spell(api.name), " ", message), std::move(cure), std::move(related)});
}

bool Instruction::is_checked() const { return core.launch.warnings; }

const Instruction::Moves* Instruction::moves() const {
    if (!list_moves_) return nullptr;
    if (moves_.empty()) list_moves_(moves_);
    return &moves_;
}

void Instruction::warn_of_empty_register(Name setter) const {
    if (!should_warn(Kind::State)) return;
    warn(Kind::State, "reads a register that holds nothing meant for it",
         concat("Call ", spell(setter), " first."));
}

void Instruction::fail_range(Name name, int64_t value, int64_t low, int64_t high) const {
    fail(Kind::Parameter,
         concat("is given ", value, " for ", spell(name), ", which takes ", low, " to ", high),
         value > high ? "Give a value in that range: split the work over several calls if need be."
                      : "Give a value in that range.");
}

void Instruction::fail_dtype(DType dtype) const {
    if (is_opaque(dtype) && core.is(Generation::Ascend950)) {
        fail(Kind::Parameter, concat("is not executed by the CPU model for ", dtype),
             "The model only moves elements of this type. Build the kernel for the chip.");
    }
    fail(Kind::Parameter, concat("does not take ", dtype, " on ", core.chip.name),
         "The API's page lists the types that it takes.");
}

void Instruction::fail_combination(const std::string& row) const {
    fail(Kind::Parameter, concat("does not take the combination (", row, ") on ", core.chip.name),
         "The API's page lists the combinations that it takes.");
}

bool Instruction::is_for_core_with(unsigned memories) const {
    const bool has_ub = memories >> index(Memory::UB) & 1;
    if (memories ? core.is(has_ub ? CoreKind::Vector : CoreKind::Cube) : core.has(pipe))
        return true;
    if (core.launch.mix.size() > 1) return false;
    const bool needs_cube = core.kind == CoreKind::Vector;
    fail(Kind::Parameter,
         concat("needs a ", needs_cube ? "cube" : "vector", " core, and this kernel has none"),
         concat("Give the kernel a type that has one, as with ",
                core.launch.spell_type(needs_cube ? "AIC_ONLY" : "AIV_ONLY"), " or ",
                core.launch.spell_type("MIX_AIC_1_2"), "."));
}

bool Instruction::runs_on_one_of(unsigned architectures) const {
    return architectures >> core.chip.architecture->index & 1;
}

void Instruction::require_dtype(DType dtype, const DTypeSets& sets) const {
    if (!(sets[core.chip.architecture->index] >> static_cast<int>(dtype) & 1)) fail_dtype(dtype);
}

std::string Instruction::spell(Name name) const { return core.launch.spell(name.cpp, name.python); }

std::string Instruction::name_of(const Parameter& parameter) const {
    return name_argument(core.launch, site, api, parameter);
}

std::string Instruction::describe(const Operand& operand, Range bytes) const {
    return describe_bytes(name_of(*operand.parameter), operand.memory, operand.region, bytes);
}

}  // namespace asc_model
