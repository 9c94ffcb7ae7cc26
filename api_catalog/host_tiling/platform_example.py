"""Chooses the blocks and the tile of an element-wise kernel from what the chip has."""

from asc.lib import host

platform = host.get_ascendc_platform()  # That of `set_platform`: at first an Ascend910B1.
blocks = platform.get_core_num_aiv()
ub_bytes = platform.get_core_mem_size(host.CoreMemType.UB)
buffer_bytes = ub_bytes // (3 * 2)  # Three operands, each with two buffers.
tile = buffer_bytes // 256 * 64  # Whole repeats, of 64 float32.
assert (blocks, tile) == (48, 8128)
