"""Runs high-level calls on many operands, with the host's tilings and exactly so much scratch."""

import numpy as np
from kernel_parts import drain, view
from vector_rig import NUMPY, SOCS, switch_of, width, word

import asc

SLOT, SLOTS = 12288, 10
IMAGE = SLOT * SLOTS
TOLERANCE = {"float32": 1e-5, "float16": 1e-3, "bfloat16": 8e-3}


def tensors_of(*dtypes):
    """A helper that gives a tensor for each slot. An operand's slot is its place in the call."""
    places = [
        (getattr(asc, dtype), slot * SLOT, SLOT // (1 if dtype == "bool_" else width(dtype)))
        for slot, dtype in enumerate(dtypes)
    ]

    @asc.jit
    def tensors():
        return [asc.LocalTensor(t, asc.TPosition.VECCALC, at, size) for t, at, size in places]

    return tensors


class Result:
    """What is in each slot after a call."""

    def __init__(self, before, after):
        self._before, self._after = before, after

    def values(self, slot, dtype, *shape):
        """The start of a slot. The call must have left the rest alone."""
        end = int(np.prod(shape)) * width(dtype)
        np.testing.assert_array_equal(self._after[slot, end:], self._before[slot, end:])
        return self._after[slot, :end].view(NUMPY[dtype]).reshape(shape)

    def assert_close(self, slot, dtype, wanted, scale=0.0):
        """`scale` is the size of the terms that may have cancelled."""
        got = self.values(slot, dtype, *np.shape(wanted)).astype(float)
        floor = max(scale * TOLERANCE["float32"], 1e-7 if width(dtype) == 2 else 1e-30)
        np.testing.assert_allclose(got, wanted, rtol=TOLERANCE[dtype], atol=floor)


class Rig:
    """One kernel for some bodies. A body takes the scratch tensor, the tilings and the words."""

    def __init__(self, bodies, chip="a2", **tilings):
        self._keys, self._soc = list(bodies), SOCS[chip]
        fields = {name: asc.StructField(each) for name, each in tilings.items()}
        self._tilings = Tilings = type("Tilings", (asc.Struct,), fields)  # noqa: N806
        switch = switch_of([_unpacking(body) for body in bodies.values()])

        @asc.jit(check="error")
        def rig(image: asc.GlobalAddress, numbers: asc.GlobalAddress, which: int, tilings: Tilings):
            image_gm, words = view(image), view(numbers)
            ub = asc.LocalTensor(asc.uint8, asc.TPosition.VECCALC, 0, IMAGE)
            scratch = asc.LocalTensor(asc.uint8, asc.TPosition.VECCALC, IMAGE, word(words, 0))
            asc.data_copy(ub, image_gm, IMAGE)
            drain()
            switch(which, (scratch, tilings, words[1:]))
            drain()
            asc.data_copy(image_gm, ub, IMAGE)

        self._kernel = rig

    def run(self, key, scratch, operands, words=(), **tilings):
        """`operands` has the array that each slot starts with, or None."""
        before = np.full((SLOTS, SLOT), 0x5A, np.uint8)
        for slot, array in enumerate(operands):
            if array is not None:
                before[slot, : array.nbytes] = np.ascontiguousarray(array).ravel().view(np.uint8)
        after = before.copy()
        numbers = np.array([scratch, *words, 0], np.int64)
        which = self._keys.index(key)
        self._kernel[1](after, numbers, which, self._tilings(**tilings), soc=self._soc)
        return Result(before, after)


def _unpacking(body):
    @asc.jit
    def call(arguments):
        body(*arguments)

    return call


def normal(rng, dtype, *shape, mean=0.0, spread=2.0):
    return rng.normal(mean, spread, shape).astype(NUMPY[dtype])


def strips(matrix):
    """Matrices in the NZ format."""
    *batch, rows, columns = matrix.shape
    return matrix.reshape(*batch, rows, columns // 16, 16).swapaxes(-3, -2)
