"""Ascend C and Python kernels in PyTorch. PyTorch is imported when a name is first used."""

from typing import TYPE_CHECKING

from asc.lazy import export_lazily as _export_lazily

if TYPE_CHECKING:
    from asc.torch.extension import AscendExtension as AscendExtension
    from asc.torch.on_demand import load as load
    from asc.torch.operators import custom_op as custom_op
    from asc_runtime.toolchain.detection import get_npu_arch as get_npu_arch
else:
    __getattr__, __dir__, __all__ = _export_lazily(
        globals(),
        {
            "AscendExtension": "asc.torch.extension",
            "custom_op": "asc.torch.operators",
            "get_npu_arch": "asc_runtime.toolchain.detection",
            "load": "asc.torch.on_demand",
        },
    )
