// Describes a Matmul's tiles, and the buffers that its tiling gives them.
#include "matmul/timing.h"

#include <algorithm>

#include "matmul/tiles.h"

namespace asc_model::matmul {
namespace {

using profiler::Matrix;
using profiler::Recorder;
using profiler::Tile;

// What is in UB reaches the cube core, or comes from it, through the workspace.
template <typename Place>
Matrix matrix_of(const Recorder& recorder, const Place& place, DType dtype, const Placement& at) {
    Matrix matrix{Matrix::Place::Global, {},       bits_of(dtype), at.offset,
                  at.row_stride,         at.strip, at.strip_stride};
    if (const auto* global = std::get_if<GlobalHandle>(&place); global && global->region != kNone) {
        matrix.transfer.region = global->region;
        matrix.transfer.bypasses_l2 = recorder.bypasses_l2(global->region);
        matrix.offset += bounded_offset(global->address) * 8 / matrix.bits;
    }
    const auto* local = std::get_if<LocalHandle>(&place);
    if (local && local->memory == index(Memory::L1)) matrix.place = Matrix::Place::L1;
    return matrix;
}

// A tiling that leaves a number open is taken to have two buffers.
int given_or_two(int64_t count) { return count > 0 ? std::min<int64_t>(count, 1 << 16) : 2; }

// Only the MDL template loads several base blocks at once.
Tile::Staging staging_of(const State& state, int64_t depth, int64_t step) {
    const int slices = state.config.doMultiDataLoad && step > 0 ? given_or_two(step) : 1;
    return {slices, depth > 0 ? std::max(given_or_two(depth) / slices, 1) : 2};
}

Tile tile_of(const State& state, const Block& block) {
    const TCubeTiling& tiling = state.tiling;
    Tile tile;
    tile.row = block.rows.first;
    tile.column = block.columns.first;
    tile.term = block.terms.first;
    tile.rows = block.rows.count;
    tile.columns = block.columns.count;
    tile.terms = block.terms.count;
    tile.base_k = std::max<int64_t>(tiling.baseK, 1);
    tile.operand_buffers = tiling.dbL0A == 1 || tiling.dbL0B == 1 ? 1 : 2;
    // With unit flags the store overlaps the products, much as if there were a second buffer.
    tile.result_buffers = tiling.dbL0C == 2 || state.config.enUnitFlag ? 2 : 1;
    return tile;
}

void reserve_buffers(Recorder& recorder, Site site, const TCubeTiling& tiling, const Tile& tile) {
    const int64_t left = int64_t{tiling.baseM} * tile.base_k * tile.left.bits / 8;
    const int64_t right = int64_t{tiling.baseN} * tile.base_k * tile.right.bits / 8;
    const auto staged = [](const Matrix& matrix, Tile::Staging staging) {
        return matrix.place == Matrix::Place::Global ? int64_t{staging.slices} * staging.buffers
                                                     : 0;
    };
    profiler::MemoryMap& map = recorder.memory();
    map.reserve(Memory::L1, "Matmul's A", left * staged(tile.left, tile.of_left), site);
    map.reserve(Memory::L1, "Matmul's B", right * staged(tile.right, tile.of_right), site);
    map.reserve(Memory::L0A, "Matmul's A", left * tile.operand_buffers, site);
    map.reserve(Memory::L0B, "Matmul's B", right * tile.operand_buffers, site);
    map.reserve(Memory::L0C, "Matmul's C",
                int64_t{tiling.baseM} * tiling.baseN * sizeof(float) * (tiling.dbL0C == 2 ? 2 : 1),
                site);
}

}  // namespace

void time_product(const Instruction& instruction, const State& state, const Factors& factors,
                  const Block& block, bool accumulates, bool is_first) {
    Recorder* const recorder = Recorder::of(instruction.core);
    if (!recorder) return;
    const TCubeTiling& tiling = state.tiling;
    Tile tile = tile_of(state, block);
    tile.accumulates = accumulates;
    tile.is_first = is_first;
    tile.hf32 = state.hf32;
    tile.sparse = state.is_sparse;
    tile.left = matrix_of(*recorder, state.left.place, state.left_type.T, factors.left);
    tile.right = matrix_of(*recorder, state.right.place, state.right_type.T, factors.right);
    tile.left.transposed = state.left.transposed;
    tile.right.transposed = state.right.transposed;
    tile.of_left = staging_of(state, tiling.depthA1, tiling.stepKa);
    tile.of_right = staging_of(state, tiling.depthB1, tiling.stepKb);
    recorder->add_tile(instruction, tile);
    if (is_first) reserve_buffers(*recorder, instruction.site, tiling, tile);
}

void time_store(const Instruction& instruction, const State& state, const Block& block,
                const Target& target) {
    Recorder* const recorder = Recorder::of(instruction.core);
    if (!recorder) return;
    Tile tile = tile_of(state, block);
    tile.stores = true;
    if (target.is_dense_tile) tile.row = tile.column = 0;
    tile.result = matrix_of(*recorder, target.tensor, state.result_type.T, target.placement);
    tile.result.transfer.writes = true;
    recorder->add_tile(instruction, tile);
}

void time_share(const Instruction& instruction, const State& state,
                const std::vector<Factors>& products, const Target& target) {
    if (!Recorder::of(instruction.core)) return;
    for (int64_t turn = 0; turn < tiles_of(state); ++turn) {
        const Block tile = tile_at(state, turn);
        if (is_left_out(state, tile)) continue;
        for (size_t i = 0; i < products.size(); ++i)
            time_product(instruction, state, products[i], tile, i > 0, turn == 0);
        time_store(instruction, state, tile, target);
    }
}

}  // namespace asc_model::matmul
