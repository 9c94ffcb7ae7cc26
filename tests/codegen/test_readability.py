"""The emitted C++ is what an author would have written."""

import numpy as np

import asc
from asc_ir.text import parse_module, print_module


@asc.jit
def split(n, parts: asc.ConstExpr[int]):
    return n // parts, n % parts


@asc.jit
def example(x: asc.GlobalAddress, n: int, scale: float):
    values = asc.GlobalTensor()
    values.set_global_buffer(x + n)
    total = 0
    for i in range(n):
        row, column = split(i, 4)
        if column == 3 and scale > 0:
            continue
        elif row > 9 or not column:  # noqa: RET507
            total -= values.get_value(i) * scale
        else:
            break
    while n > 1:
        n >>= 1
    values.set_value(0, total if n else 1)


EXPECTED = """\
#include "kernel_operator.h"

__aicore__ inline void split(int32_t n, int32_t& result, int32_t& result_1) {
    result = n / 4;
    result_1 = n % 4;
}

extern "C" __global__ __aicore__ void example(__gm__ float* x, int32_t n, float scale) {
    AscendC::GlobalTensor<float> values;
    values.SetGlobalBuffer(x + n);
    float total = 0.0f;
    for (int32_t i = 0; i < n; ++i) {
        int32_t row;
        int32_t column;
        split(i, row, column);
        if (column == 3 && scale > 0.0f) {
            continue;
        } else if (row > 9 || column == 0) {
            total -= values.GetValue(i) * scale;
        } else {
            break;
        }
    }
    while (n > 1) {
        n = n >> 1;
    }
    values.SetValue(0, n != 0 ? total : 1.0f);
}
"""
ARGUMENTS = np.zeros(1, np.float32), 1, 1.0


def test_names_loops_and_plain_division():
    assert example.emit(*ARGUMENTS) == EXPECTED


def test_the_ir_parses_back_to_itself():
    text = example.ir(*ARGUMENTS)
    assert print_module(parse_module(text)) == text
