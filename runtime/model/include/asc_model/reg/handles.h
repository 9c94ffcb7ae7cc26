// What the 950's registers hold on the model. Only the library reads or changes these fields.
#pragma once

#include <stdint.h>

#include "asc_model/site.h"

namespace asc_model {

// A bit for each byte of a vector register.
struct ByteSet {
    uint64_t words[4];
};

inline constexpr ByteSet kEveryByte{{~0ull, ~0ull, ~0ull, ~0ull}};

// It has no type, since kernels cast a reference to one register to that of another.
struct RegisterHandle {
    uint8_t bytes[256] = {};
    ByteSet undefined = kEveryByte;
};

struct MaskHandle {
    ByteSet bits = {};
    ByteSet undefined = kEveryByte;
};

struct OffsetHandle {
    int64_t bytes = 0;
};

struct LoadCursorHandle {
    // The blocks of UB at which the next load may start: after the stride, or after a register.
    int64_t blocks[2] = {-1, -1};
};

struct StoreCursorHandle {
    int64_t address = 0;  // Of the bytes that are held back.
    int32_t count = 0;
    uint32_t undefined = 0;
    uint8_t bytes[32] = {};
    Site site;
};

}  // namespace asc_model
