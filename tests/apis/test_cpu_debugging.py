"""A program in the style of CANN's CPU debugging, on the model."""

import subprocess

from cpp_rig import host_program

HOST_PROGRAM = """
#include <stdio.h>
#include "tikicpulib.h"

extern "C" __global__ __aicore__ void fill(GM_ADDR out, int32_t index) {
    AscendC::GlobalTensor<int32_t> tensor;
    tensor.SetGlobalBuffer((__gm__ int32_t*)out);
    if ASCEND_IS_AIC return;
    const int32_t value = TILING_KEY_IS(7) ? 70 : TILING_KEY_LIST(1, 2) ? 10 : 0;
    tensor.SetValue(index + 16 * AscendC::GetBlockIdx(), value + AscendC::GetTaskRatio());
}

int main() {
    auto* const out = (int32_t*)AscendC::GmAlloc(256);
    ICPU_SET_TILING_KEY(2);
    ICPU_RUN_KF(fill, 2, (uint8_t*)out, 0);
    AscendC::SetKernelMode(KernelMode::AIV_MODE);
    ICPU_SET_TILING_KEY(7);
    ICPU_RUN_KF(fill, 2, (uint8_t*)out, 0);
    printf("%d %d %d %d", out[0], out[16], out[32], out[48]);
    ICPU_RUN_KF(fill, 1, (uint8_t*)out, 64);
    AscendC::GmFree(out);
}
"""


def test_a_cpu_debugging_program_runs_under_the_checker(tmp_path):
    program = host_program(tmp_path, HOST_PROGRAM)

    def run(level):
        settings = {"ASC_CHECK": level}
        return subprocess.run([program], env=settings, capture_output=True, text=True, check=False)

    warned, stopped = run("warn"), run("error")
    assert (warned.returncode, warned.stdout, stopped.returncode) == (0, "71 71 12 12", 1)
    assert "main.cpp:10: error: out-of-bounds" in stopped.stderr
