// What TPipe, the queues and the end of a kernel share.
#pragma once

#include <string>

#include "asc_model/handles.h"
#include "machine/core.h"

namespace asc_model {

// A tensor over the whole of a buffer of the core's pool.
LocalHandle tensor_over(const BufferPool&, int buffer);

// The author's name for the queue or TBuf that a buffer belongs to, in backticks.
std::string name_buffer(const Core&, const Buffer&);

// A line for each queue and TBuf in a memory, with its position, buffers and bytes.
std::string tabulate_buffers(const Core&, Memory);

// Warns of the tensors that were never freed.
void check_leaks(Core&);

}  // namespace asc_model
