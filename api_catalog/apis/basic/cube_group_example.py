"""Sets aside the start of a workspace for the kernel, and leaves the rest to the groups' queues."""

import numpy as np

import asc


@asc.jit(kernel_type=asc.KernelType.MIX_AIC_1_2)
def reserve(workspace: asc.GlobalAddress) -> None:
    queues = asc.KfcWorkspace(workspace)
    queues.update_kfc_workspace(1024)  # The groups themselves need C++.


assert ".UpdateKfcWorkspace(1024);" in reserve.emit(np.zeros(1 << 20, np.uint8))
