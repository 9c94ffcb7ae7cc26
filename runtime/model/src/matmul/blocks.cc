// Widens blocks of the operands for the host's matrix kernel, and quantises what it gives.
#include "matmul/blocks.h"

#include <cstring>

#include "copy/transfer.h"
#include "cube/product.h"
#include "cube/quantizer.h"
#include "cube/unit.h"

namespace asc_model::matmul {
namespace {

using cube::kFractalRows;
using simd::kPanelColumns;

constexpr unsigned bit(Memory memory) { return 1u << index(memory); }
constexpr int kNoArgument = Parameter::kNoArgument;
constexpr Parameter kLeft{{"A", "a"}, kNoArgument};
constexpr Parameter kRight{{"B", "b"}, kNoArgument};
constexpr Parameter kBias{{"Bias", "bias"}, kNoArgument};
constexpr Parameter kWords{{"quantTensor", "quant_vector"}, kNoArgument};
constexpr Parameter kResult{
    {"C", "tensor"}, 0, Access::Write, bit(Memory::GM) | bit(Memory::UB) | bit(Memory::L1)};
constexpr Parameter kCacheWritten{{"workspace", "workspace"}, kNoArgument, Access::Write};
constexpr Parameter kCacheRead{{"workspace", "workspace"}, kNoArgument};
constexpr Parameter kFetched[] = {
    {{"c", "tensor"}, 0, Access::Write, bit(Memory::UB)},
    {{"co2Local", "optional_tensor"}, 1, Access::Write, bit(Memory::UB)}};

thread_local cube::Workspace left_space, right_space, turned_space, part_space;

// An odd number of cache lines, so that the rows of a panel do not evict each other.
int64_t stride_for(int64_t columns) {
    return (ceil_div(columns, kPanelColumns) | 1) * kPanelColumns;
}

int64_t bounded_bytes(DType dtype, int64_t count) { return bytes_of(dtype, bounded_offset(count)); }

// A part of a matrix that is in strips takes whole ones.
Nest nest_of(const Placement& at, DType dtype, Span rows, Span columns) {
    const int64_t start = at.offset + bounded_product(rows.first, at.row_stride);
    const Nest::Loop down{rows.count, bounded_bytes(dtype, at.row_stride)};
    if (at.strip == 0) {
        return {bounded_bytes(dtype, start + columns.first),
                ceil_div(columns.count * bits_of(dtype), 8),
                {down}};
    }
    const int64_t first = columns.first / at.strip;
    const int64_t strips = ceil_div(columns.first + columns.count, at.strip) - first;
    return {bounded_bytes(dtype, start + bounded_product(first, at.strip_stride)),
            bytes_of(dtype, at.strip),
            {down, {strips, bounded_bytes(dtype, at.strip_stride)}}};
}

// Calls `visit(element, done, count)` with each contiguous piece of a row's columns.
template <typename Visit>
void for_each_piece(const Placement& at, int64_t row, Span columns, Visit visit) {
    const int64_t start = at.offset + bounded_product(row, at.row_stride);
    if (at.strip == 0) return visit(start + columns.first, 0, columns.count);
    for (int64_t done = 0; done < columns.count;) {
        const int64_t column = columns.first + done, within = column % at.strip;
        const int64_t count = std::min(at.strip - within, columns.count - done);
        visit(start + bounded_product(column / at.strip, at.strip_stride) + within, done, count);
        done += count;
    }
}

// The bytes of an input, wherever it lies.
class Reader {
public:
    Reader(Instruction& step, const Parameter& parameter, const Input& input, DType dtype,
           const Nest& nest)
        : dtype_(dtype) {
        const Footprint footprint = footprint::of_nest(step, nest);
        if (const auto* global = std::get_if<GlobalHandle>(&input.place)) {
            operand_ = &step.bind(parameter, *global, dtype, footprint);
            data_ = operand_->data;
        } else if (const auto* local = std::get_if<LocalHandle>(&input.place)) {
            data_ = step.bind(parameter, *local, dtype, footprint).data;
        } else if (const auto* bytes = std::get_if<Snapshot>(&input.place)) {
            data_ = bytes->data();
            const int64_t end = footprint.rows.extent().end;
            if (end <= static_cast<int64_t>(bytes->size())) return;
            step.fail(Kind::OutOfBounds,
                      concat("reads ", end, " bytes of ", step.name_of(parameter),
                             ", but the tensor that was given for it has ", bytes->size()),
                      concat("Give a larger tensor, or its own shape to ",
                             step.spell({"SetOrgShape", "set_org_shape"}), "."));
        } else if (const auto* value = std::get_if<Scalar>(&input.place)) {
            value_ = value;
        } else {
            step.fail(Kind::State,
                      concat("has not been given the matrix ", step.name_of(parameter)),
                      concat("Call ", step.spell({"SetTensorA", "set_tensor_a"}), " and ",
                             step.spell({"SetTensorB", "set_tensor_b"}), " first."));
        }
    }

