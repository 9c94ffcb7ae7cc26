// Tensors over buffers: those of a TBuf, their tags, and how reports speak of them.
#include "framework/buffers.h"

#include <algorithm>

#include "framework/positions.h"
#include "instruction/scalar.h"

namespace asc_model {
namespace {

std::string padded(std::string text, size_t width) {
    text.resize(std::max(width, text.size() + 1), ' ');
    return text;
}

Buffer& buffer_under(const Instruction& instruction, const LocalHandle& tensor) {
    std::vector<Buffer>& buffers = instruction.core.pool.buffers;
    if (static_cast<size_t>(tensor.buffer) >= buffers.size()) {
        instruction.fail(
            Kind::Parameter,
            concat("is called on ",
                   instruction.name_of({{"the tensor", "the tensor"}, Parameter::kSelf}),
                   ", which has no buffer to keep a tag in"),
            "Take the tensor from a queue or a TBuf.");
    }
    return buffers[tensor.buffer];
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

std::string tabulate_buffers(const Core& core, Memory memory, int pool) {
    const auto row = [](const std::string& name, const std::string& position,
                        const std::string& buffers, const std::string& bytes) {
        return concat("\n  ", padded(name, 20), padded(position, 10), padded(buffers, 14), bytes);
    };
    std::string table = row("name", "position", "buffers", "bytes");
    for (size_t i = 0; i < core.pool.buffers.size(); ++i) {
        const Buffer& buffer = core.pool.buffers[i];
        const Queue* queue = buffer.queue == kNone ? nullptr : &core.pool.queues[buffer.queue];
        if (buffer.memory != memory || buffer.pool != pool) continue;
        if (queue && queue->first != static_cast<int>(i)) continue;
        if (pool != kNone) {
            const Pool& owner = core.pool.pools[pool];
            if (static_cast<int>(i) >= owner.first + owner.taken) continue;
        }
        const int count = queue ? queue->count : 1;
        table +=
            row(name_buffer(core, buffer), name_of(buffer.position),
                concat(count, " x ", buffer.bytes.size()), concat(count * buffer.bytes.size()));
    }
    for (const Pool& each : core.pool.pools) {
        if (each.memory != memory || each.parent != pool || each.shares) continue;
        const std::string name = core.launch.source.argument(each.made_at, "InitBufPool", 0);
        table += row(name.empty() ? "a pool" : concat("`", name, "`"), name_of(each.position),
                     "a pool", concat(each.bytes.size()));
    }
    return table;
}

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

void set_tag(Instruction& instruction, const LocalHandle& self, int64_t tag) {
    buffer_under(instruction, self).tag = static_cast<int32_t>(tag);
}

int64_t tag(Instruction& instruction, const LocalHandle& self) {
    return buffer_under(instruction, self).tag;
}

}  // namespace buffer
}  // namespace asc_model
