"""The pipeline that every kernel goes through, and every pass by name."""

from xdsl.passes import ModulePass

from asc_ir.passes.remove_unused_functions import RemoveUnusedFunctions
from asc_ir.passes.simplify_division import SimplifyDivision

DEFAULT_PIPELINE: tuple[ModulePass, ...] = (RemoveUnusedFunctions(), SimplifyDivision())


def all_passes() -> dict[str, type[ModulePass]]:
    """Most kernels need few of the others, so those are imported only here."""
    from asc_ir.passes.assign_cores import AssignCores
    from asc_ir.passes.infer_kernel_type import InferKernelType
    from asc_ir.passes.insert_sync import InsertSync
    from asc_ir.passes.lower_tiles import LowerTiles
    from asc_ir.passes.place_buffers import PlaceBuffers
    from asc_ir.passes.simplify_tiles import SimplifyTiles
    from asc_ir.passes.split_cores import SplitCores

    of_tiles = SimplifyTiles(), AssignCores(), SplitCores(), LowerTiles()
    passes = (*DEFAULT_PIPELINE, *of_tiles, PlaceBuffers(), InsertSync(), InferKernelType())
    return {each.name: type(each) for each in passes}
