"""How a function of the module is called in C++."""

from typing import NamedTuple

from xdsl.dialects.func import FuncOp

from asc_codegen.ascendc.identifiers import Identifiers, symbol
from asc_codegen.errors import EmitError
from asc_ir import types
from asc_ir.ops.control import KERNEL, MUTABLE
from asc_ir.ops.vector_functions import FUNCTION_KIND, KINDS, kind_of


class Signature(NamedTuple):
    name: str
    is_kernel: bool
    references: tuple[int, ...]
    """The arguments that are passed by reference: those it changes, and those with no copy."""
    kind: str | None
    """Such as `simd_vf`, if it runs on the vector unit."""


def signature_of(function: FuncOp, global_names: Identifiers) -> Signature:
    is_kernel = KERNEL in function.attributes
    name = function.sym_name.data
    attributes = [each.data for each in function.arg_attrs or ()]
    references = tuple(
        index
        for index, type_ in enumerate(function.function_type.inputs)
        if not types.is_copyable(type_) or (attributes and MUTABLE in attributes[index])
    )
    kind = kind_of(function)
    if kind not in (None, *KINDS):
        raise EmitError(f"{FUNCTION_KIND} is {kind}. Give one of {', '.join(KINDS)}.")
    if kind and kind.endswith("_vf"):  # It takes a copy of each struct.
        references = ()
    spelled = global_names.new(symbol(name) if is_kernel else name)
    return Signature(spelled, is_kernel, references, kind)
