// Binds tensors to an instruction. No access that passes these checks can leave its memory.
#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "instruction/instruction.h"
#include "instruction/naming.h"
#include "machine/core.h"
#include "machine/reach.h"

namespace asc_model {
namespace {

Range extent_of(const Footprint& footprint, const Lanes& lanes) {
    if (!footprint.by_lanes) return footprint.rows.extent();
    if (lanes.repeats == 0) return {0, 0};
    const LaneMap& map = footprint.map;
    if (lanes.dense && map.packed) {
        const int64_t items = ((lanes.count - 1) >> map.group_shift) + 1;
        return {0, (items * map.item_bits + 7) >> 3};
    }
    // No stride is negative, so the first repeat and the last two hold both ends.
    const auto of_repeat = [&](int64_t repeat) {
        const LaneMask mask = lanes.mask_of(repeat);
        if (map.block_stride != 0)
            return map.item(repeat, mask.next(0)).hull(map.item(repeat, mask.end() - 1));
        Range hull{0, 0};  // All blocks are one, so it is complete once it covers that.
        for (int lane = mask.next(0);
             lane < LaneMask::kLanes && hull.end - hull.begin < kBlockBytes;
             lane = mask.next(lane + 1)) {
            hull = hull.hull(map.item(repeat, lane));
        }
        return hull;
    };
    return of_repeat(0)
        .hull(of_repeat(std::max<int64_t>(lanes.repeats - 2, 0)))
        .hull(of_repeat(lanes.repeats - 1));
}

std::string list_memories(unsigned memories) {
    std::string text;
    for (int i = 0; i <= kLocalMemories; ++i) {
        if (memories >> i & 1) text += concat(text.empty() ? "" : " or ", static_cast<Memory>(i));
    }
    return text;
}

}  // namespace

Operand& Instruction::add(const Parameter& parameter, DType dtype, Memory memory, int64_t address,
                          const Footprint& footprint) {
    if (size_ == kMaxOperands) throw std::length_error("an instruction has too many operands");
    Operand& operand = operands_[size_++];
    operand.parameter = &parameter;
    operand.dtype = dtype;
    operand.access = footprint.scratch ? Access::Write : parameter.access;
    operand.memory = memory;
    operand.address = address;
    operand.region = nullptr;
    operand.footprint = footprint;
    operand.extent = extent_of(footprint, lanes).shifted(address);
    operand.data = nullptr;
    operand.overruns = false;
    return operand;
}

const Operand& Instruction::bind(const Parameter& parameter, const LocalHandle& tensor, DType dtype,
                                 const Footprint& footprint) {
    if (tensor.memory == kNone) {
        fail(Kind::Parameter, concat("is given ", name_of(parameter), ", which has no memory"),
             "Take the tensor from a queue or a buffer, or give it a position and an address.");
    }
    const auto memory = static_cast<Memory>(tensor.memory);
    if (!(parameter.memories >> tensor.memory & 1)) {
        const std::string allowed = list_memories(parameter.memories);
        fail(Kind::Parameter,
             concat("needs ", name_of(parameter), " in ", allowed, ", but it is in ", memory),
             concat("Give the tensor a position that lies in ", allowed, "."));
    }
    Operand& operand = add(parameter, dtype, memory, tensor.address, footprint);
    operand.data = core.memory(memory);
    if (operand.extent.empty()) return operand;

    const int64_t alignment =
        footprint.alignment ? footprint.alignment : alignment_of(core.chip, memory);
    if ((tensor.address & (alignment - 1)) != 0) {
        fail(Kind::Misaligned,
             concat("is given ", name_of(parameter), " at byte ", tensor.address, " of ", memory,
                    ", which is not a multiple of ", alignment),
             concat("Start the tensor at a multiple of ", alignment * 8 / bits_of(dtype),
                    " elements of ", dtype, "."));
    }
    operand.overruns = !Range{tensor.begin, tensor.end}.contains(operand.extent);
    check_bounds(operand, tensor);
    operand.data += tensor.address;
    return operand;
}

void Instruction::warn_unless_reserve_is_free(unsigned architectures,
                                              const char* other_cure) const {
    if (!runs_on_one_of(architectures)) return;
    const int64_t reserved = capacity_of(core.chip, Memory::UB) - 8 * 1024;
    int64_t used = core.pool.used[index(Memory::UB)];
    for (const Operand& operand : *this) {
        if (operand.memory == Memory::UB) used = std::max(used, operand.extent.end);
    }
    if (used <= reserved || !should_warn(Kind::Capacity)) return;
    warn(Kind::Capacity,
         concat("works in the bytes of UB from ", reserved,
                " on, but the kernel's tensors reach to ", used),
         concat("Leave the last 8 KiB of UB free", other_cure, "."));
}

void Instruction::check_bounds(const Operand& operand, const LocalHandle& tensor) const {
    const auto access = [&] {
        return concat(verb_of(operand.access), " ", describe(operand, operand.extent));
    };
    constexpr const char* kCure =
        "Lower the offset, the count or the strides, or make the tensor larger.";
    const int64_t capacity = reach_of(core.chip, operand.memory);
    if (tensor.address < 0 || !Range{0, capacity}.contains(operand.extent)) {
        fail(Kind::OutOfBounds,
             concat(access(), ", but ", operand.memory, " has ", capacity, " bytes"), kCure);
    }
    if (!core.launch.warnings) return;

    const std::vector<Buffer>& buffers = core.pool.buffers;
    const Buffer* buffer =
        static_cast<size_t>(tensor.buffer) < buffers.size() ? &buffers[tensor.buffer] : nullptr;
    if (tensor.lease != 0 && (!buffer || buffer->lease != tensor.lease)) {
        const Site freed_at = buffer ? buffer->freed_at : Site{};
        if (should_warn(Kind::OutOfBounds, freed_at)) {
            warn(Kind::OutOfBounds, concat(access(), " after its buffer was freed"),
                 concat("Call ", spell({"FreeTensor", "free_tensor"}),
                        " after the tensor's last use."),
                 {freed_at, "the buffer was freed here"});
        }
    } else if (operand.overruns) {
        const Site made_at = buffer ? buffer->made_at : Site{};
        if (should_warn(Kind::OutOfBounds, made_at)) {
            warn(Kind::OutOfBounds,
                 concat(access(), ", but the tensor has only the ", tensor.end - tensor.begin,
                        " bytes from ", tensor.begin),
                 kCure, {made_at, "its buffer was made here"});
        }
    }
}

const Operand& Instruction::bind(const Parameter& parameter, const GlobalHandle& tensor,
                                 DType dtype, const Footprint& footprint) {
    Operand& operand = add(parameter, dtype, Memory::GM, tensor.address, footprint);
    if (operand.extent.empty()) return operand;
    if (tensor.region == kNone) {
        fail(Kind::Parameter,
             concat("is given ", name_of(parameter), ", which points at no global memory"),
             concat("Call ", spell({"SetGlobalBuffer", "set_global_buffer"}),
                    " with an argument's address first."));
    }
    const Region& region = core.launch.memory[tensor.region];
    operand.region = &region;
    const bool writes = operand.access != Access::Read;
    if (writes && !region.writable) {
        fail(Kind::OutOfBounds,
             concat("writes ", describe(operand, operand.extent), ", which is read-only"),
             "Pass an array that can be written, such as a copy.");
    }
    if (writes && pipe != Pipe::S && core.registers.atomic != AtomicOp::None) {
        operand.access = Access::Atomic;
        const Registers& registers = core.registers;
        atomic = registers.atomic;
        const bool is_typed = !(api.twin && dtype == DType::UInt8);  // The C layer's `void*`.
        if (is_typed && registers.atomic_type != dtype &&
            should_warn(Kind::Parameter, registers.atomic_site)) {
            warn(Kind::Parameter,
                 concat("writes ", dtype, " to ", name_of(parameter),
                        ", but the atomic mode combines ", registers.atomic_type),
                 "Give the atomic mode the tensor's dtype, or turn it off first.",
                 {registers.atomic_site, "the atomic mode was set here"});
        }
    }

    const int64_t alignment = footprint.alignment ? footprint.alignment : size_of(dtype);
    if ((tensor.address & (alignment - 1)) != 0 && should_warn(Kind::Misaligned)) {
        warn(Kind::Misaligned,
             concat("is given ", describe(operand, operand.extent),
                    ", which does not start at a multiple of ", alignment),
             "Offset the address by whole elements.");
    }
    if (Range{0, region.bytes}.contains(operand.extent)) {
        operand.data = region.host + tensor.address;
    } else if (should_warn(Kind::OutOfBounds)) {
        warn(Kind::OutOfBounds,
             concat(verb_of(operand.access), " ", describe(operand, operand.extent), ", which has ",
                    region.bytes, " bytes. The stray bytes ",
                    writes ? "are dropped" : "read as zeros"),
             pipe == Pipe::S || pipe == Pipe::V  // These reach single elements.
                 ? "Keep the index within the array."
                 : concat("Lower the offset, the count or the strides. ",
                          spell({"DataCopyPad", "asc.data_copy_pad"}),
                          " moves a last, shorter tile."));
    }
    return operand;
}

void Operand::read(Range bytes, std::byte* to) const {
    if (data) {
        std::memcpy(to, data + bytes.begin, bytes.size());
        return;
    }
    if (bytes.empty()) return;
    std::memset(to, 0, bytes.size());
    const Range inside = bytes.shifted(address).clipped({0, region->bytes});
    if (inside.empty()) return;
    std::memcpy(to + (inside.begin - address - bytes.begin), region->host + inside.begin,
                inside.size());
}

void Operand::write(Range bytes, const std::byte* from) const {
    if (data) {
        std::memmove(data + bytes.begin, from, bytes.size());
        return;
    }
    if (bytes.empty()) return;
    const Range inside = bytes.shifted(address).clipped({0, region->bytes});
    if (inside.empty()) return;
    std::memcpy(region->host + inside.begin, from + (inside.begin - address - bytes.begin),
                inside.size());
}

}  // namespace asc_model
