// The pools that EXTERN_IMPL_BUFPOOL makes, whose authors place the buffers.
#include "asc_model/custom_pool.h"

#include "framework/pool.h"
#include "instruction/execute.h"
#include "machine/core.h"

namespace asc_model::custom_pool {
namespace {

using AscendC::TBufHandle;

// Python has none of these calls.
template <typename Body>
auto as_instruction(const char* name, Site site, Body body) noexcept {
    // Reports are made while the call lasts, and it has no operand for the checker to remember.
    const Api api{{name, name}, Pipe::S};
    return execute(api, site, body);
}

// A handle is the buffer's index, plus one so that it is never null.
int buffer_named(const Instruction& instruction, TBufHandle handle, int64_t after = 0) {
    const std::vector<Buffer>& buffers = instruction.core.pool.buffers;
    const uintptr_t index = reinterpret_cast<uintptr_t>(handle) - 1;
    if (index >= buffers.size() || buffers[index].pool == kNone) {
        instruction.fail(Kind::Parameter, "is given a handle that names no buffer of a pool",
                         "Take the handle from the pool's GetBufHandle.");
    }
    const Pool& pool = instruction.core.pool.pools[buffers[index].pool];
    instruction.require_range({"index", "index"}, after, 0, pool.first + pool.slots - 1 - index);
    return static_cast<int>(index + after);
}

template <typename Holder>
void assign_to(Site site, Holder& holder, TBufHandle first, int64_t count) noexcept {
    as_instruction("InitStartBufHandle", site, [&](Instruction& instruction) {
        instruction.require_range({"num", "num"}, count, 1, UINT8_MAX);
        hand_over(instruction, buffer_named(instruction, first), count, holder);
    });
}

}  // namespace

TBufHandle handle(Site site, const PoolHandle& self, int64_t offset) noexcept {
    return as_instruction("GetBufHandle", site, [&](Instruction& instruction) {
        const Pool& pool = open_pool(instruction, self);
        instruction.require_range({"offset", "offset"}, offset, 0, pool.slots - 1);
        return reinterpret_cast<TBufHandle>(pool.first + offset + 1);
    });
}

int64_t next_address(Site site, const PoolHandle& self) noexcept {
    return as_instruction("GetCurAddr", site, [&](Instruction& instruction) {
        return open_pool(instruction, self).next;
    });
}

void set_next_address(Site site, const PoolHandle& self, int64_t address) noexcept {
    as_instruction("SetCurAddr", site, [&](Instruction& instruction) {
        instruction.require_range({"curAddr", "curAddr"}, address, 0, UINT32_MAX);
        open_pool(instruction, self).next = address;
    });
}

int64_t taken(Site site, const PoolHandle& self) noexcept {
    return as_instruction("GetCurBufSize", site, [&](Instruction& instruction) {
        return open_pool(instruction, self).taken;
    });
}

void set_taken(Site site, const PoolHandle& self, int64_t count) noexcept {
    as_instruction("SetCurBufSize", site, [&](Instruction& instruction) {
        Pool& pool = open_pool(instruction, self);
        instruction.require_range({"curBufSize", "curBufSize"}, count, 0, pool.slots);
        pool.taken = static_cast<int>(count);
    });
}

void reset(Site site, PoolHandle& self) noexcept {
    as_instruction("Reset", site,
                   [&](Instruction& instruction) { pool::reset(instruction, self); });
}

void assign(Site site, QueueHandle& queue, TBufHandle first, int64_t count) noexcept {
    assign_to(site, queue, first, count);
}

void assign(Site site, BufferHandle& buffer, TBufHandle first, int64_t count) noexcept {
    assign_to(site, buffer, first, count);
}

void place(Site site, TBufHandle first, int64_t index, int64_t address, int64_t bytes) noexcept {
    as_instruction("InitBufHandle", site, [&](Instruction& instruction) {
        instruction.require_range({"curPoolAddr", "curPoolAddr"}, address, 0, UINT32_MAX);
        instruction.require_range({"len", "len"}, bytes, 0, UINT32_MAX);
        Buffer& buffer = instruction.core.pool.buffers[buffer_named(instruction, first, index)];
        const Pool& pool = instruction.core.pool.pools[buffer.pool];
        buffer.bytes = {address, address + bytes};
        if (pool.bytes.contains(buffer.bytes)) return;
        instruction.fail(
            Kind::Capacity,
            concat("places a buffer at bytes ", address, " to ", address + bytes - 1,
                   ", but the pool has the ", pool.bytes.size(), " from ", pool.bytes.begin),
            "Make the pool larger, or its buffers smaller.",
            {pool.made_at, "the pool was made here"});
    });
}

}  // namespace asc_model::custom_pool
