// What a Matmul holds on the model. The rest of its state is the core's.
#pragma once

#include "asc_model/api_types.h"
#include "asc_model/compiler.h"

// A field of the tiling that is not known at compile time is -1.
struct MatmulApiStaticTiling : TCubeTiling {
    MatmulConfig cfg = CFG_NORM;
};

namespace asc_model {

struct MatmulHandle {
    using Type = AscendC::MatmulTypeFields;

    constexpr MatmulHandle(const Type& left, const Type& right, const Type& result,
                           const Type& bias, const MatmulConfig& config)
        : types{&left, &right, &result, &bias}, settings(&config) {}
    constexpr MatmulHandle(const Type& left, const Type& right, const Type& result,
                           const Type& bias, const MatmulApiStaticTiling& tiling)
        : types{&left, &right, &result, &bias}, settings(&tiling.cfg), static_tiling(&tiling) {}

    const Type* types[4];
    const MatmulConfig* settings;
    const TCubeTiling* static_tiling = nullptr;
    int32_t state = kNone;
};

}  // namespace asc_model
