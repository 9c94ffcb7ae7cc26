// What the objects of Ascend C hold on the model. Only the library reads or changes these fields.
#pragma once

#include <stdint.h>

#include "asc_model/api_types.h"
#include "asc_model/compiler.h"
#include "asc_model/local_handle.h"
#include "asc_model/matmul.h"

namespace asc_model {

struct GlobalHandle {
    int64_t address = 0;  // From the start of the region.
    int64_t size = 0;
    int32_t region = kNone;
    const ShapeHandle* shape = nullptr;  // The core keeps it.
};

// A ShapeInfo. Kernels use these fields too, so they have Ascend C's names.
struct ShapeHandle {
    static constexpr int kMaxRank = 8;

    uint8_t shapeDim = 0;
    uint8_t originalShapeDim = 0;
    uint32_t shape[kMaxRank] = {};
    uint32_t originalShape[kMaxRank] = {};
    AscendC::DataFormat dataFormat = AscendC::DataFormat::ND;
};

// A ListTensorDesc.
struct ListHandle {
    GlobalHandle words;
    int64_t rank = 0;
    int64_t count = 0;
    int64_t addresses = 0;  // The word at which they start.
};

// A TensorDesc.
struct ListEntryHandle {
    uint64_t* shape = nullptr;  // The kernel's own array.
    int64_t rank = 0;
    int64_t index = 0;
    uint64_t address = 0;
};

struct GroupBarrierHandle {
    GlobalHandle workspace;
    int32_t arrivers = 0;
    int32_t waiters = 0;
    int32_t rounds = 0;  // That this core has entered.
    bool has_arrived = false;
};

// A TQue or a TQueBind.
struct QueueHandle {
    constexpr QueueHandle(AscendC::TPosition source, AscendC::TPosition target, int32_t depth)
        : source(source), target(target), slots(depth) {}

    AscendC::TPosition source;
    AscendC::TPosition target;
    int32_t slots;  // Not `depth`, which would hide the template parameter of a derived class.
    int32_t queue = kNone;
    uint32_t life = 0;  // Which life of the core's pool it belongs to.
};

// A TBuf.
struct BufferHandle {
    constexpr BufferHandle(AscendC::TPosition position) : position(position) {}

    AscendC::TPosition position;
    int32_t buffer = kNone;
    uint32_t life = 0;
};

// A TPipe. Its state is the core's own, and ends with it.
struct PipeHandle {
    ASC_MODEL_API PipeHandle();
    ASC_MODEL_API ~PipeHandle();

    bool destroyed = false;
};

// A TBufPool.
struct PoolHandle {
    constexpr PoolHandle(AscendC::TPosition position, int32_t slots)
        : position(position), slots(slots) {}
    ASC_MODEL_API ~PoolHandle();

    AscendC::TPosition position;
    int32_t slots;
    int32_t pool = kNone;
    uint32_t life = 0;
};

// A LocalMemAllocator.
struct AllocatorHandle {
    constexpr AllocatorHandle(AscendC::Hardware memory) : memory(memory) {}

    AscendC::Hardware memory;
    int64_t next = 0;
};

// A TQueSync.
struct FlagsHandle {
    constexpr FlagsHandle(pipe_t setter, pipe_t waiter) : setter(setter), waiter(waiter) {}

    pipe_t setter;
    pipe_t waiter;
};

// The positions that data comes from and goes to, for a queue at `position`.
constexpr AscendC::TPosition queue_source(AscendC::TPosition position) {
    using P = AscendC::TPosition;
    switch (position) {
        case P::A1:
        case P::B1:
        case P::C1:
        case P::VECIN:
            return P::GM;
        case P::A2:
            return P::A1;
        case P::B2:
        case P::C2PIPE2GM:
            return P::B1;
        case P::C2:
            return P::C1;
        case P::SPM:
            return P::VECOUT;
        default:
            return position;
    }
}

constexpr AscendC::TPosition queue_target(AscendC::TPosition position) {
    using P = AscendC::TPosition;
    switch (position) {
        case P::CO1:
            return P::CO2;
        case P::CO2:
        case P::VECOUT:
        case P::SPM:
            return P::GM;
        default:
            return position;
    }
}

}  // namespace asc_model
