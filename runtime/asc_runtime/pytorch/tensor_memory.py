"""Leads from the bare addresses among a launch's arguments to the CPU tensors that they are in."""

import contextlib
import ctypes
import gc
import mmap
import weakref
from collections.abc import Iterator
from typing import Any

import torch

Span = tuple[int, int]
"""The address and the size of a storage."""

_ADDRESSES = range(1 << 16, 1 << 48)
_WORD = 8
_LONGEST_TABLE = 1 << 14

_Find = ctypes.PYFUNCTYPE(ctypes.c_size_t, ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
_mincore = ctypes.PyDLL(None).mincore
_mincore.argtypes = [ctypes.c_size_t, ctypes.c_size_t, ctypes.c_char_p]


class TensorMemory:
    """An allocator knows the storages that PyTorch has made since it was installed.

    The others, older ones and those over NumPy's memory or a file's, are searched for among
    Python's objects. That is slow, so the youngest come first, and what is found is remembered.
    """

    def __init__(self) -> None:
        self._find: Any = None
        self._others: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()

    def track_with(self, install: int, find: int) -> None:
        """Each extension offers the functions of its allocator, and one is enough."""
        if self._find is None:
            ctypes.PYFUNCTYPE(None)(install)()
            self._find = _Find(find)
            self._search()

    def reached_by(self, arguments: bytes) -> list[Span]:
        """The storages that the arguments point into, and those that a short one lists.

        No more are lent, so that a stray address is reported, and harms no other tensor.
        """
        spans = self._located(dict.fromkeys(_addresses_in(arguments)))
        for generation in (0, 1, None):
            if any(span is None and _is_mapped(address) for address, span in spans.items()):
                self._search(generation)
                spans = self._located(spans)
        for start, size in {*filter(None, spans.values())}:
            if size <= _LONGEST_TABLE:
                spans = dict.fromkeys(_addresses_in(ctypes.string_at(start, size))) | spans
        return sorted({*filter(None, self._located(spans).values())})

    def _located(self, spans: dict[int, Span | None]) -> dict[int, Span | None]:
        found = {address: span or self._allocated(address) for address, span in spans.items()}
        if missing := [each for each, span in found.items() if span is None and _is_mapped(each)]:
            others = [(each.data_ptr(), each.nbytes()) for each in [*self._others.values()]]
            for address in missing:
                around = (each for each in others if 0 <= address - each[0] < each[1])
                found[address] = max(around, key=sum, default=None)
        return found

    def _allocated(self, address: int) -> Span | None:
        start = ctypes.c_size_t()
        size = self._find(address, start) if self._find else 0
        return (start.value, size) if size else None

    def _search(self, generation: int | None = None) -> None:
        for storage in _cpu_storages(gc.get_objects(generation)):
            # Moving a storage to shared memory takes it from the allocator, so all are kept.
            self._others[id(storage)] = storage


def _addresses_in(data: bytes) -> list[int]:
    words = memoryview(data)[: len(data) - len(data) % _WORD].cast("Q")
    return [each for each in words if _ADDRESSES.start <= each < _ADDRESSES.stop]


def _is_mapped(address: int) -> bool:
    """Two small numbers side by side may look like an address, but hardly like one in use."""
    page = address - address % mmap.PAGESIZE
    return bool(_mincore(page, 1, ctypes.create_string_buffer(1)) == 0)


def _cpu_storages(objects: list[Any]) -> Iterator[Any]:
    # `isinstance` would run the code of proxies and lazy modules.
    kinds = {id(kind): kind for kind in map(type, objects)}
    wanted = {key for key, kind in kinds.items() if torch.Tensor in kind.__mro__}
    for tensor in [each for each in objects if id(type(each)) in wanted]:
        # Sparse tensors, and those that stand for others while a graph is traced, have no memory.
        with contextlib.suppress(RuntimeError), torch._C.DisableTorchFunction():
            storage = torch.Tensor.untyped_storage(tensor)
            if storage.device.type == "cpu" and storage.data_ptr():
                yield storage
