"""The passes, by name, and the pipeline that every kernel goes through."""

from xdsl.passes import ModulePass

from asc_ir.passes.infer_kernel_type import InferKernelType
from asc_ir.passes.remove_unused_functions import RemoveUnusedFunctions
from asc_ir.passes.simplify_division import SimplifyDivision

DEFAULT_PIPELINE: tuple[ModulePass, ...] = (RemoveUnusedFunctions(), SimplifyDivision())

PASSES: dict[str, type[ModulePass]] = {
    each.name: type(each) for each in (*DEFAULT_PIPELINE, InferKernelType())
}
