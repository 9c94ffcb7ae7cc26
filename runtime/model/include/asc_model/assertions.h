// The other spellings of `ascendc_assert`. The model checks those that a build for an NPU drops.
#pragma once

#include "asc_model/hooks.h"

#undef assert
#if defined(NDEBUG)
#define assert(...) void()
#else
#define assert ascendc_assert
#endif

#define ASSERT(...) ascendc_assert((__VA_ARGS__))

// The second argument is a statement, which runs before the kernel stops.
#define ASCENDC_ASSERT(condition, ...)                               \
    do {                                                             \
        if (!(condition)) {                                          \
            __VA_ARGS__;                                             \
            asc_model::assertion_failed(ASC_MODEL_SITE, #condition); \
        }                                                            \
    } while (false)

#define KERNEL_LOG(level, format, ...) AscendC::printf(format "\n", ##__VA_ARGS__)
