// DataCopy of one run, or of bursts with gaps.
#include "copy/transfer.h"
#include "copy/words.h"
#include "instruction/scalar.h"
#include "simd/simd.h"

namespace asc_model {
namespace {

constexpr int64_t kFillBytes = 8192;

// The bytes that a copy into this tensor counts its lengths in.
int64_t burst_unit(const Instruction& instruction, const LocalHandle& dst) {
    const int64_t bias_unit = instruction.core.is(Generation::Ascend950) ? 32 : 64;
    if (dst.memory == index(Memory::BT)) return bias_unit;
    return dst.memory == index(Memory::FB) ? 2 * bias_unit : kBlockBytes;
}

}  // namespace

namespace footprint {

Footprint whole_blocks(Of of, int64_t count, const LocalHandle& dst) {
    return whole_blocks(of, count, burst_unit(of.instruction, dst));
}

Footprint bursts_read(Of of, const AscendC::DataCopyParams& bursts, const LocalHandle& dst) {
    const int64_t scale = burst_unit(of.instruction, dst) / kBlockBytes;
    return blocks(of, bursts.blockCount, bursts.blockLen * scale, bursts.srcStride);
}

Footprint bursts_written(Of of, const AscendC::DataCopyParams& bursts, const LocalHandle& dst,
                         DType source) {
    const int64_t scale = burst_unit(of.instruction, dst) / kBlockBytes;
    const int64_t growth = bits_of(of.dtype) / bits_of(source);
    Footprint footprint =
        blocks(of, bursts.blockCount, bursts.blockLen * scale * growth, bursts.dstStride * scale);
    footprint.copied = growth == 1;
    return footprint;
}

Footprint bursts_written(Of of, const AscendC::DataCopyParams& bursts, const LocalHandle& dst) {
    return bursts_written(of, bursts, dst, of.dtype);
}

}  // namespace footprint

namespace copy {

void rows(Instruction& instruction, const Operand& dst, const Operand& src) {
    take_route(instruction, dst, src);
    Rows to = dst.footprint.rows;
    Rows from = src.footprint.rows;
    if (from.empty()) return;
    if (to.contiguous() && from.contiguous()) to = from = {0, from.bytes * from.count, 1, 0};
    for (int64_t i = 0; i < from.count; ++i)
        transfer(instruction.core, dst, to.row(i).begin, src, from.row(i).begin, from.bytes);
    if (is_for_cube_core(instruction, dst))
        hand_over(instruction, dst, {0, to.bytes, {{to.count, to.stride}}});
}

void fill_global(Instruction& instruction, const Operand& dst, Scalar value) {
    if (!instruction.core.is(CoreKind::Vector)) return;
    std::byte tile[kFillBytes];
    const int64_t width = size_of(dst.dtype);
    simd::fill(width, tile, &value.bits, kFillBytes / width);
    const int64_t end = dst.footprint.rows.bytes;
    for (int64_t at = 0; at < end; at += kFillBytes)
        store(instruction.core, dst, Range{at, at + kFillBytes}.clipped({0, end}), tile);
}

void widen(Instruction&, const Operand& dst, const Operand& src) {
    const Rows& to = dst.footprint.rows;
    const Rows& from = src.footprint.rows;
    for (int64_t i = 0; !from.empty() && i < from.count; ++i) {
        simd::convert(dst.dtype, dst.data + to.row(i).begin, src.dtype,
                      src.data + from.row(i).begin, from.bytes / size_of(src.dtype));
    }
}

}  // namespace copy
}  // namespace asc_model
