"""Keeps what a launch's arrays hold, so that trials of it leave no trace."""

import ctypes
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from asc_runtime.arrays import array_dtype, borrow
from asc_runtime.npu_launch import is_on_npu
from asc_runtime.tensor_lists import is_tensor_list


class SavedArrays:
    def __init__(self, arguments: Iterable[tuple[str, Any]]) -> None:
        self._restorers: list[Callable[[], object]] = []
        for name, value in arguments:
            for array in value if is_tensor_list(value) else [value]:
                if array_dtype(array) is not None:
                    self._save(name, array)

    def restore(self) -> None:
        for restorer in self._restorers:
            restorer()

    def _save(self, name: str, array: Any) -> None:
        if hasattr(array, "is_device_buffer"):
            self._restorers.append(partial(array.copy_from, array.to_host()))
        elif is_on_npu(array):
            self._restorers.append(partial(array.detach().copy_, array.detach().clone()))
        elif (loan := borrow(array, name)).writable and loan.size:
            saved = ctypes.create_string_buffer(loan.size)
            ctypes.memmove(saved, loan.address, loan.size)
            self._restorers.append(lambda: ctypes.memmove(loan.address, saved, loan.size))


def on_host(value: Any) -> Any:
    """An argument as the model can take it: a copy, if it is on an NPU."""
    if is_tensor_list(value):
        return [on_host(each) for each in value]
    if hasattr(value, "is_device_buffer"):
        return value.to_host()
    return value.cpu() if is_on_npu(value) else value
