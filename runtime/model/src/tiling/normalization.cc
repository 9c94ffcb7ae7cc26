// The scratch sizes and the tilings of the normalisations.
#include <cstring>

#include "adv/normalization_scratch_rules.h"
#include "tiling/request.h"

namespace AscendC {
namespace {

using namespace asc_model;
using host::Request;
using scratch::per_block;
using scratch::Table;

// The rows of `[B, S, H, ...]`.
Table batch_rows(const Request& request) { return request.table(2); }

// `[A, R]`, once its rows fill blocks.
Table padded_rows(const Request& request, int64_t width) {
    return {request[0], round_up(request[1], per_block(width))};
}

bool require_rows(Request& request, Table src, int64_t original) {
    request.require(src.columns % per_block(request.width()) == 0, "a row of ", src.columns,
                    " elements does not fill whole blocks. Pad it to ",
                    round_up(src.columns, per_block(request.width())), ".");
    return request.require(original <= src.columns, "a row has ", original,
                           " elements before padding, and ", src.columns, " after. Swap the two.");
}

bool require_basic(Request& request, Table src, bool basic) {
    return request.require(!basic || rounds::is_basic(src.rows, src.columns), src.rows, " rows of ",
                           src.columns, " are no basic block. Use multiples of 8 and of 64.");
}

// Of a shape before padding, which differs from the request's in its rows' length alone.
bool require_origin(Request& request, const ge::Shape& origin) {
    request.require_shape(origin, 3);
    request.require(origin.GetDim(0) == request[0] && origin.GetDim(1) == request[1],
                    "the two shapes differ in their rows. Pad only the last dimension.");
    return require_rows(request, batch_rows(request), origin.GetDim(2));
}

// What all tilings of rounds of `fit` rows have, with temporaries from `start` on.
template <typename Tiling>
void fill_rounds(Tiling& t, Table src, int64_t fit, int64_t copies, int64_t start, int64_t space) {
    t.inputXSize = src.rows * src.columns;
    t.meanVarSize = src.rows;
    t.numberOfTmpBuf = copies;
    t.varianceTmpTensorSize = round_up(src.rows, 8);
    t.tmpBufSize = space / 4;
    t.oneTmpSize = t.inputRoundSize = fit * src.columns;
    t.firstTmpStartPos = start;
    t.secondTmpStartPos = start + t.oneTmpSize;
    t.loopRound = src.rows / fit;
    t.meanVarRoundSize = fit;
    t.meanVarTailSize = src.rows % fit;
    t.meanVarTailPos = src.rows - t.meanVarTailSize;
    t.inputTailSize = t.meanVarTailSize * src.columns;
    t.inputTailPos = t.inputXSize - t.inputTailSize;
}

// For LayerNorm, DeepNorm and GroupNorm. `trim` may lower the rows of a round.
template <typename Tiling, typename Trim>
bool tile_layers(Request& request, Table src, int64_t space, bool reuse, Tiling& t, Trim trim) {
    if (!request.require_space(space, scratch::layer_norm(request.of(), src, reuse).least))
        return false;
    const int64_t copies = scratch::layer_norm_copies(request.of(), reuse);
    // Statistics of float32 are computed where they belong.
    const int64_t statistic = round_up(src.rows, 8),
                  start = request.width() == 4 ? 0 : 2 * statistic;
    const int64_t fit = trim(std::min((space / 4 - start) / copies / src.columns, src.rows));
    fill_rounds(t, src, fit, copies, start, space);
    t.meanTmpTensorSize = t.varianceTmpTensorPos = statistic;
    t.thirdTmpStartPos = t.secondTmpStartPos + t.oneTmpSize;
    t.bshCurLength = t.oneTmpSize;
    t.bsCurLength = fit;
    return true;
}

template <typename Tiling>
void fill_lengths(Tiling& t, const Request& request, int64_t original) {
    t.bLength = request[0];
    t.sLength = request[1];
    t.hLength = request[2];
    t.originalHLength = original;
}

auto in_basic_blocks(bool basic) {
    return [=](int64_t fit) { return basic && fit > 8 ? fit - fit % 8 : fit; };
}

// The groups of `[N, C, H, W]`, as rows.
Table group_rows(Request& request, int64_t groups) {
    if (!request.require(groups > 0 && request[1] % groups == 0, request[1],
                         " channels do not make ", groups, " equal groups. Choose a divisor."))
        return {1, 8};
    const int64_t channel = round_up(request[2] * request[3], per_block(request.width()));
    return {request[0] * groups, request[1] / groups * channel};
}

// The batch before padding, as rows.
Table batch_columns(Request& request, const ge::Shape& origin, bool basic) {
    const Table src{request.require_shape(origin, 3) ? origin.GetDim(0) : 1,
                    request[1] * request[2]};
    require_rows(request, src, 0);
    return require_basic(request, src, basic) ? src : Table{1, 8};
}

uint32_t bits_of_float(float value) {
    uint32_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

}  // namespace

void GetLayerNormMaxMinTmpSize(const ge::Shape& shape, uint32_t width, bool reuse, uint32_t& most,
                               uint32_t& least) {
    // The length before padding does not count here, and some programs leave it out.
    const Request request(__func__, shape, shape.GetDimNum() == 3 ? 3 : 4, width);
    request.give(scratch::layer_norm(request.of(), batch_rows(request), reuse), most, least);
}

void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t space, uint32_t width, bool reuse,
                              tiling::LayerNormTiling& t) {
    t = {};
    Request request(__func__, shape, 4, width);
    require_rows(request, batch_rows(request), request[3]);
    if (!tile_layers(request, batch_rows(request), space, reuse, t, in_basic_blocks(false))) return;
    fill_lengths(t, request, request[3]);
    t.lastDimValueBack = 1.0f / t.originalHLength;
}

void GetLayerNormNDTillingInfo(const ge::Shape& shape, uint32_t space, uint32_t width, bool reuse,
                               optiling::LayerNormTiling& t) {
    GetLayerNormNDTilingInfo(shape, space, width, reuse, t);
}

void GetLayerNormMaxMinTmpSize(const ge::Shape& shape, uint32_t width, bool, bool rstd, bool,
                               uint32_t& most, uint32_t& least) {
    const Request request(__func__, shape, 2, width);
    const Table src = padded_rows(request, request.width());
    request.give(scratch::separate_layer_norm(request.of(), src, request.width(), rstd), most,
                 least);
}

void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t space, uint32_t width, bool,
                              bool rstd, tiling::LayerNormSeparateTiling& t) {
    t = {};
    Request request(__func__, shape, 2, width);
    const Table src = padded_rows(request, request.width());
    const auto need = scratch::separate_layer_norm(request.of(), src, request.width(), rstd);
    if (!request.require_space(space, need.least)) return;
    t.rLength = request[1];
    if (request.of().is_950()) {
        // A row is folded to a power of two, whose exponent stands in `oneTmpSize`.
        for (t.oneTmpSize = 6; int64_t{2} << t.oneTmpSize <= request[1];) ++t.oneTmpSize;
        t.rHeadLength = 1u << t.oneTmpSize;
        const float whole = t.rHeadLength < t.rLength ? 2.0f * t.rHeadLength : t.rHeadLength;
        t.k2Rec = 1 / whole;
        t.k2RRec = whole / t.rLength;
        return;
    }
    const int64_t start = round_up(src.rows, 8);
    t.aLength = src.rows;
    t.aCurLength = std::min((space / 4 - start) / 2 / src.columns, src.rows);
    fill_rounds(t, src, t.aCurLength, 2, start, space);
    t.arCurLength = t.oneTmpSize;
    t.rValueBack = 1.0f / t.rLength;
}

