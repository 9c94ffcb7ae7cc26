// The pipeline that every function of one float32 tensor shares.
#pragma once

#include "kernel_operator.h"

inline uint32_t blocks_for(int64_t length) { return length < 40 * TILE ? length / TILE + 1 : 40; }

template <typename Function>
__aicore__ inline void map_tiles(GM_ADDR x, GM_ADDR y, int64_t length) {
    AscendC::GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x, length);
    yGm.SetGlobalBuffer((__gm__ float*)y, length);

    AscendC::TPipe pipe;
    AscendC::TQue<AscendC::TPosition::VECIN, 1> inputs;
    AscendC::TQue<AscendC::TPosition::VECOUT, 1> outputs;
    pipe.InitBuffer(inputs, 2, TILE * sizeof(float));
    pipe.InitBuffer(outputs, 2, TILE * sizeof(float));

    const int64_t step = AscendC::GetBlockNum() * TILE;
    for (int64_t start = AscendC::GetBlockIdx() * TILE; start < length; start += step) {
        const int32_t count = length - start < TILE ? length - start : TILE;
        const AscendC::DataCopyExtParams burst(1, count * sizeof(float), 0, 0, 0);
        auto input = inputs.AllocTensor<float>();
        AscendC::DataCopyPad(input, xGm[start], burst, AscendC::DataCopyPadExtParams<float>());
        inputs.EnQue(input);

        input = inputs.DeQue<float>();
        auto output = outputs.AllocTensor<float>();
        Function::apply(output, input, count);
        outputs.EnQue(output);
        inputs.FreeTensor(input);

        output = outputs.DeQue<float>();
        AscendC::DataCopyPad(yGm[start], output, burst);
        outputs.FreeTensor(output);
    }
}
