// TBufPool: a part of a memory that hands out buffers of its own.
#include "framework/pool.h"

#include <algorithm>
#include <limits>

#include "framework/buffers.h"
#include "framework/positions.h"

namespace asc_model {
namespace {

using AscendC::TPosition;

constexpr Parameter kSelf{{"the pool", "the pool"}, Parameter::kSelf};
constexpr Parameter kShared{{"shareBuf", "share_buf"}, 2};
constexpr int kMaxSlots = std::numeric_limits<decltype(LocalHandle::buffer)>::max();

Pool* find_pool(Core& core, const PoolHandle& handle) {
    return handle.life == core.pool.life ? &core.pool.pools[handle.pool] : nullptr;
}

Pool& open_pool(const Instruction& instruction, const PoolHandle& handle,
                const Parameter& parameter) {
    Pool* const pool = find_pool(instruction.core, handle);
    if (!pool || !pool->open) {
        instruction.fail(
            Kind::Queue,
            concat("needs the memory of ", instruction.name_of(parameter), ", which ",
                   pool ? "has been reset" : "has none"),
            concat("Call ", instruction.spell({"InitBufPool", "init_buf_pool"}), " for it first."));
    }
    return *pool;
}

void close(Core& core, Pool& pool) {
    await_freed(core, pool.first, pool.slots);
    pool.taken = 0;
    pool.open = false;
}

void require_memory(const Instruction& instruction, const Pool& pool, TPosition position) {
    const Memory memory = local_memory_of(instruction, position);
    if (memory == pool.memory) return;
    instruction.fail(Kind::Parameter,
                     concat("is given the position ", position, " in ", memory,
                            ", but the pool is in ", pool.memory),
                     "Use a pool in the same memory.");
}

// A pool's record is its own for as long as its object lives, and then serves another.
Pool& record_for(const Instruction& instruction, PoolHandle& handle) {
    if (Pool* const own = find_pool(instruction.core, handle)) return *own;
    BufferPool& all = instruction.core.pool;
    // One that has bytes of its own stays, for the table of who has them.
    auto pool = std::find_if(all.pools.begin(), all.pools.end(), [&](const Pool& each) {
        return !each.owned && each.slots == handle.slots && (each.shares || each.parent != kNone);
    });
    if (pool == all.pools.end()) {
        const int first = static_cast<int>(all.buffers.size());
        instruction.require_range({"bufIDSize", "buf_id_size"}, handle.slots, 1, kMaxSlots - first);
        Buffer slot{handle.position, {}, {0, 0}, kNone, instruction.site, Buffer::State::Plain};
        slot.pool = static_cast<int>(all.pools.size());
        all.buffers.resize(first + handle.slots, slot);
        pool = all.pools.insert(pool, {first, handle.slots});
    }
    handle.pool = static_cast<int32_t>(pool - all.pools.begin());
    handle.life = all.life;
    return *pool;
}

Pool& start(const Instruction& instruction, PoolHandle& handle, Range bytes, int parent) {
    const Memory memory = local_memory_of(instruction, handle.position);
    if (memory != Memory::UB && memory != Memory::L1) {
        instruction.fail(Kind::Parameter, concat("is given a pool in ", memory),
                         "Give the pool a position in UB or L1.");
    }
    Pool& pool = record_for(instruction, handle);
    pool = {pool.first, pool.slots,  0,      handle.position, memory,
            bytes,      bytes.begin, parent, instruction.site};
    pool.open = true;
    return pool;
}

void share(const Instruction& instruction, PoolHandle& handle, int64_t length,
           const PoolHandle& other) {
    const Pool shared = open_pool(instruction, other, kShared);
    require_memory(instruction, shared, handle.position);
    if (length > shared.bytes.size()) {
        instruction.fail(Kind::Capacity,
                         concat("asks for ", length, " bytes of ", instruction.name_of(kShared),
                                ", which has ", shared.bytes.size()),
                         "Make the larger pool first, and let the smaller one share it.",
                         {shared.made_at, "that pool was made here"});
    }
    start(instruction, handle, shared.bytes, kNone).shares = true;
}

void require_room(const Instruction& instruction, const PoolHandle& handle) {
    const Pool& pool = instruction.core.pool.pools[handle.pool];
    if (pool.next <= pool.bytes.end) return;
    instruction.fail(Kind::Capacity,
                     concat("brings ", instruction.name_of(kSelf), " to ",
                            pool.next - pool.bytes.begin, " bytes, but it has ", pool.bytes.size(),
                            ":", tabulate_buffers(instruction.core, pool.memory, handle.pool)),
                     concat("Make the pool ", pool.next - pool.bytes.end,
                            " bytes larger, or its buffers smaller."),
                     {pool.made_at, "the pool was made here"});
}

void require_slots(const Instruction& instruction, const Pool& pool, int64_t count) {
    if (count >= 0 && count <= pool.slots) return;
    instruction.fail(
        Kind::Capacity, concat("needs ", count, " buffers of a pool that may have ", pool.slots),
        concat("Give the pool a greater ", instruction.spell({"bufIDSize", "buf_id_size"}), "."),
        {pool.made_at, "the pool was made here"});
}

void renew_buffers(const Instruction& instruction, int first, int64_t count, TPosition position,
                   int queue) {
    BufferPool& all = instruction.core.pool;
    const int owner = all.buffers[first].pool;
    const Pool& pool = all.pools[owner];
    require_memory(instruction, pool, position);
    require_slots(instruction, pool, first - pool.first + count);
    for (int index = first; index < first + count; ++index) {
        Buffer& buffer = all.buffers[index];
        if (instruction.core.launch.warnings) check_leak(instruction.core, buffer);
        buffer = {position,         pool.memory,
                  {0, 0},           queue,
                  instruction.site, queue == kNone ? Buffer::State::Plain : Buffer::State::Free};
        buffer.pool = owner;
    }
}

template <typename Holder>
bool carve_from_pool(const Instruction& instruction, const PoolHandle& self, Holder& holder,
                     int64_t count, int64_t length) {
    Pool& pool = open_pool(instruction, self);
    require_slots(instruction, pool, pool.taken + count);
    hand_over(instruction, pool.first + pool.taken, count, holder);
    const int64_t bytes = round_up(length, kBlockBytes);
    for (int64_t i = 0; i < count; ++i, pool.next += bytes)
        instruction.core.pool.buffers[pool.first + pool.taken++].bytes = {pool.next,
                                                                          pool.next + bytes};
    require_room(instruction, self);
    return true;
}

}  // namespace

Pool& open_pool(const Instruction& instruction, const PoolHandle& handle) {
    return open_pool(instruction, handle, kSelf);
}

void hand_over(const Instruction& instruction, int first, int64_t count, QueueHandle& handle) {
    BufferPool& all = instruction.core.pool;
    const int earlier = all.buffers[first].queue;
    const bool reuse = earlier != kNone && all.queues[earlier].first == first;
    const int queue = reuse ? earlier : static_cast<int>(all.queues.size());
    renew_buffers(instruction, first, count, home_of(instruction, handle), queue);
    (reuse ? all.queues[queue] : all.queues.emplace_back()) = {first, static_cast<int>(count)};
    handle.queue = queue;
    handle.life = all.life;
}

void hand_over(const Instruction& instruction, int first, int64_t count, BufferHandle& handle) {
    instruction.require_range({"num", "num"}, count, 1, 1);
    renew_buffers(instruction, first, count, handle.position, kNone);
    handle.buffer = first;
    handle.life = instruction.core.pool.life;
}

PoolHandle::~PoolHandle() {
    Core* const core = Core::current();
    Pool* const record = core ? find_pool(*core, *this) : nullptr;
    if (!record) return;
    record->owned = false;
    core->serve([&] { close(*core, *record); });
}

namespace pool {

bool divide(Instruction& instruction, PipeHandle&, PoolHandle& part, int64_t length) {
    const Memory memory = local_memory_of(instruction, part.position);
    const int64_t begin = instruction.core.pool.used[index(memory)];
    const Range bytes{begin, begin + round_up(length, kBlockBytes)};
    start(instruction, part, bytes, kNone);
    take_bytes(instruction, memory, bytes.size());
    return true;
}

bool divide(Instruction& instruction, PoolHandle& self, PoolHandle& part, int64_t length) {
    Pool& pool = open_pool(instruction, self);
    require_memory(instruction, pool, part.position);
    const Range bytes{pool.next, pool.next + round_up(length, kBlockBytes)};
    pool.next = bytes.end;
    start(instruction, part, bytes, self.pool);
    require_room(instruction, self);
    return true;
}

bool divide(Instruction& instruction, PipeHandle&, PoolHandle& part, int64_t length,
            PoolHandle& shared) {
    share(instruction, part, length, shared);
    return true;
}

bool divide(Instruction& instruction, PoolHandle& self, PoolHandle& part, int64_t length,
            PoolHandle& shared) {
    open_pool(instruction, self);
    share(instruction, part, length, shared);
    return true;
}

bool init_buffer(Instruction& instruction, PoolHandle& self, QueueHandle& queue, int64_t count,
                 int64_t length) {
    return carve_from_pool(instruction, self, queue, count, length);
}

bool init_buffer(Instruction& instruction, PoolHandle& self, BufferHandle& buffer, int64_t length) {
    return carve_from_pool(instruction, self, buffer, 1, length);
}

void reset(Instruction& instruction, PoolHandle& self) {
    if (Pool* const pool = find_pool(instruction.core, self)) close(instruction.core, *pool);
}

}  // namespace pool
}  // namespace asc_model
