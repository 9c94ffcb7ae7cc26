// The softmax family. Everything is computed in float32, and each result is rounded once.
#include <optional>

#include "adv/grid.h"
#include "adv/row_words.h"
#include "vector/unit.h"

namespace asc_model::adv {
namespace {

using AscendC::SoftMaxShapeInfo;
using Along = Grid::Along;

constexpr Name kShapeInfo{"softmaxShapeInfo", "shape_info"};

Grid softmax_grid(Instruction& instruction, const Tensor& src, const SoftMaxShapeInfo& info,
                  bool nz, Along along = Along::Rows) {
    const auto [rows, pitch] = padded(src.handle, info);
    if (!is_empty(info))
        return {instruction, {rows, pitch, info.oriSrcK, nz}, src.dtype, along, kShapeInfo};
    if (rows == 0 || pitch == 0) {
        instruction.fail(Kind::Parameter,
                         concat("does not know the shape of ", instruction.name_of(src.parameter)),
                         concat("Pass ", instruction.spell(kShapeInfo), ", or call ",
                                instruction.spell({"SetShapeInfo", "set_shape_info"}), " on it."));
    }
    const ShapeHandle& shape = *src.handle.shape;
    const int64_t columns = flattened(shape.originalShape, shape.originalShapeDim).columns;
    return {instruction,
            {rows, pitch, columns ? columns : pitch, nz},
            src.dtype,
            along,
            {"SetShapeInfo", "set_shape_info"}};
}

// The vector unit's own, which unlike the C library's is the same on every host.
float of_one(simd::Unary op, float x) {
    simd::apply(op, DType::Float32, &x, &x, 1);
    return x;
}

// y = exp(x - shift), through the padding too. Gives the sum of the columns that count.
float exponentials(const Layout& layout, float* y, const float* x, float shift) {
    evaluate(y, layout.pitch, [=](auto each) { return each - shift; }, x);
    simd::apply(simd::Unary::Exp, DType::Float32, y, y, layout.pitch);
    return sum_of(layout.columns, y);
}

auto scaled_by(float factor) {
    return [=](auto each) { return each * factor; };
}

// What a flash softmax has seen of its rows before, and what it makes of that.
struct Earlier {
    Statistic factor, sum, max;
};

struct Running {
    float max, sum;
    float own_max;
    float decay;  // exp(the earlier maximum - max)
};

// `y` takes the exponentials.
Running advance(const Layout& layout, float* y, const float* x,
                const std::optional<Earlier>& earlier = {}, int64_t row = 0) {
    const float own = simd::greatest_of(layout.columns, x);
    if (!earlier) return {own, exponentials(layout, y, x, own), own, 0};
    const float max = simd::greater_of(own, earlier->max[row]);
    const float decay = of_one(simd::Unary::Exp, earlier->max[row] - max);
    return {max, decay * earlier->sum[row] + exponentials(layout, y, x, max), own, decay};
}

// Without an update, a call touches none of these tensors.
template <typename Bind>
std::optional<Earlier> earlier_of(bool update, Bind bind, const Tensor& factor, const Tensor& sum,
                                  const Tensor& max) {
    if (!update) return std::nullopt;
    return Earlier{bind(factor), bind(sum), bind(max)};
}

void flash_step(Grid grid, bool packed, bool update, const Tensor& dst, const Tensor* own_max,
                const Tensor& sum, const Tensor& max, const Tensor& src, const Tensor& factor,
                const Tensor& in_sum, const Tensor& in_max) {
    const auto bind = [&](const Tensor& t) {
        return packed ? grid.per_row(t) : grid.block_per_row(t);
    };
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    const Statistic sums = bind(sum), maxima = bind(max);
    const auto earlier = earlier_of(update, bind, factor, in_sum, in_max);
    const auto own = update && own_max ? std::optional(bind(*own_max)) : std::nullopt;
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        const Running now = advance(grid.layout, y.room(row), x.read(row), earlier, row);
        y.write(row, y.room(row));
        sums.set(row, now.sum);
        maxima.set(row, now.max);
        if (earlier) earlier->factor.set(row, now.decay);
        if (own) own->set(row, now.own_max);
    }
}

void normalized_step(Grid grid, const Tensor& dst, const Tensor& sum, const Tensor& max,
                     const Tensor& src, const std::optional<Earlier>& earlier = {}) {
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    const Statistic sums = grid.block_per_row(sum), maxima = grid.block_per_row(max);
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        const Running now = advance(grid.layout, y.room(row), x.read(row), earlier, row);
        y.compute(row, scaled_by(1 / now.sum), y.room(row));
        if (earlier) earlier->factor.set(row, now.decay * earlier->sum[row] / now.sum);
        sums.set(row, now.sum);
        maxima.set(row, now.max);
    }
}

