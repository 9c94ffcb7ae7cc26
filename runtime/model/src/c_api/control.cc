// The C layer's flags, barriers and cache calls, and what else its scalar unit does.
#include "asc_model/c_api/api_types.h"
#include "c_api/twins.h"
#include "framework/positions.h"
#include "instruction/pointer.h"
#include "machine/core.h"

namespace asc_model::c_api {
namespace {

AscendC::HardEvent event_of(const Instruction& instruction, pipe_t from, pipe_t to) {
    const std::optional<Pipe> first = pipe_of(from), second = pipe_of(to);
    const auto event = first && second ? event_between(*first, *second) : std::nullopt;
    if (!event) {
        instruction.fail(Kind::Parameter,
                         concat("is given ", ::name_of(from), " and ", ::name_of(to),
                                ", between which there are no flags"),
                         concat("Name two pipes that share a memory, or call ",
                                instruction.spell({"asc_sync_pipe", "asc.c.sync_pipe"}), "."));
    }
    return *event;
}

}  // namespace

void notify(Instruction& instruction, pipe_t from, pipe_t to, int64_t id) {
    sync::set_flag(instruction, id, event_of(instruction, from, to));
}

void wait(Instruction& instruction, pipe_t from, pipe_t to, int64_t id) {
    sync::wait_flag(instruction, id, event_of(instruction, from, to));
}

void await_copies(Instruction& instruction, pipe_t copies, pipe_t other, int64_t id) {
    for (const pipe_t waiting : {other, PIPE_V}) {
        notify(instruction, copies, waiting, id);
        wait(instruction, copies, waiting, id);
    }
    sync::barrier(instruction, copies);
}

void memory_barrier(Instruction& instruction, mem_dsb_t memory) {
    sync::memory_barrier(instruction,
                         memory == DSB_SEQ ? AscendC::MemDsbT::SEQ : AscendC::MemDsbT::ALL);
}

void clean_line(Instruction& instruction, const void* address) {
    cache::clean(instruction, global_at(instruction, address),
                 AscendC::CacheLine::SINGLE_CACHE_LINE);
}

void clean_all(Instruction& instruction, AscendC::DcciDst lines) {
    if (lines != AscendC::DcciDst::CACHELINE_UB)
        cache::clean(instruction, {}, AscendC::CacheLine::ENTIRE_DATA_CACHE);
}

int64_t block_index(Instruction& instruction) { return instruction.core.block; }

int64_t to_int32(Instruction& instruction, float value, AscendC::RoundMode mode) {
    return scalar::cast(instruction, value, mode, DType::Int32).as<int32_t>();
}

}  // namespace asc_model::c_api
