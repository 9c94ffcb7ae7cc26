"""The pipeline that every kernel goes through, and every pass by name."""

from xdsl.passes import ModulePass

from asc_ir.passes.remove_unused_functions import RemoveUnusedFunctions
from asc_ir.passes.simplify_division import SimplifyDivision

DEFAULT_PIPELINE: tuple[ModulePass, ...] = (RemoveUnusedFunctions(), SimplifyDivision())


def all_passes() -> dict[str, type[ModulePass]]:
    """Most kernels need few of the others, so those are imported only here."""
    from asc_ir.passes.infer_kernel_type import InferKernelType
    from asc_ir.passes.insert_sync import InsertSync
    from asc_ir.passes.place_buffers import PlaceBuffers

    passes = (*DEFAULT_PIPELINE, PlaceBuffers(), InsertSync(), InferKernelType())
    return {each.name: type(each) for each in passes}
