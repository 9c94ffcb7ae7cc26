// Follows a core into and out of SIMD vector functions, and readies their pointers.
#include "pointers/vector_function.h"

#include "asc_model/pointers.h"
#include "asc_model/vector_functions.h"
#include "instruction/execute.h"

namespace asc_model {

SimdScope::SimdScope(Site site) noexcept {
    static constexpr Api api{{"a SIMD vector function", "vf_call"}, Pipe::S};
    execute(api, site, [](Instruction& instruction) {
        VectorFunction& running = VectorFunction::of(instruction.core);
        if (running.kind == VectorFunction::Kind::Simt) {
            instruction.fail(Kind::State, "is called from a SIMT function",
                             "Start each from the kernel, with `asc_vf_call`.");
        }
        running.kind = VectorFunction::Kind::Simd;
        running.serial += running.depth++ == 0;
    });
}

SimdScope::~SimdScope() {
    VectorFunction& running = VectorFunction::of(*Core::current());
    if (--running.depth == 0) running.kind = VectorFunction::Kind::None;
}

// A Python kernel follows no pointer itself, and an offset stays one however far it strays.
void* reach_ub(const volatile void* address) noexcept {
    Core* const core = Core::current();
    const auto number = reinterpret_cast<uintptr_t>(address);
    const bool is_offset = core && !core->launch.python &&
                           number < static_cast<uintptr_t>(capacity_of(core->chip, Memory::UB));
    return is_offset ? core->memory(Memory::UB) + number : const_cast<void*>(address);
}

}  // namespace asc_model
