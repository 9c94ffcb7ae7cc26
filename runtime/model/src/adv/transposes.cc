// The transposes of matrices and of attention's heads, and the conversions of 3D formats.
#include "adv/grid.h"
#include "adv/rearrangement.h"
#include "adv/row_words.h"
#include "adv/scratch.h"
#include "asc_model/trans_data.h"
#include "instruction/execute.h"
#include "simd/matrix.h"
#include "vector/unit.h"

namespace asc_model::adv {
namespace {

using AscendC::TransposeType;
using TransposeTiling = AscendC::tiling::ConfusionTransposeTiling;

template <typename Plan>
void permute(Instruction& instruction, const Tensor& dst, int64_t dst_count, const Tensor& src,
             int64_t src_count, Plan plan) {
    if (dst_count == 0) {
        instruction.fail(Kind::Parameter, "is told of a shape that has no elements",
                         "Have the host fill in the tiling, for this kind of transpose.");
    }
    const Operand& to = bind_elements(instruction, dst, dst_count);
    rearrange(instruction, to, bind_elements(instruction, src, src_count), plan);
}

void require_strips(const Instruction& instruction, int64_t rows, int64_t columns) {
    if (rows % kStrip == 0 && columns % kStrip == 0) return;
    instruction.fail(Kind::Parameter,
                     concat("is told of ", rows, " rows of ", columns, " elements"),
                     "Pad both to multiples of 16, and have the host tile this kind of transpose.");
}

// [B, N, S, D] in NZ to [B, S, N, D].
void swap_heads(Instruction& instruction, const Tensor& dst, const Tensor& src,
                const TransposeTiling& t, bool nz) {
    const int64_t batch = t.param1, heads = t.param2, pitch = t.param3, rows = t.param4;
    require_strips(instruction, rows, pitch);
    const int64_t count = product(batch, heads, rows, pitch);
    const Layout from{rows, pitch, pitch, true}, to{heads, pitch, pitch, nz};
    permute(instruction, dst, count, src, count, [=](Mover move) {
        for (int64_t matrix = 0; matrix < batch * heads; ++matrix) {
            for (int64_t row = 0; row < rows; ++row) {
                const int64_t start = (matrix / heads * rows + row) * heads * pitch;
                for (int64_t column = 0; column < pitch; column += kStrip) {
                    move(start + to.offset(matrix % heads, column),
                         matrix * rows * pitch + from.offset(row, column), kStrip);
                }
            }
        }
    });
}

// Between [B, S, N * D] and [B, N, S, D]. The source is in NZ.
void regroup_heads(Instruction& instruction, const Tensor& dst, const Tensor& src,
                   const TransposeTiling& t, int64_t rows, bool splits, bool nz) {
    const int64_t batch = t.param1, heads = t.param2, depth = t.param3;
    const Layout head{rows, round_up(depth, kStrip), depth, nz || !splits};
    const Layout whole{rows, round_up(product(heads, depth), kStrip), 0, nz || splits};
    const int64_t apart = product(batch, heads, rows, head.pitch);
    const int64_t joined = product(batch, rows, whole.pitch);
    permute(
        instruction, dst, splits ? apart : joined, src, splits ? joined : apart, [=](Mover move) {
            for (int64_t matrix = 0; matrix < batch * heads; ++matrix) {
                for (int64_t column = 0, run; column < depth; column += run) {
                    const int64_t far = matrix % heads * depth + column;
                    run =
                        std::min(kStrip - std::max(column % kStrip, far % kStrip), depth - column);
                    for (int64_t row = 0; row < rows; ++row) {
                        const int64_t a = matrix * rows * head.pitch + head.offset(row, column);
                        const int64_t b =
                            matrix / heads * rows * whole.pitch + whole.offset(row, far);
                        splits ? move(a, b, run) : move(b, a, run);
                    }
                }
            }
        });
}

// The strides say where the result has each of the source's three axes.
void reorder_axes(Instruction& instruction, const Tensor& dst, const Tensor& src,
                  const TransposeTiling& t, int64_t first, int64_t second, int64_t third) {
    if (!instruction.core.is(Generation::Ascend950))
        instruction.fail(Kind::Parameter, "has this kind only on the 950", "Use another kind.");
    const int64_t count = product(t.param0, t.param1, t.param2), run = third == 1 ? t.param2 : 1;
    permute(instruction, dst, count, src, count, [=](Mover move) {
        for (int64_t i = 0, at = 0; i < t.param0; ++i) {
            for (int64_t j = 0; j < t.param1; ++j) {
                for (int64_t k = 0; k < t.param2; k += run, at += run)
                    move(i * first + j * second + k * third, at, run);
            }
        }
    });
}

void convert_format(Instruction& instruction, const Tensor& dst, const Tensor& src, Volume v,
                    bool fractal, bool to_plain) {
    const int64_t area = product(v.h, v.w), pitch = round_up(area, kStrip);
    const int64_t strips = ceil_div(v.c, kStrip), items = fractal ? round_up(v.n, kStrip) : v.n;
    const int64_t plain = product(v.n, v.c, v.d, pitch);
    const int64_t tiled = product(items, v.d, strips, area, kStrip);
    permute(instruction, dst, to_plain ? plain : tiled, src, to_plain ? tiled : plain,
            [=](Mover move) {
                for (int64_t plane = 0; plane < v.n * v.c * v.d; ++plane) {
                    const int64_t d = plane % v.d, c = plane / v.d % v.c, n = plane / v.d / v.c;
                    for (int64_t i = 0; i < area; ++i) {
                        const int64_t place = (d * strips + c / kStrip) * area + i;
                        const int64_t block =
                            fractal ? place * items + n : n * v.d * strips * area + place;
                        const int64_t a = plane * pitch + i, b = block * kStrip + c % kStrip;
                        to_plain ? move(a, b) : move(b, a);
                    }
                }
            });
}

}  // namespace

void transpose(Instruction& instruction, const Tensor& dst, const Tensor& src, TransposeType kind,
               const TransposeTiling& t) {
    const int64_t a = t.param0, b = t.param1, c = t.param2;
    switch (kind) {
        case TransposeType::TRANSPOSE_NZ2ND_0213:
            return swap_heads(instruction, dst, src, t, false);
        case TransposeType::TRANSPOSE_NZ2NZ_0213:
            return swap_heads(instruction, dst, src, t, true);
        case TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N:
            return regroup_heads(instruction, dst, src, t, t.param7 * kStrip, true, true);
        case TransposeType::TRANSPOSE_NZ2ND_012_WITH_N:
            return regroup_heads(instruction, dst, src, t, t.param6 * kStrip, true, false);
        case TransposeType::TRANSPOSE_NZ2ND_012_WITHOUT_N:
            return regroup_heads(instruction, dst, src, t, t.param6 * kStrip, false, false);
        case TransposeType::TRANSPOSE_NZ2NZ_012_WITHOUT_N:
            return regroup_heads(instruction, dst, src, t, t.param6 * kStrip, false, true);
        case TransposeType::TRANSPOSE_ND2ND_ONLY:
            require_strips(instruction, b, c);
            return permute(instruction, dst, product(b, c), src, product(b, c), [=](Mover m) {
                simd::transpose(m.width, m.to, b * m.width, m.from, c * m.width, b, c);
            });
        case TransposeType::TRANSPOSE_ND2ND_021:
            return reorder_axes(instruction, dst, src, t, product(b, c), 1, b);
        case TransposeType::TRANSPOSE_ND2ND_102:
            return reorder_axes(instruction, dst, src, t, c, product(a, c), 1);
        case TransposeType::TRANSPOSE_ND2ND_210:
            return reorder_axes(instruction, dst, src, t, 1, a, product(a, b));
        default:
            instruction.fail(
                Kind::Parameter,
                concat("is given the kind ", number_of(kind), ", which the model does not execute"),
                "Use one of 1 to 7, or on the 950 one of 13 to 15.");
    }
}

}  // namespace asc_model::adv

