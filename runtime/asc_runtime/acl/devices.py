"""The library's session, a device, and a context on it with its streams and events."""

import collections
import os
from collections.abc import Callable
from typing import ClassVar, Literal

from asc_runtime.acl import library
from asc_runtime.acl.errors import AclError
from asc_runtime.acl.library import Library
from asc_runtime.acl.resource import Resource

_REPEAT_INITIALIZE = 100002


def _opened(parent: Resource, kind: type[Resource], child: Resource) -> Library:
    if not isinstance(parent, kind):
        made, given = type(child).__name__, type(parent).__name__
        raise TypeError(f"acl.{made} is made in an acl.{kind.__name__}, and is given {given}.")
    return parent._open()


class Acl(Resource):
    """ACL itself: that of the CPU `"model"`, that of an `"npu"`, or the library at a path."""

    _users: ClassVar[collections.Counter[Library]] = collections.Counter()

    def __init__(self, backend: Literal["model", "npu"] | os.PathLike[str] = "model") -> None:
        if isinstance(backend, os.PathLike):
            found = library.load(os.fspath(backend))
        elif backend in ("model", "npu"):
            found = library.model_library() if backend == "model" else library.cann_library()
        else:
            raise ValueError(f"the backend is {backend!r}. Give 'model', 'npu' or a Path.")
        if not self._users[found]:
            try:
                found.call("aclInit", None)
            except AclError as error:
                if error.code != _REPEAT_INITIALIZE:
                    raise
                self._users[found] += 1  # Some other part of the process has begun it, and ends it.
        self._users[found] += 1
        super().__init__(found, None)

    @property
    def device_count(self) -> int:
        return int(self._open().call("aclrtGetDeviceCount"))

    @property
    def soc_name(self) -> str | None:
        return self._open().text("aclrtGetSocName")

    def _release(self) -> None:
        self._users[self._library] -= 1
        if not self._users[self._library]:
            self._library.call("aclFinalize")


class Device(Resource):
    def __init__(self, acl: Acl, index: int = 0) -> None:
        _opened(acl, Acl, self).call("aclrtSetDevice", index)
        super().__init__(acl._library, acl)
        self.index = index

    def _release(self) -> None:
        self._library.call("aclrtResetDevice", self.index)


class Context(Resource):
    """It becomes the calling thread's current one whenever it, or what was made in it, is used."""

    def __init__(self, device: Device) -> None:
        self._handle = _opened(device, Device, self).call("aclrtCreateContext", device.index)
        super().__init__(device._library, device)
        self.device = device

    def synchronize(self) -> None:
        """Waits for all of its streams."""
        self._open().call("aclrtSynchronizeDevice")

    def _open(self) -> Library:
        super()._open().call("aclrtSetCurrentContext", self._handle)
        return self._library

    def _release(self) -> None:
        self._library.call("aclrtDestroyContext", self._handle)


class Handle(Resource):
    """Something in a context that work on the device may still be using when it is closed."""

    _DESTROY: ClassVar[str]

    def __init__(self, context: Context, create: Callable[[Library], int]) -> None:
        self._handle = create(_opened(context, Context, self))
        self._context = context
        super().__init__(context._library, context)

    @property
    def handle(self) -> int:
        """What ACL's C functions know it by."""
        self._open()
        return self._handle

    @property
    def place(self) -> tuple[Library, int]:
        """The library that it was made with, and the index of its device."""
        return self._library, self._context.device.index

    def _release(self) -> None:
        try:
            self._context.synchronize()
        finally:
            self._library.call(self._DESTROY, self._handle)


class Event(Handle):
    """A point in a stream."""

    _DESTROY = "aclrtDestroyEvent"

    def __init__(self, context: Context) -> None:
        super().__init__(context, lambda acl: acl.call("aclrtCreateEvent"))

    def record(self, stream: "Stream") -> None:
        self._library.call("aclrtRecordEvent", self.handle, stream.handle)

    def synchronize(self) -> None:
        self._library.call("aclrtSynchronizeEvent", self.handle)

    def elapsed_ms(self, end: "Event") -> float:
        """The time from this event to a later one. On the model, it is the host's time."""
        end.synchronize()
        return float(self._library.call("aclrtEventElapsedTime", self.handle, end.handle))


class Stream(Handle):
    """A queue of work, which the device does in order."""

    _DESTROY = "aclrtDestroyStream"

    def __init__(self, context: Context) -> None:
        super().__init__(context, lambda acl: acl.call("aclrtCreateStream"))

    def __index__(self) -> int:
        return self.handle

    def synchronize(self) -> None:
        self._library.call("aclrtSynchronizeStream", self.handle)

    def wait(self, event: Event) -> None:
        """Starts no later work of this stream until the event is reached."""
        self._library.call("aclrtStreamWaitEvent", self.handle, event.handle)
