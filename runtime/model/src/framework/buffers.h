// What TPipe, the queues and the end of a kernel share.
#pragma once

#include <string>

#include "asc_model/handles.h"
#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model {

// A tensor over the whole of a buffer of the core's pool.
LocalHandle tensor_over(const BufferPool&, int buffer);

// The author's name for the queue or TBuf that a buffer belongs to, in backticks.
std::string name_buffer(const Core&, const Buffer&);

// A line for each queue, TBuf and pool that has a part of a memory, or of one pool.
std::string tabulate_buffers(const Core&, Memory, int pool = kNone);

// Takes the next bytes of a memory for the TPipe, or stops the kernel if they do not fit.
Range take_bytes(const Instruction&, Memory, int64_t bytes);

// The position that the buffers of a queue lie in.
AscendC::TPosition home_of(const Instruction&, const QueueHandle&);

// The UB that the TPipe has not handed out. PopStackBuffer gives it, and the high-level APIs work
// in it.
LocalHandle stack_buffer(const Instruction&, AscendC::TPosition = AscendC::TPosition::VECCALC);

// Makes the producer of each freed buffer among these wait for its consumer.
void await_freed(Core&, int first, int count);

// Warns of a tensor that was never freed, or of all of them.
void check_leak(Core&, const Buffer&);
void check_leaks(Core&);

}  // namespace asc_model
