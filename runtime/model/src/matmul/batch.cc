// Batches of products, in each layout.
#include "cube/unit.h"
#include "matmul/blocks.h"
#include "matmul/team.h"
#include "matmul/timing.h"
#include "matmul/workspace.h"

namespace asc_model::matmul {
namespace {

using cube::kFractalRows;

// The lengths that the tiling gives the axes of one tensor.
struct Axes {
    int64_t b, s, n, g, d;
};

// Where the matrices of one tensor lie.
struct Series {
    Placement first;
    int64_t step;                          // From one to the next, within a batch.
    int64_t in_group = 0, group_step = 0;  // In BSNGD, of those that have one B.

    // The matrix `i` of the batch that starts with the matrix `start`.
    Placement at(int64_t start, int64_t i) const {
        Placement placement = first;
        if (in_group) placement.offset += bounded_product(start / in_group, group_step);
        placement.offset += bounded_product((in_group ? start % in_group : start) + i, step);
        return placement;
    }
};

// `dense` is the placement of a matrix that lies by itself, with `rows` and `columns`.
Series series_of(const Instruction& instruction, const Type& type, const Axes& axes,
                 const Placement& dense, int64_t rows, int64_t columns, int64_t given_step) {
    if (type.layout == LayoutMode::NONE) {
        instruction.fail(Kind::Parameter, "needs the layout of each matrix of a batch",
                         "Give each `MatmulType` a `LayoutMode`, such as NORMAL.");
    }
    if (type.layout == LayoutMode::NORMAL || type.layout == LayoutMode::BNGS1S2) {
        const int64_t size = dense.strip ? ceil_div(columns, dense.strip) * dense.strip_stride
                                         : rows * dense.row_stride;
        return {dense, given_step ? given_step : size};
    }
    if (std::min({axes.b, axes.s, axes.n, axes.g, axes.d}) < 1 || dense.strip) {
        instruction.fail(
            Kind::Parameter,
            concat("needs the format ND and the lengths of the axes for the layout ", type.layout),
            concat("Call ", instruction.spell({"SetALayout", "set_a_layout"}),
                   " and its like on the host's tiling."));
    }
    const int64_t d =
        type.format == CubeFormat::ND_ALIGN ? round_up(axes.d, cube::columns_of(type.T)) : axes.d;
    const int64_t heads = bounded_product(axes.n, axes.g), width = bounded_product(heads, d);
    if (type.layout == LayoutMode::SBNGD) return {{0, bounded_product(axes.b, width)}, d};
    return {{0, width}, d, heads, bounded_product(axes.s, width)};
}

struct Request {
    int64_t lefts, rights;
    int64_t left_step, right_step;
    bool accumulates;
    int64_t atomic;
};

// How many products add up to each result.
int64_t reduction_of(const TCubeTiling& tiling) {
    return tiling.CLayoutInfoG == 1 ? std::max({tiling.ALayoutInfoG, tiling.BLayoutInfoG, 1}) : 1;
}

int64_t result_bytes(const State& state, int64_t lefts, int64_t rights) {
    const TCubeTiling& tiling = state.tiling;
    const bool pads = state.result_type.format == CubeFormat::ND_ALIGN;
    const int64_t width =
        round_up(tiling.singleCoreN, pads ? cube::columns_of(state.result_type.T) : 1);
    const int64_t count = std::max(lefts, rights) / reduction_of(tiling);
    return bytes_of(state.result_type.T, bounded_product(count, width * tiling.singleCoreM));
}

void check_request(const Instruction& instruction, const State& state, const Request& request) {
    require_no_team(instruction, state);
    if (state.policy != Policy::Plain) refuse(instruction, "a policy");
    const TCubeTiling& tiling = state.tiling;
    instruction.require_range({"batchA", "batch_a"}, request.lefts, 1, UINT32_MAX);
    instruction.require_range({"batchB", "batch_b"}, request.rights, 1, UINT32_MAX);
    instruction.require_range({"enAtomic", "en_atomic"}, request.atomic, 0, 3);
    require_enabled(instruction, state.config.doNorm, {"doNorm", "do_norm"});
    const auto [fewer, more] = std::minmax(request.lefts, request.rights);
    if (more % fewer != 0 || more % reduction_of(tiling) != 0) {
        instruction.fail(
            Kind::Parameter,
            concat("is given ", request.lefts, " left and ", request.rights, " right matrices"),
            "Make the greater number a multiple of the other, and of a G that is summed.");
    }
    if (request.accumulates) require_one_tile(instruction, state);
    if (state.config.batchMode == BatchMode::SINGLE_LARGE_THAN_L1) return;
    const bool all = state.config.batchMode != BatchMode::BATCH_LARGE_THAN_L1;
    const int64_t lines =
        bounded_product(all ? request.lefts : 1, round_up(tiling.singleCoreM, kFractalRows)) +
        bounded_product(all ? request.rights : 1, round_up(tiling.singleCoreN, kFractalRows));
    const int64_t bytes = bounded_product(
        lines, round_up(bytes_of(state.left_type.T, tiling.singleCoreK), kBlockBytes));
    const int64_t capacity = capacity_of(instruction.core.chip, Memory::L1);
    if (bytes <= capacity) return;
    instruction.fail(Kind::Capacity,
                     concat("keeps ", bytes, " bytes of its operands in L1, which has ", capacity),
                     "Make the batch smaller, or give the config another `BatchMode`.");
}

// Computes the batch `number` of a run of them.
void compute_batch(const Instruction& instruction, State& state, const Request& request,
                   int64_t number, Target target) {
    const TCubeTiling& t = state.tiling;
    const auto operands = [&](const Type& type, const Input& input, const Axes& axes, int64_t rows,
                              int64_t columns, int64_t step) {
        if (input.transposed) std::swap(rows, columns);
        return series_of(instruction, type, axes, operand_placement(type, 0, rows, columns), rows,
                         columns, step);
    };
    const int64_t m = t.singleCoreM, n = t.singleCoreN, k = t.singleCoreK;
    const Series lefts =
        operands(state.left_type, state.left,
                 {t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoN, t.ALayoutInfoG, t.ALayoutInfoD},
                 m, k, request.left_step);
    const Series rights =
        operands(state.right_type, state.right,
                 {t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoN, t.BLayoutInfoG, t.BLayoutInfoD},
                 k, n, request.right_step);
    Type result_type = state.result_type;
    if (std::holds_alternative<LocalHandle>(target.tensor)) result_type.layout = LayoutMode::NORMAL;
    const Series results = series_of(
        instruction, result_type,
        {t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoN, t.CLayoutInfoG, t.CLayoutInfoS2},
        result_placement(state, 0, m, n), m, n, 0);

    const int64_t products = std::max(request.lefts, request.rights), terms = reduction_of(t);
    target.atomic = static_cast<AtomicOp>(request.atomic);
    for (int64_t result = 0; result < products / terms; ++result) {
        target.placement = results.at(number * (products / terms), result);
        std::vector<Factors> factors;
        for (int64_t i = result * terms; i < (result + 1) * terms; ++i) {
            factors.push_back({lefts.at(number * request.lefts, i / (products / request.lefts)),
                               rights.at(number * request.rights, i / (products / request.rights)),
                               state.config.isBiasBatch ? (number * products + i) * n : 0});
        }
        time_share(instruction, state, factors, target);
        for_each_block(t, [&](const Block& block) {
            for (int64_t term = 0; term < terms; ++term) {
                multiply(instruction, state, factors[term], block, state.sums,
                         request.accumulates || term != 0);
            }
            store(instruction, state, block, state.sums, target);
        });
    }
    state.tile.reset();
}

template <typename Handle>
void run_batch(const Instruction& instruction, State& state, const Handle& tensor,
               const Request& request) {
    require_enabled(instruction, state.config.iterateMode & ITERATE_MODE_BATCH,
                    {"iterateMode", "iterate_mode"});
    check_request(instruction, state, request);
    if (is_served(instruction)) send_request(instruction.core);
    compute_batch(instruction, state, request, 0, {tensor, {}});
}

// In C++ the two numbers after the tensor are the batches in a mixed kernel, and the partial sum
// and the atomic mode in a cube-only one.
template <typename Handle>
void run_short_form(const Instruction& instruction, MatmulHandle& self, const Handle& tensor,
                    int64_t first, int64_t second, int64_t left_step, int64_t right_step) {
    State& state = state_of(instruction, self);
    run_batch(instruction, state, tensor,
              is_served(instruction) ? Request{first, second, left_step, right_step, false, 0}
                                     : Request{state.left_batch, state.right_batch, left_step,
                                               right_step, first != 0, second});
    finish_request(instruction, state, true, false);
}

}  // namespace

void iterate_batch(Instruction& instruction, MatmulHandle& self, const GlobalHandle& tensor,
                   int64_t first, int64_t second, int64_t left_step, int64_t right_step) {
    run_short_form(instruction, self, tensor, first, second, left_step, right_step);
}

void iterate_batch(Instruction& instruction, MatmulHandle& self, const LocalHandle& tensor,
                   int64_t first, int64_t second, int64_t left_step, int64_t right_step) {
    run_short_form(instruction, self, tensor, first, second, left_step, right_step);
}

void serve_batch(Instruction& instruction, MatmulHandle& self, const GlobalHandle& tensor,
                 int64_t lefts, int64_t rights, int64_t left_step, int64_t right_step,
                 bool accumulates, int64_t atomic, bool sync, bool awaited) {
    require_kernel(instruction, true);
    State& state = state_of(instruction, self);
    run_batch(instruction, state, tensor,
              {lefts, rights, left_step, right_step, accumulates, atomic});
    finish_request(instruction, state, sync, awaited);
}

void serve_batch(Instruction& instruction, MatmulHandle& self, const LocalHandle& tensor,
                 int64_t lefts, int64_t rights, int64_t left_step, int64_t right_step,
                 bool accumulates, int64_t atomic) {
    require_kernel(instruction, true);
    run_batch(instruction, state_of(instruction, self), tensor,
              {lefts, rights, left_step, right_step, accumulates, atomic});
}

void serve_batches(Instruction& instruction, MatmulHandle& self, int64_t batches, int64_t lefts,
                   int64_t rights, int64_t left_step, int64_t right_step, bool accumulates,
                   int64_t atomic, bool sync, bool awaited) {
    require_kernel(instruction, true);
    State& state = state_of(instruction, self);
    require_enabled(instruction, state.config.isNBatch, {"isNBatch", "is_n_batch"});
    const Request request{lefts, rights, left_step, right_step, accumulates, atomic};
    check_request(instruction, state, request);
    const int64_t bytes = bounded_product(batches, result_bytes(state, lefts, rights));
    const GlobalHandle workspace = start_caching(instruction, state, sync || awaited ? 0 : bytes);
    send_request(instruction.core);
    for (int64_t number = 0; number < batches; ++number)
        compute_batch(instruction, state, request, number,
                      {workspace, {}, AtomicOp::None, false, false});
    finish_request(instruction, state, sync, awaited);
}

GlobalHandle next_cached_batch(Instruction& instruction, MatmulHandle& self, int64_t lefts,
                               int64_t rights) {
    require_kernel(instruction, true);
    State& state = state_of(instruction, self);
    return next_cached(instruction, state, result_bytes(state, lefts, rights));
}

void take_batch(Instruction& instruction, MatmulHandle& self, const LocalHandle& tensor,
                int64_t lefts, int64_t rights) {
    const GlobalHandle batch = next_cached_batch(instruction, self, lefts, rights);
    fetch(instruction, state_of(instruction, self), tensor, 0, batch, batch.size);
    instruction.core.order(Pipe::MTE2, Pipe::V);
}

}  // namespace asc_model::matmul
