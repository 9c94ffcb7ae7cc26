"""Runs vector calls on an image of UB. Arguments come at run time, so one build serves many cases.

A test compares the whole image, which also shows any byte that a call should have left alone.
"""

import enum
from dataclasses import dataclass

import ml_dtypes
import numpy as np
from kernel_parts import drain, view

import asc

SLOT = 8192
"""The bytes of each operand's place in the image."""
IMAGE = 4 * SLOT

NUMPY = {
    "int8": np.int8, "uint8": np.uint8, "int16": np.int16, "uint16": np.uint16,
    "int32": np.int32, "uint32": np.uint32, "int64": np.int64, "uint64": np.uint64,
    "float16": np.float16, "bfloat16": ml_dtypes.bfloat16, "float32": np.float32,
}  # fmt: skip
SOCS = {"310p": "Ascend310P3", "a2": "Ascend910B1", "950": "Ascend950PR_9599"}

# Where a body finds its arguments among the words.
FORM, MASK, LOW, HIGH, REPEATS, STRIDES, EXTRA = 0, 1, 2, 3, 4, 5, 11


def is_float(dtype):
    return "float" in dtype


def width(dtype):
    return np.dtype(NUMPY[dtype]).itemsize


def random_values(rng, dtype, count):
    """Ordinary numbers, mixed with arbitrary bit patterns and the edges of the type."""
    kind = NUMPY[dtype]
    arbitrary = rng.integers(0, 256, count * width(dtype), np.uint8).view(kind)
    if is_float(dtype):
        info = ml_dtypes.finfo(kind)
        edges = [0.0, -0.0, np.inf, -np.inf, np.nan, info.max, info.min, info.smallest_subnormal]
        halves = rng.integers(-600, 600, count) / 2
        ordinary = np.where(rng.random(count) < 0.3, halves, rng.normal(0, 4, count))
    else:
        info = np.iinfo(kind)
        edges = [0, 1, info.min, info.max]
        ordinary = rng.integers(max(info.min, -100), 100, count)
    pick = rng.random(count)
    values = np.where(pick < 0.25, arbitrary, ordinary.astype(kind))
    return np.where(pick > 0.85, rng.choice(np.array(edges, kind), count), values)


