// The arrays that a kernel declares in its core's own memories.
#pragma once

#include <vector>

#include "machine/hardware.h"

namespace asc_model {

struct LocalArrays {
    struct Array {
        const void* key;
        Memory memory;
        Range bytes;
    };
    std::vector<Array> placed;
    // The tensors without a buffer whose addresses were taken. None lies within another.
    std::vector<Array> exposed;
};

// A kernel in C++ may write these bytes through a pointer, which no tool sees.
void note_unseen_writes(class Core&, Memory, Range bytes);

}  // namespace asc_model
