// What the objects of Ascend C hold on the model. Only the library reads or changes these fields.
#pragma once

#include <stdint.h>

namespace asc_model {

inline constexpr int kNone = -1;

// Addresses and sizes are in bytes.
struct LocalHandle {
    int64_t address = 0;
    int64_t begin = 0;  // The bounds of the tensor or buffer that this one is a part of.
    int64_t end = 0;
    int64_t size = 0;
    uint32_t lease = 0;      // Which allocation of the buffer this is.
    int16_t buffer = kNone;  // Its index in the core's pool, if it came from there.
    int8_t position = kNone;
    int8_t memory = kNone;
};

struct GlobalHandle {
    int64_t address = 0;  // From the start of the region.
    int64_t size = 0;
    int32_t region = kNone;
};

// A TQue, TQueBind or TBuf.
struct QueueHandle {
    int32_t queue = kNone;
    uint32_t pool = 0;  // Which life of the core's pool it belongs to.
};

// The state of a TPipe is the core's own.
struct PipeHandle {};

}  // namespace asc_model
