// TransData, whose shapes are layouts of any type.
#pragma once

#include "asc_model/api.h"

namespace asc_model {

struct Volume {
    int64_t n, c, d, h, w;
};

// `scratch` is null if the call has none.
ASC_MODEL_API void call_trans_data(Site, const LocalHandle& dst, const LocalHandle& src,
                                   const LocalHandle* scratch, AscendC::TransDataConfig, Volume,
                                   DType) noexcept;

// The shape of whichever side is NCDHW.
template <const AscendC::TransDataConfig& config, typename Params>
Volume volume_of(const Params& params) {
    const auto of = [](const auto& shape) {
        using AscendC::Std::get;
        return Volume{int64_t(get<0>(shape)), int64_t(get<1>(shape)), int64_t(get<2>(shape)),
                      int64_t(get<3>(shape)), int64_t(get<4>(shape))};
    };
    if constexpr (config.srcFormat == AscendC::DataFormat::NCDHW) {
        return of(params.srcLayout.GetShape());
    } else {
        return of(params.dstLayout.GetShape());
    }
}

}  // namespace asc_model

namespace AscendC {

template <typename T, typename U>
struct TransDataParams {
    T srcLayout;
    U dstLayout;
};

template <const TransDataConfig& config, typename T, typename U, typename S>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& scratch, const TransDataParams<U, S>& params,
               asc_model::Site site = asc_model::Site::here()) {
    asc_model::call_trans_data(site, dst, src, &scratch, config,
                               asc_model::volume_of<config>(params), asc_model::dtype_of<T>);
}

template <const TransDataConfig& config, typename T, typename U, typename S>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const TransDataParams<U, S>& params,
               asc_model::Site site = asc_model::Site::here()) {
    asc_model::call_trans_data(site, dst, src, nullptr, config,
                               asc_model::volume_of<config>(params), asc_model::dtype_of<T>);
}

}  // namespace AscendC
