"""The error of a pass that meets a kernel which it cannot handle."""

from xdsl.ir import Operation


class PassError(Exception):
    """`op` is where the author can mend it."""

    def __init__(self, op: Operation, message: str) -> None:
        super().__init__(message)
        self.op = op
