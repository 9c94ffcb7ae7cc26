"""The scalar calls that only hand-written Ascend C can make."""

import numpy as np

from asc_runtime.abi import Address
from asc_runtime.diagnostics import CheckLevel
from asc_runtime.launch import LoadedKernel
from asc_runtime.toolchain import BuildOptions, build_kernel

SOURCE = """\
#include "kernel_operator.h"
using namespace AscendC;
__aicore__ inline void count(__gm__ int32_t* cell, int32_t step) { AtomicAdd(cell, step); }
extern "C" __global__ __mix__(1, 2) void scalars(__gm__ int32_t* cells) {
    static_assert(GetDataBlockSizeInBytes() == 32);
    Async<EngineType::AIC, count>(cells, 1);
    Async<EngineType::AIV, count>(cells + 1, 1);
    DataCopyParams bursts;
    bursts.srcGap = 5;
    AtomicMax(cells + 2, bursts.srcStride);
    AtomicMax(cells + 3, NumericLimits<int16_t>::Max());
    AtomicMax(cells + 4, Cast(Cast(257.0f)));
}
"""


def test_templates_constants_and_second_names():
    soc = "Ascend950PR_9599"
    binary = build_kernel(SOURCE, ["scalars"], BuildOptions(soc=soc))
    parameters = [Address("cells", "int32")]
    kernel = LoadedKernel(binary, "scalars", parameters, soc=soc, source=SOURCE, language="c++")
    cells = np.zeros(5, np.int32)
    kernel.launch(3, None, (cells,), CheckLevel("error"))
    assert cells.tolist() == [3, 6, 5, 32767, 256]
