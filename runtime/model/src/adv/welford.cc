// Welford's running means and variances, one for each lane, and their merging.
#include "adv/grid.h"
#include "adv/rearrangement.h"
#include "vector/unit.h"

namespace asc_model::adv {
namespace {

using AscendC::WelfordFinalizeConfig;
using AscendC::WelfordFinalizePara;

constexpr Name kLanePara{"para", "para"};

float* floats_in(const Operand& operand) { return reinterpret_cast<float*>(operand.data); }

// Without `counts`, `para` says how many elements each lane has seen.
void merge_lanes(Instruction& instruction, const Tensor& mean, const Tensor& variance,
                 const Tensor& in_mean, const Tensor& in_variance, const Tensor* counts,
                 const WelfordFinalizePara& para, bool corrected) {
    const int64_t lanes = para.abLength;
    Grid grid(instruction, {1, lanes, lanes}, DType::Float32, Grid::Along::Rows, kLanePara);
    const int64_t copies = instruction.core.is(Generation::Ascend950) ? 1 : 8;
    float* const results[] = {floats_in(bind_elements(instruction, mean, copies)),
                              floats_in(bind_elements(instruction, variance, copies))};
    const float *means = floats_in(bind_elements(instruction, in_mean, lanes)),
                *squares = floats_in(bind_elements(instruction, in_variance, lanes));

    std::vector<float> seen(lanes, para.rnLength);
    const bool is_even = !counts && (para.tailCountLength == 0 || para.tailCount == 0);
    if (counts) {
        const Operand& given = bind_elements(instruction, *counts, lanes);
        simd::convert(DType::Float32, seen.data(), given.dtype, given.data, lanes);
    } else if (para.headCountLength + para.tailCountLength != lanes) {
        instruction.fail(Kind::Parameter,
                         concat("has ", lanes, " lanes, but a head of ", para.headCountLength,
                                " and a tail of ", para.tailCountLength),
                         "Make the two add up to the lanes.");
    } else if (!is_even) {
        std::fill(std::fill_n(seen.begin(), para.headCountLength, para.headCount), seen.end(),
                  para.tailCount);
    }
    const float m =
        is_even
            ? sum_of(lanes, means) * para.abRec
            : sum_of(lanes, [](auto v, auto n) { return v * n; }, means, seen.data()) * para.rRec;
    const auto deviations = [=](auto own, auto v, auto n) { return own + (v - m) * (v - m) * n; };
    const float spread = sum_of(lanes, deviations, squares, means, seen.data()) *
                         (corrected ? para.rRecWithCorrection : para.rRec);
    for (float* result : results) std::fill_n(result, copies, 0.0f);
    *results[0] = simd::formulas::canonical(m);
    *results[1] = simd::formulas::canonical(spread);
}

}  // namespace

void welford_update(Instruction& instruction, const Tensor& mean, const Tensor& variance,
                    const Tensor& in_mean, const Tensor& in_variance, const Tensor& src,
                    const AscendC::WelfordUpdateParam& para, bool reuse,
                    const AscendC::WelfordUpdateConfig& config) {
    const int64_t count = para.abComputeLength, kept = config.isInplace ? para.abLength : count;
    Grid grid(instruction, {1, para.abLength, count}, src.dtype, Grid::Along::Nothing, kLanePara);
    const auto lanes_of = [&](const Tensor& t) { return floats_in(grid.bind_columns(t, kept)); };
    float *const means = lanes_of(mean), *const squares = lanes_of(variance);
    const float *const old_means = lanes_of(in_mean), *const old_squares = lanes_of(in_variance);
    Matrix x(instruction, grid.bind_columns(src, count), {1, count, count});
    const float* const values = x.read();

    const auto next_mean = [share = para.nRec](auto v, auto m) { return m + (v - m) * share; };
    evaluate(
        squares, count,
        [=](auto v, auto m, auto sum) { return sum + (v - m) * (v - next_mean(v, m)); }, values,
        old_means, old_squares);
    evaluate(means, count, next_mean, values, old_means);
    std::memmove(means + count, old_means + count, (kept - count) * sizeof(float));
    std::memmove(squares + count, old_squares + count, (kept - count) * sizeof(float));
    if (reuse) give_up(instruction, x.operand());
}

void welford_finalize(Instruction& instruction, const Tensor& mean, const Tensor& variance,
                      const Tensor& in_mean, const Tensor& in_variance,
                      const WelfordFinalizePara& para, bool) {
    merge_lanes(instruction, mean, variance, in_mean, in_variance, nullptr, para, false);
}

void welford_finalize(Instruction& instruction, const Tensor& mean, const Tensor& variance,
                      const Tensor& in_mean, const Tensor& in_variance, const Tensor& counts,
                      const WelfordFinalizePara& para, bool) {
    merge_lanes(instruction, mean, variance, in_mean, in_variance, &counts, para, false);
}

void welford_finalize(Instruction& instruction, const Tensor& mean, const Tensor& variance,
                      const Tensor& in_mean, const Tensor& in_variance,
                      const WelfordFinalizePara& para, bool, const WelfordFinalizeConfig& config) {
    merge_lanes(instruction, mean, variance, in_mean, in_variance, nullptr, para,
                config.isCorrection);
}

void welford_finalize(Instruction& instruction, const Tensor& mean, const Tensor& variance,
                      const Tensor& in_mean, const Tensor& in_variance, const Tensor& counts,
                      const WelfordFinalizePara& para, bool, const WelfordFinalizeConfig& config) {
    merge_lanes(instruction, mean, variance, in_mean, in_variance, &counts, para,
                config.isCorrection);
}

}  // namespace asc_model::adv
