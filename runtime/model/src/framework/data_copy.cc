// DataCopy and DataCopyPad.
#include <algorithm>
#include <cstring>

#include "instruction/instruction.h"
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

void load(Core& core, const Operand& src, Range bytes, std::byte* to) {
    if (bytes.size() < kLeastFetchedBytes || !is_in_large_region(src)) return src.read(bytes, to);
    const int64_t start = src.region->base() + src.address + bytes.begin;
    int64_t& last = core.last_loads[(src.region - &core.launch.memory[0]) % core.last_loads.size()];
    simd::fetch(to, src.data + bytes.begin, bytes.size(),
                start + (last == 0 ? bytes.size() : start - last));
    last = start;
}

void store(const Operand& dst, Range bytes, const std::byte* from) {
    if (bytes.size() < kLeastStreamedBytes || !is_in_large_region(dst))
        return dst.write(bytes, from);
    simd::stream(dst.data + bytes.begin, from, bytes.size());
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

void require_whole_elements(const Instruction& instruction, const Operand& global) {
    const int64_t bytes = global.footprint.rows.bytes;
    if (bytes % size_of(global.dtype) == 0) return;
    instruction.fail(Kind::Parameter,
                     concat("is given bursts of ", bytes, " bytes, which is no whole number of ",
                            global.dtype, " elements"),
                     concat("Give ", instruction.spell({"blockLen", "block_len"}),
                            " in bytes: the elements times ", size_of(global.dtype), "."));
}

void load_padded(Instruction& instruction, const Operand& dst, const Operand& src, bool is_pad,
                 int64_t left, int64_t right, Scalar value) {
    require_whole_elements(instruction, src);
    const int64_t width = size_of(dst.dtype);
    instruction.require_range({"leftPadding", "left_padding"}, left, 0, kBlockBytes / width);
    instruction.require_range({"rightPadding", "right_padding"}, right, 0, kBlockBytes / width);
    const Rows& to = dst.footprint.rows;
    const Rows& from = src.footprint.rows;
    if (from.empty()) return;

    const Registers& registers = instruction.core.registers;
    const bool asked = left + right > 0;
    const bool known = is_pad || registers.has_pad_value;
    if (!is_pad) value = registers.pad_value;
    const int64_t before = left * width;
    const int64_t after = to.bytes - before - from.bytes;
    for (int64_t i = 0; i < to.count; ++i) {
        std::byte* const row = dst.data + to.row(i).begin;
        load(instruction.core, src, from.row(i), row + before);
        if (before + after == 0) continue;
        // With no padding asked for, the rest of the last block repeats the burst's first element.
        if (!asked) std::memcpy(&value.bits, row, width);
        simd::fill(width, row, &value.bits, left);
        simd::fill(width, row + before + from.bytes, &value.bits, after / width);
    }
    if (asked && !known) {
        instruction.undefined.push_back({&dst, {0, before, to.count, to.stride}});
        instruction.undefined.push_back({&dst, {before + from.bytes, after, to.count, to.stride}});
    }
}

}  // namespace

void rows(Instruction& instruction, const Operand& dst, const Operand& src) {
    Rows to = dst.footprint.rows;
    Rows from = src.footprint.rows;
    if (from.empty()) return;
    if (to.contiguous() && from.contiguous()) to = from = {0, from.bytes * from.count, 1, 0};
    for (int64_t i = 0; i < from.count; ++i) {
        if (src.memory == Memory::GM) {
            load(instruction.core, src, from.row(i), dst.data + to.row(i).begin);
        } else if (dst.access == Access::Atomic) {
            combine(instruction.core, dst, to.row(i), src.data + from.row(i).begin);
        } else {
            store(dst, to.row(i), src.data + from.row(i).begin);
        }
    }
}

void store_exact(Instruction& instruction, const Operand& dst, const Operand& src) {
    require_whole_elements(instruction, dst);
    rows(instruction, dst, src);
}

void load_padded(Instruction& instruction, const Operand& dst, const Operand& src,
                 const AscendC::DataCopyPadExtParamsFields& pad) {
    const Scalar value =
        instruction.convert({"paddingValue", "padding_value"}, pad.paddingValue, dst.dtype);
    load_padded(instruction, dst, src, pad.isPad, pad.leftPadding, pad.rightPadding, value);
}

void load_padded(Instruction& instruction, const Operand& dst, const Operand& src,
                 const AscendC::DataCopyPadParams& pad) {
    load_padded(instruction, dst, src, pad.isPad, pad.leftPadding, pad.rightPadding,
                pad.paddingValue);
}

void set_pad_value(Instruction& instruction, Scalar value) {
    instruction.core.registers.has_pad_value = true;
    instruction.core.registers.pad_value = value;
}

}  // namespace asc_model::copy
