// The C layer's copies between global memory and UB.
#include <cstring>

#include "c_api/twins.h"
#include "c_api/words.h"
#include "copy/transfer.h"
#include "copy/words.h"
#include "instruction/scalar.h"
#include "simd/simd.h"

namespace asc_model {
namespace footprint {
namespace {

// Bursts in UB that each start a block. They may overlap.
Footprint spaced_by_blocks(Of of, int64_t count, int64_t bytes, int64_t stride) {
    if (count > 1 && stride % kBlockBytes != 0) {
        of.instruction.fail(Kind::Parameter,
                            concat("is given a stride of ", stride, " bytes in UB"),
                            "Give a multiple of 32, or the bursts' own length.");
    }
    Footprint footprint = byte_rows(of, count, bytes, count > 1 ? stride - bytes : 0);
    footprint.alignment = 0;
    return footprint;
}

}  // namespace

Footprint blocks_in(Of of, int64_t bytes) {
    const Instruction& instruction = of.instruction;
    if (bytes % kBlockBytes != 0 && instruction.should_warn(Kind::Misaligned)) {
        instruction.warn(
            Kind::Misaligned,
            concat("is given ", bytes, " bytes. It moves whole blocks of 32, so the last ",
                   bytes % kBlockBytes, " are lost"),
            "Round the size up. Between GM and UB, the copies whose names end in `_align` move any "
            "number of bytes.");
    }
    return blocks(of, 1, bytes / kBlockBytes, 0);
}

Footprint spaced_in_gm(Of of, int64_t count, int64_t bytes, int64_t stride) {
    return byte_rows(of, count, bytes, stride - bytes);
}

Footprint spaced_from_ub(Of of, int64_t count, int64_t bytes, int64_t stride) {
    if (stride == bytes) return block_rows(of, count, bytes, 0, AscendC::PaddingMode::Compact);
    return spaced_by_blocks(of, count, bytes, stride);
}

Footprint spaced_to_ub(Of of, int64_t count, int64_t bytes, int64_t stride, int64_t padding) {
    if (stride == bytes && padding == 0 && count > 1)
        return padded_rows(of, count, bytes, 0, 0, AscendC::PaddingMode::Compact);
    const int64_t padded = round_up(bytes + bytes_of(of.dtype, padding), kBlockBytes);
    if (count > 1 && bytes > 0 && stride < padded && stride % kBlockBytes == 0 &&
        of.instruction.should_warn(Kind::Parameter)) {
        of.instruction.warn(
            Kind::Parameter,
            concat("writes bursts that take up ", padded, " bytes of UB only ", stride,
                   " apart, so each overwrites the one before"),
            "Count the stride from the start of one burst to the start of the next.");
    }
    return spaced_by_blocks(of, count, bytes == 0 ? 0 : padded, stride);
}

}  // namespace footprint

namespace c_api {
namespace {

constexpr Name kLeft{"left_padding_num", "left_padding_num"};
constexpr Name kRight{"right_padding_num", "right_padding_num"};

}  // namespace

void load_padded(Instruction& instruction, const Operand& dst, const Operand& src, int64_t left,
                 int64_t right) {
    instruction.require_range(kLeft, left, 0, kBlockBytes / size_of(dst.dtype));
    instruction.require_range(kRight, right, 0, kBlockBytes / size_of(dst.dtype));
    copy::load_padded(instruction, dst, src, {false, left, right, 0});
}

void load_spaced(Instruction& instruction, const Operand& dst, const Operand& src, int64_t left,
                 int64_t right, bool with_constant) {
    const int64_t width = size_of(dst.dtype);
    instruction.require_range(kLeft, left, 0, kBlockBytes / width);
    instruction.require_range(kRight, right, 0, kBlockBytes / width);
    const Rows& to = dst.footprint.rows;
    const Rows& from = src.footprint.rows;
    if (from.empty()) return;
    const Registers& registers = instruction.core.registers;
    const bool is_compact = to.count < from.count;
    const int64_t before = left * width;
    const int64_t filled = before + from.bytes * (is_compact ? from.count : 1);
    for (int64_t i = 0; i < from.count; ++i) {
        std::byte* const start =
            dst.data + (is_compact ? i * from.bytes : to.row(i).begin + before);
        copy::load(instruction.core, src, from.row(i), start);
    }
    for (int64_t i = 0; i < to.count; ++i) {
        std::byte* const row = dst.data + to.row(i).begin;
        uint64_t value = registers.pad_value.bits;
        if (!with_constant) std::memcpy(&value, row + before, width);
        simd::fill(width, row, &value, left);
        simd::fill(width, row + filled, &value, (to.bytes - filled) / width);
    }
    if (with_constant ? registers.has_pad_value : !is_compact) return;
    instruction.undefined.push_back({&dst, {0, before, to.count, to.stride}});
    instruction.undefined.push_back({&dst, {filled, to.bytes - filled, to.count, to.stride}});
}

void store_unpadded(Instruction& instruction, const Operand& dst, const Operand& src, int64_t left,
                    int64_t right) {
    instruction.require_range(kLeft, left, 0, 0);
    instruction.require_range(kRight, right, 0, 0);
    copy::store_exact(instruction, dst, src);
}

}  // namespace c_api
}  // namespace asc_model
