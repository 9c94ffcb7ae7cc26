// TPipe: the memory that a core hands out, from its start to its end.
#include "asc_model/placement.h"
#include "framework/buffers.h"
#include "framework/positions.h"
#include "instruction/execute.h"

namespace asc_model {
namespace {

using AscendC::TPosition;

constexpr int kMaxBuffers = 64;
constexpr int64_t kMessageBytes = 128;  // A2 keeps the end of UB for messages to its cube core.

void count_buffers(const Instruction& instruction, Memory memory, int64_t more) {
    const int count = instruction.core.pool.own_buffers += static_cast<int>(more);
    if (count <= kMaxBuffers) return;
    instruction.fail(Kind::Capacity,
                     concat("brings the kernel to ", count, " buffers, but it may have ",
                            kMaxBuffers, ":", tabulate_buffers(instruction.core, memory)),
                     "Merge small buffers into one, and take tensors from it at offsets.");
}

// Its buffers are the next that the pool gets.
void add_queue(BufferPool& pool, QueueHandle& queue, int64_t count) {
    queue.queue = static_cast<int32_t>(pool.queues.size());
    queue.life = pool.life;
    pool.queues.push_back({static_cast<int>(pool.buffers.size()), static_cast<int>(count)});
}

// Adds `count` buffers to the pool, and returns the index of the first.
int carve(Instruction& instruction, TPosition position, int64_t count, int64_t length, int queue) {
    BufferPool& pool = instruction.core.pool;
    const Memory memory = local_memory_of(instruction, position);
    const int first = static_cast<int>(pool.buffers.size());
    const int64_t bytes = round_up(length, kBlockBytes);
    const auto state = queue == kNone ? Buffer::State::Plain : Buffer::State::Free;
    for (int64_t i = 0, at = pool.used[index(memory)]; i < count; ++i, at += bytes)
        pool.buffers.push_back(
            {position, memory, {at, at + bytes}, queue, instruction.site, state});
    take_bytes(instruction, memory, count * bytes);
    count_buffers(instruction, memory, count);
    return first;
}

void renew_pool(Core& core) {
    BufferPool fresh;
    fresh.life = core.pool.life + 1;
    fresh.leases = core.pool.leases;
    core.pool = std::move(fresh);
}

void reset_pool(Core& core) {
    core.notify({Sync::Step::Drain});
    renew_pool(core);
}

void destroy_pool(Core& core) {
    if (core.launch.warnings) check_leaks(core);
    reset_pool(core);
}

}  // namespace

Range take_bytes(const Instruction& instruction, Memory memory, int64_t bytes) {
    const int64_t used = instruction.core.pool.used[index(memory)] += bytes;
    const int64_t capacity = capacity_of(instruction.core.chip, memory);
    if (used > capacity) {
        instruction.fail(
            Kind::Capacity,
            concat("brings the buffers in ", memory, " to ", used, " bytes, but it has ", capacity,
                   ":", tabulate_buffers(instruction.core, memory)),
            concat("Use smaller tiles or fewer buffers, to save ", used - capacity, " bytes."));
    }
    return {used - bytes, used};
}

LocalHandle stack_buffer(const Instruction& instruction, TPosition position) {
    const Core& core = instruction.core;
    if (memory_of(instruction, position) != Memory::UB) {
        instruction.fail(Kind::Parameter,
                         concat("is given the position ", position, ", which is not in UB"),
                         "Use VECCALC.");
    }
    if (!core.globals.pipe) {
        instruction.fail(Kind::Parameter, "needs the memory that a TPipe leaves, but there is none",
                         "Make a TPipe first.");
    }
    LocalHandle tensor;
    tensor.address = tensor.begin = core.pool.used[index(Memory::UB)];
    tensor.end = capacity_of(core.chip, Memory::UB) - (core.is(Generation::A2) ? kMessageBytes : 0);
    tensor.size = tensor.end - tensor.begin;
    tensor.position = static_cast<int8_t>(position);
    tensor.memory = static_cast<int8_t>(Memory::UB);
    if (tensor.size <= 0) {
        instruction.fail(Kind::Capacity,
                         concat("finds no UB left:", tabulate_buffers(core, Memory::UB)),
                         "Use smaller tiles or fewer buffers.");
    }
    return tensor;
}

void place_buffers(Site site, QueueHandle& queue, const Placement* places, int count) noexcept {
    static constexpr Api api{{"InitBuffer", "init_buffer"}, Pipe::S};
    execute(api, site, [&](Instruction& instruction) {
        BufferPool& pool = instruction.core.pool;
        const TPosition position = home_of(instruction, queue);
        const Memory memory = local_memory_of(instruction, position);
        const int64_t capacity = capacity_of(instruction.core.chip, memory);
        add_queue(pool, queue, count);
        for (const Placement* each = places; each != places + count; ++each) {
            instruction.require_range({"address", "address"}, each->address, 0, capacity);
            instruction.require_range({"len", "len"}, each->bytes, 0, capacity - each->address);
            const Range bytes{each->address, each->address + round_up(each->bytes, kBlockBytes)};
            pool.buffers.push_back(
                {position, memory, bytes, queue.queue, site, Buffer::State::Free});
        }
        count_buffers(instruction, memory, count);
    });
}

PipeHandle::PipeHandle() {
    if (Core* const core = Core::current()) core->globals.pipe = this;
}

PipeHandle::~PipeHandle() {
    Core* const core = Core::current();
    if (!core) return;
    if (core->globals.pipe == this) core->globals.pipe = nullptr;
    if (!destroyed) core->serve([core] { destroy_pool(*core); });
}

namespace pipe {

void init(Instruction& instruction, PipeHandle& self) {
    self.destroyed = false;
    instruction.core.globals.pipe = &self;
    renew_pool(instruction.core);
}

void destroy(Instruction& instruction, PipeHandle& self) {
    self.destroyed = true;
    destroy_pool(instruction.core);
}

void destroy_without_waiting(Instruction& instruction, PipeHandle& self) {
    Core& core = instruction.core;
    self.destroyed = true;
    if (core.launch.warnings) check_leaks(core);
    await_freed(core, 0, static_cast<int>(core.pool.buffers.size()));
    renew_pool(core);
}

void reset(Instruction& instruction, PipeHandle&) { reset_pool(instruction.core); }

PipeHandle* current(Instruction& instruction) {
    PipeHandle* const pipe = instruction.core.globals.pipe;
    // C++ may test the pointer, and Python cannot.
    if (!pipe && instruction.core.launch.python)
        instruction.fail(Kind::Parameter, "finds no TPipe", "Call `asc.TPipe()` first.");
    return pipe;
}

bool init_buffer(Instruction& instruction, PipeHandle&, QueueHandle& queue, int64_t count,
                 int64_t length) {
    add_queue(instruction.core.pool, queue, count);
    carve(instruction, home_of(instruction, queue), count, length, queue.queue);
    return true;
}

bool init_buffer(Instruction& instruction, PipeHandle&, BufferHandle& buffer, int64_t length) {
    buffer.buffer = carve(instruction, buffer.position, 1, length, kNone);
    buffer.life = instruction.core.pool.life;
    return true;
}

bool pop_stack_buffer(Instruction& instruction, LocalHandle& tensor, TPosition position) {
    tensor = stack_buffer(instruction, position);
    return true;
}

// Every memory's addresses start at zero.
uint64_t base_address(Instruction& instruction, PipeHandle&, int64_t position) {
    local_memory_of(instruction, static_cast<TPosition>(position));
    return 0;
}

}  // namespace pipe
}  // namespace asc_model
