"""Runs many small vector functions in one kernel, since a build costs more than all of them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from kernel_parts import order, view

import asc
from asc import HardEvent, reg

REGISTER = 256
SLOT = 5 * REGISTER
"""A case's part of UB: two operands, two destinations, and a mask."""


class Case(NamedTuple):
    """`body(r)` makes calls on `Registers`, and `expected(v)` gives `d`, or `d` and `e`."""

    body: Callable
    expected: Callable
    source: type = np.float32
    target: type | None = None
    second: type | None = None
    low: float = -8
    high: float = 8
    tolerance: float = 0
    second_range: tuple | None = None
    """Where `b` lies, if not between `low` and `high`."""

    @property
    def types(self):
        target = self.target or self.source
        return self.source, self.second or self.source, target, target


class Registers:
    """`a` and `b` are operands, `d` and `e` destinations, `m` a mask, and `p` is where `a` lies."""

    def __init__(self, slot, case):
        self.places = [
            (slot + i * REGISTER).reinterpret_cast(asc.DataType(np.dtype(each).name))
            for i, each in enumerate(case.types)
        ]
        self.a, self.b, self.d, self.e = held = [reg.RegTensor(p.dtype) for p in self.places]
        for register, place in zip(held, self.places, strict=True):
            reg.load_align(register, place)
        self.p, self.q, self.m = self.places[0], self.places[2], reg.MaskReg()
        self.all = reg.create_mask(asc.uint8)
        reg.load_align(self.m, slot + 4 * REGISTER)

    def show(self, mask):
        """Keeps `d` where `mask` has an element, and takes `e` elsewhere."""
        reg.select(self.d, self.d, self.e, mask)

    def reload(self):
        """Takes `d` and `e` from UB again, after a store to `q`."""
        reg.local_mem_bar(reg.MemType.VEC_ALL, reg.MemType.VEC_ALL)
        reg.load_align(self.d, self.places[2])
        reg.load_align(self.e, self.places[3])


class Values:
    """The same in NumPy. `m` is the mask for `d`, `k` for `a`, and `bits` has all its bits."""

    def __init__(self, case, rng):
        usual = case.low, case.high
        ranges = usual, case.second_range or usual, usual, usual
        self.a, self.b, self.d, self.e = (
            _random(rng, np.dtype(each), *span)
            for each, span in zip(case.types, ranges, strict=True)
        )
        self.bits = rng.random(REGISTER) < 0.7
        self.m, self.k = self.bits[:: self.d.itemsize], self.bits[:: self.a.itemsize]
        mask = np.resize(np.packbits(self.bits, bitorder="little"), REGISTER)
        self.bytes = np.concatenate(
            [x.view(np.uint8) for x in (self.a, self.b, self.d, self.e, mask)]
        )
        self.ub = self.bytes.view(self.a.dtype)

    def z(self, result):
        """`result` where the mask has an element, and zero elsewhere."""
        return np.where(self.m, result, np.zeros_like(result))

    def shown(self, mask):
        return np.where(mask, self.d, self.e)

    def front(self, values):
        """`values` at the front of a register of zeros."""
        return np.concatenate([values, np.zeros(self.d.size - len(values), self.d.dtype)])


def _random(rng, dtype, low, high):
    if dtype.kind != "f":
        low, high = max(low, np.iinfo(dtype).min), min(high, np.iinfo(dtype).max)
    return rng.uniform(low, high, REGISTER // dtype.itemsize).astype(dtype)


@asc.jit(vf="simd")
def one_case(slot, case: asc.ConstExpr[object]):
    r = Registers(slot, case)
    case.body(r)
    reg.store_align(r.places[2], r.d, r.all)
    reg.store_align(r.places[3], r.e, r.all)


@asc.jit(soc="950", check="error", opt_level=0)
def all_cases(data, cases: asc.ConstExpr[tuple]):
    in_gm, size = view(data), len(cases) * SLOT
    tile = asc.LocalTensor(asc.uint8, asc.TPosition.VECCALC, 0, size)
    asc.data_copy(tile, in_gm, size)
    order(HardEvent.MTE2_V)
    for i, case in enumerate(cases):
        asc.vf_call(one_case, asc.address_of(tile) + i * SLOT, case)
    order(HardEvent.V_MTE3)
    asc.data_copy(in_gm, tile, size)


def run(cases):
    """For each name, a function that compares the case's result with what it expects."""
    rng = np.random.default_rng(950)
    values = [Values(case, rng) for case in cases.values()]
    data = np.stack([each.bytes for each in values])
    all_cases[1](data, tuple(cases.values()))

    def comparison(case, given, slot):
        def compare():
            with np.errstate(all="ignore"):
                expected = case.expected(given)
            results = slot[2 * REGISTER : 4 * REGISTER].view(given.d.dtype).reshape(2, -1)
            pair = expected if isinstance(expected, tuple) else (expected, given.e)
            for actual, each in zip(results, pair, strict=True):
                wanted = np.broadcast_to(each, actual.shape).astype(actual.dtype)
                if case.tolerance:
                    np.testing.assert_allclose(actual, wanted, rtol=case.tolerance)
                else:
                    np.testing.assert_array_equal(actual, wanted)

        return compare

    return dict(zip(cases, map(comparison, cases.values(), values, data), strict=True))
