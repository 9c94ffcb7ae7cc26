// The calls that a cure names, in the layer and the language that the kernel is written in.
#pragma once

#include "instruction/operand.h"
#include "machine/core.h"

namespace asc_model {

struct Cure {
    Name basic;
    Name c_layer;
};

inline std::string spell(const Core& core, const Cure& cure) {
    const Name name = core.globals.calls_c_layer ? cure.c_layer : cure.basic;
    return core.launch.spell(name.cpp, name.python);
}

namespace cures {

inline constexpr Cure kSetFlag{{"SetFlag", "asc.set_flag"},
                               {"asc_sync_notify", "asc.c.sync_notify"}};
inline constexpr Cure kWaitFlag{{"WaitFlag", "asc.wait_flag"},
                                {"asc_sync_wait", "asc.c.sync_wait"}};
inline constexpr Cure kWriteBack{{"DataCacheCleanAndInvalid", "asc.data_cache_clean_and_invalid"},
                                 {"asc_dcci_single", "asc.c.dcci_single"}};
inline constexpr Cure kLock{{"Mutex::Lock", "asc.mutex_lock"}, {"asc_lock", "asc.c.lock"}};
inline constexpr Cure kUnlock{{"Mutex::Unlock", "asc.mutex_unlock"},
                              {"asc_unlock", "asc.c.unlock"}};
inline constexpr Cure kLeaveCountMode{{"SetMaskNorm()", "asc.set_mask_norm()"},
                                      {"asc_set_mask_norm()", "asc.c.set_mask_norm()"}};
inline constexpr Cure kDisableAtomics{{"SetAtomicNone()", "asc.set_atomic_none()"},
                                      {"asc_set_atomic_none()", "asc.c.set_atomic_none()"}};

}  // namespace cures
}  // namespace asc_model
