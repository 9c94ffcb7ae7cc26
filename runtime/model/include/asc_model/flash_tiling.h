// The tiling of SoftmaxFlashV2, which a kernel may ask for at compile time.
#pragma once

#include "asc_model/api_types.h"
#include "asc_model/softmax_rounds.h"

namespace AscendC {

constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shape, uint32_t width,
                                                 uint32_t statistic_width, uint32_t space,
                                                 bool /*isUpdate*/ = false, bool basic = false,
                                                 bool nz = false, bool packed = false) {
    return asc_model::rounds::flash_v2<SoftMaxTiling>(shape.srcM, shape.srcK, width,
                                                      statistic_width, space, basic, nz, packed);
}

}  // namespace AscendC
