// The vector function that a core is running, if any.
#pragma once

#include <cstdint>

#include "machine/core.h"

namespace asc_model {

struct VectorFunction {
    enum class Kind : uint8_t { None, Simd, Simt };

    Kind kind = Kind::None;
    int depth = 0;        // Of SIMD scopes. One vector function may have another inlined.
    uint32_t serial = 0;  // Counts those that have started.
    // Sees each element that a thread reaches through a pointer, before it does.
    void (*watch)(const Instruction&, const struct Operand&, const void* written) = nullptr;

    static VectorFunction& of(Core& core) { return core.globals.state<VectorFunction>(); }
};

}  // namespace asc_model
