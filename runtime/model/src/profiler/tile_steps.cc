// Takes a tile slice by slice along K: from GM to L1, on to L0A and L0B, and through the cube.
#include "profiler/tile_steps.h"

#include <algorithm>

namespace asc_model::profiler {
namespace {

using Kind = Step::Kind;

constexpr int64_t kFractalSide = 16;

Transfer part_of(const Matrix& matrix, int64_t row, int64_t rows, int64_t column, int64_t columns) {
    if (matrix.transposed) {
        std::swap(row, column);
        std::swap(rows, columns);
    }
    const auto bytes = [&](int64_t elements) { return bounded_offset(elements) * matrix.bits / 8; };
    const int64_t start = matrix.offset + row * matrix.line_stride;
    Transfer part = matrix.transfer;
    part.rows = matrix.strip == 0
                    ? Rows{bytes(start + column), bytes(columns), rows, bytes(matrix.line_stride)}
                    : Rows{bytes(start + column / matrix.strip * matrix.strip_stride),
                           bytes(rows * matrix.strip), ceil_div(columns, matrix.strip),
                           bytes(matrix.strip_stride)};
    return part;
}

bool is_same(const Transfer& a, const Transfer& b) {
    return a.region == b.region && a.rows.offset == b.rows.offset && a.bytes() == b.bytes();
}

}  // namespace

void TileSteps::add(Kind kind, Pipe pipe, int number, Cost cost) {
    program_->steps.push_back({kind, pipe, origin_, number, cost});
}

void TileSteps::copy(Pipe pipe, const Transfer& transfer, float least_cycles) {
    add(Kind::Transfer, pipe, program_->transfers.size(), {least_cycles, rates_.gm_latency});
    program_->transfers.push_back(transfer);
}

// Makes the buffer that holds these bytes the current one, and fills one if none does.
void TileSteps::stage(Ring& ring, int buffers, const Transfer& wanted) {
    std::vector<Transfer>& contents = ring.contents;
    contents.resize(std::min(buffers, kMostBuffers));
    const auto found = std::find_if(contents.begin(), contents.end(),
                                    [&](const Transfer& each) { return is_same(each, wanted); });
    if (found != contents.end()) {
        ring.current = found - contents.begin();
        return;
    }
    ring.turn(contents.size());
    contents[ring.current] = wanted;
    add(Kind::Wait, Pipe::MTE2, ring.free());
    copy(Pipe::MTE2, wanted);
    add(Kind::Set, Pipe::MTE2, ring.full());
    add(Kind::Wait, Pipe::MTE1, ring.full());
}

void TileSteps::multiply(const Tile& tile) {
    if (tile.is_first) {
        left_.contents.clear();
        right_.contents.clear();
    }
    if (!tile.accumulates) sums_.turn(tile.result_buffers);
    add(Kind::Wait, Pipe::M, sums_.free());

    const int64_t slices = ceil_div(tile.terms, tile.base_k), kept = tile.sparse ? 2 : 1;
    for (int64_t slice = 0; slice < slices; ++slice) {
        const int64_t done = slice * tile.base_k, term = tile.term + done;
        const auto terms_of = [&](int64_t count) {
            return std::min(count * tile.base_k, tile.terms - done);
        };
        const auto load = [&](const Matrix& matrix, Tile::Staging staging, Ring& ring, Memory to,
                              int64_t elements, const Transfer& part) {
            const bool is_staged = matrix.place == Matrix::Place::Global;
            if (is_staged && slice % staging.slices == 0) stage(ring, staging.buffers, part);
            add(Kind::Work, Pipe::MTE1, 0,
                rates_.of_path(to, elements * matrix.bits / 8).value_or(Cost{}));
            if (is_staged && ((slice + 1) % staging.slices == 0 || slice + 1 == slices))
                add(Kind::Set, Pipe::MTE1, ring.free());
        };
        const int64_t depth = terms_of(1) / kept;
        operands_.turn(tile.operand_buffers);
        add(Kind::Wait, Pipe::MTE1, operands_.free());
        load(tile.left, tile.of_left, left_, Memory::L0A,
             round_up(tile.rows, kFractalSide) * terms_of(1),
             part_of(tile.left, tile.row, tile.rows, term, terms_of(tile.of_left.slices)));
        load(tile.right, tile.of_right, right_, Memory::L0B,
             round_up(tile.columns, kFractalSide) * depth,
             part_of(tile.right, term / kept, terms_of(tile.of_right.slices) / kept, tile.column,
                     tile.columns));
        add(Kind::Set, Pipe::MTE1, operands_.full());
        add(Kind::Wait, Pipe::M, operands_.full());
        add(Kind::Work, Pipe::M, 0,
            {rates_.of_product(tile.rows, tile.columns, depth, tile.left.bits, tile.hf32)});
        add(Kind::Set, Pipe::M, operands_.free());
    }
}

void TileSteps::store(const Tile& tile) {
    add(Kind::Set, Pipe::M, sums_.full());
    add(Kind::Wait, Pipe::FIX, sums_.full());
    const Cost cost = rates_.of_fixpipe(tile.rows * tile.columns);
    if (tile.result.place == Matrix::Place::Global) {
        copy(Pipe::FIX, part_of(tile.result, tile.row, tile.rows, tile.column, tile.columns),
             cost.cycles);
    } else {
        add(Kind::Work, Pipe::FIX, 0, cost);
    }
    add(Kind::Set, Pipe::FIX, sums_.free());
}

Pipe TileSteps::expand(const Tile& tile, int origin, Program& program) {
    program.steps.clear();
    program.transfers.clear();
    program_ = &program;
    origin_ = origin;
    tile.stores ? store(tile) : multiply(tile);
    return tile.stores ? Pipe::FIX : Pipe::M;
}

}  // namespace asc_model::profiler
