// Widens blocks of the operands for the host's matrix kernel.
#include "cube/product.h"
#include "cube/unit.h"
#include "matmul/blocks.h"
#include "matmul/reader.h"
#include "profiler/recorder.h"

namespace asc_model::matmul {
namespace {

using simd::kPanelColumns;

constexpr Parameter kLeft{{"A", "a"}, Parameter::kNoArgument};
constexpr Parameter kRight{{"B", "b"}, Parameter::kNoArgument};
constexpr Parameter kBias{{"Bias", "bias"}, Parameter::kNoArgument};
constexpr Parameter kIndices{{"indexGlobal", "index_global"}, Parameter::kNoArgument};

// The host's prefetcher does not follow short rows that lie pages apart.
constexpr int64_t kRowsAhead = 8;
// So many rows of the left matrix stay in the second cache, beside a block of the right one.
constexpr int64_t kRowsAtOnce = 96;

thread_local cube::Workspace left_space, right_space, turned_space, part_space, kept_space;

// An odd number of cache lines, so that the rows of a panel do not evict each other.
int64_t stride_for(int64_t columns) {
    return (ceil_div(columns, kPanelColumns) | 1) * kPanelColumns;
}

// The part of an operand that one block needs.
class Factor {
public:
    Factor(Instruction& step, const Parameter& parameter, const Input& input, DType dtype,
           const Placement& at, Span rows, Span columns, cube::Hf32 hf32)
        : reader_(step, parameter, input, dtype,
                  input.transposed ? nest_of(at, dtype, columns, rows)
                                   : nest_of(at, dtype, rows, columns)),
          at_(at),
          dtype_(dtype),
          transposed_(input.transposed),
          hf32_(hf32) {}

    // Row-major float32, with the stride that `stride_for` gives.
    const float* widen(cube::Workspace& space, Span rows, Span columns) {
        const int64_t height = round_up(rows.count, kPanelColumns),
                      stride = stride_for(columns.count);
        float* const to = space.floats(height * stride);
        if (!transposed_) return widen_rows(to, rows, columns);
        const int64_t width = round_up(columns.count, kPanelColumns),
                      turned_stride = stride_for(rows.count);
        float* const turned = widen_rows(turned_space.floats(width * turned_stride), columns, rows);
        std::fill(turned + columns.count * turned_stride, turned + width * turned_stride, 0.0f);
        simd::transpose(sizeof(float), to, stride * sizeof(float), turned,
                        turned_stride * sizeof(float), width, height);
        return to;
    }

private:
    // The padding is zero, because a stale subnormal there would slow the host's arithmetic.
    float* widen_rows(float* to, Span rows, Span columns) {
        const int64_t stride = stride_for(columns.count);
        for (int64_t i = 0; i < rows.count; ++i) {
            float* const row = to + i * stride;
            if (at_.strip == 0 && i + kRowsAhead < rows.count) {
                for_each_piece(
                    at_, rows.first + i + kRowsAhead, columns,
                    [&](int64_t at, int64_t, int64_t count) { reader_.prefetch(at, count); });
            }
            for_each_piece(at_, rows.first + i, columns,
                           [&](int64_t at, int64_t done, int64_t count) {
                               cube::widen_operand(dtype_, row + done, reader_.elements(at, count),
                                                   count, hf32_);
                           });
            std::fill(row + columns.count, row + round_up(columns.count, kPanelColumns), 0.0f);
        }
        return to;
    }

    Reader reader_;
    Placement at_;
    DType dtype_;
    bool transposed_;
    cube::Hf32 hf32_;
};

// The right matrix of a sparse product. Each pair of its terms has two bits for each one's place
// among four, and the second is never the first.
class SparseFactor {
public:
    SparseFactor(Instruction& step, const State& state, const Placement& at, const Block& block)
        : kept_(step, kRight, state.right, DType::Int8, at, part_of(block.terms, 2), block.columns,
                {}),
          at_(Placement::in_strips(0, round_up(state.tiling.N, cube::kFractalRows), kTermsInByte)),
          indices_(step, kIndices, state.indices, DType::UInt8,
                   nest_of(at_, DType::UInt8, block.columns, part_of(block.terms, kTermsInByte))) {}

    const float* widen(cube::Workspace& space, Span terms, Span columns) {
        const int64_t stride = stride_for(columns.count);
        const float* const kept = kept_.widen(kept_space, part_of(terms, 2), columns);
        float* const to = space.floats(terms.count * stride);
        std::fill_n(to, terms.count * stride, 0.0f);
        for (int64_t column = 0; column < columns.count; ++column) {
            const auto spread = [&](int64_t at, int64_t done, int64_t count) {
                const std::byte* const bytes = indices_.elements(at, count);
                for (int64_t i = 0; i < 4 * count; ++i) {
                    const int64_t term = 4 * done + i,
                                  bits = static_cast<int>(bytes[i / 4]) >> i % 4 * 2 & 3;
                    const int64_t row = term / 2 * 4 + std::min<int64_t>(bits + term % 2, 3);
                    to[row * stride + column] += kept[term * stride + column];
                }
            };
            for_each_piece(at_, columns.first + column, part_of(terms, kTermsInByte), spread);
        }
        return to;
    }

    static constexpr int64_t kTermsInByte = 8;  // And the bytes across a fractal of the indices.

private:
    static Span part_of(Span terms, int64_t one_in) {
        return {terms.first / one_in, terms.count / one_in};
    }

