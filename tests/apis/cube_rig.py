"""Runs cube calls on an image of L1. Arguments come at run time, so one build serves many cases."""

import numpy as np
from kernel_parts import drain, view
from vector_rig import NUMPY, SOCS

import asc
from asc import TPosition

SLOT = 16384
"""The bytes of each operand's place in the image."""
SLOTS = 4
FRACTALS = SLOT // 512
BITS = {"int4": 4} | {name: 8 * np.dtype(kind).itemsize for name, kind in NUMPY.items()}


def c0(dtype):
    return 256 // BITS[dtype]


def sum_type(dtype):
    return "int32" if "int" in dtype else "float32"


def whole_numbers(rng, dtype, *shape):
    """Values that the type holds exactly, as int64."""
    limit = 8 if dtype == "int4" else 128
    return rng.integers(-limit, limit, shape)


def encode(values, dtype):
    flat = np.ravel(values)
    if dtype == "int4":
        return ((flat[0::2] & 15) | (flat[1::2] & 15) << 4).astype(np.uint8)
    return flat.astype(NUMPY[dtype]).view(np.uint8)


def cut(matrix, columns, fill=0):
    """The fractals of a matrix, by their row and their column."""
    high, wide = -(-matrix.shape[0] // 16), -(-matrix.shape[1] // columns)
    padded = np.full((high * 16, wide * columns), fill, matrix.dtype)
    padded[: matrix.shape[0], : matrix.shape[1]] = matrix
    return padded.reshape(high, 16, wide, columns).transpose(0, 2, 1, 3)


def zz(matrix, dtype, fill=0):
    return cut(matrix, c0(dtype), fill).reshape(-1, 16, c0(dtype))


def nz(matrix, dtype, fill=0):
    return cut(matrix, c0(dtype), fill).transpose(1, 0, 2, 3).reshape(-1, 16, c0(dtype))


def zn(matrix, dtype, fill=0):
    return nz(matrix.T, dtype, fill)


def two_of_four(rng, kept):
    """Spreads each pair over four places. Gives the dense rows, and the indices, four to a byte."""
    rows = len(kept)
    places = np.sort(rng.random((*kept.shape[:2], 4)).argsort()[..., :2])
    dense = np.zeros((*kept.shape[:2], 4), kept.dtype)
    np.put_along_axis(dense, places, kept, axis=2)
    indices = (places - [0, 1]).reshape(rows, -1, 4) @ 4 ** np.arange(4)
    return dense.reshape(rows, -1), indices.astype(np.uint8)


def place(position, dtype, address=0, size=SLOT):
    """A helper that makes a tensor of `size` bytes."""
    element, count = getattr(asc, dtype), size * 8 // BITS[dtype]

    @asc.jit
    def tensor():
        return asc.LocalTensor(element, position, address, count)

    return tensor


def slot(number, dtype):
    return place(TPosition.A1, dtype, number * SLOT)


def sums_of(dtype):
    return place(TPosition.CO1, sum_type(dtype), size=1 << 17)


@asc.jit
def load_all(dst, src):
    asc.load_data(dst, src, asc.LoadData2DParams(0, FRACTALS, 1))
    drain()


class Rig:
    """One kernel for a body, which takes `(out, word)`. `word(i)` is an argument of `run`."""

    def __init__(self, body, chip="a2"):
        whole = place(TPosition.A1, "uint8", size=SLOTS * SLOT)

        @asc.jit(check="error", soc=SOCS[chip])
        def rig(image: asc.GlobalAddress, out: asc.GlobalAddress, arguments: asc.GlobalAddress):
            asc.data_copy(whole(), view(image), SLOTS * SLOT)
            drain()
            body(view(out), view(arguments).get_value)

        self._kernel = rig

    def run(self, slots, out, words):
        """`slots` has the first bytes of each slot. Gives `out` back."""
        image = np.zeros((SLOTS, SLOT), np.uint8)
        for row, content in zip(image, slots, strict=False):
            row[: len(content)] = content
        self._kernel[1](image, out, np.array([*words, 0], np.int64))
        return out


class LoadRig:
    """Shows what `load(dst, src, word)` leaves in L0A or L0B, by a product with the identity."""

    def __init__(self, load, memory, dtype, chip="a2"):
        left, right = place(TPosition.A2, dtype), place(TPosition.B2, dtype)
        target, other = (left, right) if memory == "L0A" else (right, left)
        source, background, identity = (slot(i, dtype) for i in range(3))
        sums, long, short = sums_of(dtype), 16 * FRACTALS, max(16, c0(dtype))
        m, n, k = *((long, short) if memory == "L0A" else (short, long)), c0(dtype)

        @asc.jit
        def body(out, word):
            load_all(target(), background())
            load_all(other(), identity())
            load(target(), source(), word)
            drain()
            asc.mmad(sums(), left(), right(), asc.MmadParams(m, n, k))
            drain()
            asc.fixpipe(out, sums(), asc.FixpipeParamsV220(n, m, m, n))

        self._rig, self._shape = Rig(body, chip), (m, n)
        self._memory, self._dtype = memory, dtype

    def run(self, rng, source, words):
        """The fractals of the memory, before and after."""
        dtype, columns = self._dtype, c0(self._dtype)
        before = whole_numbers(rng, dtype, FRACTALS, 16, columns)
        slots = [encode(each, dtype) for each in (source, before, np.eye(columns, dtype=int))]
        out = self._rig.run(slots, np.zeros(self._shape, sum_type(dtype)), words)
        rows = out if self._memory == "L0A" else out.T
        return before, rows[:, :columns].reshape(before.shape)
