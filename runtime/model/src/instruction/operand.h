// A tensor as one instruction uses it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "asc_model/handles.h"
#include "instruction/footprint.h"

namespace asc_model {

struct Region;

// A name as C++ and Python spell it.
struct Name {
    const char* cpp;
    const char* python;
};

enum class Access : uint8_t { Read, Write, Update, Atomic };

constexpr const char* verb_of(Access access) { return access == Access::Read ? "reads" : "writes"; }

// What the catalog says of a parameter.
struct Parameter {
    static constexpr int kSelf = -1;
    static constexpr int kNoArgument = -2;  // For a tensor that a register points at.

    Name name;
    int position;  // Among the arguments of the C++ call, or kSelf for the object of a method.
    Access access = Access::Read;
    unsigned memories = ~0u;  // A bit for each memory that it may live in.
    bool uncached = false;    // The scalar unit reaches it by a pointer, past its cache.
};

constexpr unsigned only_in(Memory memory) { return 1u << index(memory); }

// An argument that is not bound yet, because its footprint depends on data.
struct Tensor {
    const Parameter& parameter;
    const LocalHandle& handle;
    DType dtype;
};

// The same, in global memory.
struct GmTensor {
    const Parameter& parameter;
    const GlobalHandle& handle;
    DType dtype;
};

struct Operand {
    const Parameter* parameter;
    DType dtype;
    Access access;
    Memory memory;
    int64_t address;       // Of the first element, from the start of its memory or GM region.
    const Region* region;  // Null unless it touches bytes of GM.
    Footprint footprint;
    Range extent;  // The hull of the footprint, counted as `address` is.

    // The first element. The whole footprint is safe to touch through it. It is null for a GM
    // tensor that strays out of its region, which only `read` and `write` can serve.
    std::byte* data;
    bool overruns;  // Whether a local footprint leaves the tensor that it belongs to.

    // The item of a lane.
    std::byte* at(int64_t repeat, int lane) const {
        return data + footprint.map.offset(repeat, lane);
    }

    // Copy bytes of the footprint out or in. A stray byte reads as zero, and is not written.
    void read(Range bytes, std::byte* to) const;
    void write(Range bytes, const std::byte* from) const;
};

// An instruction has room for many, and must not pay to initialise those that it does not use.
static_assert(std::is_trivial_v<Operand>);

}  // namespace asc_model
