// A tiling is found in three steps: each core's share, the tile that fits L0, and what L1 holds.
//
// The first two try every candidate. Each prefers sizes that divide what they cut, because many
// kernels handle no tails.
#include "tiling/matmul_search.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "machine/hardware.h"
#include "machine/text.h"

namespace asc_model::host {
namespace {

using matmul_tiling::TPosition;

constexpr int64_t kFractal = 16;
constexpr int64_t kAccumulatorBytes = 4;
constexpr int64_t kLargestTile = 512;
// How much worse a size may be for the sake of leaving no tail.
constexpr double kTailPenalty = 1.5;
// Loading an element takes about as long as this many of the cube unit's products.
constexpr double kLoadCost = 64;
constexpr char kAxes[][2] = {"M", "N", "K"};

int64_t bytes(const Matrix& matrix, int64_t elements) {
    return ceil_div(elements * matrix.bits, 8);
}

bool in_ub(const Matrix& matrix) {
    return matrix.position >= TPosition::VECIN && matrix.position <= TPosition::VECCALC;
}

// The sizes that the hardware moves along an axis: a fractal's 16 rows, or its 32 bytes.
int64_t unit_of(const Matmul& matmul, int axis) {
    const auto along_rows = [](const Matrix& each) {
        return std::max<int64_t>(kFractal, 256 / each.bits);
    };
    if (axis == kM) return matmul.a.transposed ? along_rows(matmul.a) : kFractal;
    if (axis == kN) return matmul.b.transposed ? kFractal : along_rows(matmul.b);
    return matmul.is_mx || matmul.is_sparse ? 64
                                            : std::max(along_rows(matmul.a), along_rows(matmul.b));
}

bool within(const Limits& limits, int axis, int64_t size) {
    return size >= limits.least[axis] && (limits.most[axis] == 0 || size <= limits.most[axis]);
}

// The shares that some number of cores would have along an axis, the largest first.
std::vector<int64_t> shares_along(const Matmul& matmul, const Sizes& shape, int axis) {
    if (const int64_t fixed = matmul.share.fixed[axis]) return {std::min(fixed, shape[axis])};
    const bool is_shared = axis == kK ? matmul.split_k : matmul.given.BatchNum == 0;
    const int64_t tile = matmul.tile.fixed[axis];
    const int64_t unit = std::lcm(tile ? tile : unit_of(matmul, axis),
                                  std::max<int64_t>(matmul.share_unit[axis], 1));
    const int64_t least = std::max<int64_t>(matmul.share.least[axis], 1);
    std::vector<int64_t> shares;
    for (int64_t cores = 1; cores <= (is_shared ? matmul.cores : 1); ++cores) {
        const int64_t even = std::max(ceil_div(shape[axis], cores), least);
        const int64_t share = std::min(round_up(even, unit), shape[axis]);
        if (within(matmul.share, axis, share) && (shares.empty() || shares.back() != share))
            shares.push_back(share);
    }
    if (shares.empty()) {
        throw Impossible(
            concat("no share of ", kAxes[axis], " = ", shape[axis], " among ", matmul.cores,
                   " cores lies in the range of SetSingleRange. Widen it, or give more cores."));
    }
    return shares;
}

Sizes share_out(const Matmul& matmul, const Sizes& shape) {
    const auto ns = shares_along(matmul, shape, kN);
    const auto ks = shares_along(matmul, shape, kK);
    std::optional<Sizes> best;
    double least = 0;
    for (const int64_t m : shares_along(matmul, shape, kM)) {
        for (const int64_t n : ns) {
            for (const int64_t k : ks) {
                const double cores =
                    1.0 * ceil_div(shape[kM], m) * ceil_div(shape[kN], n) * ceil_div(shape[kK], k);
                if (cores > matmul.cores) break;
                const bool has_tail = shape[kM] % m || shape[kN] % n || shape[kK] % k;
                const double work = 1.0 * m * n * k + kLoadCost * (1.0 * (m + n) * k + 1.0 * m * n);
                const double cost = work * (has_tail ? kTailPenalty : 1);
                // In a tie, cores share out the rows, as kernels written for CANN's search assume.
                if (!best || cost < least || (cost == least && m < (*best)[kM]))
                    best = {m, n, k}, least = cost;
            }
        }
    }
    if (best) return *best;
    throw Impossible(concat("the shares that are asked for need more than ", matmul.cores,
                            " cores. Make them larger, or give more cores in SetDim."));
}

// The tiles along an axis that may be tried, the largest first.
std::vector<int64_t> tiles_along(const Matmul& matmul, const Sizes& share, int axis) {
    const int64_t unit = unit_of(matmul, axis), whole = round_up(share[axis], unit);
    if (const int64_t fixed = matmul.tile.fixed[axis]) {
        const int64_t needed = axis == kK ? unit : kFractal;
        if (fixed > whole) {
            throw Impossible(concat("the fixed base", kAxes[axis], " is ", fixed,
                                    ", and a core has only ", share[axis],
                                    " along that axis. Fix at most ", whole, "."));
        }
        if (fixed % needed != 0 && (axis != kK || fixed < share[axis])) {
            throw Impossible(concat("the fixed base", kAxes[axis], " is ", fixed,
                                    ". Fix a multiple of ", needed, "."));
        }
        return {fixed};
    }
    std::vector<int64_t> tiles;
    for (int64_t tile = std::min(whole, kLargestTile); tile > 0; tile -= unit) {
        if (within(matmul.tile, axis, tile)) tiles.push_back(tile);
    }
    if (tiles.empty()) {
        throw Impossible(concat("no base", kAxes[axis], " up to ", whole, " that is a multiple of ",
                                unit, " lies in the range of SetSplitRange. Widen it."));
    }
    return tiles;
}

// The bytes that one tile of each operand takes.
struct Blocks {
    int64_t a, b, c, accumulator, bias, extras;

