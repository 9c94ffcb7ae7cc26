// What a Matmul holds on the model. The rest of its state is the core's.
#pragma once

#include "asc_model/api_types.h"
#include "asc_model/compiler.h"
#include "asc_model/matmul_policies.h"

// A field of the tiling that is not known at compile time is -1.
struct MatmulApiStaticTiling : TCubeTiling {
    MatmulConfig cfg = CFG_NORM;
};

namespace AscendC {

template <TPosition position, TPosition indices, CubeFormat order, typename Element,
          bool turned = false, LayoutMode axes = LayoutMode::NONE, bool shared = false>
struct SparseMatmulType : MatmulType<position, order, Element, turned, axes, shared> {
    static constexpr TPosition indexPosition = indices;
};

}  // namespace AscendC

namespace asc_model {

template <typename Type, typename = const AscendC::TPosition>
inline constexpr bool has_indices = false;
template <typename Type>
inline constexpr bool has_indices<Type, decltype(Type::indexPosition)> = true;

struct MatmulHandle {
    using Type = AscendC::MatmulTypeFields;

    constexpr MatmulHandle(const Type& left, const Type& right, const Type& result,
                           const Type& bias, const MatmulConfig& config, bool is_sparse,
                           Policy policy)
        : types{&left, &right, &result, &bias},
          settings(&config),
          is_sparse(is_sparse),
          policy(policy) {}
    constexpr MatmulHandle(const Type& left, const Type& right, const Type& result,
                           const Type& bias, const MatmulApiStaticTiling& tiling, bool is_sparse,
                           Policy policy)
        : types{&left, &right, &result, &bias},
          settings(&tiling.cfg),
          static_tiling(&tiling),
          is_sparse(is_sparse),
          policy(policy) {}

    const Type* types[4];
    const MatmulConfig* settings;
    const TCubeTiling* static_tiling = nullptr;
    bool is_sparse;
    Policy policy;
    int32_t state = kNone;
};

}  // namespace asc_model
