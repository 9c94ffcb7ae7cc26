// The shapes that the catalog's footprint words stand for.
#include "instruction/footprint.h"

#include "instruction/instruction.h"
#include "instruction/scalar.h"
#include "machine/core.h"

namespace asc_model::footprint {
namespace {

// `group` lanes to an item. The strides are in bytes.
Footprint by_lanes(Of of, int64_t group, int item_bits, int64_t block_stride,
                   int64_t repeat_stride) {
    const Lanes& lanes = of.instruction.lanes;
    const int group_shift = __builtin_ctzll(group);
    const int64_t repeat_bytes = (lanes.per_repeat >> group_shift) * item_bits / 8;
    const bool packed =
        block_stride == kBlockBytes && (lanes.repeats <= 1 || repeat_stride == repeat_bytes);
    return {
        true, {group_shift, item_bits, block_stride, repeat_stride, packed}, {}, 0, false, nullptr,
        false};
}

Footprint copied_rows(int64_t count, int64_t bytes, int64_t stride) {
    Footprint footprint = of_rows({0, bytes, count, stride});
    footprint.copied = true;
    return footprint;
}

// A gap has 32 bits and no sign, except in the 950's global memory.
void require_gap(const Instruction& instruction, int64_t gap, int64_t least = 0,
                 int64_t greatest = UINT32_MAX) {
    if (least <= gap && gap <= greatest) return;
    instruction.fail(Kind::Parameter,
                     concat("is given a gap of ", gap, " between bursts, where ",
                            instruction.core.chip.name, " takes ", least, " to ", greatest),
                     concat("Give ", instruction.spell({"srcStride", "src_stride"}), " and ",
                            instruction.spell({"dstStride", "dst_stride"}),
                            " from the end of one burst to the start of the next."));
}

}  // namespace

Footprint contiguous(Of of) {
    return by_lanes(of, 1, bits_of(of.dtype), kBlockBytes,
                    bytes_of(of.dtype, of.instruction.lanes.per_repeat));
}

Footprint strided(Of of, int64_t block_stride, int64_t repeat_stride) {
    return by_lanes(of, 1, bits_of(of.dtype), block_stride * kBlockBytes,
                    repeat_stride * kBlockBytes);
}

Footprint bits(Of of) {
    return by_lanes(of, 1, 1, kBlockBytes, of.instruction.lanes.per_repeat / 8);
}

Footprint reduced(Of of, int64_t group, int64_t elements, int64_t repeat_stride,
                  int64_t alignment) {
    Footprint footprint = by_lanes(of, group == 0 ? of.instruction.lanes.per_repeat : group,
                                   static_cast<int>(elements) * bits_of(of.dtype), kBlockBytes,
                                   bytes_of(of.dtype, repeat_stride));
    footprint.alignment = alignment == 0 ? size_of(of.dtype) : alignment;
    return footprint;
}

Footprint elements(Of of, int64_t count) {
    return of_rows({0, ceil_div(bounded_offset(count) * bits_of(of.dtype), 8), 1, 0});
}

Footprint scratch(Of of, int64_t count) {
    Footprint footprint = elements(of, count);
    footprint.scratch = true;
    return footprint;
}

Footprint element(Of of, int64_t index) {
    Footprint footprint = elements(of, 1);
    footprint.rows.offset = bytes_of(of.dtype, bounded_offset(index));
    footprint.alignment = size_of(of.dtype);
    return footprint;
}

Footprint whole_blocks(Of of, int64_t count, int64_t block_bytes) {
    const int64_t bytes = bytes_of(of.dtype, count);
    const int64_t tail = bytes % block_bytes;
    const Instruction& instruction = of.instruction;
    if (tail != 0 && instruction.should_warn(Kind::Misaligned)) {
        instruction.warn(
            Kind::Misaligned,
            concat("is given ", count, " elements of ", of.dtype, ", which are ", bytes,
                   " bytes. It moves whole blocks of ", block_bytes, " bytes, so the last ", tail,
                   " are lost"),
            block_bytes != kBlockBytes
                ? "Round the count up."
                : concat("Use ", instruction.spell({"DataCopyPad", "asc.data_copy_pad"}),
                         ", which moves any number of bytes."));
    }
    return copied_rows(1, bytes - tail, 0);
}

Footprint blocks(Of, int64_t count, int64_t length, int64_t gap) {
    return copied_rows(count, length * kBlockBytes, (length + gap) * kBlockBytes);
}

Footprint byte_rows(Of of, int64_t count, int64_t bytes, int64_t gap) {
    const bool wide = of.instruction.core.is(Generation::Ascend950);
    require_gap(of.instruction, gap, wide ? -bytes : 0, (int64_t{1} << (wide ? 40 : 32)) - 1);
    Footprint footprint = copied_rows(count, bytes, bytes + gap);
    footprint.alignment = 1;
    return footprint;
}

Footprint block_rows(Of of, int64_t count, int64_t bytes, int64_t gap) {
    require_gap(of.instruction, gap);
    return copied_rows(count, bytes, round_up(bytes, kBlockBytes) + gap * kBlockBytes);
}

Footprint padded_rows(Of of, int64_t count, int64_t bytes, int64_t gap, int64_t padding) {
    const int64_t padded = bytes == 0 ? 0 : bytes + bytes_of(of.dtype, padding);
    return block_rows(of, count, round_up(padded, kBlockBytes), gap);
}

}  // namespace asc_model::footprint
