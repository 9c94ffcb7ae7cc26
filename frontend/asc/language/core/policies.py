"""pyasc's names for Matmul's policies, which are templates in C++."""

from enum import IntEnum


class MatmulPolicy(IntEnum):
    """`asc.adv.Matmul` takes one and, as in pyasc, always uses the first."""

    MatmulPolicy = 0
    TrianUpperMatmulPolicy = 1
    TrianLowerMatmulPolicy = 2
    NBuffer33MatmulPolicy = 3