// CANN sums a row's blocks of 8 into 64 lanes, and adds what lies past column 512 lane by lane. So
// the means that it gives the eight parts of a longer row are not quite those of the parts.
constexpr int64_t kParts = 8, kHead = 512;

void part_means(float* means, const float* x, int64_t columns) {
    for (int64_t part = 0; part < kParts; ++part) {
        float sum = sum_of(kHead / kParts, x + part * kHead / kParts);
        for (int64_t i = kHead + part * 8; i < columns; i += 64) sum += sum_of(8, x + i);
        means[part] = sum / static_cast<float>(columns / kParts);
    }
}

constexpr auto kProduct = [](auto a, auto b) { return a * b; };

}  // namespace

void softmax(Instruction& instruction, const Tensor& dst, const Tensor& sum, const Tensor& max,
             const Tensor& src, const SoftMaxShapeInfo& info, bool nz) {
    normalized_step(softmax_grid(instruction, src, info, nz), dst, sum, max, src);
}

void softmax(Instruction& instruction, const Tensor& dst, const Tensor& src,
             const SoftMaxShapeInfo& info) {
    Grid grid = softmax_grid(instruction, src, info, false);
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        const float sum = advance(grid.layout, y.room(row), x.read(row)).sum;
        y.compute(row, scaled_by(1 / sum), y.room(row));
    }
}

void simple_softmax(Instruction& instruction, const Tensor& dst, const Tensor& sum,
                    const Tensor& max, const Tensor& src, const SoftMaxShapeInfo& info, bool nz) {
    Grid grid = softmax_grid(instruction, src, info, nz, Along::Nothing);
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    const Statistic sums = grid.block_per_row(sum), maxima = grid.block_per_row(max);
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        exponentials(grid.layout, y.room(row), x.read(row), maxima[row]);
        y.compute(row, [by = sums[row]](auto each) { return each / by; }, y.room(row));
    }
}

void log_softmax(Instruction& instruction, const Tensor& dst, const Tensor& sum, const Tensor& max,
                 const Tensor& src, const SoftMaxShapeInfo& info, bool nz) {
    constexpr float kLog10E = 0.4342944819f;
    Grid grid = softmax_grid(instruction, src, info, nz);
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    const Statistic sums = grid.block_per_row(sum), maxima = grid.block_per_row(max);
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        // As on the chip, a probability that underflows gives minus infinity.
        float* const p = y.room(row);
        const Running now = advance(grid.layout, p, x.read(row));
        evaluate(p, grid.layout.pitch, scaled_by(1 / now.sum), p);
        simd::apply(simd::Unary::Ln, DType::Float32, p, p, grid.layout.pitch);
        y.compute(row, scaled_by(kLog10E), p);
        sums.set(row, now.sum);
        maxima.set(row, now.max);
    }
}

void flash(Instruction& instruction, const Tensor& dst, const Tensor& sum, const Tensor& max,
           const Tensor& src, const Tensor& factor, const Tensor& in_sum, const Tensor& in_max,
           const SoftMaxShapeInfo& info, bool update) {
    Grid grid = softmax_grid(instruction, src, info, false);
    const auto bind = [&](const Tensor& tensor) { return grid.block_per_row(tensor); };
    const auto earlier = earlier_of(update, bind, factor, in_sum, in_max);
    normalized_step(grid, dst, sum, max, src, earlier);
}

void flash_v2(Instruction& instruction, const Tensor& dst, const Tensor& sum, const Tensor& max,
              const Tensor& src, const Tensor& factor, const Tensor& in_sum, const Tensor& in_max,
              const SoftMaxShapeInfo& info, bool update, bool nz,
              const AscendC::SoftmaxConfig& config) {
    flash_step(softmax_grid(instruction, src, info, nz), is_packed(config) && !nz, update, dst,
               nullptr, sum, max, src, factor, in_sum, in_max);
}

void flash_v2(Instruction& instruction, const Tensor& dst, const Tensor& own_max, const Tensor& sum,
              const Tensor& max, const Tensor& src, const Tensor& factor, const Tensor& in_sum,
              const Tensor& in_max, const SoftMaxShapeInfo& info, bool update,
              const AscendC::SoftmaxConfig& config) {
    if (!is_packed(config)) {
        instruction.fail(Kind::Parameter,
                         concat("computes nothing when it has ",
                                instruction.name_of(own_max.parameter), " in the normal mode"),
                         "Give `config` the mode SOFTMAX_OUTPUT_WITHOUT_BRC.");
    }
    flash_step(softmax_grid(instruction, src, info, false), true, update, dst, &own_max, sum, max,
               src, factor, in_sum, in_max);
}

