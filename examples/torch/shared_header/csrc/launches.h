// What the Ascend C files offer the host. They include no header of PyTorch's, so they build fast.
#pragma once

#include <cstdint>

void launch_sigmoid(void* stream, void* x, void* y, int64_t length);
void launch_square(void* stream, void* x, void* y, int64_t length);