void GetNormalizeMaxMinTmpSize(const ge::Shape& shape, uint32_t weight_width, uint32_t width, bool,
                               bool, bool, uint32_t& most, uint32_t& least) {
    Request request(__func__, shape, 2, weight_width);
    const Table src = padded_rows(request, request.require_width(width) ? width : 4);
    request.give(scratch::normalize(request.of(), src), most, least);
}

bool GetRmsNormMaxMinTmpSize(const ge::Shape& shape, uint32_t width, uint32_t& most,
                             uint32_t& least, bool basic) {
    Request request(__func__, shape, 3, width);
    require_basic(request, batch_rows(request), basic);
    return request.give(scratch::rms_norm(request.of(), batch_rows(request)), most, least);
}

bool GetRmsNormTilingInfo(const ge::Shape& shape, const ge::Shape& origin, uint32_t space,
                          uint32_t width, tiling::RmsNormTiling& t, bool basic) {
    t = {};
    Request request(__func__, shape, 3, width);
    const Table src = batch_rows(request);
    require_origin(request, origin);
    require_basic(request, src, basic);
    if (!request.require_space(space, scratch::rms_norm(request.of(), src).least)) return false;
    // Each row of a round also has a sum, and those fill whole blocks.
    const int64_t row = scratch::rms_norm_copies(request.of()) * src.columns, floats = space / 4;
    int64_t fit = std::min(floats / row, src.rows);
    while (fit * row + round_up(fit, 8) > floats) --fit;
    fit = basic ? in_basic_blocks(true)(fit) : std::min<int64_t>(fit, UINT8_MAX);
    fill_lengths(t, request, origin.GetDim(2));
    t.reciprocalOfHLength = 1.0f / t.originalHLength;
    t.mainBsLength = fit;
    t.mainBsLengthAlign = round_up(fit, 8);
    t.mainBshLength = fit * src.columns;
    t.loopRound = src.rows / fit;
    t.inputTailPos = t.loopRound * t.mainBshLength;
    t.tailBsLength = src.rows % fit;
    t.tailBshLength = t.tailBsLength * src.columns;
    return true;
}

