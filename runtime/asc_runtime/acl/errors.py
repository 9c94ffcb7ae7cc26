"""The exceptions that ACL's status codes become."""


class AclError(RuntimeError):
    """A call of ACL has failed. `code` is its status, if it got as far as to give one."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


class LibraryError(AclError):
    """The library, or a function of it, is missing."""


class ClosedError(AclError):
    """Something is used after it was closed."""


class InvalidArgumentError(AclError, ValueError):
    """A call is given something that it does not take."""


class DeviceError(AclError):
    """There is no such device, or its driver has failed."""


class OutOfMemoryError(AclError, MemoryError):
    """The device or the host has too little memory."""


class UnsupportedError(AclError):
    """The device does not have this feature."""


class AclTimeoutError(AclError, TimeoutError):
    """A kernel or a wait has taken too long."""


class KernelFaultError(AclError):
    """A kernel has faulted."""


_CODES: dict[type[AclError], tuple[int, ...]] = {
    InvalidArgumentError: (100000, 100003, 107000, 107002, 107003),
    DeviceError: (107001, 200002, 207004, 500004),
    OutOfMemoryError: (200000, 207001),
    UnsupportedError: (200001, 200006, 207000),
    AclTimeoutError: (107019, 507014, 507034, 507046, 507047),
    KernelFaultError: (507015, 507016, 507035, 507036),
}


def error_for(function: str, code: int, cause: str | None) -> AclError:
    kind = next((each for each, codes in _CODES.items() if code in codes), AclError)
    return kind(f"{function} failed with status {code}" + (f": {cause}" if cause else "."), code)
