"""Sums an array over all the devices of a group."""

import numpy as np

import asc


class Tiling(asc.Struct):
    """CANN's host library fills in both parts."""

    group = asc.StructField(asc.adv.Mc2InitTiling)
    task = asc.StructField(asc.adv.Mc2CcTiling)


HALF, SUM = asc.adv.HcclDataType.HCCL_DATA_TYPE_FP16, asc.adv.HcclReduceOp.HCCL_REDUCE_SUM


@asc.jit
def all_reduce(y: asc.GlobalAddress, x: asc.GlobalAddress, n: int, tiling: Tiling) -> None:
    hccl = asc.adv.Hccl()
    hccl.init_v2(asc.get_hccl_context(0), tiling.group)
    hccl.set_cc_tiling_v2(64)  # Where `task` starts, in bytes.
    hccl.wait(hccl.all_reduce(x, y, n, HALF, SUM, commit=True))
    hccl.finalize()


x, y = np.ones(256, np.float16), np.zeros(256, np.float16)
assert "hccl.AllReduce<true>(" in all_reduce.emit(y, x, x.size, Tiling())
