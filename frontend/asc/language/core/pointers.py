"""Where addresses in a core's own memories come from, and the call that takes them to the 950."""

from collections.abc import Callable
from typing import Any

from asc.language.core.dtype import DataType
from asc.language.core.ir_value import LocalAddress
from asc.language.semantics import semantics

__all__ = ["address_of", "local_array", "vf_call"]


def address_of(tensor: Any, memory: str = "UB") -> Any:
    """The address of a tensor's first element. For a `LocalTensor`, `memory` is where it lies."""
    return semantics("asc.address_of").address_of(tensor, memory)


def local_array(dtype: DataType, length: int, memory: str = "UB") -> LocalAddress:
    """A new array in UB, L1, L0A, L0B, L0C or FB, which holds nothing yet.

    Like a static array in C, it is one array however often its line runs, and whichever thread
    runs it.
    """
    return semantics("asc.local_array").local_array(dtype, length, memory)


def vf_call(function: Callable[..., None], /, *args: Any, **kwargs: Any) -> None:
    """Starts an `@asc.jit(vf="simd")` or an `@asc.jit(vf="simt")` function: C++'s `asc_vf_call`.

    A SIMT function's threads come first, as a number or as a tuple of up to three. A tensor is
    passed as its address.
    """
    semantics("asc.vf_call").vf_call(function, args, kwargs)
