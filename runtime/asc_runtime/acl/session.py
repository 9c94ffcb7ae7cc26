"""The device, the stream and the loaded binaries that a process uses unless it names others."""

import functools
import threading
from dataclasses import dataclass, field
from typing import Literal

from asc_runtime.acl.buffers import HUGE_FIRST
from asc_runtime.acl.devices import Acl, Device
from asc_runtime.acl.kernels import MAGIC, Cores, find_function, load_binary
from asc_runtime.acl.library import Library, cann_library, model_library


@dataclass
class _InUse:
    """A device, in its default context, which PyTorch uses too."""

    device: Device
    context: int
    stream: int | None = None
    binaries: dict[bytes, int] = field(default_factory=dict)
    scratch: dict[int, tuple[int, int]] = field(default_factory=dict)
    """For each stream, an address and its bytes."""
    functions: dict[tuple[bytes, str], int] = field(default_factory=dict)


class Session:
    """It keeps ACL open until it is closed, or the process ends."""

    def __init__(self, target: Literal["model", "npu"], library: Library) -> None:
        self.library = library
        self.device: int | None = None
        self._target = target
        self._acl: Acl | None = None
        self._devices: dict[int, _InUse] = {}
        self._lock = threading.RLock()

    def set_device(self, index: int) -> None:
        self.enter(index)
        self.device = index

    def enter(self, index: int | None = None) -> int:
        """Makes a device, by default the session's, current for this thread. Returns its index."""
        if index is None:
            self.set_device(self.device or 0)
            return self.device or 0
        with self._lock:
            if index not in self._devices:
                self._acl = self._acl or Acl(self._target)
                device = Device(self._acl, index)
                self._devices[index] = _InUse(device, self.library.call("aclrtGetCurrentContext"))
            self.library.call("aclrtSetCurrentContext", self._devices[index].context)
        return index

    def stream(self, index: int | None = None) -> int:
        """The one that a launch uses when it names none."""
        with self._lock:
            in_use = self._devices[self.enter(index)]
            in_use.stream = in_use.stream or self.library.call("aclrtCreateStream")
            return in_use.stream

    def destroy_stream(self, stream: int) -> None:
        with self._lock:
            self.enter()
            self.library.call("aclrtDestroyStream", stream)
            for each in self._devices.values():
                each.stream = None if each.stream == stream else each.stream

    def function(self, index: int, binary: bytes, name: str, cores: Cores) -> int:
        """Loads each binary once. ACL may read it for as long as it is loaded, so it is kept."""
        with self._lock:
            in_use = self._devices[index]
            if binary not in in_use.binaries:
                in_use.binaries[binary] = load_binary(self.library, binary, MAGIC[cores])
            if (binary, name) not in in_use.functions:
                loaded = in_use.binaries[binary]
                in_use.functions[binary, name] = find_function(self.library, loaded, name)
            return in_use.functions[binary, name]

    def scratch(self, index: int, stream: int, size: int) -> int:
        """Memory that a stream's kernels use one after another."""
        with self._lock:
            held = self._devices[index].scratch
            if stream in held and held[stream][1] < size:
                self.library.call("aclrtSynchronizeStream", stream)
                self.library.call("aclrtFree", held.pop(stream)[0])
            if stream not in held:
                held[stream] = self.library.call("aclrtMalloc", size, HUGE_FIRST), size
            return held[stream][0]

    def reset(self, index: int) -> None:
        """Waits for a device, and releases all that the session has on it."""
        with self._lock:
            if index not in self._devices:
                return
            self.enter(index)
            in_use = self._devices.pop(index)
            self.device = None if self.device == index else self.device
            with in_use.device:
                self.library.call("aclrtSynchronizeDevice")
                for handle in in_use.binaries.values():
                    self.library.call("aclrtBinaryUnLoad", handle)
                for address, _ in in_use.scratch.values():
                    self.library.call("aclrtFree", address)
                if in_use.stream:
                    self.library.call("aclrtDestroyStream", in_use.stream)

    def close(self) -> None:
        with self._lock:
            for index in list(self._devices):
                self.reset(index)
            if self._acl:
                self._acl.close()
                self._acl = None


_session_of = functools.cache(Session)


def session(target: Literal["model", "npu"]) -> Session:
    return _session_of(target, model_library() if target == "model" else cann_library())
