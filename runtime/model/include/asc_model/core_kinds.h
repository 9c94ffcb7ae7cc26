// Which cores a kernel runs on, and which kind of core this one is.
#pragma once

#include <stdint.h>

#include "asc_model/compiler.h"

enum KernelMetaType : uint8_t {
    KERNEL_TYPE_AIV_ONLY,
    KERNEL_TYPE_AIC_ONLY,
    KERNEL_TYPE_MIX_AIV_1_0,
    KERNEL_TYPE_MIX_AIC_1_0,
    KERNEL_TYPE_MIX_AIC_1_1,
    KERNEL_TYPE_MIX_AIC_1_2,
    KERNEL_TYPE_AICORE,
    KERNEL_TYPE_VECTORCORE,
    KERNEL_TYPE_MIX_AICORE,
    KERNEL_TYPE_MIX_VECTOR_CORE,
    KERNEL_TYPE_MAX,  // On the model, a kernel that names no type.
};

// The compiler driver reads these in the text, and gives the type to ASC_MODEL_EXPORT.
#define __cube__
#define __vector__
#define __mix__(cubes, vectors)
#define KERNEL_TASK_TYPE_DEFAULT(type) static_assert((type) < KERNEL_TYPE_MAX)

namespace AscendC {
inline constexpr int32_t MIX = 0;
inline constexpr int32_t AIC = 1;
inline constexpr int32_t AIV = 2;
}  // namespace AscendC

namespace asc_model {
ASC_MODEL_API int32_t core_type() noexcept;
}

// bisheng compiles a mixed kernel once for each kind of core. Here one binary serves both.
#define g_coreType (asc_model::core_type())
#define ASCEND_IS_AIC (g_coreType == AscendC::AIC)
#define ASCEND_IS_AIV (g_coreType == AscendC::AIV)
#define ASCEND_IS_NOT_AIC (g_coreType != AscendC::AIC)
#define ASCEND_IS_NOT_AIV (g_coreType != AscendC::AIV)

namespace AscendC {

enum class EngineType : int32_t { AIC = AscendC::AIC, AIV = AscendC::AIV };

template <EngineType engine, auto function, typename... Arguments>
ASC_MODEL_INLINE void Async(Arguments... arguments) {
    if (g_coreType == static_cast<int32_t>(engine)) function(arguments...);
}

}  // namespace AscendC