    Blocks(const Matmul& matmul, const Sizes& tile) {
        const int64_t m = round_up(tile[kM], unit_of(matmul, kM));
        const int64_t n = round_up(tile[kN], unit_of(matmul, kN));
        const int64_t k = round_up(tile[kK], unit_of(matmul, kK));
        a = bytes(matmul.a, m * k);
        b = bytes(matmul.b, k * n);
        c = bytes(matmul.c, m * n);
        accumulator = m * n * kAccumulatorBytes;
        bias = matmul.has_bias ? n * kAccumulatorBytes : 0;
        extras = bias + (matmul.column_scales ? n * 8 : 0);
    }

    // What changing a layout takes of UB.
    int64_t staged(const Matmul& matmul) const {
        const auto of = [&](const Matrix& each, int64_t size) {
            return matmul.through_ub || in_ub(each) ? size : 0;
        };
        return std::max({of(matmul.a, a), of(matmul.b, b), of(matmul.c, c)});
    }
};

// How many tiles of an operand lie in L1 whatever the tiling: all, if the kernel has put it there.
int64_t resident_tiles(const Matrix& matrix, const Sizes& share, const Sizes& tile, int axis) {
    if (matrix.position != TPosition::TSCM) return 0;
    return ceil_div(share[axis], tile[axis]) * ceil_div(share[kK], tile[kK]);
}

// Says which memory a tile does not fit, or nothing.
std::string overflow_of(const Matmul& matmul, const Sizes& share, const Sizes& tile) {
    const Blocks blocks(matmul, tile);
    const Memories& room = matmul.usable;
    const auto in_l1 = [&](const Matrix& matrix, int axis, int64_t each) {
        return std::min(std::max<int64_t>(resident_tiles(matrix, share, tile, axis), 1),
                        room.l1 + 1) *
               each;
    };
    const struct {
        const char* name;
        int64_t needed, room;
    } uses[] = {
        {"L0A", blocks.a, room.l0a},
        {"L0B", blocks.b, room.l0b},
        {"L0C", blocks.accumulator, room.l0c},
        {"L1", in_l1(matmul.a, kM, blocks.a) + in_l1(matmul.b, kN, blocks.b) + blocks.extras,
         room.l1},
        {"the bias table", matmul.through_ub ? 0 : blocks.bias, room.bt},
        {"UB", blocks.staged(matmul) * (matmul.through_ub ? 2 : 1), room.ub},
    };
    for (const auto& use : uses) {
        if (use.needed > use.room)
            return concat(use.needed, " bytes of ", use.name, ", which has ", use.room);
    }
    return {};
}

// Whether the next tile can be loaded, and the last one stored, while this one is computed.
bool overlaps(const Matmul& matmul, const Blocks& blocks) {
    const Memories& room = matmul.usable;
    return 2 * blocks.a <= room.l0a && 2 * blocks.b <= room.l0b &&
           2 * blocks.staged(matmul) <= room.ub;
}

Sizes choose_tile(const Matmul& matmul, const Sizes& share) {
    const auto ms = tiles_along(matmul, share, kM), ns = tiles_along(matmul, share, kN);
    const auto ks = tiles_along(matmul, share, kK);
    std::optional<Sizes> best;
    double least = 0;
    for (const int64_t m : ms) {
        for (const int64_t n : ns) {
            for (const int64_t k : ks) {
                if (!overflow_of(matmul, share, {m, n, k}).empty()) continue;
                const double tiles = 1.0 * ceil_div(share[kM], m) * ceil_div(share[kN], n);
                const bool has_tail =
                    (share[kM] > m && share[kM] % m) || (share[kN] > n && share[kN] % n);
                // Each instruction also costs about as much as 16 more along K.
                const double cost = tiles * (m * n + kLoadCost * (m + n)) * ceil_div(share[kK], k) *
                                    (k + kFractal) * (has_tail ? kTailPenalty : 1) *
                                    (overlaps(matmul, {matmul, {m, n, k}}) ? 1 : 2);
                if (!best || cost < least) best = {m, n, k}, least = cost;
            }
        }
    }
    if (best) return *best;
    const Sizes smallest{ms.back(), ns.back(), ks.back()};
    throw Impossible(concat("a tile of ", smallest[kM], " x ", smallest[kN], " x ", smallest[kK],
                            " needs ", overflow_of(matmul, share, smallest),
                            ". Fix a smaller one, or allow more in SetBufferSpace."));
}

// Fills L1 with as much of K as it holds: all of it if it can, or else two halves that take turns.
void fill_l1(const Matmul& matmul, const Sizes& share, const Sizes& tile, TCubeTiling& tiling) {
    const Blocks blocks(matmul, tile);
    const int64_t turns = ceil_div(share[kK], tile[kK]);
    const int64_t kept_a = resident_tiles(matmul.a, share, tile, kM);
    const int64_t kept_b = resident_tiles(matmul.b, share, tile, kN);
    const int64_t room = matmul.usable.l1 - blocks.extras - kept_a * blocks.a - kept_b * blocks.b;
    const int64_t pair = (kept_a ? 0 : blocks.a) + (kept_b ? 0 : blocks.b);
    const int64_t fitting = pair == 0 ? turns : room / pair;
    const int64_t halves = fitting >= turns || fitting < 2 ? 1 : 2;
    const int64_t step = std::min(turns, fitting / halves);
    tiling.stepKa = kept_a ? turns : step;
    tiling.stepKb = kept_b ? turns : step;
    tiling.stepM = kept_a ? kept_a / turns : 1;
    tiling.stepN = kept_b ? kept_b / turns : 1;
    tiling.depthA1 = kept_a ? kept_a : step * halves;
    tiling.depthB1 = kept_b ? kept_b : step * halves;
    tiling.shareL1Size = tiling.depthA1 * blocks.a + tiling.depthB1 * blocks.b + blocks.extras;
}

}  // namespace

void find_tiling(Matmul& matmul) {
    matmul.found.reset();
    TCubeTiling tiling = matmul.given;
    Sizes shape = matmul.shape;
    const Sizes whole = {tiling.M, tiling.N, tiling.Ka};
    for (const int axis : {kM, kN, kK}) {
        if (shape[axis] <= 0) shape[axis] = whole[axis];
        if (shape[axis] == 0)
            throw Impossible("the product has no shape. Call SetShape and SetOrgShape.");
    }
    if (tiling.M == 0) {
        tiling.M = shape[kM];
        tiling.N = shape[kN];
        tiling.Ka = tiling.Kb = shape[kK];
    }
    const Sizes share = share_out(matmul, shape);
    const Sizes tile = choose_tile(matmul, share);
    const Blocks blocks(matmul, tile);
    Sizes& cores = matmul.cores_along;
    for (const int axis : {kM, kN, kK}) cores[axis] = ceil_div(shape[axis], share[axis]);
    tiling.usedCoreNum = cores[kM] * cores[kN] * cores[kK];
    tiling.singleCoreM = share[kM];
    tiling.singleCoreN = share[kN];
    tiling.singleCoreK = share[kK];
    tiling.baseM = tile[kM];
    tiling.baseN = tile[kN];
    tiling.baseK = tile[kK];
    fill_l1(matmul, share, tile, tiling);
    tiling.isBias = matmul.has_bias;
    tiling.iterateOrder = matmul.traverse == matmul_tiling::MatrixTraverse::FIRSTN;
    tiling.dbL0A = 2 * blocks.a <= matmul.usable.l0a ? 2 : 1;
    tiling.dbL0B = 2 * blocks.b <= matmul.usable.l0b ? 2 : 1;
    tiling.dbL0C = 1;
    tiling.shareL0CSize = blocks.accumulator;
    tiling.transLength = matmul.through_ub ? blocks.staged(matmul) : 0;
    tiling.batchM = tiling.batchN = tiling.singleBatchM = tiling.singleBatchN = 1;
    tiling.mxTypePara = matmul.is_mx ? 0x01010101 : 0;  // As many scales as operands, on each axis.
    matmul.found = tiling;
}

}  // namespace asc_model::host
