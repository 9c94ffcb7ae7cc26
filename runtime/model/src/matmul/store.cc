// Quantises a block of sums and writes it.
#include "copy/transfer.h"
#include "cube/quantizer.h"
#include "cube/unit.h"
#include "matmul/blocks.h"
#include "matmul/reader.h"
#include "profiler/recorder.h"

namespace asc_model::matmul {
namespace {

constexpr Parameter kWords{{"quantTensor", "quant_vector"}, Parameter::kNoArgument};
constexpr Parameter kResult{{"C", "tensor"},
                            0,
                            Access::Write,
                            only_in(Memory::GM) | only_in(Memory::UB) | only_in(Memory::L1)};
constexpr Parameter kCacheWritten{
    {"workspace", "workspace"}, Parameter::kNoArgument, Access::Write};

// A word for each column, or none if the result is not scaled.
std::vector<uint64_t> words_for(const Instruction& instruction, const State& state, Span columns) {
    const DType to = state.result_type.T, from = sum_type(state);
    const bool must_scale = to != from && (from == DType::Int32 || !is_real(to));
    const bool can_scale =
        must_scale || (from == DType::Float32 && instruction.core.is(Generation::Ascend950));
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

void store(const Instruction& instruction, const State& state, const Block& block, Sums& sums,
           const Target& target) {
    // A vector core's own copy of the result into UB is no part of a tile.
    const bool to_ub = is_served(instruction) && std::holds_alternative<LocalHandle>(target.tensor);
    const profiler::Recorder::Mute mute(instruction.core, !to_ub);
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

}  // namespace asc_model::matmul
