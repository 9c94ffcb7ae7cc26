"""The softmax of each row, from reductions and functions of the vector unit.

A reduction leaves its result in UB. `get_value` has the scalar unit read it, and the kernel then
computes with it as with any Python number.
"""

import numpy as np

import asc


@asc.jit
def softmax(x: asc.GlobalAddress, rows: int, columns: asc.ConstExpr[int]) -> None:
    """A `ConstExpr` is known when the kernel is compiled, so it may size a buffer."""
    data = asc.GlobalTensor()
    data.set_global_buffer(x)
    for at in range(asc.get_block_idx(), rows, asc.get_block_num()):
        row, work = asc.LocalTensorAuto(x.dtype, columns), asc.LocalTensorAuto(x.dtype, columns)
        result = asc.LocalTensorAuto(x.dtype, 8)
        asc.data_copy(row, data[at * columns :], columns)

        asc.reduce_max(result, row, work, columns)
        asc.adds(row, row, -result.get_value(0), columns)  # Now exp cannot overflow.
        asc.exp(row, row, columns)
        asc.reduce_sum(result, row, work, columns)
        asc.muls(row, row, 1 / result.get_value(0), columns)

        asc.data_copy(data[at * columns :], row, columns)


if __name__ == "__main__":
    x = np.random.default_rng(0).normal(100, 5, (37, 512)).astype(np.float32)
    powers = np.exp(x - x.max(1, keepdims=True))
    softmax[8](x, *x.shape)
    np.testing.assert_allclose(x, powers / powers.sum(1, keepdims=True), rtol=1e-5)
    print("The softmax matches NumPy.")