namespace asc_model {

void call_trans_data(Site site, const LocalHandle& dst, const LocalHandle& src,
                     const LocalHandle* space, AscendC::TransDataConfig config, Volume volume,
                     DType dtype) noexcept {
    using AscendC::DataFormat;
    static constexpr Api api{{"TransData", "TransData"}, Pipe::V, adv::chips_since(Generation::A2)};
    static constexpr Parameter kDst{{"dstTensor", "dst"}, 0, Access::Write, only_in(Memory::UB)},
        kSrc{{"srcTensor", "src"}, 1, Access::Read, only_in(Memory::UB)},
        kSpace{{"sharedTmpBuffer", "temp_buffer"}, 2, Access::Write, only_in(Memory::UB)};
    execute(api, site, [&](Instruction& instruction) -> void {
        if (!instruction.is_for_this_core(dst, src)) return;
        if (bits_of(dtype) != 16) instruction.fail_dtype(dtype);
        const bool to_plain = config.dstFormat == DataFormat::NCDHW;
        const DataFormat other = to_plain ? config.srcFormat : config.dstFormat;
        const bool fractal = other == DataFormat::FRACTAL_Z_3D;
        if (!(to_plain || config.srcFormat == DataFormat::NCDHW) ||
            !(fractal || other == DataFormat::NDC1HWC0)) {
            instruction.fail(Kind::Parameter, "cannot convert between these formats",
                             "Make one NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D.");
        }
        const auto [n, c, d, h, w] = volume;
        for (const int64_t length : {n, c, d, h, w})
            instruction.require_range({"a length of the shape", "a length of the shape"}, length, 1,
                                      INT32_MAX);
        adv::convert_format(instruction, {kDst, dst, dtype}, {kSrc, src, dtype}, volume, fractal,
                            to_plain);
        const scratch::Need need = scratch::converting(n, c, d, h * w, fractal, to_plain);
        space ? scratch::take(instruction, need, kSpace, *space)
              : scratch::take_hidden(instruction, need);
    });
}

}  // namespace asc_model
