"""The first release: aclnnScale doubles a tensor."""

from scale_kernel import scale_kernel, tiling_for

import asc
from asc import opdef

op = opdef.OpDef("Scale")
op.input("x").data_type([asc.float32, asc.float16])
op.output("y").follow("x")
op.ai_core().set_kernel(scale_kernel).set_tiling(lambda x, platform: tiling_for(x, platform, 2.0))