class Image:
    """Four slots of UB, each with a type, and random at first."""

    def __init__(self, rng, *dtypes):
        self.dtypes = (*dtypes, *["uint8"] * (4 - len(dtypes)))
        slots = [random_values(rng, each, SLOT // width(each)) for each in self.dtypes]
        self.bytes = np.concatenate([slot.view(np.uint8) for slot in slots])

    def __getitem__(self, slot):
        return self.bytes[slot * SLOT : (slot + 1) * SLOT].view(NUMPY[self.dtypes[slot]])

    def copy(self):
        twin = object.__new__(Image)
        twin.dtypes, twin.bytes = self.dtypes, self.bytes.copy()
        return twin


def assert_same(actual, wanted, note, *, ulps=0):
    """The images have the same bits, except that any NaN equals any other."""
    for slot, dtype in enumerate(wanted.dtypes):
        got, want = actual[slot], wanted[slot]
        bits = f"u{width(dtype)}"
        same = got.view(bits) == want.view(bits)
        if is_float(dtype):
            with np.errstate(invalid="ignore"):
                steps = np.abs(got.view(bits).astype(np.int64) - want.view(bits))
                same = np.where(np.isnan(want), np.isnan(got), (steps <= ulps) & ~np.isnan(got))
        wrong = np.flatnonzero(~same)[:5]
        assert not wrong.size, f"{note}: slot {slot} at {wrong} is {got[wrong]}, not {want[wrong]}"


class Form(enum.IntEnum):
    COUNT = 0
    MASK = 1
    BITS = 2
    REGISTER = 3
    """A bit mask from `set_vector_mask`."""
    COUNTER = 4
    """A count from `set_vector_mask`, with strides."""


@dataclass
class Shape:
    """The lanes of a call, and the block and repeat strides of up to three operands."""

    form: Form
    active: np.ndarray
    """By repeat and lane."""
    strides: list

    @classmethod
    def random(cls, rng, form, dtype):
        """`dtype` is the widest operand's. The first operand's blocks never coincide."""
        lanes, repeats = min(256 // width(dtype), 128), int(rng.integers(1, 7))
        if form == Form.COUNT:
            repeats = int(rng.choice([repeats, SLOT // 256]))
        if form in (Form.COUNT, Form.COUNTER):
            count = repeats * lanes - rng.choice([0, rng.integers(lanes)])
            active = np.arange(repeats * lanes).reshape(repeats, lanes) < count
        elif form == Form.MASK:
            length = rng.choice([lanes, rng.integers(1, lanes)])
            active = np.tile(np.arange(lanes) < length, (repeats, 1))
        else:
            row = rng.random(lanes) < rng.choice([0.06, 0.5, 0.95])
            row[rng.integers(lanes)] = True
            active = np.tile(row, (repeats, 1))
        first = [(1, 8), (1, 11), (3, 25), (repeats, 1)][rng.integers(4)]
        others = [(int(rng.choice([0, 1, 1, 3])), int(rng.choice([0, 3, 8, 8, 12]))) for _ in "ab"]
        return cls(form, active, [first, *others])

    def grid(self, operand, dtype):
        """The element of an operand that each repeat and lane stands for."""
        repeat, lane = np.indices(self.active.shape)
        if self.form == Form.COUNT:
            return repeat * self.active.shape[1] + lane
        per_block = 32 // width(dtype)
        block_stride, repeat_stride = self.strides[operand]
        block = repeat * repeat_stride + lane // per_block * block_stride
        return block * per_block + lane % per_block

    def elements(self, operand, dtype):
        return self.grid(operand, dtype)[self.active]

    def words(self):
        bits = sum(1 << int(lane) for lane in np.flatnonzero(self.active[0]))
        counts_all = self.form in (Form.COUNT, Form.COUNTER)
        length = int((self.active if counts_all else self.active[0]).sum())
        strides = [stride for pair in self.strides for stride in pair]
        return [self.form, length, bits % 2**64, bits >> 64, len(self.active), *strides]


def shapes(rng, dtype, forms=tuple(Form), each=4):
    return [Shape.random(rng, form, dtype) for form in forms for _ in range(each)]


def slot_of(slot, dtype):
    """A helper that makes the tensor of a slot. Slot 4 lies outside the image, as working space."""
    element = asc.bool_ if dtype == "bool" else getattr(asc, dtype)
    size = SLOT if dtype == "bool" else SLOT // width(dtype)

    @asc.jit
    def tensor():
        return asc.LocalTensor(element, asc.TPosition.VECCALC, slot * SLOT, size)

    return tensor


@asc.jit
def word(words, index):
    return int(words.get_value(index))


def switch_of(bodies):
    if len(bodies) == 1:
        (only,) = bodies

        @asc.jit
        def last(which, words):
            only(words)

        return last
    middle = len(bodies) // 2
    lower, upper = switch_of(bodies[:middle]), switch_of(bodies[middle:])

    @asc.jit
    def either(which, words):
        if which < middle:
            lower(which, words)
        else:
            upper(which - middle, words)

    return either


class Rig:
    """One kernel that can run any of some bodies. A body is a helper that takes the words."""

    def __init__(self, bodies, chip="a2"):
        self._keys, self._soc = list(bodies), SOCS[chip]
        switch = switch_of(list(bodies.values()))

        @asc.jit(check="error")
        def rig(image: asc.GlobalAddress, arguments: asc.GlobalAddress, which: int):
            image_gm, words = view(image), view(arguments)
            ub = asc.LocalTensor(asc.uint8, asc.TPosition.VECCALC, 0, IMAGE)
            asc.data_copy(ub, image_gm, IMAGE)
            drain()
            switch(which, words)
            drain()
            asc.data_copy(image_gm, ub, IMAGE)

        self._kernel = rig

    def run(self, key, image, words):
        """The image after the body has run on a copy of it."""
        result = image.copy()
        arguments = np.array([int(each) % 2**64 for each in words] + [0], np.uint64)
        self._kernel[1](result.bytes, arguments, self._keys.index(key), soc=self._soc)
        return result
