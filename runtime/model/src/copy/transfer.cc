// Moves one run of bytes between two operands.
#include "copy/transfer.h"

#include "instruction/scalar.h"
#include "machine/scheduler.h"
#include "simd/simd.h"

namespace asc_model::copy {
namespace {

// The host's prefetcher loses its stride when a kernel takes turns between arrays, and its caches
// cannot hold a large one. So for these the model plans the traffic itself.
constexpr int64_t kLargeRegionBytes = 8 << 20;
constexpr int64_t kLeastFetchedBytes = 256;
constexpr int64_t kLeastStreamedBytes = 4096;

bool is_in_large_region(const Operand& operand) {
    return operand.data && operand.region && operand.region->bytes >= kLargeRegionBytes;
}

// Combines bytes from a core's memory with those that are in global memory.
void combine(Core& core, const Operand& dst, Range bytes, const std::byte* from) {
    const Registers& registers = core.registers;
    const simd::Binary op = registers.atomic == AtomicOp::Add   ? simd::Binary::Add
                            : registers.atomic == AtomicOp::Max ? simd::Binary::Max
                                                                : simd::Binary::Min;
    const Range inside = bytes.shifted(dst.address).clipped({0, dst.region->bytes});
    if (inside.empty()) return;
    std::byte* const to = dst.region->host + inside.begin;
    const std::lock_guard lock(core.scheduler.atomic_mutex());
    simd::apply(op, registers.atomic_type, to, to,
                from + (inside.begin - dst.address - bytes.begin),
                inside.size() / size_of(registers.atomic_type));
}

}  // namespace

void load(Core& core, const Operand& src, Range bytes, std::byte* to) {
    if (bytes.size() < kLeastFetchedBytes || !is_in_large_region(src)) return src.read(bytes, to);
    const int64_t start = src.region->base() + src.address + bytes.begin;
    int64_t& last = core.last_loads[(src.region - &core.launch.memory[0]) % core.last_loads.size()];
    simd::fetch(to, src.data + bytes.begin, bytes.size(),
                start + (last == 0 ? bytes.size() : start - last));
    last = start;
}

void store(Core& core, const Operand& dst, Range bytes, const std::byte* from) {
    if (dst.access == Access::Atomic) return combine(core, dst, bytes, from);
    if (bytes.size() < kLeastStreamedBytes || !is_in_large_region(dst))
        return dst.write(bytes, from);
    simd::stream(dst.data + bytes.begin, from, bytes.size());
}

void transfer(Core& core, const Operand& dst, int64_t to, const Operand& src, int64_t from,
              int64_t bytes) {
    if (src.memory == Memory::GM) return load(core, src, {from, from + bytes}, dst.data + to);
    store(core, dst, {to, to + bytes}, src.data + from);
}

void hand_over(Instruction& instruction, const Operand& dst, const Nest& runs) {
    Core& core = instruction.core;
    if (core.launch.mix.cube == 0) {
        instruction.fail(Kind::Parameter, "copies to L1, and this kernel has no cube core",
                         concat("Give the kernel a type that has one, as with ",
                                core.launch.spell_type("MIX_AIC_1_2"), "."));
    }
    Parcel parcel{dst.memory, {}, {}};
    runs.for_each([&](int64_t at) {
        parcel.places.push_back(Range{at, at + runs.bytes}.shifted(dst.address));
        parcel.bytes.insert(parcel.bytes.end(), dst.data + at, dst.data + at + runs.bytes);
    });
    core.scheduler.send(core, core.block * core.launch.mix.size(), std::move(parcel));
}

void take_route(Instruction& instruction, const Operand& dst, const Operand& src) {
    const Core& core = instruction.core;
    const auto is = [&](Memory from, Memory to) { return src.memory == from && dst.memory == to; };
    if (src.memory == Memory::GM) {
        instruction.pipe = Pipe::MTE2;
    } else if (is(Memory::UB, Memory::GM) || is(Memory::UB, Memory::L1) ||
               (is(Memory::L1, Memory::GM) && core.is(Generation::A2))) {
        instruction.pipe = Pipe::MTE3;
    } else if (is(Memory::UB, Memory::UB)) {
        instruction.pipe = Pipe::V;
    } else if (is(Memory::L1, Memory::BT) ||
               (is(Memory::L1, Memory::UB) && !core.chip.architecture->split_cores)) {
        instruction.pipe = Pipe::MTE1;
    } else if (is(Memory::L1, Memory::FB)) {
        instruction.pipe = Pipe::FIX;
    } else {
        instruction.fail(Kind::Parameter,
                         concat("copies from ", src.memory, " to ", dst.memory,
                                ", which it cannot do on ", instruction.core.chip.name),
                         "Give the tensors other positions, or copy by way of another memory.");
    }
}

}  // namespace asc_model::copy