bool GetDeepNormMaxMinTmpSize(const ge::Shape& shape, uint32_t width, bool reuse, bool basic,
                              uint32_t& most, uint32_t& least) {
    Request request(__func__, shape, 3, width);
    require_basic(request, batch_rows(request), basic);
    return request.give(scratch::layer_norm(request.of(), batch_rows(request), reuse), most, least);
}

bool GetDeepNormTilingInfo(const ge::Shape& shape, const ge::Shape& origin, uint32_t space,
                           uint32_t width, bool reuse, bool basic, tiling::DeepNormTiling& t) {
    t = {};
    Request request(__func__, shape, 3, width);
    const Table src = batch_rows(request);
    require_origin(request, origin);
    require_basic(request, src, basic);
    request.require(src.columns <= scratch::kDeepNormColumns, "a row has ", src.columns,
                    " elements. Use at most ", scratch::kDeepNormColumns, ".");
    if (!tile_layers(request, src, space, reuse, t, in_basic_blocks(basic))) return false;
    fill_lengths(t, request, origin.GetDim(2));
    t.lastDimValueBack = 1.0f / t.originalHLength;
    return true;
}

bool GetBatchNormMaxMinTmpSize(const ge::Shape& shape, const ge::Shape& origin, uint32_t width,
                               bool, uint32_t& most, uint32_t& least, bool basic) {
    Request request(__func__, shape, 3, width);
    const Table src = batch_columns(request, origin, basic);
    return request.give(scratch::batch_norm(request.of(), src, basic), most, least);
}

