// Tells the two forms of a local pointer apart, and finds the bounds that go with one.
#include "instruction/pointer.h"

#include <algorithm>
#include <utility>

#include "machine/core.h"
#include "machine/reach.h"
#include "pointers/local_arrays.h"

namespace asc_model {
namespace {

// No memory of a core is larger, and no memory of the host lies this low.
constexpr int64_t kMostOffset = int64_t{16} << 20;

bool is_offset(int64_t address) { return -kMostOffset < address && address < kMostOffset; }

int64_t start_of(const Core& core, Memory memory) {
    return reinterpret_cast<intptr_t>(core.memory(memory));
}

// The memory that has this host address, or else GM.
Memory holder_of(const Core& core, int64_t address) {
    for (int i = 0; i < kLocalMemories; ++i) {
        const auto memory = static_cast<Memory>(i);
        const int64_t start = start_of(core, memory);
        if (start <= address && address <= start + reach_of(core.chip, memory)) return memory;
    }
    return Memory::GM;
}

void bound(LocalHandle& tensor, Core& core) {
    const auto memory = static_cast<Memory>(tensor.memory);
    const Range first{tensor.address, tensor.address + 1};
    for (const LocalArrays::Array& each : core.globals.state<LocalArrays>().placed) {
        if (each.memory != memory || !each.bytes.contains(first)) continue;
        tensor.begin = each.bytes.begin;
        tensor.end = each.bytes.end;
        return;
    }
    bool is_bounded = false;
    const auto widen = [&](Memory holder, Range bytes) {
        if (holder != memory || !bytes.contains(first)) return false;
        if (std::exchange(is_bounded, true) && bytes.end <= tensor.end) return false;
        tensor.begin = bytes.begin;
        tensor.end = bytes.end;
        return true;
    };
    // The buffers of pools may share bytes, and then the longest has the benefit of the doubt.
    const std::vector<Buffer>& buffers = core.pool.buffers;
    for (size_t i = 0; i < buffers.size(); ++i) {
        if (widen(buffers[i].memory, buffers[i].bytes)) tensor.buffer = static_cast<int16_t>(i);
    }
    for (const LocalArrays::Array& each : core.globals.state<LocalArrays>().exposed) {
        if (widen(each.memory, each.bytes)) tensor.buffer = kNone;
    }
}

}  // namespace

void announce_store(Core& core, Sync::Step step, const Operand& element) {
    Sync sync{step};
    sync.first_byte = element.region->base() + element.extent.begin;
    core.notify(sync);
}

void expose(Core& core, const LocalHandle& tensor) {
    if (tensor.buffer != kNone || tensor.begin >= tensor.end) return;
    const LocalArrays::Array own{
        nullptr, static_cast<Memory>(tensor.memory), {tensor.begin, tensor.end}};
    const auto holds = [](const LocalArrays::Array& outer, const LocalArrays::Array& inner) {
        return outer.memory == inner.memory && outer.bytes.contains(inner.bytes);
    };
    std::vector<LocalArrays::Array>& all = core.globals.state<LocalArrays>().exposed;
    if (std::any_of(all.begin(), all.end(), [&](auto& each) { return holds(each, own); })) return;
    all.erase(std::remove_if(all.begin(), all.end(), [&](auto& each) { return holds(own, each); }),
              all.end());
    all.push_back(own);
}

bool is_local(const Core& core, const void* address) {
    const auto number = reinterpret_cast<intptr_t>(address);
    return is_offset(number) || holder_of(core, number) != Memory::GM;
}

LocalHandle tensor_at(const Instruction& instruction, const void* address, Memory memory) {
    Core& core = instruction.core;
    LocalHandle tensor;
    tensor.address = reinterpret_cast<intptr_t>(address);
    if (!is_offset(tensor.address)) {
        if (const Memory holder = holder_of(core, tensor.address); holder != Memory::GM) {
            memory = holder;
        } else if (!is_offset(bounded_offset(tensor.address) - start_of(core, memory))) {
            instruction.fail(Kind::OutOfBounds,
                             concat("is given a pointer that is not into ", memory),
                             "Take it from a tensor or from an array in that memory, and check its "
                             "offset. The model sees an array that a header declares only when "
                             "asc-cc builds it.");
        }
        tensor.address -= start_of(core, memory);
    }
    tensor.memory = static_cast<int8_t>(memory);
    tensor.end = reach_of(core.chip, memory);
    bound(tensor, core);
    tensor.size = tensor.end - tensor.address;
    return tensor;
}

GlobalHandle global_at(const Instruction& instruction, const void* address) {
    return instruction.core.launch.memory.resolve(reinterpret_cast<uintptr_t>(address));
}

const Operand& bind_element(Instruction& instruction, const Parameter& parameter,
                            const void* address, int64_t offset, int64_t bytes) {
    const DType dtype = bytes == 1   ? DType::UInt8
                        : bytes == 2 ? DType::UInt16
                        : bytes == 4 ? DType::UInt32
                                     : DType::UInt64;
    Footprint footprint = footprint::of_rows({0, bytes, 1, 0});
    footprint.alignment = bytes;
    const auto bind = [&](auto tensor) -> const Operand& {
        tensor.address += offset;
        return instruction.bind(parameter, tensor, dtype, footprint);
    };
    if (is_local(instruction.core, address))
        return bind(tensor_at(instruction, address, Memory::UB));
    return bind(global_at(instruction, address));
}

}  // namespace asc_model
