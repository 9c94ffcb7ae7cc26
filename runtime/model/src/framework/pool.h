// What TBufPool and custom pools share.
#pragma once

#include "instruction/instruction.h"
#include "machine/buffer_pool.h"

namespace asc_model {

// Stops the kernel unless the pool has memory to hand out.
Pool& open_pool(const Instruction&, const PoolHandle&);

// Gives a run of a pool's buffers to a queue, or one to a TBuf. They have no bytes yet.
void hand_over(const Instruction&, int first, int64_t count, QueueHandle&);
void hand_over(const Instruction&, int first, int64_t count, BufferHandle&);

namespace pool {
void reset(Instruction&, PoolHandle&);
}

}  // namespace asc_model
