// What a LocalTensor holds on the model. It stands apart, because some structs hold tensors.
#pragma once

#include <stdint.h>

namespace asc_model {

inline constexpr int kNone = -1;

struct ShapeHandle;

// Addresses and sizes are in bytes.
struct LocalHandle {
    int64_t address = 0;
    int64_t begin = 0;  // The bounds of the tensor or buffer that this one is a part of.
    int64_t end = 0;
    int64_t size = 0;
    uint32_t lease = 0;      // Which allocation of a queue's buffer this is, or zero.
    int16_t buffer = kNone;  // Its index in the core's pool, if it came from there.
    int8_t position = kNone;
    int8_t memory = kNone;
    const ShapeHandle* shape = nullptr;  // The core keeps it.
};

}  // namespace asc_model
