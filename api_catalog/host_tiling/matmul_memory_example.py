"""Asks how much of L1 and L0C a tiling takes, to learn what is left for the kernel's own use."""

import asc
from asc.lib import host

platform, tiling = host.get_ascendc_platform(), asc.adv.TCubeTiling()
tiler = host.MatmulApiTiling(platform)
tiler.set_a_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
tiler.set_b_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16)
tiler.set_c_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT)
tiler.set_org_shape(256, 256, 256)
tiler.set_shape(256, 256, 256)
assert tiler.get_tiling(tiling) == 0

taken = host.matmul_get_tmp_buf_size_v2(tiling)
assert taken is not None
assert 0 < taken.l1_size <= platform.get_core_mem_size(host.CoreMemType.L1)
assert taken.l0c_size == tiling.base_m * tiling.base_n * 4  # One tile of float32.