    // They last until the next call.
    const std::byte* elements(int64_t first, int64_t count) {
        const int64_t start = bounded_bytes(dtype_, first), width = size_of(dtype_);
        if (data_) return data_ + start;
        spare_.resize(count * width);
        if (operand_)
            operand_->read({start, start + ceil_div(count * bits_of(dtype_), 8)}, spare_.data());
        for (int64_t i = 0; value_ && i < count; ++i)
            std::memcpy(&spare_[i * width], &value_->bits, width);
        return spare_.data();
    }

private:
    DType dtype_;
    const std::byte* data_ = nullptr;
    const Operand* operand_ = nullptr;
    const Scalar* value_ = nullptr;
    std::vector<std::byte> spare_;
};

Pipe pipe_for(const Instruction& instruction, const Input& input) {
    if (is_served(instruction)) return kServer;
    return std::holds_alternative<LocalHandle>(input.place) ? Pipe::MTE1 : Pipe::MTE2;
}

// Reads a part of a row, such as the bias of a block's columns.
template <typename Use>
void read_row(const Instruction& instruction, const Parameter& parameter, const Input& input,
              DType dtype, Span columns, Use use) {
    on_pipe(instruction, pipe_for(instruction, input), [&](Instruction& step) {
        Reader reader(step, parameter, input, dtype, nest_of({0, 0}, dtype, {0, 1}, columns));
        use(reader.elements(columns.first, columns.count));
    });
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

DType sum_type(const State& state) {
    const DType dtype = state.left_type.T;
    return dtype == DType::Int8 || dtype == DType::Int4 ? DType::Int32 : DType::Float32;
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
void add_terms(const State& state, Factor& left, Factor& right, const Block& block, Span terms,
               Sums& sums) {
    const bool of_integers = sum_type(state) == DType::Int32;
    const int64_t count = sums.rows * sums.stride;
    float* const result = of_integers ? part_space.floats(count) : sums.values;
    simd::multiply({sums.rows,
                    ceil_div(sums.columns, kPanelColumns),
                    terms.count,
                    left.widen(left_space, block.rows, terms),
                    stride_for(terms.count),
                    {right.widen(right_space, terms, block.columns), sums.stride, kPanelColumns},
                    {result, sums.stride, kPanelColumns},
                    !of_integers,
                    of_integers || state.left_type.T == DType::Float16});
    if (!of_integers) return;
    simd::convert(DType::Int32, result, DType::Float32, result, count);
    simd::apply(simd::Binary::Add, DType::Int32, sums.row(0), sums.row(0), result, count);
}

// A word for each column, or none if the result is not scaled.
std::vector<uint64_t> words_for(const Instruction& instruction, const State& state, Span columns) {
    const DType to = state.result_type.T, from = sum_type(state);
    const bool must_scale = to != from && (from == DType::Int32 || !is_real(to));
    const bool can_scale = must_scale || (from == DType::Float32 && cube::is_950(instruction));
    if (must_scale && !state.factors) {
        instruction.fail(
            Kind::State, concat("has no factor by which to turn ", from, " into ", to),
            concat("Call ", instruction.spell({"SetQuantScalar", "set_quant_scalar"}), " or ",
                   instruction.spell({"SetQuantVector", "set_quant_vector"}), " first."));
    }
    if (!can_scale || !state.factors) return {};
    std::vector<uint64_t> words(columns.count);
    read_row(instruction, kWords, state.factors, DType::UInt64, columns,
             [&](const std::byte* given) {
                 std::memcpy(words.data(), given, words.size() * sizeof(uint64_t));
             });
    return words;
}

// A vector core's own atomic mode does not reach its cube core.
class AtomicMode {
public:
    AtomicMode(const Instruction& instruction, AtomicOp op, DType dtype)
        : registers_(instruction.core.registers),
          op_(registers_.atomic),
          dtype_(registers_.atomic_type) {
        if (op == AtomicOp::None && !is_served(instruction)) return;
        registers_.atomic = op;
        registers_.atomic_type = dtype;
    }
    ~AtomicMode() {
        registers_.atomic = op_;
        registers_.atomic_type = dtype_;
    }

private:
    Registers& registers_;
    AtomicOp op_;
    DType dtype_;
};

// Orders the store after the work that it follows, and gives its pipe.
Pipe prepare_store(const Instruction& instruction, const Target& target) {
    Core& core = instruction.core;
    const auto* const local = std::get_if<LocalHandle>(&target.tensor);
    const bool to_ub = local && local->memory == index(Memory::UB);
    if (local && target.atomic != AtomicOp::None) {
        instruction.fail(Kind::Parameter, "is atomic, but its result is not in global memory",
                         concat("Give 0 for ", instruction.spell({"enAtomic", "en_atomic"}), "."));
    }
    if (to_ub && !core.is(CoreKind::Vector)) {
        instruction.fail(Kind::Parameter, "is given a tensor in UB, which a cube core lacks",
                         "Give one in global memory, or make the kernel a mixed one.");
    }
    if (!is_served(instruction)) {
        const Pipe pipe = core.chip.architecture->split_cores ? Pipe::FIX
                          : to_ub                             ? Pipe::V
                                                              : Pipe::MTE3;
        for (const Pipe earlier : {Pipe::MTE2, Pipe::MTE1, pipe}) core.order(earlier, pipe);
        return pipe;
    }
    if (local && local->memory == index(Memory::L1))
        refuse(instruction, "a tensor at TSCM in a mixed kernel");
    core.order(kServer, local ? Pipe::S : kServer);
    if (local) core.order(Pipe::MTE2, Pipe::MTE2);
    return local ? Pipe::MTE2 : kServer;
}

}  // namespace

void Sums::reset(const Block& block) {
    rows = block.rows.count;
    columns = block.columns.count;
    stride = stride_for(columns);
    values = space.floats(rows * stride);
    std::fill_n(values, rows * stride, 0.0f);
}

Placement operand_placement(const Type& type, int64_t offset, int64_t rows, int64_t columns) {
    if (type.format != CubeFormat::NZ) return {offset, columns};
    return Placement::in_strips(offset, round_up(rows, kFractalRows), cube::columns_of(type.T));
}

Placement result_placement(const State& state, int64_t offset, int64_t rows, int64_t columns) {
    const Type& type = state.result_type;
    const int64_t in_block = cube::columns_of(type.T);
    if (type.format == CubeFormat::ND_ALIGN) return {offset, round_up(columns, in_block)};
    if (type.format != CubeFormat::NZ) return {offset, columns};
    const bool splits = state.config.isEnableChannelSplit && type.T == DType::Float32;
    return Placement::in_strips(offset, rows, splits ? in_block : std::max(in_block, kFractalRows));
}

Factors factors_of_share(const State& state) {
    const TCubeTiling& whole = state.tiling;
    return {state.left.transposed ? operand_placement(state.left_type, 0, whole.Ka, whole.M)
                                  : operand_placement(state.left_type, 0, whole.M, whole.Ka),
            state.right.transposed ? operand_placement(state.right_type, 0, whole.N, whole.Kb)
                                   : operand_placement(state.right_type, 0, whole.Kb, whole.N)};
}

void multiply(const Instruction& instruction, const State& state, const Factors& factors,
              const Block& block, Sums& sums, bool accumulates) {
    if (!accumulates) start_sums(instruction, state, factors, block, sums);
    if (sums.rows != block.rows.count || sums.columns != block.columns.count) {
        instruction.fail(Kind::State, "adds to a tile of this shape that L0C does not hold",
                         concat("Leave ", instruction.spell({"enPartialSum", "en_partial_sum"}),
                                " false in the first call of a sum."));
    }
    const cube::Hf32 hf32 =
        cube::hf32_of(state.hf32, state.hf32_ties_to_zero, cube::is_950(instruction));
    on_pipe(instruction, pipe_for(instruction, state.left), [&](Instruction& first) {
        Factor left(first, kLeft, state.left, state.left_type.T, factors.left, block.rows,
                    block.terms, hf32);
        on_pipe(instruction, pipe_for(instruction, state.right), [&](Instruction& second) {
            Factor right(second, kRight, state.right, state.right_type.T, factors.right,
                         block.terms, block.columns, hf32);
            for (int64_t done = 0; done < block.terms.count; done += cube::kExactTerms) {
                const int64_t count = std::min(cube::kExactTerms, block.terms.count - done);
                add_terms(state, left, right, block, {block.terms.first + done, count}, sums);
            }
        });
    });
}

void store(const Instruction& instruction, const State& state, const Block& block, Sums& sums,
           const Target& target) {
    const DType dtype = state.result_type.T;
    const Placement& at = target.placement;
    cube::Quantizer quantize(instruction, dtype, sum_type(state), state.config.enableRelu,
                             words_for(instruction, state, block.columns));
    const Span rows{target.is_dense_tile ? 0 : block.rows.first, sums.rows};
    Span columns{target.is_dense_tile ? 0 : block.columns.first, sums.columns};
    if (at.strip) {
        if (columns.first % at.strip)
            cube::require_multiple(instruction, {"baseN", "base_n"}, state.tiling.baseN, at.strip);
        columns.count = round_up(columns.count, at.strip);
    }
    const Pipe pipe = prepare_store(instruction, target);
    const AtomicMode mode(instruction, target.atomic, dtype);
    on_pipe(instruction, pipe, [&](Instruction& step) {
        const Footprint footprint = footprint::of_nest(step, nest_of(at, dtype, rows, columns));
        const auto bind = [&](const auto& tensor) -> const Operand& {
            return step.bind(target.is_argument ? kResult : kCacheWritten, tensor, dtype,
                             footprint);
        };
        const Operand& out = std::visit(bind, target.tensor);
        // The quantizer overwrites what it is given, and L0C keeps its sums.
        std::vector<float> row(columns.count);
        std::vector<std::byte> padded(bytes_of(dtype, columns.count));
        for (int64_t i = 0; i < rows.count; ++i) {
            std::memcpy(row.data(), sums.row(i), sums.columns * sizeof(float));
            const std::byte* values =
                quantize(reinterpret_cast<std::byte*>(row.data()), sums.columns);
            if (columns.count != sums.columns) {
                std::memcpy(padded.data(), values, bytes_of(dtype, sums.columns));
                values = padded.data();
            }
            for_each_piece(
                at, rows.first + i, columns, [&](int64_t to, int64_t done, int64_t count) {
                    const Range bytes =
                        Range{0, bytes_of(dtype, count)}.shifted(bounded_bytes(dtype, to));
                    copy::store(step.core, out, bytes, values + bytes_of(dtype, done));
                });
        }
    });
    if (pipe == Pipe::MTE2) instruction.core.order(Pipe::MTE2, Pipe::V);
}

void require_one_tile(const Instruction& instruction, const State& state) {
    const TCubeTiling& tiling = state.tiling;
    if (tiling.singleCoreM <= tiling.baseM && tiling.singleCoreN <= tiling.baseN) return;
    instruction.fail(
        Kind::Parameter,
        concat("adds to the last tile, but a share of ", tiling.singleCoreM, " by ",
               tiling.singleCoreN, " has several of ", tiling.baseM, " by ", tiling.baseN),
        "Make the share one tile, or add in global memory with an atomic store.");
}

GlobalHandle start_caching(const Instruction& instruction, State& state, int64_t bytes) {
    if (!state.workspace) {
        instruction.fail(
            Kind::State, "has no workspace for its results",
            concat("Call ", instruction.spell({"SetWorkspace", "set_workspace"}), " first."));
    }
    state.cached = bytes;
    state.taken = 0;
    return *state.workspace;
}

GlobalHandle next_cached(const Instruction& instruction, State& state, int64_t bytes) {
    if (state.taken + bytes > state.cached) {
        instruction.fail(
            Kind::Deadlock, "waits for a result that the cube core was not asked for",
            concat("Take each result once, after ", instruction.spell({"Iterate", "iterate"}),
                   " or ", instruction.spell({"IterateNBatch", "iterate_n_batch"}),
                   " with `sync` false."));
    }
    await_reply(instruction.core);
    GlobalHandle next = *state.workspace;
    next.address += state.taken;
    next.size = bytes;
    state.taken += bytes;
    return next;
}

void fetch(const Instruction& instruction, const State& state, const LocalHandle& to, int position,
           const GlobalHandle& from, int64_t bytes) {
    instruction.core.order(Pipe::MTE2, Pipe::MTE2);
    on_pipe(instruction, Pipe::MTE2, [&](Instruction& step) {
        const Footprint all = footprint::of_rows({0, bytes, 1, 0});
        const Operand& src = step.bind(kCacheRead, from, state.result_type.T, all);
        src.read({0, bytes}, step.bind(kFetched[position], to, state.result_type.T, all).data);
    });
}

}  // namespace asc_model::matmul
