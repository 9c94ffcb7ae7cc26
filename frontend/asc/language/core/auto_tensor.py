"""Tensors whose memory and flags the compiler manages."""

from collections.abc import Iterable
from typing import Any

from asc.language.core.dtype import DataType
from asc.language.generated.basic_tensor import LocalTensor
from asc.language.semantics import semantics


class LocalTensorAuto(LocalTensor):
    """A new tensor in UB, with no queue and no `TPipe`. `shape` is a length, or several.

    Tensors that are never in use at once share memory. A kernel that makes one gets the flags that
    it needs, unless it says `insert_sync=False`.
    """

    __slots__ = ()

    def __new__(cls, dtype: DataType, shape: int | Iterable[int]) -> Any:
        # It gives a plain LocalTensor, so that a variable can hold either.
        return semantics("asc.LocalTensorAuto").make_buffer(dtype, shape)

    def __init__(self, dtype: DataType, shape: int | Iterable[int]) -> None: ...
