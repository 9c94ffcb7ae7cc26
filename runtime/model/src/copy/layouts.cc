// DataCopy between row-major matrices (ND) and strips of columns (NZ).
#include <algorithm>
#include <cstring>

#include "copy/transfer.h"
#include "copy/words.h"
#include "instruction/nest.h"

namespace asc_model {
namespace {

using AscendC::Nd2NzParams;
using AscendC::Nz2NdParamsFull;

constexpr int64_t kStripColumns = 16;

// Elements of four bits are counted in pairs.
int64_t width_of(DType dtype) { return std::max(bits_of(dtype) / 8, 1); }

// A strip is a block wide, except that A2 gives floats in UB 16 columns, as L0C has.
int64_t strip_bytes(const Instruction& instruction, DType dtype, int memory) {
    const bool wide = dtype == DType::Float32 && memory == index(Memory::UB) &&
                      instruction.core.chip.architecture->npu_arch == 2201;
    return wide ? 2 * kBlockBytes : kBlockBytes;
}

void require_legal(const Instruction& instruction, DType dtype, const Nd2NzParams& p) {
    if (instruction.core.chip.architecture->npu_arch != 3510) {
        const auto require_short = [&](Name name, int64_t value) {
            instruction.require_range(name, value, 0, UINT16_MAX);
        };
        require_short({"dValue", "d_value"}, p.dValue);
        require_short({"srcNdMatrixStride", "src_nd_matrix_stride"}, p.srcNdMatrixStride);
        require_short({"srcDValue", "src_d_value"}, p.srcDValue);
        require_short({"dstNzMatrixStride", "dst_nz_matrix_stride"}, p.dstNzMatrixStride);
    }
    if (p.ndNum > 1 && p.dstNzMatrixStride * width_of(dtype) % kBlockBytes != 0) {
        instruction.fail(
            Kind::Misaligned,
            concat("puts its matrices ", p.dstNzMatrixStride * width_of(dtype),
                   " bytes apart, which is not a multiple of 32"),
            concat("Round ", instruction.spell({"dstNzMatrixStride", "dst_nz_matrix_stride"}),
                   " up to whole blocks."));
    }
}

// Copies a row into its strips. The size is a constant so that each piece is one or two moves.
template <int64_t kStrip>
void scatter_row(std::byte* to, int64_t strip_stride, const std::byte* from, int64_t bytes) {
    for (; bytes >= kStrip; bytes -= kStrip, from += kStrip, to += strip_stride)
        std::memcpy(to, from, kStrip);
    if (bytes == 0) return;
    std::memset(to, 0, kStrip);
    std::memcpy(to, from, bytes);
}

}  // namespace

namespace footprint {

Footprint nd_rows(Of of, const Nd2NzParams& p) {
    const int64_t width = width_of(of.dtype);
    return of_nest(of.instruction,
                   {0,
                    p.dValue * width,
                    {{p.nValue, static_cast<int64_t>(p.srcDValue) * width},
                     {p.ndNum, static_cast<int64_t>(p.srcNdMatrixStride) * width}}});
}

Footprint nz_strips(Of of, const Nd2NzParams& p, const LocalHandle& dst) {
    require_legal(of.instruction, of.dtype, p);
    const int64_t width = width_of(of.dtype);
    const int64_t strip = strip_bytes(of.instruction, of.dtype, dst.memory);
    return of_nest(of.instruction,
                   {0,
                    strip,
                    {{p.nValue, p.dstNzNStride * kBlockBytes},
                     {ceil_div(p.dValue * width, strip), p.dstNzC0Stride * kBlockBytes},
                     {p.ndNum, p.dstNzMatrixStride * width}}});
}

Footprint nd_rows(Of of, const Nz2NdParamsFull& p) {
    if (p.dValue % kStripColumns != 0) {
        of.instruction.fail(
            Kind::Parameter,
            concat("is given ", p.dValue, " for ", of.instruction.spell({"dValue", "d_value"}),
                   ", which is no whole number of strips"),
            "Give a multiple of 16.");
    }
    const int64_t width = width_of(of.dtype);
    return of_nest(of.instruction,
                   {0,
                    p.dValue * width,
                    {{p.nValue, p.dstDStride * width}, {p.ndNum, p.dstNdMatrixStride * width}}});
}

Footprint nz_strips(Of of, const Nz2NdParamsFull& p) {
    const int64_t strip = kStripColumns * width_of(of.dtype);
    return of_nest(of.instruction, {0,
                                    p.nValue * strip,
                                    {{p.dValue / kStripColumns, p.srcNStride * strip},
                                     {p.ndNum, p.srcNdMatrixStride * kStripColumns * strip}}});
}

}  // namespace footprint

namespace copy {

void nd_to_nz(Instruction& instruction, const Operand& dst, const Operand& src,
              const Nd2NzParams& p) {
    if (!src.region) instruction.require_range({"ndNum", "nd_num"}, p.ndNum, 1, 1);
    if (dst.extent.empty()) return;
    const int64_t width = width_of(dst.dtype);
    const int64_t bytes = p.dValue * width;
    const int64_t strip = strip_bytes(instruction, dst.dtype, index(dst.memory));
    const int64_t strip_stride = p.dstNzC0Stride * kBlockBytes;
    const bool follows_garbage = !src.region && instruction.core.launch.warnings;
    std::vector<std::byte> stray(src.data ? 0 : bytes);
    for (int64_t matrix = 0; matrix < p.ndNum; ++matrix) {
        for (int64_t row = 0; row < p.nValue; ++row) {
            const int64_t from = (matrix * p.srcNdMatrixStride + row * p.srcDValue) * width;
            const int64_t to =
                matrix * p.dstNzMatrixStride * width + row * p.dstNzNStride * kBlockBytes;
            if (!src.data) src.read({from, from + bytes}, stray.data());
            (strip == kBlockBytes
                 ? scatter_row<kBlockBytes>
                 : scatter_row<2 * kBlockBytes>)(dst.data + to, strip_stride,
                                                 src.data ? src.data + from : stray.data(), bytes);
            for (int64_t at = 0; follows_garbage && at < bytes; at += strip) {
                const Range piece =
                    Range{at, std::min(at + strip, bytes)}.shifted(src.address + from);
                instruction.moves.push_back(
                    {piece, dst.address + to + at / strip * strip_stride - piece.begin});
            }
        }
    }
}

void nz_to_nd(Instruction& instruction, const Operand& dst, const Operand& src,
              const Nz2NdParamsFull& p) {
    if (dst.extent.empty()) return;
    const int64_t width = width_of(dst.dtype);
    const int64_t strip = kStripColumns * width;
    const int64_t bytes = p.dValue * width;
    std::vector<std::byte> joined(bytes);
    for (int64_t matrix = 0; matrix < p.ndNum; ++matrix) {
        for (int64_t row = 0; row < p.nValue; ++row) {
            const std::byte* from =
                src.data + (matrix * p.srcNdMatrixStride * kStripColumns + row) * strip;
            for (int64_t at = 0; at < bytes; at += strip)
                std::memcpy(&joined[at], from + at * p.srcNStride, strip);
            const int64_t to = (matrix * p.dstNdMatrixStride + row * p.dstDStride) * width;
            store(instruction.core, dst, {to, to + bytes}, joined.data());
        }
    }
}

}  // namespace copy
}  // namespace asc_model
