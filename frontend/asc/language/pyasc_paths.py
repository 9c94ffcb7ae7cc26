"""Lets a program import a name from the module that pyasc defines it in."""

import operator
import sys
from types import ModuleType
from typing import Any, Self

_SUBMODULES = {
    "asc.language": "basic fwk",
    "asc.language.basic": """
        block_sync cache common data_copy determine_compute_sync dump_tensor fixpipe list_tensor mm
        proposal scalar set_atomic sys_var vec_binary vec_binary_scalar vec_brcb vec_cmpsel
        vec_duplicate vec_gather vec_gather_mask vec_reduce vec_scatter vec_ternary_scalar
        vec_transpose vec_unary vec_vconv
    """,
    "asc.language.core": "aipp_types enums memory_allocator ops tensor types utils",
    "asc.language.fwk": "tpipe",
    "asc.language.adv": "activation math normalization quantization sort tiling types",
    "asc.lib.host": "wrappers",
}


def register(module: ModuleType, *packages: str) -> None:
    """Makes `module`, which has all their names, stand for pyasc's submodules of the packages."""
    for package in packages:
        for name in _SUBMODULES[package].split():
            sys.modules[f"{package}.{name}"] = module


class TensorShape(tuple[int, ...]):
    """The lengths of a tensor, given one by one or as a sequence."""

    __slots__ = ()

    def __new__(cls, *dims: Any) -> Self:
        is_whole = len(dims) == 1 and not hasattr(dims[0], "__index__")
        return super().__new__(cls, map(operator.index, (dims[0] or ()) if is_whole else dims))


class _NoBuilder:
    def __getattr__(self, name: str) -> object:
        raise AttributeError(
            f"global_builder.{name} is a part of pyasc's compiler. For the IR, call kernel.ir(...)."
        )


global_builder = _NoBuilder()
"""pyasc's own test fixtures import this name."""
