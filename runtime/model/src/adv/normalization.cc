// The normalisations and their gradients. They compute in float32, and round each result once.
#include <cmath>

#include "adv/elementwise.h"
#include "adv/grid.h"
#include "adv/row_words.h"

namespace asc_model::adv {
namespace {

using Along = Grid::Along;
namespace tilings = AscendC::tiling;

constexpr Name kTiling{"tiling", "tiling"}, kPara{"para", "para"};

template <typename Tiling>
Grid tiled_grid(Instruction& instruction, const Tiling& tiling, const Tensor& src,
                Along along = Along::Rows) {
    const auto [rows, pitch] = rows_of(tiling);
    return {instruction, {rows, pitch, tiling.originalHLength}, src.dtype, along, kTiling};
}

struct Moments {
    float mean, variance;
};

// Two passes, so that a large mean does not swamp the variance. `share` is 1 over the count.
Moments moments_of(const float* x, int64_t count, float share) {
    const float mean = sum_of(count, x) * share;
    return {mean, sum_of(count, [=](auto v) { return (v - mean) * (v - mean); }, x) * share};
}

float reciprocal_deviation(float variance, float epsilon) {
    return 1 / std::sqrt(variance + epsilon);
}

// Gamma and beta, one for each column.
class Weights {
public:
    template <typename Config = AscendC::LayerNormConfig>
    Weights(Grid& grid, const Tensor& gamma, const Tensor& beta, const Config& config = {})
        : gamma_(of(grid, gamma, config.isNoGamma, 1)),
          beta_(of(grid, beta, config.isNoBeta, -0.0f)) {}

    void apply(Matrix& y, int64_t row, const float* x, float mean, float rstd) const {
        const auto formula = [=](auto v, auto gamma, auto beta) {
            return (v - mean) * rstd * gamma + beta;
        };
        y.compute(row, formula, x, gamma_.data(), beta_.data());
    }

private:
    static std::vector<float> of(Grid& grid, const Tensor& tensor, bool ignored, float neutral) {
        if (ignored) return std::vector<float>(grid.layout.pitch, neutral);
        Matrix bound = grid.per_column(tensor);
        const float* const values = bound.read();
        return {values, values + grid.layout.pitch};
    }

    std::vector<float> gamma_, beta_;
};

// CANN has the field, and a static_assert that it is false.
void refuse_only_output(Instruction& instruction, bool is_only_output) {
    if (is_only_output) {
        instruction.fail(Kind::Parameter, "always writes its statistics",
                         "Leave `is_only_output` of `config` false.");
    }
}

}  // namespace

void layer_norm(Instruction& instruction, const Tensor& dst, const Tensor& mean,
                const Tensor& variance, const Tensor& src, const Tensor& gamma, const Tensor& beta,
                Scalar epsilon, const tilings::LayerNormTiling& tiling, bool reuse) {
    Grid grid = tiled_grid(instruction, tiling, src);
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    const Statistic means = grid.per_row(mean), variances = grid.per_row(variance);
    const Weights weights(grid, gamma, beta);
    const float guard = as_float(epsilon);
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        const float* const values = x.read(row);
        const Moments m = moments_of(values, grid.layout.columns, tiling.lastDimValueBack);
        weights.apply(y, row, values, m.mean, reciprocal_deviation(m.variance, guard));
        means.set(row, m.mean);
        variances.set(row, m.variance);
    }
    if (reuse) give_up(instruction, x.operand());
}

void layer_norm(Instruction& instruction, const Tensor& dst, const Tensor& mean, const Tensor& rstd,
                const Tensor& src, const Tensor& gamma, const Tensor& beta, float epsilon,
                const AscendC::LayerNormPara& para, const AscendC::LayerNormConfig& config) {
    refuse_only_output(instruction, config.isOnlyOutput);
    Grid grid(instruction, {para.aLength, para.rLengthWithPadding, para.rLength}, src.dtype,
              Along::Rows, kPara);
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    const Statistic means = grid.per_row(mean), spreads = grid.per_row(rstd);
    const Weights weights(grid, gamma, beta, config);
    const bool gives_variance = !config.isOutputRstd && instruction.core.is(Generation::Ascend950);
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        const float* const values = x.read(row);
        const Moments m = moments_of(values, para.rLength, 1.0f / para.rLength);
        const float scale = reciprocal_deviation(m.variance, epsilon);
        weights.apply(y, row, values, m.mean, scale);
        means.set(row, m.mean);
        spreads.set(row, gives_variance ? m.variance : scale);
    }
}

