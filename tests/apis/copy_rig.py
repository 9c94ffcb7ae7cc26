"""Runs one copy between two memories, each of which starts as random bytes."""

import ml_dtypes
import numpy as np
from kernel_parts import drain, view
from vector_rig import NUMPY, SOCS

import asc
from asc import TPosition

BYTES = 16384
POSITIONS = {"UB": TPosition.VECCALC, "L1": TPosition.A1}
TYPES = NUMPY | {
    "float64": np.float64,
    "complex64": np.complex64,
    "float8_e5m2": ml_dtypes.float8_e5m2,
}


def _tensor(memory, dtype, slot):
    """A helper that makes the source (slot 0) or the destination (slot 1)."""
    element, position = getattr(asc, dtype), POSITIONS.get(memory)
    count = BYTES * 8 // element.bitwidth

    @asc.jit
    def tensor(address):
        if position is None:
            return view(address)
        return asc.LocalTensor(element, position, slot * BYTES, count)

    return tensor


def _case(body, source, target, dtype):
    src_of, dst_of = _tensor(source, dtype, 0), _tensor(target, dtype, 1)
    loads, stores = source != "GM", target != "GM"
    whole = BYTES * 8 // getattr(asc, dtype).bitwidth

    @asc.jit
    def case(x, y, words):
        src, dst = src_of(x), dst_of(y)
        if loads:
            asc.data_copy(src, view(x), whole)
        if stores:
            asc.data_copy(dst, view(y), whole)
        drain()
        body(dst, src, words)
        drain()
        if stores:
            asc.data_copy(view(y), dst, whole)

    return case


class Rig:
    """One kernel for a body, which takes `(dst, src, words)`, between two memories."""

    def __init__(self, body, source, target, dtype, chip="a2"):
        case = _case(body, source, target, dtype)

        @asc.jit(check="error", soc=SOCS[chip])
        def rig(x: asc.GlobalAddress, y: asc.GlobalAddress, arguments: asc.GlobalAddress):
            case(x, y, view(arguments))

        self._kernel, self._type = rig, TYPES[dtype]

    def run(self, rng, *words):
        """The bits of the source, and of the destination before and after."""
        bits = f"u{np.dtype(self._type).itemsize}"
        src, before = (rng.integers(0, 256, BYTES, np.uint8).view(bits) for _ in range(2))
        after = before.copy()
        arguments = np.array([*words, 0], np.int64)
        self._kernel[1](src.view(self._type), after.view(self._type), arguments)
        return src, before, after
