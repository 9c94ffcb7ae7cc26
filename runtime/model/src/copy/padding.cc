// DataCopyPad: bursts of any number of bytes.
#include <cstring>

#include "copy/transfer.h"
#include "copy/words.h"
#include "instruction/scalar.h"
#include "simd/simd.h"

namespace asc_model::footprint {

Footprint block_rows(Of of, int64_t count, int64_t bytes, int64_t gap, AscendC::PaddingMode mode) {
    if (mode == AscendC::PaddingMode::Normal) return block_rows(of, count, bytes, gap);
    Footprint footprint = byte_rows(of, count, bytes, 0);
    footprint.alignment = 0;
    return footprint;
}

Footprint padded_rows(Of of, int64_t count, int64_t bytes, int64_t gap, int64_t padding,
                      AscendC::PaddingMode mode) {
    if (mode == AscendC::PaddingMode::Normal) return padded_rows(of, count, bytes, gap, padding);
    return of_rows({0, round_up(count * bytes, kBlockBytes), 1, 0});
}

}  // namespace asc_model::footprint

namespace asc_model::copy {
namespace {

using AscendC::PaddingMode;

void require_whole_elements(const Instruction& instruction, const Operand& global) {
    const int64_t bytes = global.footprint.rows.bytes;
    if (bytes % size_of(global.dtype) == 0) return;
    instruction.fail(Kind::Parameter,
                     concat("is given bursts of ", bytes, " bytes, which is no whole number of ",
                            global.dtype, " elements"),
                     concat("Give ", instruction.spell({"blockLen", "block_len"}),
                            " in bytes: the elements times ", size_of(global.dtype), "."));
}

void load_compact(Instruction& instruction, const Operand& dst, const Operand& src, bool known,
                  Scalar value) {
    const Rows& from = src.footprint.rows;
    for (int64_t i = 0; i < from.count; ++i)
        load(instruction.core, src, from.row(i), dst.data + i * from.bytes);
    const Range tail{from.count * from.bytes, dst.footprint.rows.bytes};
    const int64_t width = size_of(dst.dtype);
    simd::fill(width, dst.data + tail.begin, &value.bits, tail.size() / width);
    if (!known) instruction.undefined.push_back({&dst, {tail.begin, tail.size(), 1, 0}});
}

void load_padded(Instruction& instruction, const Operand& dst, const Operand& src, PaddingMode mode,
                 bool is_pad, int64_t left, int64_t right, Scalar value) {
    require_whole_elements(instruction, src);
    if (dst.memory == Memory::L1 && !instruction.core.is(Generation::Ascend950)) {
        instruction.fail(Kind::Parameter,
                         concat("cannot copy to L1 on ", instruction.core.chip.name),
                         concat("Use ", instruction.spell({"DataCopy", "asc.data_copy"}), "."));
    }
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
    if (mode == PaddingMode::Compact) return load_compact(instruction, dst, src, known, value);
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

void store_exact(Instruction& instruction, const Operand& dst, const Operand& src) {
    require_whole_elements(instruction, dst);
    rows(instruction, dst, src);
}

void load_padded(Instruction& instruction, const Operand& dst, const Operand& src,
                 const AscendC::DataCopyPadExtParamsFields& pad, PaddingMode mode) {
    const Scalar value =
        instruction.convert({"paddingValue", "padding_value"}, pad.paddingValue, dst.dtype);
    load_padded(instruction, dst, src, mode, pad.isPad, pad.leftPadding, pad.rightPadding, value);
}

void load_padded(Instruction& instruction, const Operand& dst, const Operand& src,
                 const AscendC::DataCopyPadParams& pad, PaddingMode mode) {
    load_padded(instruction, dst, src, mode, pad.isPad, pad.leftPadding, pad.rightPadding,
                pad.paddingValue);
}

void load_padded(Instruction& instruction, const Operand& dst, const Operand& src,
                 const AscendC::DataCopyPadExtParamsFields& pad) {
    load_padded(instruction, dst, src, pad, PaddingMode::Normal);
}

void load_padded(Instruction& instruction, const Operand& dst, const Operand& src,
                 const AscendC::DataCopyPadParams& pad) {
    load_padded(instruction, dst, src, pad, PaddingMode::Normal);
}

void set_pad_value(Instruction& instruction, Scalar value) {
    instruction.core.registers.has_pad_value = true;
    instruction.core.registers.pad_value = value;
}

}  // namespace asc_model::copy