void flash_v3(Instruction& instruction, const Tensor& dst, const Tensor& mean, const Tensor& sum,
              const Tensor& max, const Tensor& src, const Tensor& factor, const Tensor& in_mean,
              const Tensor& in_sum, const Tensor& in_max, const AscendC::SoftMaxParams& params,
              bool update) {
    const int64_t rows = params.srcM, columns = params.srcK, part = columns / kParts;
    if (columns < kHead || !rounds::is_basic(rows, columns) || params.oriSrcK != columns) {
        instruction.fail(Kind::Parameter,
                         concat("is given ", rows, " rows of ", columns, " elements, of which ",
                                params.oriSrcK, " count"),
                         "Use a multiple of 8 rows, each of 512 or more elements in a multiple of "
                         "64, with no padding.");
    }
    if (update) instruction.require_range({"loopCnt", "loop_cnt"}, params.loopCnt, 1, UINT32_MAX);
    Grid grid(instruction, {rows, columns, columns}, src.dtype, Along::Rows, {"params", "params"});
    const auto bind = [&](const Tensor& tensor) { return grid.block_per_row(tensor); };
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    const Statistic means = bind(mean), sums = bind(sum), maxima = bind(max);
    const auto earlier = earlier_of(update, bind, factor, in_sum, in_max);
    const Statistic earlier_means = update ? bind(in_mean) : means;
    const float gain = params.alpha / (1 - params.alpha), steps = params.loopCnt;

    for (int64_t row = 0; row < rows; ++row) {
        const float* const given = x.read(row);
        float* const restored = y.room(row);
        float of_part[kParts];
        part_means(of_part, given, columns);
        const float own_mean = sum_of(kParts, of_part) / kParts;
        for (int64_t i = 0; i < kParts; ++i) {
            const float shift = (own_mean - of_part[i]) * gain;
            evaluate(
                restored + i * part, part, [=](auto v) { return v - shift; }, given + i * part);
        }

        const float before = update ? earlier_means[row] : 0;
        const float new_mean = update ? (own_mean + before * (steps - 1)) / steps : own_mean;
        const float own_shift = (own_mean - new_mean) * gain;
        float new_max = simd::greatest_of(columns, restored) + own_shift, carried = 0;
        if (earlier) {
            const float old_max = earlier->max[row] + (before - new_mean) * gain;
            new_max = simd::greater_of(new_max, old_max);
            const float decay = of_one(simd::Unary::Exp, old_max - new_max);
            carried = decay * earlier->sum[row];
            earlier->factor.set(row, decay);
        }
        sums.set(row, carried + exponentials(grid.layout, restored, restored, new_max - own_shift));
        y.write(row, restored);
        means.set(row, new_mean);
        maxima.set(row, new_max);
    }
}

void softmax_gradient_front(Instruction& instruction, const Tensor& dst, const Tensor& grad,
                            const Tensor& src, const SoftMaxShapeInfo& info, bool nz) {
    Grid grid = softmax_grid(instruction, src, info, nz);
    const Statistic sums = grid.block_per_row(dst);
    Matrix dy = grid.matrix(grad), y = grid.matrix(src);
    for (int64_t row = 0; row < grid.layout.rows; ++row)
        sums.set(row, sum_of(grid.layout.columns, kProduct, dy.read(row), y.read(row)));
}

void softmax_gradient(Instruction& instruction, const Tensor& dst, const Tensor& grad,
                      const Tensor& src, const SoftMaxShapeInfo& info, bool nz, bool front) {
    if (front) return softmax_gradient_front(instruction, dst, grad, src, info, nz);
    Grid grid = softmax_grid(instruction, src, info, nz);
    Matrix dx = grid.matrix(dst), dy = grid.matrix(grad), y = grid.matrix(src);
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        const float *slopes = dy.read(row), *results = y.read(row);
        const float sum = sum_of(grid.layout.columns, kProduct, slopes, results);
        dx.compute(row, [=](auto slope, auto p) { return (slope - sum) * p; }, slopes, results);
    }
}

bool adjust_softmax(Instruction& instruction, const Tensor& result, const Tensor& max, int64_t bits,
                    Scalar value, const SoftMaxShapeInfo& info, bool nz, int64_t packed) {
    const Layout layout{info.srcM, info.srcK, info.srcK, nz};
    Grid grid(instruction, layout, result.dtype, Along::Nothing, kShapeInfo);
    const Operand& cells = grid.bind_matrix(result);
    const Statistic maxima = packed && !nz ? grid.per_row(max) : grid.block_per_row(max);
    const int64_t width = size_of(result.dtype), run = nz ? kStrip : layout.pitch;
    bool found = false;
    for (int64_t row = 0; row < layout.rows; ++row) {
        if (std::memcmp(maxima.at(row), &bits, size_of(max.dtype)) != 0) continue;
        found = true;
        for (int64_t column = 0; column < layout.pitch; column += run)
            simd::fill(width, cells.data + layout.offset(row, column) * width, &value.bits, run);
    }
    // The scalar unit compares the maxima, so it has waited for the vector unit.
    instruction.core.order(Pipe::V, Pipe::S);
    return found;
}

}  // namespace asc_model::adv