void normalize(Instruction& instruction, const Tensor& dst, const Tensor& rstd, const Tensor& mean,
               const Tensor& variance, const Tensor& src, const Tensor& gamma, const Tensor& beta,
               float epsilon, const AscendC::NormalizePara& para,
               const AscendC::NormalizeConfig& config) {
    refuse_only_output(instruction, config.isOnlyOutput);
    if (config.reducePattern != AscendC::ReducePattern::AR) {
        instruction.fail(Kind::Parameter, "normalises only along the rows",
                         "Give `config` the pattern AR.");
    }
    if (config.aLength != -1)
        instruction.require_range({"aLength", "a_length"}, para.aLength, config.aLength,
                                  config.aLength);
    Grid grid(instruction, {para.aLength, para.rLengthWithPadding, para.rLength}, src.dtype,
              Along::Nothing, kPara);
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    const Statistic scales = grid.per_row(rstd), means = grid.per_row(mean),
                    variances = grid.per_row(variance);
    const Weights weights(grid, gamma, beta, config);
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        const float scale = reciprocal_deviation(variances[row], epsilon);
        weights.apply(y, row, x.read(row), means[row], scale);
        scales.set(row, scale);
    }
}

void rms_norm(Instruction& instruction, const Tensor& dst, const Tensor& src, const Tensor& gamma,
              Scalar epsilon, const tilings::RmsNormTiling& tiling) {
    Grid grid = tiled_grid(instruction, tiling, src);
    Matrix y = grid.matrix(dst), x = grid.matrix(src), weights = grid.per_column(gamma);
    const float* const factors = weights.read();
    const float guard = as_float(epsilon);
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        const float* const values = x.read(row);
        const float squares = sum_of(grid.layout.columns, [](auto v) { return v * v; }, values);
        const float scale = reciprocal_deviation(squares * tiling.reciprocalOfHLength, guard);
        y.compute(row, [=](auto v, auto factor) { return v * scale * factor; }, values, factors);
    }
}

void deep_norm(Instruction& instruction, const Tensor& dst, const Tensor& mean,
               const Tensor& variance, const Tensor& src, const Tensor& gx, const Tensor& beta,
               const Tensor& gamma, Scalar alpha, Scalar epsilon,
               const tilings::DeepNormTiling& tiling, bool reuse, bool) {
    Grid grid = tiled_grid(instruction, tiling, src);
    instruction.require_range({"hLength", "h_length"}, tiling.hLength, 1,
                              scratch::kDeepNormColumns);
    Matrix y = grid.matrix(dst), x = grid.matrix(src), sublayer = grid.matrix(gx);
    const Statistic means = grid.per_row(mean), variances = grid.per_row(variance);
    const Weights weights(grid, gamma, beta);
    const float weight = as_float(alpha), guard = as_float(epsilon);
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        float* const sums = y.room(row);
        evaluate(
            sums, grid.layout.pitch, [=](auto v, auto g) { return v * weight + g; }, x.read(row),
            sublayer.read(row));
        const Moments m = moments_of(sums, grid.layout.columns, tiling.lastDimValueBack);
        weights.apply(y, row, sums, m.mean, reciprocal_deviation(m.variance, guard));
        means.set(row, m.mean);
        variances.set(row, m.variance);
    }
    if (reuse) give_up(instruction, x.operand());
}

void batch_norm(Instruction& instruction, const Tensor& dst, const Tensor& mean,
                const Tensor& variance, const Tensor& src, const Tensor& gamma, const Tensor& beta,
                Scalar epsilon, const tilings::BatchNormTiling& tiling) {
    const int64_t rows = tiling.originalBLength, columns = tiling.meanVarSize;
    Grid grid(instruction, {rows, columns, columns}, src.dtype, Along::Columns, kTiling);
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    Matrix out_means = grid.per_column(mean), out_variances = grid.per_column(variance);
    const Statistic factors = grid.per_row(gamma), offsets = grid.per_row(beta);
    std::vector<float> store(3 * columns);
    float *const means = store.data(), *const variances = means + columns,
                 *const scales = variances + columns;
    const float share = tiling.firstDimValueBack;

    for (int64_t row = 0; row < rows; ++row)
        evaluate(
            means, columns, [=](auto sum, auto v) { return sum + v * share; }, means, x.read(row));
    const auto add_square = [=](auto sum, auto v, auto m) {
        return sum + (v - m) * (v - m) * share;
    };
    for (int64_t row = 0; row < rows; ++row)
        evaluate(variances, columns, add_square, variances, x.read(row), means);
    evaluate(scales, columns, [guard = as_float(epsilon)](auto v) { return v + guard; }, variances);
    simd::apply(Unary::Rsqrt, DType::Float32, scales, scales, columns);
    for (int64_t row = 0; row < rows; ++row) {
        const float factor = factors[row], offset = offsets[row];
        const auto formula = [=](auto v, auto m, auto scale) {
            return (v - m) * scale * factor + offset;
        };
        y.compute(row, formula, x.read(row), means, scales);
    }
    out_means.write(0, means);
    out_variances.write(0, variances);
}

