// The control register, and the other modes that outlast a call.
#include <algorithm>
#include <utility>

#include "asc_model/api_names.h"
#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::control {
namespace {

// The fields of the control register, by their lowest bit.
constexpr int kAtomicType = 6;
constexpr int kAtomicOp = 9;
constexpr int kFloatsOverflow = 48;
constexpr int kIntegersSaturate = 53;
constexpr int kCountMode = 56;
constexpr int kCastsWrap = 59;

// In the order of the fields' values, of which the type's start at 1.
constexpr DType kAtomicTypes[] = {DType::Float32, DType::Float16, DType::Int16,
                                  DType::Int32,   DType::Int8,    DType::BFloat16};
constexpr AtomicOp kAtomicOps[] = {AtomicOp::Add, AtomicOp::Max, AtomicOp::Min};

constexpr uint64_t bits(int64_t first, int64_t last) {
    return ~uint64_t{0} >> (63 - last) >> first << first;
}

constexpr uint64_t kAtomic = bits(6, 10);
constexpr uint64_t kSaturation = bits(48, 48) | bits(53, 53) | bits(59, 59);
constexpr uint64_t kWritable = kAtomic | kSaturation | bits(45, 45) | bits(50, 50) | bits(60, 60);

uint64_t read(const Registers& registers) {
    const simd::Saturation& saturation = registers.vector.saturation;
    uint64_t word = registers.scalar.control | uint64_t{!saturation.floats} << kFloatsOverflow |
                    uint64_t{saturation.integers} << kIntegersSaturate |
                    uint64_t{!saturation.casts} << kCastsWrap;
    if (registers.atomic == AtomicOp::None) return word;
    const auto place = [](const auto& table, auto value) {
        return std::find(std::begin(table), std::end(table), value) - table;
    };
    return (word & ~kAtomic) | (place(kAtomicTypes, registers.atomic_type) + 1) << kAtomicType |
           place(kAtomicOps, registers.atomic) << kAtomicOp;
}

void write(Instruction& instruction, uint64_t word) {
    Registers& registers = instruction.core.registers;
    const int64_t type = word >> kAtomicType & 7;
    const int64_t op = word >> kAtomicOp & 3;
    instruction.require_range({"bits 6 to 8", "bits 6 to 8"}, type, 0, std::size(kAtomicTypes));
    instruction.require_range({"bits 9 and 10", "bits 9 and 10"}, op, 0, std::size(kAtomicOps) - 1);
    if (registers.atomic == AtomicOp::None) registers.atomic_site = instruction.site;
    registers.atomic = type == 0 ? AtomicOp::None : kAtomicOps[op];
    if (type != 0) registers.atomic_type = kAtomicTypes[type - 1];
    registers.vector.saturation = {!(word >> kFloatsOverflow & 1),
                                   (word >> kIntegersSaturate & 1) != 0, !(word >> kCastsWrap & 1)};
    registers.scalar.control = word & ~kSaturation & ~bits(6, 8);
}

// The bits of a field that the chip lets a kernel use.
uint64_t field(const Instruction& instruction, int64_t first, int64_t last, uint64_t on_950) {
    instruction.require_range({"startBit", "start_bit"}, first, 0, 63);
    instruction.require_range({"endBit", "end_bit"}, last, first, 63);
    if (bits(first, last) & ~(instruction.core.is(Generation::Ascend950) ? on_950 : bits(48, 48))) {
        instruction.fail(Kind::Parameter,
                         concat("is given bits ", first, " to ", last, ", which ",
                                instruction.core.chip.name, " does not offer"),
                         instruction.core.is(Generation::Ascend950)
                             ? "Use bits 6 to 10, 45, 48, 50, 53, 59 or 60."
                             : "Use bit 48.");
    }
    return bits(first, last);
}

// Fused kernels count these calls, and hang if a core makes one too many.
void require_first_call(const Instruction& instruction, bool& called) {
    if (!std::exchange(called, true) || !instruction.should_warn(Kind::Sync)) return;
    instruction.warn(Kind::Sync, "is called a second time on this core", "Call it once.");
}

const void*& context(Instruction& instruction, int64_t domain) {
    instruction.require_range({"index", "index"}, domain, 0, 1);
    return instruction.core.registers.scalar.contexts[domain];
}

}  // namespace

