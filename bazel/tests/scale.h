// Device code that several targets share.
#pragma once

#include "kernel_operator.h"

__aicore__ inline void scale_in_place(GM_ADDR x, int32_t count, float factor) {
    using namespace AscendC;
    GlobalTensor<float> data;
    data.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x), count);
    LocalTensor<float> local(TPosition::VECCALC, 0, count);
    DataCopy(local, data, count);
    PipeBarrier<PIPE_ALL>();
    Muls(local, local, factor, count);
    PipeBarrier<PIPE_ALL>();
    DataCopy(data, local, count);
}
