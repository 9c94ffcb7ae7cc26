// The 950's Broadcast of up to nine dimensions, whose shapes are known only at run time.
#pragma once

#include "asc_model/api.h"

namespace AscendC {

// CANN's has more, for its own loops. The shapes are all that the model needs.
struct BroadcastTiling {
    uint32_t oriRank = 0;
    uint32_t oriSrcShape[9] = {};
    uint32_t oriDstShape[9] = {};
};

}  // namespace AscendC

namespace asc_model {

// `fixed_rank` is -1 if the template does not fix it.
ASC_MODEL_API void call_broadcast_tiling(Site, int64_t fixed_rank, int64_t rank,
                                         const uint32_t* dst_shape, const uint32_t* src_shape,
                                         bool is_padded, AscendC::BroadcastTiling&) noexcept;
ASC_MODEL_API void call_broadcast(Site, const LocalHandle& dst, const LocalHandle& src,
                                  const uint32_t* dst_shape, const uint32_t* src_shape,
                                  const AscendC::BroadcastTiling&, DType) noexcept;

}  // namespace asc_model

namespace AscendC {

template <typename T, int constRank = -1, uint32_t* constDstShape = nullptr,
          uint32_t* constSrcShape = nullptr>
void GetBroadcastTilingInfo(int64_t rank, const uint32_t* dstShape, const uint32_t* srcShape,
                            bool srcInnerPad, BroadcastTiling& tiling,
                            asc_model::Site site = asc_model::Site::here()) {
    asc_model::call_broadcast_tiling(site, constRank, rank, dstShape, srcShape, srcInnerPad,
                                     tiling);
}

template <typename T, int constRank = -1, uint32_t* constDstShape = nullptr,
          uint32_t* constSrcShape = nullptr, bool constSrcInnerPad = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* dstShape,
               const uint32_t* srcShape, BroadcastTiling* tiling,
               asc_model::Site site = asc_model::Site::here()) {
    asc_model::call_broadcast(site, dst, src, dstShape, srcShape, *tiling, asc_model::dtype_of<T>);
}

}  // namespace AscendC
