// DataCopy between row-major matrices (ND) and strips of columns (NZ).
#include <algorithm>
#include <cstring>

#include "copy/transfer.h"
#include "copy/words.h"
#include "instruction/nest.h"

namespace asc_model {
namespace {

using AscendC::Dn2NzParams;
using AscendC::Nd2NzParams;
using AscendC::Nz2NdParamsFull;

constexpr int64_t kStripColumns = 16;
constexpr int64_t kNarrowColumns = 4;

// Elements of four bits are counted in pairs.
int64_t width_of(DType dtype) { return std::max(bits_of(dtype) / 8, 1); }

// A strip is a block wide, except that A2 gives floats in UB 16 columns, as L0C has.
int64_t strip_bytes(const Instruction& instruction, DType dtype, int memory) {
    const bool wide = dtype == DType::Float32 && memory == index(Memory::UB) &&
                      instruction.core.is(Generation::A2);
    return wide ? 2 * kBlockBytes : kBlockBytes;
}

void require_legal(const Instruction& instruction, DType dtype, const Nd2NzParams& p, bool narrow) {
    if (narrow) instruction.require_range({"dValue", "d_value"}, p.dValue, 0, kNarrowColumns);
    if (!instruction.core.is(Generation::Ascend950)) {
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

// The chip reports nothing, and writes such pieces in no certain order.
void warn_of_overlap(const Instruction& instruction, const Operand& dst, const Nest& pieces,
                     Name row_stride, Name matrix_stride) {
    if (!instruction.core.launch.warnings || !pieces.overlaps_itself() ||
        !instruction.should_warn(Kind::Parameter)) {
        return;
    }
    Nest matrix = pieces;
    matrix.loops.pop_back();
    const bool within = matrix.overlaps_itself();
    instruction.warn(Kind::Parameter,
                     concat("writes ", within ? "rows" : "matrices",
                            " that overlap each other, in ", instruction.describe(dst, dst.extent)),
                     concat("Raise ", instruction.spell(within ? row_stride : matrix_stride),
                            ", so that each has bytes of its own."));
}

// For a stride of the source whose range starts at 1. It matters only if it is ever taken.
void warn_of_zero_stride(const Instruction& instruction, Name name, int64_t stride, int64_t count) {
    if (stride != 0 || count <= 1 || !instruction.should_warn(Kind::Parameter)) return;
    instruction.warn(Kind::Parameter,
                     concat("is given 0 for ", instruction.spell(name), ", which takes 1 or more"),
                     "Give the distance from the start of one to the start of the next.");
}

Nest rows_of(DType dtype, const Nz2NdParamsFull& p) {
    const int64_t width = width_of(dtype);
    return {0,
            p.dValue * width,
            {{p.nValue, p.dstDStride * width}, {p.ndNum, p.dstNdMatrixStride * width}}};
}

constexpr int64_t kRowsAhead = 8;

// Copies a row into its strips. The size is a constant so that each piece is one or two moves.
template <int64_t kStrip>
void scatter_row(std::byte* to, int64_t strip_stride, const std::byte* from, int64_t bytes) {
    for (; bytes >= kStrip; bytes -= kStrip, from += kStrip, to += strip_stride)
        std::memcpy(to, from, kStrip);
    if (bytes == 0) return;
    std::memset(to, 0, kStrip);
    std::memcpy(to, from, bytes);
}

// The destination of a copy into NZ is the same whether its source has rows or columns.
Nd2NzParams as_rows(const Dn2NzParams& p) {
    return {p.dnNum,     p.nValue,        p.dValue,       p.srcDnMatrixStride,
            p.srcDValue, p.dstNzC0Stride, p.dstNzNStride, p.dstNzMatrixStride};
}

Nest strips_of(const Instruction& instruction, DType dtype, int memory, const Nd2NzParams& p,
               bool narrow) {
    const int64_t width = width_of(dtype);
    const Nest::Loop matrices{p.ndNum, p.dstNzMatrixStride * width};
    if (narrow) {
        const int64_t bytes = p.dValue == 0 ? 0 : p.nValue * kNarrowColumns * width;
        return {0, round_up(bytes, kBlockBytes), {matrices}};
    }
    const int64_t strip = strip_bytes(instruction, dtype, memory);
    return {0,
            strip,
            {{p.nValue, p.dstNzNStride * kBlockBytes},
             {ceil_div(p.dValue * width, strip), p.dstNzC0Stride * kBlockBytes},
             matrices}};
}

// `row_at(matrix, row, room)` gives the elements of a row, in `room` unless they lie together.
template <typename RowAt>
void fill_strips(Instruction& instruction, const Operand& dst, const Nd2NzParams& p, bool narrow,
                 RowAt row_at) {
    if (dst.extent.empty()) return;
    const Nest strips = strips_of(instruction, dst.dtype, index(dst.memory), p, narrow);
    const bool rows_meet = p.nValue > 1 && p.dstNzNStride * kBlockBytes < strips.bytes;
    warn_of_overlap(instruction, dst, strips,
                    rows_meet ? Name{"dstNzNStride", "dst_nz_n_stride"}
                              : Name{"dstNzC0Stride", "dst_nz_c0_stride"},
                    {"dstNzMatrixStride", "dst_nz_matrix_stride"});
    const int64_t width = width_of(dst.dtype);
    const int64_t bytes = p.dValue * width;
    const int64_t row_stride = narrow ? kNarrowColumns * width : p.dstNzNStride * kBlockBytes;
    const int64_t strip_stride = p.dstNzC0Stride * kBlockBytes;
    std::vector<std::byte> room(bytes);
    for (int64_t matrix = 0; matrix < p.ndNum; ++matrix) {
        std::byte* to = dst.data + matrix * p.dstNzMatrixStride * width;
        if (narrow) std::memset(to, 0, strips.bytes);
        for (int64_t row = 0; row < p.nValue; ++row, to += row_stride) {
            const std::byte* const from = row_at(matrix, row, room.data());
            if (narrow) {
                std::memcpy(to, from, bytes);
            } else if (strips.bytes == kBlockBytes) {
                scatter_row<kBlockBytes>(to, strip_stride, from, bytes);
            } else {
                scatter_row<2 * kBlockBytes>(to, strip_stride, from, bytes);
            }
        }
    }
    if (copy::is_for_cube_core(instruction, dst)) copy::hand_over(instruction, dst, strips);
}

}  // namespace

namespace footprint {

Footprint nd_rows(Of of, const Nd2NzParams& p) {
    if (p.ndNum > 0 && p.dValue > 0)
        warn_of_zero_stride(of.instruction, {"srcDValue", "src_d_value"}, p.srcDValue, p.nValue);
    const int64_t width = width_of(of.dtype);
    return of_nest(of.instruction,
                   {0,
                    p.dValue * width,
                    {{p.nValue, static_cast<int64_t>(p.srcDValue) * width},
                     {p.ndNum, static_cast<int64_t>(p.srcNdMatrixStride) * width}}});
}

Footprint nz_strips(Of of, const Nd2NzParams& p, const LocalHandle& dst, bool narrow) {
    require_legal(of.instruction, of.dtype, p, narrow);
    return of_nest(of.instruction, strips_of(of.instruction, of.dtype, dst.memory, p, narrow));
}

Footprint nd_rows(Of of, const Dn2NzParams& p) {
    Nd2NzParams transposed = as_rows(p);
    std::swap(transposed.nValue, transposed.dValue);
    return nd_rows(of, transposed);
}

Footprint nz_strips(Of of, const Dn2NzParams& p, const LocalHandle& dst, bool narrow) {
    return nz_strips(of, as_rows(p), dst, narrow);
}

Footprint nd_rows(Of of, const Nz2NdParamsFull& p) {
    if (p.dValue % kStripColumns != 0) {
        of.instruction.fail(
            Kind::Parameter,
            concat("is given ", p.dValue, " for ", of.instruction.spell({"dValue", "d_value"}),
                   ", which is no whole number of strips"),
            "Give a multiple of 16.");
    }
    return of_nest(of.instruction, rows_of(of.dtype, p));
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
              const Nd2NzParams& p, bool narrow) {
    const bool from_gm = src.memory == Memory::GM;
    if (!from_gm) instruction.require_range({"ndNum", "nd_num"}, p.ndNum, 1, 1);
    const int64_t width = width_of(dst.dtype);
    fill_strips(instruction, dst, p, narrow, [&](int64_t matrix, int64_t row, std::byte* room) {
        const int64_t from = (matrix * p.srcNdMatrixStride + row * p.srcDValue) * width;
        if (src.data) {
            // The host's prefetcher does not follow short rows that lie far apart.
            const int64_t ahead = from + kRowsAhead * p.srcDValue * width;
            for (int64_t at = 0; row + kRowsAhead < p.nValue && at < p.dValue * width;
                 at += kCacheLineBytes) {
                __builtin_prefetch(src.data + ahead + at);
            }
            return src.data + from;
        }
        src.read({from, from + p.dValue * width}, room);
        return room;
    });
    if (from_gm) return;
    instruction.list_moves_with([=, from = src.address, first = dst.address](auto& moves) {
        for (int64_t row = 0; row < p.nValue; ++row) {
            const Range read = Range{0, p.dValue * width}.shifted(from + row * p.srcDValue * width);
            int64_t to = first + row * p.dstNzNStride * kBlockBytes;
            for (int64_t at = read.begin; at < read.end; at += kBlockBytes) {
                moves.push_back({read.clipped({at, at + kBlockBytes}), to - at});
                to += p.dstNzC0Stride * kBlockBytes;
            }
        }
    });
}

void nd_to_nz(Instruction& instruction, const Operand& dst, const Operand& src,
              const Nd2NzParams& p) {
    nd_to_nz(instruction, dst, src, p, false);
}

void dn_to_nz(Instruction& instruction, const Operand& dst, const Operand& src,
              const Dn2NzParams& p, bool narrow) {
    const int64_t width = width_of(dst.dtype);
    const auto gather = [&](int64_t matrix, int64_t row, std::byte* room) {
        for (int64_t column = 0; column < p.dValue; ++column) {
            const int64_t from =
                bounded_offset((matrix * p.srcDnMatrixStride + row) * width +
                               bounded_product(column, static_cast<int64_t>(p.srcDValue) * width));
            src.read({from, from + width}, room + column * width);
        }
        return room;
    };
    fill_strips(instruction, dst, as_rows(p), narrow, gather);
}

void bursts_to_nz(Instruction& instruction, const Operand& dst, const Operand& src,
                  const AscendC::DataCopyExtParams& bursts, const Nd2NzParams& p) {
    instruction.require_range({"ndNum", "nd_num"}, p.ndNum, 1, 1);
    instruction.require_range({"dstStride", "dst_stride"}, bursts.dstStride, 0, UINT32_MAX);
    const Rows& from = src.footprint.rows;
    const Rows staged{0, from.bytes, from.count, from.bytes + bursts.dstStride};
    const int64_t width = width_of(dst.dtype);
    fill_strips(instruction, dst, p, false, [&](int64_t, int64_t row, std::byte* room) {
        const Range wanted = Range{0, p.dValue * width}.shifted(row * p.srcDValue * width);
        for (int64_t at = wanted.begin; at < wanted.end;) {
            const int64_t burst = staged.empty() ? staged.count : at / staged.stride;
            const Range piece = staged.row(burst).clipped({at, wanted.end});
            if (burst >= staged.count || piece.empty()) {
                instruction.fail(
                    Kind::Parameter,
                    concat("takes row ", row, " of its matrix from bytes that no burst has"),
                    "Let the bursts and the gaps between them agree with the matrix's rows.");
            }
            src.read(piece.shifted(from.row(burst).begin - staged.row(burst).begin),
                     room + (at - wanted.begin));
            at = piece.end;
        }
        return room;
    });
}

void bursts_to_nz(Instruction& instruction, const Operand& dst, const Operand& src,
                  const AscendC::DataCopyParams& bursts, const Nd2NzParams& p) {
    const AscendC::DataCopyExtParams wide{bursts.blockCount, bursts.blockLen, bursts.srcStride,
                                          bursts.dstStride, 0};
    bursts_to_nz(instruction, dst, src, wide, p);
}

void nz_to_nd(Instruction& instruction, const Operand& dst, const Operand& src,
              const Nz2NdParamsFull& p) {
    if (dst.extent.empty()) return;
    warn_of_zero_stride(instruction, {"srcNdMatrixStride", "src_nd_matrix_stride"},
                        p.srcNdMatrixStride, p.ndNum);
    // One that strays out of its array has a warning already.
    if (dst.data) {
        warn_of_overlap(instruction, dst, rows_of(dst.dtype, p), {"dstDStride", "dst_d_stride"},
                        {"dstNdMatrixStride", "dst_nd_matrix_stride"});
    }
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
