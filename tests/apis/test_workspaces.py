"""The system's workspace, and the author's that follows it."""

import numpy as np
import pytest
from findings import fault
from kernel_parts import view

import asc


@pytest.mark.parametrize(("soc", "reserved"), [("Ascend910B1", 16 << 20), ("Ascend310P3", 2 << 20)])
def test_the_authors_workspace_follows_the_systems(soc, reserved):
    @asc.jit(check="error", soc=soc)
    def kernel(workspace, other, forced):
        view(asc.get_user_workspace(workspace)).set_value(0, 1)
        asc.set_sys_workspace(workspace)
        asc.set_sys_workspace(other)
        view(asc.get_sys_workspace()).set_value(0, 2)
        view(asc.get_user_workspace(other).reinterpret_cast(asc.int32)).set_value(1, 3)
        if forced:
            asc.set_sys_workspace_force(other)
            view(asc.get_user_workspace(workspace)).set_value(0, 5)

    workspace, other = np.zeros(reserved // 4 + 2, np.int32), np.zeros(8, np.uint8)
    kernel[1](workspace, other, False)
    assert (workspace[0], *workspace[-2:], other[0]) == (2, 1, 3, 0)
    with fault(
        "out-of-bounds", f"workspace of 8 bytes, but the system's part alone has {reserved}"
    ):
        kernel[1](workspace, other, True)
