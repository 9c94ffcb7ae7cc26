// The scratch sizes and the tilings of padding, broadcasting and transposing.
#include <array>
#include <cstring>

#include "adv/rearrangement_scratch_rules.h"
#include "tiling/request.h"

namespace AscendC {
namespace {

using namespace asc_model;
using host::Request;
using platform_ascendc::PlatformAscendC;
using scratch::per_block;

// Each half of the scratch space holds so many groups of 16 blocks.
template <typename Tiling>
void split_space(Tiling& t, const Request& request, int64_t space) {
    t.srcHeight = request[0];
    t.srcWidth = request[1];
    t.tmpBuffer1BlockNum = space / (2 * 16 * kBlockBytes);
    t.tmpBuffer1RowNum = t.widthTiling = 16 * t.tmpBuffer1BlockNum;
    t.tmpBuffer2Offset = t.tmpBuffer1RowNum * per_block(request.width());
}

Request transpose_request(const char* function, const ge::Shape& shape, int64_t width,
                          int64_t kind) {
    const bool is_matrix = kind == 7 || kind == 16 || (kind == 13 && shape.GetDimNum() == 2);
    Request request(function, shape,
                    is_matrix  ? 2
                    : kind < 7 ? 4
                               : 3,
                    width, {kind < 13 ? 2 : 1, 2, 4});
    request.require((kind >= 1 && kind <= 7) || (kind >= 13 && kind <= 16), "there is no kind ",
                    kind, ". Use one of 1 to 7, or on the 950 one of 13 to 16.");
    return request;
}

// The tiling's fields, in order. The shape is [B, N, S, D].
std::array<int64_t, 18> head_parameters(const Request& request, int64_t kind, int64_t space) {
    const int64_t block = per_block(request.width()), halves = 16 / block;
    const int64_t b = request[0], n = request[1], depth = request[3], h = n * depth;
    const int64_t s = round_up(request[2], 16), d = round_up(depth, 16), wide = round_up(h, 16);
    if (kind <= 2) {
        const int64_t room = space / request.width() / 256 * 256, rounds = s * 16 / room;
        return {block,
                b,
                n,
                d,
                s,
                d / 16,
                room,
                room / 16,
                s * 16,
                rounds,
                s * 16 % room,
                s * d,
                n * s * d,
                n * d,
                n * 16,
                room / 16 * rounds * n * d};
    }
    if (kind == 3) {
        return {block, b,      n, depth,     halves, h,          wide / 16, s / 16,  wide,
                s,     d / 16, d, d - depth, s * 16, n * d / 16, n * d * s, wide * s};
    }
    if (kind == 4) {
        return {block,  b,      n,         depth,     h,        wide / 16,
                s / 16, d / 16, d,         d - depth, s * 16,   n * d / 16,
                s * d,  d * 16, d * block, n * d * s, wide * s, halves};
    }
    return {block, b,      n,         depth,        h,         wide / 16, s / 16, d / 16,
            wide,  s * 16, wide * 16, wide * block, n * d * s, wide * s,  halves};
}

}  // namespace

void GetPadMaxMinTmpSize(const ge::Shape& shape, uint32_t width, uint32_t& most, uint32_t& least) {
    const Request request(__func__, shape, 2, width);
    request.give(scratch::padding(request.of(), request.table()), most, least);
}

void PadTilingFunc(const ge::Shape& shape, const ge::Shape& origin, uint32_t space, uint32_t width,
                   tiling::PadTiling& t) {
    t = {};
    Request request(__func__, shape, 2, width);
    request.require_shape(origin, 2);
    if (!request.require_space(space, scratch::padding(request.of(), request.table()).least))
        return;
    split_space(t, request, space);
    const int64_t block = per_block(width), count = request[0] * request[1];
    t.srcOriWidth = origin.GetDim(1);
    t.widthWithoutLastBlock = t.srcWidth - block;
    t.blocksPerRow = t.srcWidth / block;
    t.heightTiling = UINT8_MAX;
    t.heightFractal = t.srcHeight / t.heightTiling;
    t.heightFractalTail = t.srcHeight % t.heightTiling;
    t.mainLoopOffset = t.heightTiling * t.srcWidth;
    t.tailBlockOffset = t.heightFractal * t.mainLoopOffset + t.widthWithoutLastBlock;
    t.widthFractal = t.srcWidth / t.widthTiling;
    t.widthFractalTail = t.srcWidth % t.widthTiling;
    t.widthFractalTailAlingned = round_up(t.widthFractalTail, block);
    t.brcbTiling = t.widthTiling;
    t.brcbFractal = count / t.brcbTiling;
    t.brcbFractalTail = count % t.brcbTiling;
    t.maxRepeatTimes = UINT8_MAX - 1;
    t.brcbTilingRepeatTimes = t.brcbTiling / 8 / t.maxRepeatTimes;
    t.brcbTilingRepeatTimesTail = t.brcbTiling / 8 % t.maxRepeatTimes;
    t.brcbFractalTailRepeatTimes = t.brcbFractalTail / 8 / t.maxRepeatTimes;
    t.brcbFractalTailRepeatTimesTail = t.brcbFractalTail / 8 % t.maxRepeatTimes;
}

void GetUnPadMaxMinTmpSize(const PlatformAscendC& platform, const ge::Shape& shape, uint32_t width,
                           uint32_t& most, uint32_t& least) {
    const Request request(__func__, shape, 2, width);
    request.give(scratch::unpadding(request.of(platform), request.table()), most, least);
}

void UnPadTilingFunc(const ge::Shape& shape, uint32_t space, uint32_t width,
                     tiling::UnPadTiling& t) {
    t = {};
    const Request request(__func__, shape, 2, width);
    if (!request) return;
    split_space(t, request, space);
    if (t.widthTiling == 0) return;  // Only the 310P needs any space.
    t.widthFractal = ceil_div(t.srcWidth, t.widthTiling);
    t.widthFractalTail = t.srcWidth - (t.widthFractal - 1) * t.widthTiling;
}

void GetBroadCastMaxMinTmpSize(const PlatformAscendC& platform, const ge::Shape& src,
                               const ge::Shape& dst, uint32_t width, bool, uint32_t& most,
                               uint32_t& least) {
    const Request from(__func__, src, 0, width, {1, 2, 4, 8});
    const Request to(__func__, dst, src.GetDimNum(), from.width(), {1, 2, 4, 8});
    (from ? to : from)
        .give(scratch::broadcasting(to.of(platform), to.table(), from.table()), most, least);
}

void GetTransposeMaxMinTmpSize(const ge::Shape& shape, uint32_t width, uint32_t kind,
                               uint32_t& most, uint32_t& least) {
    const Request request = transpose_request(__func__, shape, width, kind);
    request.give(scratch::transposing(request.of(), kind, request ? shape.GetDim(2) : 0), most,
                 least);
}

void GetTransposeTilingInfo(const ge::Shape& shape, uint32_t space, uint32_t width, uint32_t kind,
                            tiling::ConfusionTransposeTiling& t) {
    t = {};
    Request request = transpose_request(__func__, shape, width, kind);
    if (!request.require_space(space, scratch::transposing(request.of(), kind, 0).least)) return;
    const int64_t first = request[0], second = request[1], block = per_block(width);
    std::array<int64_t, 18> values{1, first, second};
    if (kind < 7) values = head_parameters(request, kind, space);
    if (kind == 7) values = {block, first, second, first / 16, first, second / block};
    if (shape.GetDimNum() == 3) values = {first, second, request[2]};
    uint32_t fields[18];
    static_assert(sizeof fields == sizeof t);
    std::copy(values.begin(), values.end(), fields);
    std::memcpy(static_cast<void*>(&t), fields, sizeof t);
}

void GetConfusionTransposeMaxMinTmpSize(const ge::Shape& shape, uint32_t width, uint32_t kind,
                                        uint32_t& most, uint32_t& least) {
    GetTransposeMaxMinTmpSize(shape, width, kind, most, least);
}

void GetConfusionTransposeTilingInfo(const ge::Shape& shape, uint32_t space, uint32_t width,
                                     uint32_t kind, tiling::ConfusionTransposeTiling& t) {
    GetTransposeTilingInfo(shape, space, width, kind, t);
}

void GetConfusionTransposeOnlyTilingInfo(const ge::Shape& shape, uint32_t space, uint32_t width,
                                         tiling::ConfusionTransposeTiling& t) {
    GetTransposeTilingInfo(shape, space, width, 7, t);
}

bool GetTransDataMaxMinTmpSize(const PlatformAscendC&, const ge::Shape& src, const ge::Shape& dst,
                               TensorDataType type, const TransDataConfig& config, uint32_t& most,
                               uint32_t& least) {
    const bool to_plain = config.dstFormat == DataFormat::NCDHW;
    const DataFormat other = to_plain ? config.srcFormat : config.dstFormat;
    const bool fractal = other == DataFormat::FRACTAL_Z_3D;
    Request r(__func__, to_plain ? dst : src, 5, host::bytes_in(type), {2});
    r.require(
        (to_plain || config.srcFormat == DataFormat::NCDHW) &&
            (fractal || other == DataFormat::NDC1HWC0),
        "these formats do not convert. Make one NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D.");
    return r.give(scratch::converting(r[0], r[1], r[2], r[3] * r[4], fractal, to_plain), most,
                  least);
}

}  // namespace AscendC
