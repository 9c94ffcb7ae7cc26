// The configs of Matmul that are put together from others.
#pragma once

#include "asc_model/api.h"

template <MatmulConfigMode configMode, typename... Params>
constexpr MatmulConfig GetMMConfig(const Params&... params) {
    MatmulConfig config = configMode == MatmulConfigMode::CONFIG_NORM  ? CFG_NORM
                          : configMode == MatmulConfigMode::CONFIG_MDL ? CFG_MDL
                          : configMode == MatmulConfigMode::CONFIG_SPECIALMDL
                              ? GetSpecialMDLConfig()
                              : CFG_IBSHARE_NORM;
    (params.assign_to(config), ...);
    return config;
}

namespace AscendC {

// The model needs only the shapes. It keeps one base block of each operand in L1.
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& config, int32_t = 0) {
    const auto known = [](int64_t length) { return static_cast<int32_t>(length ? length : -1); };
    MatmulApiStaticTiling tiling{};
    tiling.cfg = config;
    tiling.M = tiling.singleCoreM = known(config.singleCoreM);
    tiling.N = tiling.singleCoreN = known(config.singleCoreN);
    tiling.Ka = tiling.Kb = tiling.singleCoreK = known(config.singleCoreK);
    tiling.baseM = known(config.basicM);
    tiling.baseN = known(config.basicN);
    tiling.baseK = known(config.basicK);
    tiling.depthA1 = tiling.depthB1 = tiling.stepM = tiling.stepN = 1;
    tiling.stepKa = tiling.stepKb = tiling.dbL0A = tiling.dbL0B = tiling.dbL0C = 1;
    tiling.isBias = config.enableSetBias;
    return tiling;
}

}  // namespace AscendC