void group_norm(Instruction& instruction, const Tensor& dst, const Tensor& mean,
                const Tensor& variance, const Tensor& src, const Tensor& gamma, const Tensor& beta,
                Scalar epsilon, const tilings::GroupNormTiling& tiling, bool reuse) {
    const auto [rows, pitch] = groups_of(tiling);
    const int64_t channel = tiling.hwAlignSize, count = tiling.hw;
    Grid grid(instruction, {rows, pitch, pitch}, src.dtype, Along::Rows, kTiling);
    instruction.require_range({"hw", "hw"}, count, 1, channel);
    Matrix y = grid.matrix(dst), x = grid.matrix(src);
    const Statistic means = grid.per_row(mean), variances = grid.per_row(variance);
    const auto per_channel = [&](const Tensor& t) {
        const auto all = footprint::elements({instruction, t.dtype}, product(tiling.g, tiling.d));
        return Statistic(instruction, instruction.bind(t, all), 1);
    };
    const Statistic factors = per_channel(gamma), offsets = per_channel(beta);

    for (int64_t row = 0; row < rows; ++row) {
        const float* const values = x.read(row);
        const auto average = [&](auto formula) {
            float sum = 0;
            for (int64_t at = 0; at < pitch; at += channel)
                sum += sum_of(count, formula, values + at);
            return sum * tiling.factor;
        };
        const float m = average([](auto v) { return v; });
        const float spread = average([=](auto v) { return (v - m) * (v - m); });
        const float scale = reciprocal_deviation(spread, as_float(epsilon));
        for (int64_t i = 0; i < tiling.d; ++i) {
            const int64_t which = row % tiling.g * tiling.d + i;
            const float factor = factors[which], offset = offsets[which];
            evaluate(
                y.room(row) + i * channel, channel,
                [=](auto v) { return (v - m) * scale * factor + offset; }, values + i * channel);
        }
        y.write(row, y.room(row));
        means.set(row, m);
        variances.set(row, spread);
    }
    if (reuse) give_up(instruction, x.operand());
}

void layer_norm_gradient(Instruction& instruction, const Tensor& dx, const Tensor& normalized,
                         const Tensor& dy, const Tensor& src, const Tensor& variance,
                         const Tensor& mean, const Tensor& gamma, Scalar epsilon,
                         const tilings::LayerNormGradTiling& tiling,
                         const AscendC::LayerNormGradShapeInfo& info, bool reuse) {
    if (info.dataFormat != AscendC::DataFormat::ND)
        instruction.fail(Kind::Parameter, "takes only the format ND",
                         "Convert the operands first.");
    Grid grid = tiled_grid(instruction, tiling, src);
    const auto [rows, pitch, columns, nz] = grid.layout;
    Matrix out = grid.matrix(dx), out_unit = grid.matrix(normalized), slopes = grid.matrix(dy),
           x = grid.matrix(src), weights = grid.per_column(gamma);
    const Statistic variances = grid.per_row(variance), means = grid.per_row(mean);
    const float* const factors = weights.read();
    const float share = 1.0f / columns;
    const auto times = [](auto a, auto b) { return a * b; };
    // Any result may lie on any operand, so a row is read whole before it is written.
    std::vector<float> store(2 * pitch);
    float *const unit = store.data(), *const slope = unit + pitch;

    for (int64_t row = 0; row < rows; ++row) {
        const float m = means[row], scale = reciprocal_deviation(variances[row], as_float(epsilon));
        evaluate(unit, pitch, [=](auto v) { return (v - m) * scale; }, x.read(row));
        evaluate(slope, pitch, times, slopes.read(row), factors);
        const float by_variance = sum_of(columns, times, slope, unit) * share;
        // The last term vanishes if the mean that was given is exact.
        const float by_mean =
            (sum_of(columns, slope) - by_variance * sum_of(columns, unit)) * share;
        out.compute(
            row, [=](auto s, auto u) { return (s - u * by_variance - by_mean) * scale; }, slope,
            unit);
        out_unit.write(row, unit);
    }
    if (reuse) give_up(instruction, x.operand());
}

void weight_gradients(Instruction& instruction, const Tensor& dgamma, const Tensor& dbeta,
                      const Tensor& normalized, const Tensor& dy,
                      const tilings::LayerNormGradBetaTiling& tiling, bool reuse) {
    Grid grid = tiled_grid(instruction, tiling, dy, Along::Columns);
    const int64_t pitch = grid.layout.pitch;
    Matrix out_gamma = grid.per_column(dgamma), out_beta = grid.per_column(dbeta);
    Matrix unit = grid.matrix(normalized), slopes = grid.matrix(dy);
    std::vector<float> store(2 * pitch);
    float *const by_gamma = store.data(), *const by_beta = by_gamma + pitch;
    for (int64_t row = 0; row < grid.layout.rows; ++row) {
        const float* const slope = slopes.read(row);
        evaluate(
            by_gamma, pitch, [](auto sum, auto s, auto u) { return sum + s * u; }, by_gamma, slope,
            unit.read(row));
        evaluate(by_beta, pitch, [](auto sum, auto s) { return sum + s; }, by_beta, slope);
    }
    out_gamma.write(0, by_gamma);
    out_beta.write(0, by_beta);
    if (reuse) give_up(instruction, slopes.operand());
}

}  // namespace asc_model::adv
