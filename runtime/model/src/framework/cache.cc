// The scalar unit's caches. The model keeps none, so these calls matter only to the checker.
#include "checker/cross_core.h"
#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::cache {
namespace {

using AscendC::CacheLine;
using AscendC::DcciDst;

const Region& region_of(const Instruction& instruction, const GlobalHandle& tensor) {
    if (tensor.region == kNone) {
        instruction.fail(
            Kind::Parameter, "is given a tensor that points at no global memory",
            concat("Call ", instruction.spell({"SetGlobalBuffer", "set_global_buffer"}),
                   " with an argument's address first."));
    }
    return instruction.core.launch.memory[tensor.region];
}

bool reaches_global_memory(const Instruction& instruction, DcciDst target) {
    if (target == DcciDst::CACHELINE_ATOMIC && !instruction.core.is(Generation::Ascend950)) {
        instruction.fail(Kind::Parameter, "is given CACHELINE_ATOMIC, which only the 950 has",
                         "Give CACHELINE_OUT.");
    }
    return target != DcciDst::CACHELINE_UB;
}

}  // namespace

void clean(Instruction& instruction, const GlobalHandle& tensor, CacheLine extent) {
    if (extent == CacheLine::ENTIRE_DATA_CACHE)
        return instruction.core.notify({Sync::Step::WriteBack});
    const Region& region = region_of(instruction, tensor);
    if (tensor.address < 0 || tensor.address >= region.bytes) return;
    const int64_t first = region.base() + tensor.address;
    Sync sync{Sync::Step::WriteBackLine};
    sync.line = cache_lines(region, {first, first + 1});
    sync.first_byte = first;
    instruction.core.notify(sync);
}

void clean(Instruction& instruction, const GlobalHandle& tensor, CacheLine extent, DcciDst target) {
    if (reaches_global_memory(instruction, target)) clean(instruction, tensor, extent);
}

void clean(Instruction& instruction, const LocalHandle&, CacheLine extent, DcciDst target) {
    if (reaches_global_memory(instruction, target) && extent == CacheLine::ENTIRE_DATA_CACHE)
        instruction.core.notify({Sync::Step::WriteBack});
}

void preload_data(Instruction& instruction, const GlobalHandle& tensor) {
    region_of(instruction, tensor);
}

void preload_instructions(Instruction& instruction, int64_t units) {
    const Core& core = instruction.core;
    if (core.is(Generation::Ascend310P)) return;
    // The cache has 32 KiB on a cube core and 16 on a vector core, and a unit is 2.
    const int64_t capacity = core.kind == CoreKind::Cube ? 16 : 8;
    instruction.require_range({"preFetchLen", "pre_fetch_len"}, units, 0, capacity - 1);
}

// Like every instruction of the model, a preload is over once it is issued.
int64_t preload_status(Instruction&) { return 0; }

}  // namespace asc_model::cache
