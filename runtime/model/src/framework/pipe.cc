// TPipe and TBuf: the memory and the event ids that a core hands out.
#include <algorithm>

#include "framework/buffers.h"
#include "framework/positions.h"
#include "instruction/scalar.h"

namespace asc_model {
namespace {

constexpr size_t kMaxBuffers = 64;

std::string padded(std::string text, size_t width) {
    text.resize(std::max(width, text.size() + 1), ' ');
    return text;
}

// Adds `count` buffers to the pool, and returns the index of the first.
int carve(Instruction& instruction, AscendC::TPosition position, int64_t count, int64_t length,
          int queue) {
    BufferPool& pool = instruction.core.pool;
    const Memory memory = local_memory_of(instruction, position);
    const int first = static_cast<int>(pool.buffers.size());
    const int64_t bytes = round_up(length, kBlockBytes);
    int64_t& used = pool.used[index(memory)];
    for (int64_t i = 0; i < count; ++i, used += bytes) {
        pool.buffers.push_back({position,
                                memory,
                                {used, used + bytes},
                                queue,
                                instruction.site,
                                queue == kNone ? Buffer::State::Plain : Buffer::State::Free});
    }
    const int64_t capacity = capacity_of(instruction.core.chip, memory);
    if (used > capacity) {
        instruction.fail(
            Kind::Capacity,
            concat("brings the buffers in ", memory, " to ", used, " bytes, but it has ", capacity,
                   ":", tabulate_buffers(instruction.core, memory)),
            concat("Use smaller tiles or fewer buffers, to save ", used - capacity, " bytes."));
    }
    if (pool.buffers.size() > kMaxBuffers) {
        instruction.fail(
            Kind::Capacity,
            concat("brings the kernel to ", pool.buffers.size(), " buffers, but it may have ",
                   kMaxBuffers, ":", tabulate_buffers(instruction.core, memory)),
            "Merge small buffers into one, and take tensors from it at offsets.");
    }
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

uint8_t& taken_ids(const Instruction& instruction, AscendC::HardEvent event) {
    const PipePair pipes = pipes_of(event);
    return instruction.core.pool.event_ids[index(pipes.from)][index(pipes.to)];
}

}  // namespace

LocalHandle tensor_over(const BufferPool& pool, int index) {
    const Buffer& buffer = pool.buffers[index];
    return {buffer.bytes.begin,
            buffer.bytes.begin,
            buffer.bytes.end,
            buffer.bytes.size(),
            buffer.lease,
            static_cast<int16_t>(index),
            static_cast<int8_t>(buffer.position),
            static_cast<int8_t>(buffer.memory)};
}

std::string name_buffer(const Core& core, const Buffer& buffer) {
    const std::string name = core.launch.source.argument(buffer.made_at, "InitBuffer", 0);
    return name.empty() ? (buffer.queue == kNone ? "a TBuf" : "a queue") : concat("`", name, "`");
}

std::string tabulate_buffers(const Core& core, Memory memory) {
    const auto row = [](const std::string& name, const std::string& position,
                        const std::string& buffers, const std::string& bytes) {
        return concat("\n  ", padded(name, 20), padded(position, 10), padded(buffers, 14), bytes);
    };
    std::string table = row("name", "position", "buffers", "bytes");
    for (size_t i = 0; i < core.pool.buffers.size();) {
        const Buffer& buffer = core.pool.buffers[i];
        const int count = buffer.queue == kNone ? 1 : core.pool.queues[buffer.queue].count;
        if (buffer.memory == memory) {
            table +=
                row(name_buffer(core, buffer), name_of(buffer.position),
                    concat(count, " x ", buffer.bytes.size()), concat(count * buffer.bytes.size()));
        }
        i += count;
    }
    return table;
}

PipeHandle::~PipeHandle() {
    Core* const core = Core::current();
    if (!core) return;
    core->serve([core] { destroy_pool(*core); });
}

namespace pipe {

void init(Instruction& instruction, PipeHandle&) { renew_pool(instruction.core); }

void destroy(Instruction& instruction, PipeHandle&) { destroy_pool(instruction.core); }

void reset(Instruction& instruction, PipeHandle&) { reset_pool(instruction.core); }

bool init_buffer(Instruction& instruction, PipeHandle&, QueueHandle& queue, int64_t count,
                 int64_t length) {
    BufferPool& pool = instruction.core.pool;
    const bool outbound = memory_of(instruction, queue.target) == Memory::GM ||
                          queue.source == AscendC::TPosition::CO1;
    queue.queue = static_cast<int32_t>(pool.queues.size());
    queue.life = pool.life;
    pool.queues.push_back({static_cast<int>(pool.buffers.size()), static_cast<int>(count)});
    carve(instruction, outbound ? queue.source : queue.target, count, length, queue.queue);
    return true;
}

bool init_buffer(Instruction& instruction, PipeHandle&, BufferHandle& buffer, int64_t length) {
    buffer.buffer = carve(instruction, buffer.position, 1, length, kNone);
    buffer.life = instruction.core.pool.life;
    return true;
}

int64_t fetch_event_id(Instruction& instruction, PipeHandle&, AscendC::HardEvent event) {
    const int id = __builtin_ctz(~unsigned{taken_ids(instruction, event)});
    if (id == kEventIds) {
        instruction.fail(Kind::Capacity,
                         concat("finds all ", kEventIds, " ids of ", event, " taken"),
                         concat("Give ids back with ",
                                instruction.spell({"ReleaseEventID", "release_event_id"}), "."));
    }
    return id;
}

int64_t alloc_event_id(Instruction& instruction, PipeHandle& self, AscendC::HardEvent event) {
    const int64_t id = fetch_event_id(instruction, self, event);
    taken_ids(instruction, event) |= 1 << id;
    return id;
}

void release_event_id(Instruction& instruction, PipeHandle&, int64_t id, AscendC::HardEvent event) {
    uint8_t& taken = taken_ids(instruction, event);
    if (!(taken >> id & 1) && instruction.should_warn(Kind::Sync)) {
        instruction.warn(Kind::Sync,
                         concat("gives back id ", id, " of ", event, ", which is not taken"),
                         "Release each id once, for the event that it was allocated for.");
    }
    taken &= ~(1 << id);
}

}  // namespace pipe

namespace buffer {

LocalHandle get(Instruction& instruction, BufferHandle& self) {
    if (self.life != instruction.core.pool.life) {
        instruction.fail(
            Kind::Queue,
            concat("is called on ",
                   instruction.name_of({{"the buffer", "the buffer"}, Parameter::kSelf}),
                   ", which has no memory"),
            concat("Call ", instruction.spell({"InitBuffer", "init_buffer"}), " for it first."));
    }
    return tensor_over(instruction.core.pool, self.buffer);
}

LocalHandle get(Instruction& instruction, BufferHandle& self, int64_t count, int64_t offset,
                DType dtype) {
    LocalHandle tensor = get(instruction, self);
    tensor.address += offset;
    tensor.size = bytes_of(dtype, count);
    if (tensor.address + tensor.size > tensor.end) {
        const Buffer& buffer = instruction.core.pool.buffers[self.buffer];
        if (instruction.should_warn(Kind::OutOfBounds, buffer.made_at)) {
            instruction.warn(
                Kind::OutOfBounds,
                concat("asks for bytes ", offset, " to ", offset + tensor.size - 1, " of ",
                       name_buffer(instruction.core, buffer), ", which has ", buffer.bytes.size()),
                "Ask for fewer elements, or make the buffer larger.",
                {buffer.made_at, "the buffer was made here"});
        }
    }
    return tensor;
}

LocalHandle get(Instruction& instruction, BufferHandle& self, int64_t count, DType dtype) {
    return get(instruction, self, count, 0, dtype);
}

// On the chip, too, a TBuf's tensor is only ever lent, and handing it on orders nothing.
void keep(Instruction& instruction, BufferHandle& self) { get(instruction, self); }

}  // namespace buffer
}  // namespace asc_model