bool GetBatchNormNDTilingInfo(const ge::Shape& shape, const ge::Shape& origin, uint32_t space,
                              uint32_t width, bool, tiling::BatchNormTiling& t, bool basic) {
    t = {};
    Request request(__func__, shape, 3, width);
    const Table src = batch_columns(request, origin, basic);
    if (!request.require_space(space, scratch::batch_norm(request.of(), src, basic).least))
        return false;
    const int64_t strip = scratch::batch_norm_strip(request.of(), basic);
    t.originalBLength = src.rows;
    t.meanVarSize = t.varianceTmpTensorPos = src.columns;
    t.tmpBufSize = space / 4;
    t.firstTmpStartPos = width == 4 ? 0 : 2 * src.columns;
    t.shCurLength =
        std::min((t.tmpBufSize - t.firstTmpStartPos) / 3 / src.rows / strip * strip, src.columns);
    t.oneTmpSize = t.bshCurLength = t.shCurLength * src.rows;
    t.secondTmpStartPos = t.firstTmpStartPos + t.oneTmpSize;
    t.thirdTmpStartPos = t.secondTmpStartPos + t.oneTmpSize;
    t.loopRound = src.columns / t.shCurLength;
    t.meanVarTailSize = src.columns % t.shCurLength;
    t.inputTailSize = t.meanVarTailSize * src.rows;
    t.inputTailPos = t.meanVarTailPos = src.columns - t.meanVarTailSize;
    t.firstDimValueBack = 1.0f / src.rows;
    t.castHalfRepStride = 4;
    t.shCurLengthBlockNum = t.shCurLength / 8;
    t.castHalfOutRepStride = src.columns / 16;
    return true;
}

void GetGroupNormMaxMinTmpSize(const ge::Shape& shape, uint32_t width, bool reuse, uint32_t groups,
                               uint32_t& most, uint32_t& least) {
    Request request(__func__, shape, 4, width);
    const Table src = group_rows(request, groups);
    request.give(scratch::layer_norm(request.of(), src, reuse), most, least);
}

void GetGroupNormNDTilingInfo(const ge::Shape& shape, uint32_t space, uint32_t width, bool reuse,
                              uint32_t groups, tiling::GroupNormTiling& t) {
    t = {};
    Request request(__func__, shape, 4, width);
    const Table src = group_rows(request, groups);
    // A small group is summed in up to 8 equal repeats, and an instruction has at most 255.
    int64_t blocks = 8;
    while (src.columns / 8 % blocks != 0) --blocks;
    const int64_t repeats = src.columns / 8 / blocks, area = request[2] * request[3];
    const bool is_small = area <= 64 && src.columns <= 64 * blocks;
    const auto trim = [&](int64_t fit) {
        return is_small ? std::min(fit, UINT8_MAX / repeats / 8 * 8) : fit;
    };
    if (!tile_layers(request, src, space, reuse, t, trim)) return;
    t.n = request[0];
    t.c = request[1];
    t.hw = area;
    t.g = groups;
    t.d = t.c / groups;
    t.dhwAlignSize = src.columns;
    t.hwAlignSize = src.columns / t.d;
    t.factor = 1.0f / (t.d * area);
    t.smallShape = is_small;
}

void GetLayerNormGradMaxMinTmpSize(const ge::Shape& shape, uint32_t width, bool reuse,
                                   uint32_t& most, uint32_t& least) {
    const Request request(__func__, shape, 4, width);
    request.give(scratch::layer_norm_gradient(request.of(), batch_rows(request), reuse), most,
                 least);
}

