"""The second release: aclnnScaleV1 takes the factor, and aclnnScaleV2 a bias too."""

from typing import Any

from scale_kernel import scale_kernel, tiling_for

import asc
from asc import opdef
from asc.opdef import OPTIONAL


def tiling(x: Any, bias: Any, factor: Any, platform: Any) -> opdef.Tiling:
    if bias is not None and bias.shape != x.shape:
        raise ValueError("the bias has not the shape of x.")
    return tiling_for(x, platform, factor)


op = opdef.OpDef("Scale")
op.input("x").data_type([asc.float32, asc.float16])
op.input("bias").param_type(OPTIONAL).version(2).follow("x")
op.attr("factor").attr_type(OPTIONAL).float(2.0).version(1)
op.output("y").follow("x")
op.ai_core().set_kernel(scale_kernel).set_tiling(tiling)
