"""Repeats one copy in a loop, to take the first 32 elements of each of four rows."""

import numpy as np

import asc


@asc.jit(soc="950")
def crop(y: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    tile = asc.LocalTensorAuto(asc.float32, 4 * 32)
    rows = asc.LoopModeParams(
        loop1_size=4, loop2_size=1, loop1_src_stride=512, loop1_dst_stride=128
    )
    asc.set_loop_mode_para(rows, asc.DataCopyMVType.OUT_TO_UB)
    asc.data_copy(tile, x, 32)
    asc.reset_loop_mode_para(asc.DataCopyMVType.OUT_TO_UB)
    asc.data_copy(y, tile, 4 * 32)


x, y = np.ones((4, 128), np.float32), np.zeros((4, 32), np.float32)
assert "AscendC::SetLoopModePara(" in crop.emit(y, x)