void set_field(Instruction& instruction, int64_t value, int64_t first, int64_t last) {
    const uint64_t mask = field(instruction, first, last, kWritable);
    instruction.require_range({"value", "value"}, value, 0, static_cast<int64_t>(mask >> first));
    write(instruction, (read(instruction.core.registers) & ~mask) | value << first);
}

int64_t get_field(Instruction& instruction, int64_t first, int64_t last) {
    const uint64_t mask = field(instruction, first, last, ~uint64_t{0});
    return static_cast<int64_t>((read(instruction.core.registers) & mask) >> first);
}

void reset_field(Instruction& instruction, int64_t first, int64_t last) {
    const uint64_t mask = field(instruction, first, last, kWritable);
    write(instruction,
          (read(instruction.core.registers) & ~mask) | (scalar::kDefaultControl & mask));
}

// The C layer takes the register whole, with the mask's mode in it.
int64_t get_all(Instruction& instruction) {
    const Registers& registers = instruction.core.registers;
    return static_cast<int64_t>(read(registers) | uint64_t{registers.count_mode} << kCountMode);
}

void set_all(Instruction& instruction, uint64_t word) {
    write(instruction, word & ~bits(kCountMode, kCountMode));
    Registers& registers = instruction.core.registers;
    if (!registers.count_mode) registers.count_mode_site = instruction.site;
    registers.count_mode = word >> kCountMode & 1;
}

void reset_core(Instruction& instruction) {
    Registers& registers = instruction.core.registers;
    registers.atomic = AtomicOp::None;
    if (instruction.core.is(Generation::Ascend310P)) return;
    registers.count_mode = false;
    registers.mask = LaneMask::first(LaneMask::kLanes);
    registers.cube.padding = Scalar(0);
    registers.cube.boundary = 0;
    if (!instruction.core.is(Generation::Ascend950)) return;
    write(instruction, (read(registers) & bits(48, 48)) | scalar::kDefaultControl);
    registers.vector.dequantization = {Scalar(half(1)), {}, {}};
    registers.scalar.store_type = registers.scalar.store_op = 0;
}

void set_store_mode(Instruction& instruction, AscendC::AtomicDtype type, AscendC::AtomicOp op) {
    instruction.core.registers.scalar.store_type = static_cast<uint16_t>(type);
    instruction.core.registers.scalar.store_op = static_cast<uint16_t>(op);
}

void get_store_mode(Instruction& instruction, uint16_t& type, uint16_t& op) {
    type = instruction.core.registers.scalar.store_type;
    op = instruction.core.registers.scalar.store_op;
}

void set_context(Instruction& instruction, const void* address, int64_t domain) {
    context(instruction, domain) = address;
}

const void* get_context(Instruction& instruction, int64_t domain) {
    const void* const address = context(instruction, domain);
    if (!address && instruction.should_warn(Kind::State)) {
        instruction.warn(
            Kind::State, concat("reads domain ", domain, ", which has no address"),
            concat("Call ", instruction.spell({"SetHcclContext", "asc.set_hccl_context"}),
                   " first."));
    }
    return address;
}

void release_next_task(Instruction& instruction, pipe_t on_vector, pipe_t on_cube) {
    const auto require = [&](const char* core, pipe_t pipe, std::initializer_list<pipe_t> own) {
        if (std::find(own.begin(), own.end(), pipe) != own.end()) return;
        instruction.fail(Kind::Parameter, concat("is given ", pipe, " for a ", core, " core"),
                         "Give the pipe of that core's last copy.");
    };
    require("vector", on_vector, {PIPE_S, PIPE_V, PIPE_MTE2, PIPE_MTE3});
    require("cube", on_cube, {PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX});
    require_first_call(instruction, instruction.core.registers.scalar.released_next_task);
}

void await_last_task(Instruction& instruction) {
    require_first_call(instruction, instruction.core.registers.scalar.awaited_last_task);
}

}  // namespace asc_model::control
