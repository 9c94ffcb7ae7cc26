"""Describes a Python list of arrays in the layout that Ascend C's `ListTensorDesc` reads."""

import struct
from collections.abc import Sequence
from typing import Any


def is_tensor_list(value: Any) -> bool:
    """Whether an argument is a list that starts with an array. A tuple is a constant."""
    return type(value) is list and len(value) > 0 and hasattr(value[0], "__dlpack__")


def describe_list(arrays: Sequence[Any], name: str) -> bytearray:
    """The list's 64-bit words. The last are the arrays' addresses, which the launch fills in.

    All tensors of a list have one rank, so a shorter shape gets leading ones.
    """
    for index, array in enumerate(arrays):
        if not (hasattr(array, "__dlpack__") and hasattr(array, "shape")):
            raise TypeError(
                f"the argument '{name}' is a list of arrays, but {name}[{index}] is a "
                f"{type(array).__name__}. Pass only arrays in it."
            )
    rank = max(1, *(len(array.shape) for array in arrays))
    words = [8 * (1 + len(arrays) * (1 + rank))]
    for index, array in enumerate(arrays):
        words += (rank | (index or len(arrays)) << 32, *[1] * (rank - len(array.shape)))
        words += array.shape
    return bytearray(struct.pack(f"={len(words)}Q{8 * len(arrays)}x", *words))
