// The tilings of the softmax family.
#include "tiling/request.h"

namespace AscendC {
namespace {

using namespace asc_model;
using host::Request;

// `row` is the floats that each row of a round takes.
template <typename Tiling>
void cut_into_rounds(Request& request, int64_t space, int64_t row, Tiling& tiling) {
    const auto [rows, columns] = request.table();
    tiling = request.require_space(space, 4 * row)
                 ? rounds::of<Tiling>(rows, columns, request.width(), space / (4 * row), true)
                 : Tiling{};
}

template <typename Tiling>
void tile_flash(Request request, int64_t space, Tiling& tiling, bool update = false) {
    const int64_t row = scratch::flash_row(request.table().columns, request.width(), update);
    cut_into_rounds(request, space, row, tiling);
}

}  // namespace

void SoftMaxTilingFunc(const ge::Shape& shape, uint32_t width, uint32_t space,
                       tiling::SoftMaxTiling& tiling) {
    tile_flash({__func__, shape, 0, width}, space, tiling);
}

void LogSoftMaxTilingFunc(const ge::Shape& shape, uint32_t width, uint32_t space,
                          tiling::LogSoftMaxTiling& tiling) {
    tile_flash({__func__, shape, 0, width}, space, tiling);
}

void SoftMaxFlashTilingFunc(const ge::Shape& shape, uint32_t width, uint32_t space,
                            tiling::SoftMaxTiling& tiling, bool update) {
    tile_flash({__func__, shape, 0, width}, space, tiling, update);
}

void SoftMaxFlashV2TilingFunc(const ge::Shape& shape, uint32_t width, uint32_t statistic_width,
                              uint32_t space, tiling::SoftMaxTiling& tiling, bool update,
                              bool basic, bool packed) {
    tiling = {};
    Request request(__func__, shape, 0, width);
    if (!request.require_width(statistic_width)) return;
    const scratch::Table src = request.table();
    const auto need = scratch::flash_v2(request.of(), src, statistic_width, update, basic, packed);
    if (!request.require_space(space, need.least)) return;
    tiling = rounds::flash_v2<tiling::SoftMaxTiling>(src.rows, src.columns, width, statistic_width,
                                                     space, basic, false, packed);
}

void SoftMaxFlashV3TilingFunc(const ge::Shape& shape, uint32_t width, uint32_t statistic_width,
                              uint32_t space, tiling::SoftMaxTiling& tiling, bool, bool) {
    Request request(__func__, shape, 0, statistic_width);
    request.require_width(width);
    const int64_t row = scratch::flash_v3_row(request.table().columns, request.width());
    cut_into_rounds(request, space, row, tiling);
}

void SoftMaxGradTilingFunc(const ge::Shape& shape, uint32_t width, uint32_t space,
                           tiling::SoftMaxTiling& tiling, bool front) {
    Request request(__func__, shape, 0, width);
    const int64_t row =
        scratch::softmax_gradient_row(request.table().columns, request.width(), front);
    cut_into_rounds(request, space, row, tiling);
}

bool IsBasicBlockInSoftMax(tiling::SoftMaxTiling& tiling, uint32_t width) {
    return tiling.tailM == 0 && tiling.srcK % 64 == 0 && tiling.srcK < 2048 &&
           int64_t{tiling.srcK} * width >= kRepeatBytes;
}

}  // namespace AscendC