void GetLayerNormGradNDTilingInfo(const ge::Shape& shape, uint32_t space, uint32_t width,
                                  bool reuse, tiling::LayerNormGradTiling& t) {
    t = {};
    Request request(__func__, shape, 4, width);
    const Table src = batch_rows(request);
    require_rows(request, src, request[3]);
    if (!request.require_space(space, scratch::layer_norm_gradient(request.of(), src, reuse).least))
        return;
    fill_lengths(t, request, request[3]);
    // The statistics of a round fill whole blocks.
    const int64_t fit = space / 4 / scratch::gradient_copies(request.of(), reuse) / src.columns;
    t.nohCalSize =
        request.of().is_950() ? 1 : round_up(std::max<int64_t>(fit, 1), per_block(width));
    const uint32_t size = t.oneCalSize = request.of().is_950() ? 1 : t.nohCalSize * src.columns;
    t.stackBufferSize = space;
    t.loopNum = src.rows * src.columns / size;
    t.tailSize = src.rows * src.columns % size;
    t.nohTailSize = t.tailSize / src.columns;
    t.tmpTensorBSHSize = t.pdVarTensorSize = t.pdMeanTensorSize = t.x1TensorSize = t.x2TensorSize =
        t.x3TensorSize = t.tmpTensorSize = t.tmpTensor1Size = t.tmpTensor2Size = size;
    auto next = [size, end = 0u](auto&... places) mutable { ((places = end, end += size), ...); };
    next(t.tmpTensorBSHPos, t.pdVarTensorPos, t.pdMeanTensorPos);
    if (!reuse || width == 2) next(t.x1TensorPos, t.x2TensorPos);
    next(t.x3TensorPos);
    if (width == 2) next(t.tmpTensorPos, t.tmpTensor1Pos, t.tmpTensor2Pos);
    t.lastDimValueBack = bits_of_float(1.0f / t.originalHLength);
    t.lastDimValueBackMulTwo = bits_of_float(2.0f / t.originalHLength);
}

void GetLayerNormGradBetaMaxMinTmpSize(const ge::Shape& shape, uint32_t width, bool, uint32_t& most,
                                       uint32_t& least) {
    const Request request(__func__, shape, 4, width);
    request.give(scratch::weight_gradients(request.of(), batch_rows(request)), most, least);
}

void GetLayerNormGradBetaNDTilingInfo(const ge::Shape& shape, uint32_t space, uint32_t width, bool,
                                      tiling::LayerNormGradBetaTiling& t) {
    t = {};
    Request request(__func__, shape, 4, width);
    const Table src = batch_rows(request);
    require_rows(request, src, request[3]);
    if (!request.require_space(space, scratch::weight_gradients(request.of(), src).least)) return;
    fill_lengths(t, request, request[3]);
    // With float16, both sums and both operands are widened.
    const int64_t sums = width == 2 ? 2 : 0;
    t.stackBufferSize = space / 4;
    t.numberOfTmpBuf = width == 2 ? 2 : 1;
    t.bsLength = src.rows;
    t.bshLength = src.rows * src.columns;
    t.bsCurLength = std::min((t.stackBufferSize / src.columns - sums) / t.numberOfTmpBuf, src.rows);
    t.oneCalSize = t.bshCurLength = t.bsCurLength * src.columns;
    t.loopRound = src.rows / t.bsCurLength;
    t.bsTailSize = src.rows % t.bsCurLength;
    t.inputTailSize = t.bsTailSize * src.columns;
    t.inputTailPos = t.bshLength - t.inputTailSize;
    if (width == 4) return;
    t.betaTempTensorPos = src.columns;
    t.inputDyTmpTensorPos = 2 * src.columns;
    t.resForGammaTmpTensorPos = t.inputDyTmpTensorPos + t.oneCalSize;
}

void GetWelfordUpdateMaxMinTmpSize(const ge::Shape& shape, uint32_t width, uint32_t mean_width,
                                   bool reuse, bool, uint32_t& most, uint32_t& least) {
    Request request(__func__, shape, 2, width);
    request.require_width(mean_width, {4});
    request.give(scratch::welford_update(request.of(), request[0] * request[1], reuse), most,
                 least);
}

void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& shape, uint32_t width, bool, uint32_t& most,
                                     uint32_t& least) {
    const Request request(__func__, shape, 0, width, {4});
    request.give(scratch::welford_finalize(request.of(), request.table().columns), most, least);
}

}  // namespace AscendC
