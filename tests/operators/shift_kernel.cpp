// The kernel of the operator Shift.
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void shift(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA(data, tiling);
    AscendC::GlobalTensor<DTYPE_X> from, to;
    from.SetGlobalBuffer(reinterpret_cast<__gm__ DTYPE_X*>(x));
    to.SetGlobalBuffer(reinterpret_cast<__gm__ DTYPE_Y*>(y));
#if ORIG_DTYPE_X == DT_INT8
    const int factor = -1;
#else
    const int factor = TILING_KEY_IS(1) ? 2 : 1;
#endif
    for (int i = 0; i < data.numbers[0]; ++i) to.SetValue(i, factor * (from.GetValue(i) + data.numbers[1]));
}
