"""Launches a kernel on an NPU, through CANN's ACL library."""

import ctypes
import struct
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, nullcontext
from typing import Any

from asc_runtime import abi
from asc_runtime.acl.buffers import DeviceBuffer
from asc_runtime.acl.devices import Handle
from asc_runtime.acl.kernels import cores_of, launch_function
from asc_runtime.acl.session import Session, session
from asc_runtime.acl.staging import Staging
from asc_runtime.arrays import Loan, borrow, check_dense
from asc_runtime.launch import stream_handle
from asc_runtime.profiler.recording import current_recording
from asc_runtime.tensor_lists import describe_list, is_tensor_list

_WORD = struct.Struct("=Q")


class _Array:
    """An argument for an address. A list of arrays is the words that describe it."""

    def __init__(self, name: str, value: Any) -> None:
        self.name, self.value = name, value
        self.items: list[_Array] = []
        self.loan: Loan | None = None
        self._address = 0
        if is_tensor_list(value):
            self.items = [_Array(f"{name}[{index}]", each) for index, each in enumerate(value)]
            self._words = describe_list(value, name)
            start = ctypes.addressof(ctypes.c_char.from_buffer(self._words))
            self.loan = Loan(start, len(self._words), writable=False, owner=self._words)
        elif isinstance(value, DeviceBuffer):
            self._address = value.handle
        elif is_on_npu(value):
            check_dense(value, name)
            self._address = value.data_ptr()
        elif value is not None and not isinstance(value, abi.Scratch):
            self.loan = borrow(value, name)

    def __iter__(self) -> Iterator["_Array"]:
        return iter((self, *self.items))

    def address(self, staging: Staging) -> int:
        for slot, item in enumerate(self.items, -len(self.items)):
            _WORD.pack_into(self._words, slot * _WORD.size, item.address(staging))
        return staging.address_of(self.loan) if self.loan else self._address


class NpuKernel:
    """One kernel of a binary, ready to launch from any thread."""

    def __init__(self, binary: bytes, interface: abi.Interface) -> None:
        self._binary = binary
        self._interface = interface
        self._layout = abi.Layout(interface.name, interface.parameters)

    def launch(
        self, blocks: int, stream: Any, args: Sequence[object], check: object = None
    ) -> None:
        """Queues the kernel, and waits only to copy host arrays back, or to show what it prints."""
        interface, npu = self._interface, session("npu")
        abi.checked_blocks(interface.name, blocks)
        packed = bytearray(self._layout.pack(args))
        arrays = {at: _Array(name, args[position]) for name, position, at in self._layout.addresses}
        every = [each for array in arrays.values() for each in array]
        loans = [each.loan for each in every if each.loan]
        with ExitStack() as releases:
            device, queue = _enter(npu, every, stream, releases)
            cores = cores_of(interface.kernel_type)
            function = npu.function(device, self._binary, interface.name, cores)
            staging = Staging(npu.library, loans, releases)
            for offset, array in arrays.items():
                address = array.address(staging)
                if isinstance(array.value, abi.Scratch):
                    address = npu.scratch(device, stream_handle(queue), array.value.size)
                _WORD.pack_into(packed, offset, address)
            staging.copy_in()
            packed += bytes(-len(packed) % _WORD.size)
            if interface.takes_sync_address:
                packed += _WORD.pack(npu.library.call("aclrtGetHardwareSyncAddr") or 0)
            if interface.prints:
                # CANN prints through C's buffer, which is not Python's.
                sys.stdout.flush()
                releases.callback(ctypes.CDLL(None).fflush, None)
            handle = stream_handle(queue)
            recording = current_recording()
            with recording.measuring(npu.library, handle) if recording else nullcontext():
                launch_function(npu.library, function, blocks, handle, bytes(packed))
            if loans or interface.prints:
                npu.library.call("aclrtSynchronizeStream", handle)
                staging.copy_out()


def _enter(
    npu: Session, arrays: Sequence[_Array], stream: Any, releases: ExitStack
) -> tuple[int, Any]:
    """Makes the arguments' device current. Returns it, and the stream to launch on."""
    places = {f"'{each.name}'": _device_of(npu, each.value, each.name) for each in arrays}
    places["the stream"] = _device_of(npu, stream, "stream")
    devices = {index: name for name, index in reversed(places.items()) if index is not None}
    if len(devices) > 1:
        listed = " and ".join(
            f"{name} is on NPU {index}" for index, name in sorted(devices.items())
        )
        raise ValueError(f"a launch is on one NPU, but {listed}. Move them to one.")
    index = next(iter(devices), None)
    if any(is_on_npu(each.value) for each in arrays):
        torch_npu = sys.modules["torch"].npu
        releases.enter_context(torch_npu.device(index))
        stream = torch_npu.current_stream(index) if stream is None else stream
    index = npu.enter(index)
    return index, npu.stream(index) if stream is None else stream


def _device_of(npu: Session, value: Any, name: str) -> int | None:
    if isinstance(value, Handle):
        library, index = value.place
        if library is not npu.library:
            raise ValueError(f"'{name}' belongs to {library.path}. Make it in `acl.Acl(\"npu\")`.")
        return index
    return int(value.device.index or 0) if is_on_npu(value) else None


def is_on_npu(value: Any) -> bool:
    """Whether it is a tensor of torch_npu's."""
    return getattr(getattr(value, "device", None), "type", None) == "npu" and hasattr(
        value, "data_ptr"
    )
