// One product: tile after tile, or all at once.
#include <cstring>
#include <utility>

#include "cube/unit.h"
#include "matmul/blocks.h"
#include "matmul/team.h"
#include "matmul/tiles.h"
#include "matmul/timing.h"
#include "matmul/workspace.h"

namespace asc_model::matmul {
namespace {

using cube::kFractalRows;

int64_t tile_bytes(const State& state) {
    return bytes_of(state.result_type.T, int64_t{state.tiling.baseM} * state.tiling.baseN);
}

Placement whole_result(const State& state) {
    return result_placement(state, 0, state.tiling.M, state.result_width);
}

Placement dense_tile(const State& state, int64_t offset, const Block& tile) {
    if (state.result_type.format != CubeFormat::NZ) return {offset, tile.columns.count};
    return result_placement(state, offset, tile.rows.count, tile.columns.count);
}

void require_mode(const Instruction& instruction, const State& state, IterateMode mode) {
    require_enabled(instruction, state.config.iterateMode & mode, {"iterateMode", "iterate_mode"});
}

// Moves on to the next tile, if there is one.
bool advance(const Instruction& instruction, State& state, bool accumulates) {
    require_mode(instruction, state, ITERATE_MODE_NORMAL);
    require_no_team(instruction, state);
    if (state.config.scheduleType == ScheduleType::OUTER_PRODUCT)
        refuse(instruction, "`OUTER_PRODUCT`");
    if (accumulates) require_one_tile(instruction, state);
    if (state.policy == Policy::NBuffer33) {
        instruction.fail(Kind::Parameter, "does not exist with NBuffer33MatmulPolicy",
                         "Use `IterateAll`.");
    }
    if (state.turn == 0) state.cached = 0;
    while (state.turn < tiles_of(state)) {
        const Block tile = tile_at(state, state.turn++);
        if (is_left_out(state, tile)) continue;
        state.tile = tile;
        return true;
    }
    return false;
}

void multiply_tile(const Instruction& instruction, State& state, const Block& tile, int64_t turn,
                   bool accumulates) {
    const Factors factors = factors_of_share(state);
    multiply(instruction, state, factors, tile, state.sums, accumulates);
    time_product(instruction, state, factors, tile, accumulates, turn == 0);
}

void cache_tiles(const Instruction& instruction, State& state, bool accumulates) {
    if (state.is_triangle()) refuse(instruction, "a triangle's policy and `sync` false");
    const int64_t count = tiles_of(state),
                  elements = int64_t{state.tiling.baseM} * state.tiling.baseN;
    const GlobalHandle workspace =
        start_caching(instruction, state, bounded_product(count, tile_bytes(state)));
    for (int64_t turn = 0; turn < count; ++turn) {
        const Block tile = tile_at(state, turn);
        const Target target{workspace, dense_tile(state, turn * elements, tile), AtomicOp::None,
                            true, false};
        multiply_tile(instruction, state, tile, turn, accumulates);
        time_store(instruction, state, tile, target);
        store(instruction, state, tile, state.sums, target);
    }
}

template <typename Handle>
void store_tile(const Instruction& instruction, State& state, const Handle& tensor, int64_t atomic,
                bool dense) {
    require_enabled(instruction, state.config.enableGetTensorC,
                    {"enableGetTensorC", "enable_get_tensor_c"});
    if (!state.tile || state.cached) {
        instruction.fail(Kind::State, "has no tile in L0C to move",
                         concat("Call ", instruction.spell({"Iterate", "iterate"}),
                                " first, with `sync` true."));
    }
    if (is_served(instruction)) send_request(instruction.core);
    const Placement at = dense ? dense_tile(state, 0, *state.tile) : whole_result(state);
    const Target target{tensor, at, static_cast<AtomicOp>(atomic), dense};
    time_store(instruction, state, *state.tile, target);
    store(instruction, state, *state.tile, state.sums, target);
}

template <typename Handle>
void store_share(const Instruction& instruction, State& state, const Handle& tensor,
                 int64_t atomic) {
    require_mode(instruction, state, ITERATE_MODE_ALL);
    if (state.config.isPartialOutput) {
        instruction.fail(Kind::Parameter, "cannot give partial results",
                         concat("Use ", instruction.spell({"Iterate", "iterate"}), "."));
    }
    if (is_served(instruction)) send_request(instruction.core);
    const Target target{tensor, whole_result(state), static_cast<AtomicOp>(atomic)};
    time_share(instruction, state, {factors_of_share(state)}, target);
    const auto compute = [&](const Block& block) {
        multiply(instruction, state, factors_of_share(state), block, state.sums, false);
        store(instruction, state, block, state.sums, target);
    };
    if (state.is_triangle()) {
        for (int64_t turn = 0; turn < tiles_of(state); ++turn) {
            if (const Block tile = tile_at(state, turn); !is_left_out(state, tile)) compute(tile);
        }
    } else {
        for_each_block(state.tiling, compute);
    }
    state.tile.reset();
    state.restart();
}

}  // namespace

bool iterate(Instruction& instruction, MatmulHandle& self, bool accumulates, bool sync) {
    State& state = state_of(instruction, self);
    if (!advance(instruction, state, accumulates)) return false;
    const bool served = is_served(instruction);
    if (state.cached) return true;
    if (served) send_request(instruction.core);
    if (served && !sync) {
        cache_tiles(instruction, state, accumulates);
    } else {
        multiply_tile(instruction, state, *state.tile, state.turn - 1, accumulates);
        finish_request(instruction, state, true, false);
    }
    return true;
}

// The tile lies in the author's tensor as Mmad would leave it.
bool iterate(Instruction& instruction, MatmulHandle& self, bool accumulates,
             const LocalHandle& tensor, bool) {
    static constexpr Parameter kSums[] = {
        {{"localCmatrix", "local_c_matrix"}, 1, Access::Write, only_in(Memory::L0C)},
        {{"localCmatrix", "local_c_matrix"}, 1, Access::Update, only_in(Memory::L0C)}};
    require_kernel(instruction, false);
    State& state = state_of(instruction, self);
    if (!advance(instruction, state, accumulates)) return false;
    Sums& sums = state.sums;
    const Block tile = *std::exchange(state.tile, std::nullopt);
    static constexpr int64_t kLine = kFractalRows * sizeof(float);
    const int64_t strip = round_up(tile.rows.count, kFractalRows) * kLine;
    const int64_t strips = ceil_div(tile.columns.count, kFractalRows);
    instruction.core.order(Pipe::M, Pipe::M);
    on_pipe(instruction, Pipe::M, [&](Instruction& step) {
        std::byte* const l0c = step.bind(kSums[accumulates], tensor, DType::Float32,
                                         footprint::of_rows({0, strips * strip, 1, 0}))
                                   .data;
        const auto for_each_line = [&](auto visit) {
            for (int64_t i = 0; i < sums.rows * strips; ++i) {
                const int64_t row = i / strips, column = i % strips;
                visit(sums.row(row) + column * kLine, l0c + column * strip + row * kLine);
            }
        };
        if (accumulates) {
            sums.reset(tile);
            for_each_line([](std::byte* own, std::byte* given) { std::memcpy(own, given, kLine); });
        }
        multiply_tile(instruction, state, tile, state.turn - 1, accumulates);
        for_each_line([](std::byte* own, std::byte* given) { std::memcpy(given, own, kLine); });
        for (const Pipe load : {Pipe::MTE2, Pipe::MTE1}) step.core.order(load, Pipe::M);
    });
    return true;
}

void iterate_all(Instruction& instruction, MatmulHandle& self, const GlobalHandle& tensor,
                 int64_t atomic, bool awaited, bool keeps_step, bool sync) {
    State& state = state_of(instruction, self);
    if (gather_team(instruction, state)) {
        if (!(keeps_step && state.config.doIBShareNorm))
            store_share(instruction, state, tensor, atomic);
        if (sync || awaited) release_team(instruction, state);
    }
    if (sync) await_team(instruction, state);
    finish_request(instruction, state, sync, awaited);
}

void iterate_all(Instruction& instruction, MatmulHandle& self, const LocalHandle& tensor,
                 int64_t atomic, bool) {
    State& state = state_of(instruction, self);
    require_no_team(instruction, state);
    store_share(instruction, state, tensor, atomic);
}

void wait(Instruction& instruction, MatmulHandle& self) {
    State& state = state_of(instruction, self);
    if (state.team == Team::TwoMasters && !is_served(instruction)) return;
    require_kernel(instruction, true);
    if (state.awaited-- > 0) {
        await_team(instruction, state);
        return await_reply(instruction.core);
    }
    instruction.fail(Kind::Deadlock, "waits for a signal that the cube core was not asked for",
                     concat("Give the call before it `sync` false, and set its ",
                            instruction.spell({"waitIterateAll", "wait_iterate_all"}), " or ",
                            instruction.spell({"waitIterateBatch", "wait_iterate_batch"}), "."));
}

GlobalHandle next_cached_tile(Instruction& instruction, MatmulHandle& self) {
    require_kernel(instruction, true);
    State& state = state_of(instruction, self);
    return next_cached(instruction, state, tile_bytes(state));
}

void start_copy(Instruction& instruction, MatmulHandle& self, const LocalHandle& tensor) {
    const GlobalHandle tile = next_cached_tile(instruction, self);
    fetch(instruction, state_of(instruction, self), tensor, 0, tile, tile.size);
}

void await_copy(Instruction& instruction, MatmulHandle&) {
    require_kernel(instruction, true);
    instruction.core.order(Pipe::MTE2, Pipe::V);
}

void take_tile(Instruction& instruction, MatmulHandle& self, const LocalHandle& tensor,
               int64_t atomic, bool dense, bool) {
    State& state = state_of(instruction, self);
    if (!state.cached) return store_tile(instruction, state, tensor, atomic, dense);
    start_copy(instruction, self, tensor);
    await_copy(instruction, self);
}

void take_tile(Instruction& instruction, MatmulHandle& self, const GlobalHandle& tensor,
               int64_t atomic, bool dense, bool sync) {
    State& state = state_of(instruction, self);
    store_tile(instruction, state, tensor, atomic, dense);
    finish_request(instruction, state, sync, false);
}

void take_tile(Instruction& instruction, MatmulHandle& self, const GlobalHandle& tensor,
               const LocalHandle& copy, int64_t atomic, bool dense, bool sync) {
    require_kernel(instruction, true);
    take_tile(instruction, self, tensor, atomic, dense, sync);
    fetch(instruction, state_of(instruction, self), copy, 1, tensor, copy.size);
    await_copy(instruction, self);
}

}  // namespace asc_model::matmul
