// Where the system's and the author's parts of the workspace are.
#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::workspace {

const void* system(Instruction& instruction) { return instruction.core.globals.system_workspace; }

void set(Instruction& instruction, const void* address) {
    instruction.core.globals.system_workspace = address;
}

void offer(Instruction& instruction, const void* address) {
    if (!system(instruction)) set(instruction, address);
}

// Where none is set, the argument stands for the one that CANN's own launch would have set.
const void* user(Instruction& instruction, const void* address) {
    const auto start =
        reinterpret_cast<uintptr_t>(system(instruction) ? system(instruction) : address);
    const int64_t reserved = instruction.core.chip.architecture->system_workspace;
    const GlobalMemory& memory = instruction.core.launch.memory;
    const GlobalHandle whole = memory.resolve(start);
    const int64_t bytes = whole.region == kNone ? 0 : memory[whole.region].bytes - whole.address;
    // Past the end, the address could be taken for one in a neighbouring array.
    if (bytes < reserved) {
        instruction.fail(Kind::OutOfBounds,
                         concat("finds a workspace of ", bytes,
                                " bytes, but the system's part alone has ", reserved),
                         concat("Add ", reserved, " bytes to the workspace."));
    }
    return reinterpret_cast<const void*>(start + reserved);
}

}  // namespace asc_model::workspace