    Factor kept_;
    Placement at_;
    Reader indices_;
};

// Stops the kernel if the operands' rows would not start at whole bytes, or lack their indices.
void check_packing(const Instruction& instruction, const State& state, const Factors& factors,
                   Span terms) {
    if (state.left_type.T == DType::Int4) {
        if ((factors.left.row_stride | factors.right.row_stride) % 2 == 0) return;
        instruction.fail(Kind::Parameter, "is given int4 matrices whose rows have an odd length",
                         "Pad each row to an even one.");
    }
    if (!state.is_sparse) return;
    cube::require_multiple(instruction, {"singleCoreK", "single_core_k"}, terms.count,
                           SparseFactor::kTermsInByte);
    if (state.indices && state.right.transposed) return;
    instruction.fail(Kind::State, "needs a sparse right matrix transposed, and its indices",
                     "Give true to `SetTensorB`, and call `SetSparseIndex`.");
}

void start_sums(const Instruction& instruction, const State& state, const Factors& factors,
                const Block& block, Sums& sums) {
    sums.reset(block);
    if (!state.bias || block.terms.first != 0) return;
    const DType dtype = state.bias_type.T;
    const Span columns{factors.bias_offset + block.columns.first, sums.columns};
    read_row(instruction, kBias, state.bias, dtype, columns, [&](const std::byte* bias) {
        if (dtype == sum_type(state)) {
            std::memcpy(sums.row(0), bias, bytes_of(dtype, sums.columns));
        } else {
            simd::convert(DType::Float32, sums.row(0), dtype, bias, sums.columns);
        }
    });
    for (int64_t i = 1; i < sums.rows; ++i)
        std::memcpy(sums.row(i), sums.row(0), sums.columns * sizeof(float));
}

// Each `kExactTerms` terms of integers are summed as floats, and then added as integers.
template <typename Right>
void add_terms(const State& state, Factor& left, Right& right, const Block& block, Span terms,
               Sums& sums) {
    const bool of_integers = sum_type(state) == DType::Int32;
    const float* const widened = right.widen(right_space, terms, block.columns);
    for (int64_t row = 0; row < sums.rows; row += kRowsAtOnce) {
        const Span rows{block.rows.first + row, std::min(kRowsAtOnce, sums.rows - row)};
        const int64_t count = rows.count * sums.stride;
        float* const own = sums.values + row * sums.stride;
        float* const result = of_integers ? part_space.floats(count) : own;
        simd::multiply({rows.count,
                        ceil_div(sums.columns, kPanelColumns),
                        terms.count,
                        left.widen(left_space, rows, terms),
                        stride_for(terms.count),
                        {widened, sums.stride, kPanelColumns},
                        {result, sums.stride, kPanelColumns},
                        !of_integers,
                        of_integers || state.left_type.T == DType::Float16});
        if (!of_integers) continue;
        simd::convert(DType::Int32, result, DType::Float32, result, count);
        simd::apply(simd::Binary::Add, DType::Int32, own, own, result, count);
    }
}

}  // namespace

void Sums::reset(const Block& block) {
    rows = block.rows.count;
    columns = block.columns.count;
    stride = stride_for(columns);
    values = space.floats(rows * stride);
    std::fill_n(values, rows * stride, 0.0f);
}

Factors factors_of_share(const State& state) {
    const TCubeTiling& whole = state.tiling;
    return {state.left.transposed ? operand_placement(state.left_type, 0, whole.Ka, whole.M)
                                  : operand_placement(state.left_type, 0, whole.M, whole.Ka),
            state.right.transposed ? operand_placement(state.right_type, 0, whole.N,
                                                       whole.Kb / (state.is_sparse ? 2 : 1))
                                   : operand_placement(state.right_type, 0, whole.Kb, whole.N)};
}

void multiply(const Instruction& instruction, const State& state, const Factors& factors,
              const Block& block, Sums& sums, bool accumulates) {
    const profiler::Recorder::Mute mute(instruction.core);
    check_packing(instruction, state, factors, block.terms);
    if (!accumulates) start_sums(instruction, state, factors, block, sums);
    if (sums.rows != block.rows.count || sums.columns != block.columns.count) {
        instruction.fail(Kind::State, "adds to a tile of this shape that L0C does not hold",
                         concat("Leave ", instruction.spell({"enPartialSum", "en_partial_sum"}),
                                " false in the first call of a sum."));
    }
    const cube::Hf32 hf32 = cube::hf32_of(state.hf32, state.hf32_ties_to_zero,
                                          instruction.core.is(Generation::Ascend950));
    on_pipe(instruction, pipe_for(instruction, state.left), [&](Instruction& first) {
        Factor left(first, kLeft, state.left, state.left_type.T, factors.left, block.rows,
                    block.terms, hf32);
        on_pipe(instruction, pipe_for(instruction, state.right), [&](Instruction& second) {
            const auto add_all = [&](auto&& right) {
                for (int64_t done = 0; done < block.terms.count; done += cube::kExactTerms) {
                    const int64_t count = std::min(cube::kExactTerms, block.terms.count - done);
                    add_terms(state, left, right, block, {block.terms.first + done, count}, sums);
                }
            };
            if (state.is_sparse) return add_all(SparseFactor(second, state, factors.right, block));
            add_all(Factor(second, kRight, state.right, state.right_type.T, factors.right,
                           block.terms, block.columns, hf32));
        });
    });
}

}  // namespace asc_model::matmul
