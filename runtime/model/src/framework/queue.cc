// TQue and TQueBind: buffers that pass from a producing pipe to a consuming one, and back.
#include <algorithm>
#include <utility>

#include "framework/buffers.h"
#include "framework/positions.h"

namespace asc_model {
namespace {

using AscendC::TPosition;
using State = Buffer::State;

constexpr int kMaxLiveBuffers = 8;  // In one position.
constexpr Parameter kQueue{{"the queue", "the queue"}, Parameter::kSelf};
constexpr Parameter kTensor{{"tensor", "tensor"}, 0};
constexpr Name kAlloc{"AllocTensor", "alloc_tensor"};
constexpr Name kEnQue{"EnQue", "enque"};
constexpr Name kDeQue{"DeQue", "deque"};
constexpr Name kFree{"FreeTensor", "free_tensor"};

bool is_live(const Buffer& buffer) {
    return buffer.state != State::Plain && buffer.state != State::Free;
}

// The pipe that fills a queue's buffers, and the pipe that drains them.
PipePair route(const Instruction& instruction, TPosition source, TPosition target) {
    const Memory to = memory_of(instruction, target);
    const bool for_cube = to == Memory::L0A || to == Memory::L0B || to == Memory::BT;
    switch (memory_of(instruction, source)) {
        case Memory::GM:
            return {Pipe::MTE2, for_cube ? Pipe::M : to == Memory::L1 ? Pipe::MTE1 : Pipe::V};
        case Memory::UB:
            if (to == Memory::UB) return {Pipe::MTE2, Pipe::MTE3};
            if (to == Memory::L1) return {Pipe::MTE3, Pipe::MTE1};
            return {Pipe::V, to == Memory::GM ? Pipe::MTE3 : Pipe::V};
        case Memory::L1:
            if (to == Memory::FB) return {Pipe::MTE1, Pipe::FIX};
            return {Pipe::MTE1, to == Memory::UB ? Pipe::V : Pipe::M};
        case Memory::L0C:
            return {Pipe::M, instruction.core.chip.architecture->split_cores ? Pipe::FIX : Pipe::V};
        default:
            return {Pipe::M, Pipe::V};
    }
}

Queue& queue_of(const Instruction& instruction, const QueueHandle& handle) {
    BufferPool& pool = instruction.core.pool;
    if (handle.life != pool.life) {
        instruction.fail(
            Kind::Queue,
            concat("is called on ", instruction.name_of(kQueue), ", which has no buffers"),
            concat("Call ", instruction.spell({"InitBuffer", "init_buffer"}), " for it first."));
    }
    return pool.queues[handle.queue];
}

// The buffer of a tensor that is handed to a queue.
Buffer& buffer_of(const Instruction& instruction, const QueueHandle& handle,
                  const LocalHandle& tensor) {
    std::vector<Buffer>& buffers = instruction.core.pool.buffers;
    queue_of(instruction, handle);
    if (tensor.lease == 0 || static_cast<size_t>(tensor.buffer) >= buffers.size()) {
        instruction.fail(
            Kind::Queue,
            concat("is given ", instruction.name_of(kTensor), ", which came from no queue"),
            concat("Give it a tensor from ", instruction.spell(kAlloc), " or ",
                   instruction.spell(kDeQue), "."));
    }
    Buffer& buffer = buffers[tensor.buffer];
    if (buffer.lease != tensor.lease) {
        instruction.fail(
            Kind::Queue,
            concat("is given ", instruction.name_of(kTensor), ", which was freed already"),
            "Free each tensor once, after its last use.", {buffer.freed_at, "it was freed here"});
    }
    if (buffer.queue != handle.queue && instruction.should_warn(Kind::Queue, buffer.made_at)) {
        instruction.warn(Kind::Queue,
                         concat("is called on ", instruction.name_of(kQueue), ", but ",
                                instruction.name_of(kTensor), " belongs to ",
                                name_buffer(instruction.core, buffer)),
                         "Hand each tensor to the queue that it came from.",
                         {buffer.made_at, "its buffer was made here"});
    }
    return buffer;
}

void change(const Instruction& instruction, Buffer& buffer, State state) {
    buffer.state = state;
    buffer.changed_at = instruction.site;
}

void set_token(const Instruction& instruction, int buffer, Pipe pipe) {
    instruction.core.notify({Sync::Step::Set, pipe, buffer_token(buffer)});
    instruction.core.pool.buffers[buffer].token_set = true;
}

void wait_token(const Instruction& instruction, int buffer, Pipe pipe) {
    if (std::exchange(instruction.core.pool.buffers[buffer].token_set, false)) {
        instruction.core.notify({Sync::Step::Wait, pipe, buffer_token(buffer)});
    }
}

void withdraw(BufferPool& pool, int buffer) {
    for (Queue& queue : pool.queues) {
        queue.waiting.erase(std::remove(queue.waiting.begin(), queue.waiting.end(), buffer),
                            queue.waiting.end());
    }
}

void require_live_limit(const Instruction& instruction, const Buffer& newest) {
    const std::vector<Buffer>& buffers = instruction.core.pool.buffers;
    if (buffers.size() <= kMaxLiveBuffers) return;
    const auto live = std::count_if(buffers.begin(), buffers.end(), [&](const Buffer& each) {
        return is_live(each) && each.position == newest.position;
    });
    if (live > kMaxLiveBuffers) {
        instruction.fail(Kind::Capacity,
                         concat("makes ", live, " live buffers in ", newest.position,
                                ", but a position may have ", kMaxLiveBuffers, ":",
                                tabulate_buffers(instruction.core, newest.memory)),
                         "Free a tensor first, or merge small buffers into one.");
    }
}

}  // namespace

TPosition home_of(const Instruction& instruction, const QueueHandle& queue) {
    const bool outbound =
        queue.source == TPosition::CO1 || memory_of(instruction, queue.target) == Memory::GM;
    return outbound ? queue.source : queue.target;
}

void await_freed(Core& core, int first, int count) {
    for (int index = first; index < first + count; ++index) {
        Buffer& buffer = core.pool.buffers[index];
        if (buffer.state == State::Free && std::exchange(buffer.token_set, false))
            core.notify({Sync::Step::Wait, buffer.producer, buffer_token(index)});
    }
}

void check_leaks(Core& core) {
    for (const Buffer& buffer : core.pool.buffers) check_leak(core, buffer);
}

void check_leak(Core& core, const Buffer& buffer) {
    if (!is_live(buffer) || !core.should_warn(Kind::Queue, buffer.changed_at)) return;
    const auto spell = [&](Name name) { return core.launch.spell(name.cpp, name.python); };
    const bool enqueued = buffer.state == State::Enqueued;
    core.report({Kind::Queue, buffer.changed_at,
                 concat("this tensor of ", name_buffer(core, buffer), " is never ",
                        enqueued ? "dequeued" : "freed"),
                 concat("Call ", enqueued ? spell(kDeQue) + " and " : "", spell(kFree),
                        " for it before the kernel ends.")});
}

namespace queue {

LocalHandle alloc(Instruction& instruction, QueueHandle& self) {
    BufferPool& pool = instruction.core.pool;
    Queue& queue = queue_of(instruction, self);
    for (int tried = 0; tried < queue.count; ++tried) {
        const int index = queue.first + queue.cursor;
        if (++queue.cursor == queue.count) queue.cursor = 0;
        Buffer& buffer = pool.buffers[index];
        if (buffer.state != State::Free) continue;
        change(instruction, buffer, State::Allocated);
        buffer.lease = ++pool.leases;
        require_live_limit(instruction, buffer);
        wait_token(instruction, index, buffer.producer);
        return tensor_over(pool, index);
    }
    instruction.fail(
        Kind::Queue,
        concat("finds no free buffer among the ", queue.count, " of ", instruction.name_of(kQueue)),
        concat("Call ", instruction.spell(kFree), " first, or give the queue more buffers."),
        {pool.buffers[queue.first + queue.cursor].changed_at, "a buffer is still held from here"});
}

void alloc(Instruction& instruction, QueueHandle& self, LocalHandle& tensor) {
    tensor = alloc(instruction, self);
}

bool enque(Instruction& instruction, QueueHandle& self, const LocalHandle& tensor, TPosition source,
           TPosition target) {
    Buffer& buffer = buffer_of(instruction, self, tensor);
    Queue& queue = queue_of(instruction, self);
    if (buffer.state == State::Enqueued) {
        instruction.fail(
            Kind::Queue,
            concat("is given ", instruction.name_of(kTensor), ", which is enqueued already"),
            concat("Call ", instruction.spell(kDeQue), " between the two."),
            {buffer.changed_at, "it was enqueued here"});
    }
    if (self.slots > 0 && static_cast<int>(queue.waiting.size()) == self.slots) {
        instruction.fail(
            Kind::Queue,
            concat("finds ", instruction.name_of(kQueue), " full, at its depth of ", self.slots),
            concat("Call ", instruction.spell(kDeQue), " first, or make the queue deeper."),
            {instruction.core.pool.buffers[queue.waiting.front()].changed_at,
             "the oldest tensor was enqueued here"});
    }
    change(instruction, buffer, State::Enqueued);
    queue.waiting.push_back(tensor.buffer);
    set_token(instruction, tensor.buffer, route(instruction, source, target).from);
    return true;
}

bool enque(Instruction& instruction, QueueHandle& self, const LocalHandle& tensor) {
    return enque(instruction, self, tensor, self.source, self.target);
}

LocalHandle deque(Instruction& instruction, QueueHandle& self, TPosition source, TPosition target) {
    Queue& queue = queue_of(instruction, self);
    if (queue.waiting.empty()) {
        instruction.fail(Kind::Queue, concat("finds ", instruction.name_of(kQueue), " empty"),
                         concat("Call ", instruction.spell(kEnQue), " first, once for each ",
                                instruction.spell(kDeQue), "."));
    }
    const int index = queue.waiting.front();
    queue.waiting.erase(queue.waiting.begin());
    change(instruction, instruction.core.pool.buffers[index], State::Dequeued);
    wait_token(instruction, index, route(instruction, source, target).to);
    return tensor_over(instruction.core.pool, index);
}

LocalHandle deque(Instruction& instruction, QueueHandle& self) {
    return deque(instruction, self, self.source, self.target);
}

void deque(Instruction& instruction, QueueHandle& self, LocalHandle& tensor) {
    // In place, it is the given tensor that is waited for, wherever it stands in the queue.
    std::vector<int>& waiting = queue_of(instruction, self).waiting;
    const auto place = std::find(waiting.begin(), waiting.end(), tensor.buffer);
    if (place != waiting.end()) std::rotate(waiting.begin(), place, place + 1);
    tensor = deque(instruction, self);
}

void free(Instruction& instruction, QueueHandle& self, LocalHandle& tensor) {
    Buffer& buffer = buffer_of(instruction, self, tensor);
    if (buffer.state == State::Enqueued) {
        if (instruction.should_warn(Kind::Queue, buffer.changed_at)) {
            instruction.warn(
                Kind::Queue,
                concat("is given ", instruction.name_of(kTensor), ", which is still enqueued"),
                concat("Call ", instruction.spell(kDeQue), " before the tensor is used."),
                {buffer.changed_at, "it was enqueued here"});
        }
        withdraw(instruction.core.pool, tensor.buffer);
    }
    change(instruction, buffer, State::Free);
    buffer.freed_at = instruction.site;
    buffer.lease = 0;
    const PipePair pipes = route(instruction, self.source, self.target);
    buffer.producer = pipes.from;
    set_token(instruction, tensor.buffer, pipes.to);
}

void free_all_events(Instruction& instruction, QueueHandle& self) {
    const Queue& queue = queue_of(instruction, self);
    await_freed(instruction.core, queue.first, queue.count);
}

int64_t tensor_count(Instruction& instruction, QueueHandle& self) {
    return static_cast<int64_t>(queue_of(instruction, self).waiting.size());
}

bool has_tensor(Instruction& instruction, QueueHandle& self) {
    return tensor_count(instruction, self) > 0;
}

bool has_room(Instruction& instruction, QueueHandle& self) {
    return tensor_count(instruction, self) < self.slots;
}

bool has_idle_buffer(Instruction& instruction, QueueHandle& self) {
    const Queue& queue = queue_of(instruction, self);
    const auto first = instruction.core.pool.buffers.begin() + queue.first;
    return !std::all_of(first, first + queue.count, is_live);
}

}  // namespace queue
}  // namespace asc_model
