// The variables and constants that are built into the device compiler.
#pragma once

#include "asc_model/api.h"
#include "asc_model/chip_table.h"

namespace asc_model {

// These are objects and no macros, since kernels often give their own variables the same names.
struct BlockIndex {
    // The two vector cores of a mixed block have the same.
    ASC_MODEL_API operator int64_t() const noexcept;
};

struct BlockCount {
    ASC_MODEL_API operator int64_t() const noexcept;
};

constexpr uint64_t memory_size(int npu_arch, int memory) {
    for (const Architecture& each : kArchitectureTable) {
        if (each.npu_arch == npu_arch) return each.memories[memory];
    }
    return 0;
}

// The bytes of the 950's UB that CANN keeps, unless a flag of the compiler gives them up.
inline constexpr uint64_t kUbOfApis = 2048, kUbOfVfStack = 6144;

}  // namespace asc_model

inline constexpr asc_model::BlockIndex block_idx;
inline constexpr asc_model::BlockCount block_num;

#if defined(__NPU_ARCH__)
constexpr uint64_t ASC_UB_SIZE = asc_model::memory_size(__NPU_ARCH__, 0)
#if __NPU_ARCH__ == 3510 && defined(__ASC_DISABLE_RESERVED_UBUF__)
                                 + asc_model::kUbOfApis
#endif
#if __NPU_ARCH__ == 3510 && defined(__ASC_DISABLE_VF_STACK_RESERVED__)
                                 + asc_model::kUbOfVfStack
#endif
    ;
constexpr uint64_t ASC_L1_SIZE = asc_model::memory_size(__NPU_ARCH__, 1);
constexpr uint64_t ASC_L0A_SIZE = asc_model::memory_size(__NPU_ARCH__, 2);
constexpr uint64_t ASC_L0B_SIZE = asc_model::memory_size(__NPU_ARCH__, 3);
constexpr uint64_t ASC_L0C_SIZE = asc_model::memory_size(__NPU_ARCH__, 4);
constexpr uint64_t ASC_BT_SIZE = asc_model::memory_size(__NPU_ARCH__, 5);
#endif
