// How a kernel starts its Matmul objects, which ASCENDC_CUBE_ONLY changes.
#pragma once

#include "asc_model/matmul_configs.h"
#include "kernel_operator.h"

namespace AscendC {

// CANN's name for a Matmul whose calls the cube core makes itself.
template <class A, class B, class C, class Bias = C, const auto& Config = CFG_NORM,
          class Callbacks = MatmulCallBackFunc<>,
          template <const auto&, typename...> class Policy = Impl::Detail::MatmulPolicy>
using MatmulImpl = Matmul<A, B, C, Bias, Config, Callbacks, Policy>;

}  // namespace AscendC

namespace matmul = AscendC;

namespace asc_model {

// Whether this core is one of those that call Matmul.
ASC_MODEL_API bool join_matmul(Site, const void* workspace, bool cube_only,
                               const MatmulHandle& first) noexcept;

// asc-cc looks for this name in the preprocessor's output.
inline constexpr bool kCubeOnly = true;

inline void init_matmuls(Site) {}

template <typename Object>
void init_matmuls(Site, Object&) {}

template <typename Object, typename... Others>
void init_matmuls(Site site, Object& object, const TCubeTiling* tiling, Others&&... others) {
    object.Init(tiling, site);
    init_matmuls(site, others...);
}

template <typename Object, typename... Others>
bool register_matmuls(Site site, const void* workspace, bool cube_only, Object& first,
                      Others&&... others) {
    if (!join_matmul(site, workspace, cube_only, first)) return false;
    init_matmuls(site, first, others...);
    return true;
}

}  // namespace asc_model

#ifdef ASCENDC_CUBE_ONLY
#define ASC_MODEL_CUBE_ONLY asc_model::kCubeOnly
#else
#define ASC_MODEL_CUBE_ONLY false
#endif

// A cube core that serves its vector cores has nothing left to do: its work is done in their calls.
#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                                               \
    static_cast<void>(static_cast<AscendC::TPipe*>(pipe));                                    \
    if (!asc_model::register_matmuls(asc_model::Site::here(), workspace, ASC_MODEL_CUBE_ONLY, \
                                     __VA_ARGS__))                                            \
    return
#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ
