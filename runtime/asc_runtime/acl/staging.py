"""Copies host arrays to a device for one launch, and back."""

from collections.abc import Sequence
from contextlib import ExitStack

from asc_runtime.acl.buffers import DEVICE_TO_HOST, HOST_TO_DEVICE, HUGE_FIRST
from asc_runtime.acl.library import Library
from asc_runtime.arrays import Loan


class Staging:
    """Device memory for `loans`, which `releases` frees. Arrays that overlap do so there too."""

    def __init__(self, library: Library, loans: Sequence[Loan], releases: ExitStack) -> None:
        self._library = library
        self._loans = [each for each in loans if each.size]
        self._spans: dict[range, int] = {}
        for span in _merged(
            [range(each.address, each.address + each.size) for each in self._loans]
        ):
            self._spans[span] = library.call("aclrtMalloc", len(span), HUGE_FIRST)
            releases.callback(library.call, "aclrtFree", self._spans[span])

    def address_of(self, loan: Loan) -> int:
        found = (at + loan.address - s.start for s, at in self._spans.items() if loan.address in s)
        return next(found, 0)

    def copy_in(self) -> None:
        for span, address in self._spans.items():
            self._copy(address, span.start, len(span), HOST_TO_DEVICE)

    def copy_out(self) -> None:
        for loan in self._loans:
            if loan.writable:
                self._copy(loan.address, self.address_of(loan), loan.size, DEVICE_TO_HOST)

    def _copy(self, target: int, source: int, size: int, kind: int) -> None:
        self._library.call("aclrtMemcpy", target, size, source, size, kind)


def _merged(spans: Sequence[range]) -> list[range]:
    merged: list[range] = []
    for span in sorted(spans, key=lambda each: each.start):
        if merged and span.start < merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, span.stop))
        else:
            merged.append(span)
    return merged
