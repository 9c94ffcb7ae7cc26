"""Makers of the cases of a `register_rig` that `asc.reg` and the C layer have in common."""

import numpy as np
from numpy import uint8, uint32
from register_rig import Case

from asc import reg

WHOLE = {"low": 0, "high": 2**32}
SIGNED = {"low": -(2**31), "high": 2**31}


def woven(*parts):
    return np.stack(parts, axis=1).ravel()


def halves(values):
    return tuple(np.split(values, 2))


def masking(fill, expected, dtype=uint8):
    """Shows the mask that `fill(r, mask)` has made, by the elements of `dtype` that it selects."""

    def body(r):
        fill(r, mask := reg.MaskReg())
        r.show(mask)

    return Case(body, lambda v: v.shown(expected(v)), dtype)


def storing(store, expected, *types, **options):
    """`expected` gives places from `q` on, and their values."""

    def body(r):
        store(r)
        r.reload()

    def both(v):
        whole, (at, values) = np.concatenate([v.d, v.e]), expected(v)
        whole[at] = values
        return halves(whole)

    return Case(body, both, *types, **options)


def carrying(call, total, *carry_in):
    """`d` takes the result, and `e` becomes `a` where the carry is set."""

    def body(r):
        call(carry := reg.MaskReg(), r.d, r.a, r.b, *(r.m for _ in carry_in), r.all)
        reg.select(r.e, r.a, r.e, carry)

    def expected(v):
        carry, word = divmod(total(v.a.astype(np.uint64), v), 2**32)
        return word, np.where(carry, v.a, v.e)

    return Case(body, expected, uint32, **WHOLE)
