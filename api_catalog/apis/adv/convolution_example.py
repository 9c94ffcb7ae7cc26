"""Convolves one sample on one cube core, with a tiling that CANN's host library fills in."""

import numpy as np

import asc

GM, FORMAT = asc.TPosition.GM, asc.adv.ConvFormat
IMAGE = asc.adv.ConvType(GM, FORMAT.NDC1HWC0, asc.float16)
WEIGHTS = asc.adv.ConvType(GM, FORMAT.FRACTAL_Z_3D, asc.float16)
BIAS = asc.adv.ConvType(GM, FORMAT.ND, asc.float16)


@asc.jit(kernel_type=asc.KernelType.AIC_ONLY)
def convolve(
    y: asc.GlobalTensor,
    x: asc.GlobalTensor,
    weights: asc.GlobalTensor,
    tiling: asc.adv.TConv3DApiTiling,
) -> None:
    asc.TPipe()  # The convolution takes its buffers from it.
    convolution = asc.adv.Conv3D(IMAGE, WEIGHTS, IMAGE, BIAS)
    convolution.init(tiling)
    convolution.set_input(x)
    convolution.set_weight(weights)
    convolution.set_single_output_shape(single_co=16, single_do=1, single_m=16)
    convolution.set_input_start_position(0, 0)
    convolution.iterate_all(y)
    convolution.end()


y, x, weights = np.zeros((3, 16 * 16), np.float16)
assert "convolution.IterateAll" in convolve.emit(y, x, weights, asc.adv.TConv3DApiTiling())
