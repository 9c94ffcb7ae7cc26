// How a kernel starts its Matmul objects, which ASCENDC_CUBE_ONLY changes.
#pragma once

#include "asc_model/matmul_configs.h"
#include "kernel_operator.h"

namespace matmul = AscendC;

namespace asc_model {

// Whether this core is one of those that call Matmul.
ASC_MODEL_API bool join_matmul(Site, const void* workspace, bool cube_only) noexcept;

inline void init_matmuls(Site) {}

template <typename Object>
void init_matmuls(Site, Object&) {}

template <typename Object, typename... Others>
void init_matmuls(Site site, Object& object, const TCubeTiling* tiling, Others&&... others) {
    object.Init(tiling, site);
    init_matmuls(site, others...);
}

}  // namespace asc_model

#ifdef ASCENDC_CUBE_ONLY
#define ASC_MODEL_CUBE_ONLY true
#else
#define ASC_MODEL_CUBE_ONLY false
#endif

// The cube core of a mixed kernel has nothing left to do: its work is done in the callers' calls.
#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                                                   \
    static_cast<void>(static_cast<AscendC::TPipe*>(pipe));                                        \
    if (!asc_model::join_matmul(asc_model::Site::here(), workspace, ASC_MODEL_CUBE_ONLY)) return; \
    asc_model::init_matmuls(asc_model::Site::here(), __VA_ARGS__)
#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ
